package models

import (
	"maps"
	"slices"
	"strings"

	"marginalia/models/internal/param"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

// Params holds parameter values by name: float64 (or int), bool or string. Its methods Number, Bool
// and Text read one, and With returns a copy with one set.
type Params = param.Params

// Parameter declares one parameter: its name, kind, default, range and words. Validation, controls and
// help all come from it.
type Parameter = param.Parameter

// Parameters that several models share.
var (
	degreeParameter = Parameter{
		Name: "degree", Label: "Degree", Help: "The highest power of x in the fitted polynomial.",
		Kind: "integer", Default: 1.0, Min: 1, Max: 15, SliderMin: 1, SliderMax: 15,
		Low: "straight", High: "wiggly", Smoother: -1,
	}
	interceptParameter = Parameter{
		Name: "intercept", Label: "Intercept", Help: "Fits a constant b, which is never penalised; off fixes b = 0.",
		Kind: "bool", Default: true, Minor: true,
	}
	standardizeParameter = Parameter{
		Name: "standardize", Label: "Standardize",
		Help: "Rescales each input to mean 0 and standard deviation 1 before fitting.",
		Kind: "bool", Default: false, Minor: true,
	}
	standardizePowersParameter = Parameter{
		Name: "standardize_powers", Label: "Standardize the powers",
		Help: "Rescales each power of x, and each further input, so that the penalty treats them all alike.",
		Kind: "bool", Default: false, Minor: true,
	}
)

func lambdaParameter(least, initial float64) Parameter {
	return Parameter{
		Name: "lambda", Label: "Penalty λ",
		Help: "The price of large weights: a larger λ shrinks the fit towards a flat line.",
		Kind: "number", Default: initial, Min: least, Max: 1e12, SliderMin: 1e-6, SliderMax: 1e6, Log: true,
		Low: "follows the data", High: "flat", Symbol: "λ", Smoother: +1, Own: true,
	}
}

// Parameters returns exactly the parameters that apply to a model with a kernel, or nil for an
// unknown model. The kernel is ignored for a model that has none.
func Parameters(model, kernel string) []Parameter {
	spec, err := Lookup(model)
	if err != nil {
		return nil
	}
	return spec.ParametersWith(kernel)
}

// resolve checks the given values and returns those that apply, with fixed defaults filled in.
func (s *Spec) resolve(given Params) (Params, error) {
	applying := s.ParametersWith(given.Text("kernel"))
	known := applying
	for _, name := range slices.Sorted(maps.Keys(given)) {
		named := func(p Parameter) bool { return p.Name == name }
		if !slices.ContainsFunc(known, named) {
			known = slices.Concat(applying, s.KernelParameters())
		}
		at := slices.IndexFunc(known, named)
		if at < 0 {
			return nil, Errorf(CodeInvalid, "The model %s has no parameter %s. It takes %s.",
				s.Name, words.Quote(name), listNames(known))
		}
		if given[name] == nil && known[at].Default == nil {
			continue
		}
		if err := known[at].Check(given[name]); err != nil {
			return nil, err
		}
	}
	resolved := make(Params, len(applying))
	for _, p := range applying {
		value := given[p.Name]
		if value == nil {
			value = p.Default
		}
		if number, ok := param.AsNumber(value); ok {
			value = number
		}
		if value != nil {
			resolved[p.Name] = value
		}
	}
	return resolved, nil
}

// KernelParameters lists what the model takes with any of its kernels. The last kernel comes first,
// so that an unused coef0 is held to the sigmoid's wider range.
func (s *Spec) KernelParameters() []Parameter {
	var list []Parameter
	for _, name := range slices.Backward(s.Kernels()) {
		list = append(list, LookupKernel(name).Parameters...)
	}
	return list
}

func listNames(parameters []Parameter) string {
	names := lists.Map(parameters, func(p Parameter) string { return p.Name })
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
