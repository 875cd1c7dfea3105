package notebook

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"marginalia/models"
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

// Fit is one model in a cell. Its settings override the cell's.
type Fit struct {
	Model string `json:"model"`
	Settings
	// Data is the key of the fit's own points, if it has any.
	Data string `json:"data,omitempty"`
	// Style, from 1, is the fit's colour and dash. No two fits of a cell share one, so it also identifies the fit.
	Style int `json:"style,omitempty"`
	// Hidden keeps the fit in the cell, while nothing shows it or speaks of it.
	Hidden bool `json:"hidden,omitempty"`
	// hiddenBefore counts the hidden fits that [Cell.Visible] took from before this one.
	hiddenBefore int
}

// DataOf returns the key of the points that a fit is made on.
func (c Cell) DataOf(fit Fit) string { return cmp.Or(fit.Data, c.Data) }

// Powers is the cell's choice between the two forms of a model that has plain powers and a kernel.
var Powers = models.Parameter{
	Name: "powers", Label: "Plain powers of x", Kind: "bool", Default: false, Minor: true,
	Help: "Fits x, x², … in place of the polynomial kernel, which weights each power differently.",
}

// polynomial is the kernel that stands for powers of x in a cell.
const polynomial = "poly"

// Form is a fit with the cell's settings applied: what is asked of [models.Fit].
type Form struct {
	Spec   *models.Spec
	Params models.Params
	// Kernel is the kernel that is chosen for the fit. A model without one takes only a degree from it.
	Kernel *models.KernelSpec
	// Plain says that powers of x were chosen where the model could use the polynomial kernel.
	Plain bool
}

// Form resolves one of the fits of a checked cell.
func (c Cell) Form(fit Fit) Form {
	value := func(name string) any { return cmp.Or(fit.Params[name], c.Params[name]) }
	spec, _ := models.Lookup(fit.Model)
	name, _ := value("kernel").(string)
	form := Form{Spec: spec, Params: models.Params{}, Kernel: models.LookupKernel(name)}
	plain := value(Powers.Name) == true
	// A fit with a degree of its own is a polynomial, unless it has a use for a curved kernel.
	if hasPowers(spec) && fit.Params["degree"] != nil && !form.Kernel.Powers {
		if form.Kernel.Straight || spec.WithKernel == "" {
			form.Kernel, plain = models.LookupKernel(polynomial), fit.Params[Powers.Name] != false
		}
	}
	if spec.WithKernel != "" {
		if form.Plain = form.Kernel.Powers && plain; !form.Kernel.Straight && !form.Plain {
			form.Spec, _ = models.Lookup(spec.WithKernel)
		}
	}
	for _, p := range form.Spec.ParametersWith(form.Kernel.Name) {
		v := cmp.Or(value(p.Name), p.Default)
		switch number, isNumber := v.(float64); {
		case p.Name == "kernel":
			form.Params[p.Name] = form.Kernel.Name
		case p.Name == "degree" && !form.Kernel.Powers:
			form.Params[p.Name] = 1.0
		case isNumber:
			// The stored value may suit another kernel: λ = 0, or a negative coef0.
			form.Params[p.Name] = min(max(number, p.Min), p.Max)
		case v != nil:
			form.Params[p.Name] = v
		}
	}
	return form
}

func hasPowers(spec *models.Spec) bool {
	_, has := spec.Parameter("degree", "")
	return has
}

// Parameter returns the declaration of a parameter that the fit has in this form.
func (f Form) Parameter(name string) (models.Parameter, bool) {
	return f.Spec.Parameter(name, f.Kernel.Name)
}

// Owns reports whether a fit has, or if it were set would have, its own value of a parameter.
func (c Cell) Owns(fit Fit, name string) bool {
	stored, _ := c.Parameter(name)
	return stored.Own || fit.Params[name] != nil || name == "degree" && !c.Form(fit).Kernel.Powers
}

// Holder returns the settings in which fit i's value of a parameter is kept.
func (c *Cell) Holder(i int, name string) *Settings {
	if c.Owns(c.Fits[i], name) {
		return &c.Fits[i].Settings
	}
	return &c.Settings
}

// Kernels lists the kernels that make a difference to a model in a cell.
func Kernels(model string) []string {
	spec, _ := models.Lookup(model)
	if spec.WithKernel != "" {
		return Kernels(spec.WithKernel)
	}
	if hasPowers(spec) {
		return []string{models.LookupKernel("").Name, polynomial}
	}
	return spec.Kernels()
}

// Parameters lists what this type of cell can store, each with the widest range that any model or kernel allows.
func (c Cell) Parameters() []models.Parameter { return stored()[c.Type] }

// Parameter finds one of Parameters.
func (c Cell) Parameter(name string) (models.Parameter, bool) {
	if at := indexOf(c.Parameters(), name); at >= 0 {
		return c.Parameters()[at], true
	}
	return models.Parameter{}, false
}

func indexOf(parameters []models.Parameter, name string) int {
	return slices.IndexFunc(parameters, func(p models.Parameter) bool { return p.Name == name })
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
	for _, choice := range p.Choices {
		if !slices.Contains(all[at].Choices, choice) {
			all[at].Choices = append(slices.Clip(all[at].Choices), choice)
		}
	}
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

// FreeStyle returns the first style that no fit has.
func (c Cell) FreeStyle() int {
	style := 1
	for c.Styled(style) >= 0 {
		style++
	}
	return style
}

// Styled returns the index of the fit that has a style, or −1.
func (c Cell) Styled(style int) int {
	return slices.IndexFunc(c.Fits, func(fit Fit) bool { return fit.Style == style })
}
