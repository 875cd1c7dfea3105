package notebook

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// Settings are parameters' values: a cell's shared ones, or a fit's own.
type Settings struct {
	Params models.Params `json:"params,omitempty"`
	// Suggested holds the values that were chosen to suit the data. One that still stands may be chosen again.
	Suggested models.Params `json:"suggested,omitempty"`
}

// Automatic reports whether nobody has set a parameter.
func (s Settings) Automatic(name string) bool {
	return s.Params[name] == nil || s.Params[name] == s.Suggested[name]
}

// Suggest gives a parameter a value, and leaves it automatic.
func (s *Settings) Suggest(name string, value any) {
	s.Params, s.Suggested = s.Params.With(name, value), s.Suggested.With(name, value)
}

// Set gives a parameter a value for good, or with nil removes it.
func (s *Settings) Set(name string, value any) {
	s.Params, s.Suggested = s.Params.With(name, value), maps.Clone(s.Suggested)
	delete(s.Suggested, name)
	if value == nil {
		delete(s.Params, name)
	}
}

// Parameters lists what this type of cell can store, each with the widest range that any model or kernel allows.
func (c Cell) Parameters() []models.Parameter { return stored()[c.Type] }

// Parameter finds one of Parameters.
func (c Cell) Parameter(name string) (models.Parameter, bool) {
	all := c.Parameters()
	if at := indexOf(all, name); at >= 0 {
		return all[at], true
	}
	return models.Parameter{}, false
}

// indexOf spares each parameter the copy that slices.IndexFunc would make of it.
func indexOf(parameters []models.Parameter, name string) int {
	for i := range parameters {
		if parameters[i].Name == name {
			return i
		}
	}
	return -1
}

var stored = sync.OnceValue(func() map[string][]models.Parameter {
	table := map[string][]models.Parameter{}
	for _, cell := range []Cell{{Type: Regression}, {Type: SVM}} {
		var all []models.Parameter
		for _, spec := range cell.Models() {
			for _, p := range slices.Concat(spec.Parameters, spec.KernelParameters()) {
				all = widened(all, p)
			}
			if spec.WithKernel != "" {
				all = widened(all, Powers)
			}
		}
		table[cell.Type] = all
	}
	return table
})

func widened(all []models.Parameter, p models.Parameter) []models.Parameter {
	at := indexOf(all, p.Name)
	if at < 0 {
		return append(all, p)
	}
	all[at].Min, all[at].Max = min(all[at].Min, p.Min), max(all[at].Max, p.Max)
	all[at].Choices = lists.Distinct(slices.Concat(all[at].Choices, p.Choices))
	return all
}

// Takes reports whether a fit's model has a parameter in any of its forms.
func (f Fit) Takes(name string) bool {
	for spec, err := models.Lookup(f.Model); err == nil; spec, err = models.Lookup(spec.WithKernel) {
		ofKernel := func(kernel string) bool { return indexOf(models.LookupKernel(kernel).Parameters, name) >= 0 }
		if indexOf(spec.Parameters, name) >= 0 || slices.ContainsFunc(spec.Kernels(), ofKernel) {
			return true
		}
		if name == Powers.Name && spec.WithKernel != "" {
			return true
		}
	}
	return name == "kernel" && Kernels(f.Model) != nil
}

// spellOutShared leaves the cell with what can be shared, and with every value that a kernel may need.
func (c *Cell) spellOutShared(data Data) {
	if c.Params["kernel"] == nil && c.Params["degree"] != nil && !c.Classifies() {
		c.Params["kernel"], c.Params[Powers.Name] = polynomial, c.Params[Powers.Name] != false
	}
	for _, p := range c.Parameters() {
		if p.Own && len(c.Fits) > 0 { // without a fit to take it, it still prices a hand-placed boundary
			delete(c.Params, p.Name)
		} else if p.Name == "kernel" && c.Params[p.Name] == nil {
			c.Params[p.Name] = p.Default
		}
	}
	for _, p := range models.LookupKernel(polynomial).Parameters {
		if c.Params[p.Name] == nil && p.Default != nil {
			c.Params[p.Name] = p.Default
		}
	}
	if c.Params["gamma"] == nil {
		c.Suggest("gamma", c.UsualGamma(data, c.Params.Bool("standardize")))
	}
}

// checked returns a checked copy of settings, whose numbers are all float64.
func (c Cell) checked(given Settings) (Settings, error) {
	var copies [2]models.Params
	for i, params := range []models.Params{given.Params, given.Suggested} {
		copies[i] = models.Params{}
		for _, name := range slices.Sorted(maps.Keys(params)) {
			parameter, known := c.Parameter(name)
			if !known {
				return Settings{}, c.noParameter(name)
			}
			if err := parameter.Check(params[name]); err != nil {
				return Settings{}, err
			}
			if copies[i][name] = params[name]; parameter.Kind == "number" || parameter.Kind == "integer" {
				copies[i][name] = params.Number(name)
			}
		}
	}
	return Settings{Params: copies[0], Suggested: copies[1]}, nil
}

func (c Cell) noParameter(name string) error {
	names := lists.Map(c.Parameters(), func(p models.Parameter) string { return p.Name })
	slices.Sort(names)
	return invalid("A %s cell has no parameter %.40q. It has: %s.", c.Type, name, strings.Join(names, ", "))
}

// UsualGamma is the automatic γ, rounded so that it reads well in a box.
func (c Cell) UsualGamma(data Data, standardize bool) float64 {
	gamma := notation.Round(models.DefaultGamma(c.Models()[0].Name, data.ModelPoints(false), standardize), 2)
	if parameter, _ := c.Parameter("gamma"); parameter.Check(gamma) != nil {
		return 1
	}
	return gamma
}
