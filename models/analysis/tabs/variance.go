package tabs

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/num"
	"marginalia/models/notation"
	"marginalia/models/study"
)

// Tradeoff is the error of the fit in focus, split into its parts across one parameter.
type Tradeoff struct {
	*study.Decomposition
	Varied models.Parameter
	// Truth is nil where the points were resampled, and no bias is known.
	Truth *analysis.Truth
	// Best is the index of the value whose test error is least.
	Best int
	// From and To are the indices between which the errors are worth showing.
	From, To int
}

// NewTradeoff computes the Bias and variance tab.
func NewTradeoff(ctx context.Context, e *analysis.Evaluation, soFar SoFar[Tradeoff]) (*Tradeoff, error) {
	varied, err := Validated(e)
	if err != nil {
		return nil, err
	}
	fit := e.Focus
	t := Tradeoff{Varied: varied, Truth: fit.Sample.Truth()}
	values, samples := tradeoffValues(fit, t.Varied), fit.Resampling(t.Truth)
	// A fit that is found by search costs far more than a smoother's.
	if !fit.Has(models.OffersSmoother) {
		const searchedSamples, searchedValues = 20, 16
		samples.Samples = searchedSamples
		values = num.Thinned(values, searchedValues)
	}
	now := fit.Params.Number(varied.Name)
	whole, err := study.BiasVariance(ctx, samples, varied.Name, values, func(d *study.Decomposition, done, total int) {
		soFar.tell(t.of(d, now), done, total)
	})
	return t.of(whole, now), err
}

// of returns the tab for a decomposition, or nil for none.
func (t Tradeoff) of(d *study.Decomposition, now float64) *Tradeoff {
	if d == nil {
		return nil
	}
	// A sample whose intercept is not unique does not affect these curves, so the warning is dropped.
	d.Warnings = slices.DeleteFunc(d.Warnings, func(w models.Warning) bool { return w.Code == "intercept_not_unique" })
	t.Decomposition, t.Best, t.To = d, floats.MinIdx(d.Test), len(d.Values)-1
	if t.Varied.Log {
		t.skipPlateaus(now)
	}
	return &t
}

// IsCaveat reports whether a warning casts doubt on the best value.
func IsCaveat(w models.Warning) bool { return IsPartial(w) || w.Code == study.WarnBestAtEdge }

func tradeoffValues(fit *analysis.Fit, p models.Parameter) []float64 {
	const fewValues, fewPoints, halfDecade = 16, 200, 3
	values, count := study.Grid(fit.Request, p.Name), len(fit.Sample.Used())
	if p.Kind == "integer" {
		// Degree n − 1 already passes through n points.
		most := max(values[0]+1, float64(count-1))
		return slices.DeleteFunc(values, func(degree float64) bool { return degree > most })
	}
	// A smoother on few points is cheap enough for two values a decade.
	if p.Log && len(values) <= fewValues && count <= fewPoints && fit.Has(models.OffersSmoother) {
		for i := range len(values) - 1 {
			if values[i+1] > 2*halfDecade*values[i] {
				values = append(values, notation.Round(halfDecade*values[i], 1))
			}
		}
		slices.Sort(values)
	}
	return values
}

// skipPlateaus leaves out the ends over which nothing changes, but neither the best value nor the present one.
func (t *Tradeoff) skipPlateaus(now float64) {
	const leastChange, fewestSteps = 0.005, 6
	last := len(t.Values) - 1
	same := func(i, end int) bool {
		change := max(math.Abs(t.Test[i]-t.Test[end]), math.Abs(t.Training[i]-t.Training[end]),
			math.Abs(t.Variance[i]-t.Variance[end]))
		return change <= leastChange*t.Test[end]
	}
	for t.To-t.From > fewestSteps && t.To > t.Best+1 && t.Values[t.To-1] > now && same(t.To-2, last) {
		t.To--
	}
	for t.To-t.From > fewestSteps && t.From < t.Best-1 && t.Values[t.From+1] < now && same(t.From+2, 0) {
		t.From++
	}
}
