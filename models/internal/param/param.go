// Package param defines models.Params and models.Parameter, so that a kernel can declare its own.
package param

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"marginalia/models/internal/refusal"
	"marginalia/models/internal/words"
)

// Params holds parameter values by name: float64 (or int), bool or string.
type Params map[string]any

// Number returns a numeric parameter, or 0 when it is absent.
func (p Params) Number(name string) float64 {
	v, _ := AsNumber(p[name])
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

// Degree returns the highest power of x in a fit, which is 1 for a model without that parameter.
func Degree(p Params) int {
	if p["degree"] == nil {
		return 1
	}
	return int(p.Number("degree"))
}

// AsNumber reads a float64 or an int.
func AsNumber(value any) (float64, bool) {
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
	Smallest = 1e-300
	Largest  = 1e300
)

// Check returns a *refusal.Error that says what is allowed, unless value is.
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
		v, isNumber := AsNumber(value)
		ok = isNumber && v >= p.Min && v <= p.Max && (p.Kind != "integer" || v == math.Trunc(v))
		if !ok {
			allowed = p.describeRange()
		}
	}
	if ok {
		return nil
	}
	return refusal.Errorf(refusal.Invalid, "The parameter %s must be %s, not %s.", p.Name, allowed, words.Quote(value))
}

func (p Parameter) describeRange() string {
	shorten := strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")
	span := shorten.Replace(fmt.Sprintf("from %g to %g", p.Min, p.Max))
	switch {
	case p.Kind == "integer":
		return "a whole number " + span
	case p.Min == Smallest:
		return "a number above 0 (" + span + ")"
	}
	return "a number " + span
}

// Minor returns the parameter with its control tucked away.
func Minor(p Parameter) Parameter {
	p.Minor = true
	return p
}
