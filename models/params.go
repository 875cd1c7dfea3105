package models

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Params holds parameter values by name: float64 (or int), bool or string.
type Params map[string]any

// Number returns a numeric parameter, or 0 when it is absent.
func (p Params) Number(name string) float64 {
	v, _ := asNumber(p[name])
	return v
}

// Bool returns a switch, or false when it is absent.
func (p Params) Bool(name string) bool {
	v, _ := p[name].(bool)
	return v
}

// Text returns a choice, or "" when it is absent.
func (p Params) Text(name string) string {
	v, _ := p[name].(string)
	return v
}

// With returns a copy of p with one value set.
func (p Params) With(name string, value any) Params {
	changed := make(Params, len(p)+1)
	maps.Copy(changed, p)
	changed[name] = value
	return changed
}

func asNumber(value any) (float64, bool) {
	switch v := value.(type) {
	case float64:
		return v, true
	case int:
		return float64(v), true
	}
	return 0, false
}

// Parameter declares one parameter. Validation, controls and help all come from it.
type Parameter struct {
	Name, Label, Help string
	// Kind is "number", "integer", "bool" or "choice".
	Kind string
	// Default is nil where the value is chosen from the data.
	Default any
	// Min and Max bound what a request may hold.
	Min, Max float64
	// SliderMin and SliderMax bound the useful part of that range.
	SliderMin, SliderMax float64
	// Log says that the slider is logarithmic.
	Log bool
	// Low and High say what each end of the slider does.
	Low, High string
	Choices   []string

	// Symbol stands for it in a label, as in "λ = 60". Without one, the name does.
	Symbol string
	// Smoother is +1 where a larger value gives a smoother fit, −1 where a smaller one does, and else 0.
	Smoother int
	// Own says that each fit of a comparison has its own value. The others can be shared.
	Own bool
	// Minor says that its control is tucked away.
	Minor bool
	// Unless names a switch that makes this parameter void.
	Unless string
}

// The range of a parameter that need only be above 0.
const (
	smallestPositive = 1e-300
	largestNumber    = 1e300
)

// Check returns an *Error that says what is allowed, unless value is.
func (p Parameter) Check(value any) error {
	var ok bool
	var allowed string
	switch p.Kind {
	case "bool":
		_, ok = value.(bool)
		allowed = "true or false"
	case "choice":
		text, _ := value.(string)
		ok = slices.Contains(p.Choices, text)
		allowed = "one of " + strings.Join(p.Choices, ", ")
	default:
		v, isNumber := asNumber(value)
		ok = isNumber && v >= p.Min && v <= p.Max && (p.Kind != "integer" || v == math.Trunc(v))
		if !ok {
			allowed = p.describeRange()
		}
	}
	if ok {
		return nil
	}
	return Errorf(CodeInvalid, "The parameter %s must be %s, not %s.", p.Name, allowed, quote(value))
}

func (p Parameter) describeRange() string {
	shorten := strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")
	span := shorten.Replace(fmt.Sprintf("from %g to %g", p.Min, p.Max))
	switch {
	case p.Kind == "integer":
		return "a whole number " + span
	case p.Min == smallestPositive:
		return "a number above 0 (" + span + ")"
	}
	return "a number " + span
}

// quote shows a user's value in a message, cut short if it is long.
func quote(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("%.40q", v)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}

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
	gammaParameter = Parameter{
		Name: "gamma", Label: "Kernel γ",
		Help: "Scales the inputs inside the kernel: a larger γ lets the fit bend more sharply.",
		Kind: "number", Min: smallestPositive, Max: largestNumber, SliderMin: 1e-3, SliderMax: 1e3, Log: true,
		Low: "smooth", High: "wiggly", Symbol: "γ", Smoother: -1,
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

// from changes the least value that a request may hold.
func (p Parameter) from(least float64) Parameter {
	p.Min = least
	return p
}

func (p Parameter) minor() Parameter {
	p.Minor = true
	return p
}

func kernelParameter(choices ...string) Parameter {
	return Parameter{
		Name: "kernel", Label: "Kernel",
		Help: "How the similarity of two points is measured, which sets the shapes that the fit can take.",
		Kind: "choice", Default: "linear", Choices: choices,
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
	known := slices.Concat(applying, s.KernelParameters())
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := slices.IndexFunc(known, func(p Parameter) bool { return p.Name == name })
		if at < 0 {
			return nil, Errorf(CodeInvalid, "The model %s has no parameter %s. It takes %s.",
				s.Name, quote(name), listNames(known))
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
		if number, ok := asNumber(value); ok {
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
	names := make([]string, len(parameters))
	for i, p := range parameters {
		names[i] = p.Name
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
