package study

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/num"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// The parameters whose useful values depend on the data's scale.
const (
	penalty = "lambda"
	cost    = "c"
	gamma   = "gamma"
	tube    = "epsilon"
	elbow   = "delta"
	period  = "period"
)

// Varied lists the numeric parameters that act on a fit: its strength first, and the minor ones
// last. It is empty for an unknown model.
func Varied(model string, params models.Params) []models.Parameter {
	spec, err := models.Lookup(model)
	if err != nil {
		return nil
	}
	varied := slices.DeleteFunc(spec.ParametersWith(params.Text("kernel")), func(p models.Parameter) bool {
		return p.Kind != "number" && p.Kind != "integer" || params.Bool(p.Unless)
	})
	rank := func(p models.Parameter) int {
		switch {
		case p.Name == spec.Strength:
			return 0
		case p.Minor:
			return 2
		}
		return 1
	}
	slices.SortStableFunc(varied, func(a, b models.Parameter) int { return rank(a) - rank(b) })
	return varied
}

// variedParameter finds one of Varied, or without a name the first.
func variedParameter(req models.Request, name string) (models.Parameter, error) {
	spec, err := models.Lookup(req.Model)
	if err != nil {
		return models.Parameter{}, err
	}
	var names []string
	for _, p := range Varied(req.Model, req.Params) {
		if p.Name == name || name == "" {
			return p, nil
		}
		names = append(names, p.Name)
	}
	if names == nil {
		return models.Parameter{}, invalid("With these settings, %s has no number to vary.", spec.Title)
	}
	return models.Parameter{}, invalid("With these settings, %s has no %.40q to vary. Choose %s.",
		spec.Title, name, strings.Join(names, " or "))
}

// Range returns the ends of a parameter's slider: the declared ones, widened by whole decades where
// the data's scale needs it, within the parameter's limits; for ε and a period, just those that it needs.
// They are 0 if the model has no such parameter.
func Range(req models.Request, parameter string) (low, high float64) {
	spec, err := models.Lookup(req.Model)
	if err != nil {
		return 0, 0
	}
	p, _ := spec.Parameter(parameter, req.Params.Text("kernel"))
	low, high = p.SliderMin, p.SliderMax
	need, scaled := needed(spec, req, p.Name)
	if !scaled {
		return low, high
	}
	if p.Name == tube || p.Name == period {
		// Beyond a few decades around y's spread, every tube is either a line or holds all points.
		return max(need.low, p.Min), min(need.high, p.Max)
	}
	for low > need.low && low > p.Min {
		low = max(shifted(low, -need.stride), p.Min)
	}
	for high > 0 && high < need.high && high < p.Max {
		high = min(shifted(high, need.stride), p.Max)
	}
	return low, high
}

// Limits on a default grid.
const (
	finePoints  = 1000 // the most points for which it has two values a decade
	fineDecades = 18   // and the most decades
	evenSteps   = 10   // along a slider that is not logarithmic
)

// Grid returns the values at which a parameter is studied by default, in rising order. They are
// round, to be read and adopted. It is empty if the parameter is not one of [Varied].
func Grid(req models.Request, parameter string) []float64 {
	p, err := variedParameter(req, parameter)
	if err != nil {
		return nil
	}
	spec, _ := models.Lookup(req.Model)
	if need, _ := needed(spec, req, p.Name); need.whole {
		return logGrid(max(need.low, p.Min), min(need.high, p.Max), true)
	}
	low, high := Range(req, p.Name)
	switch {
	case p.Kind == "integer":
		low = max(p.Min, min(low, 0)) // a study of the degree starts from the mean, if the model allows it
		return evenGrid(low, high, math.Ceil((high-low+1)/maxValues))
	case !p.Log:
		return evenGrid(low, high, (high-low)/evenSteps)
	}
	// Where there is a γ, each value may be crossed with all of its grid.
	_, crossed := spec.Parameter(gamma, req.Params.Text("kernel"))
	return logGrid(low, high, !crossed && len(req.Points) <= finePoints)
}

// logGrid returns low, high and the powers of ten between them; if fine, 3 times those too.
func logGrid(low, high float64, fine bool) []float64 {
	first, last := int(math.Floor(math.Log10(low))), int(math.Ceil(math.Log10(high)))
	digits := []float64{1}
	if fine && last-first <= fineDecades {
		digits = []float64{1, 3}
	}
	values := []float64{low}
	for power := first; power <= last; power += 1 + (last-first)/(maxValues-1) {
		for _, digit := range digits {
			if value := shifted(digit, power); value > low && value < high {
				values = append(values, value)
			}
		}
	}
	return slices.Compact(append(values, high))
}

func evenGrid(low, high, step float64) []float64 {
	var values []float64
	for i := 0.0; step > 0 && low+i*step < high-step/2; i++ {
		values = append(values, shifted(low+i*step, 0))
	}
	return append(values, high)
}

// shifted returns value × 10^decades as the number that its short decimal form stands for.
func shifted(value float64, decades int) float64 {
	return num.Round(value*math.Pow10(decades), 12)
}

// setting writes a value as in "λ = 0.1".
func setting(p models.Parameter, values ...float64) string {
	texts := lists.Map(values, func(value float64) string {
		return exponents.Replace(strconv.FormatFloat(value, 'g', -1, 64))
	})
	return notation.Symbol(p) + " = " + strings.Join(texts, ", ")
}

var exponents = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")
