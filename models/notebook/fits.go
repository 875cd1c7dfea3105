package notebook

import (
	"cmp"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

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

// Models lists the models that the cell can fit.
func (c Cell) Models() []*models.Spec {
	return slices.DeleteFunc(models.Specs(), func(s *models.Spec) bool {
		return (s.Task == models.Classification) != c.Classifies()
	})
}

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

// HidesFits reports whether any of the cell's fits is hidden.
func (c Cell) HidesFits() bool {
	return slices.ContainsFunc(c.Fits, func(fit Fit) bool { return fit.Hidden })
}

// Visible returns a checked cell without its hidden fits. [Cell.Position] still tells where each was.
func (c Cell) Visible() Cell {
	all, focused := c.Fits, c.Fits[c.Focus-1]
	c.Fits = []Fit{}
	for i, fit := range all {
		if fit.hiddenBefore = i - len(c.Fits); !fit.Hidden {
			c.Fits = append(c.Fits, fit)
		}
	}
	if c.Focus = c.Styled(focused.Style) + 1; c.Focus == 0 {
		// The figure keeps the points of the fit, and a hand-placed boundary its price.
		c.Data = c.DataOf(focused)
		for name, value := range focused.Params {
			c.Set(name, value)
		}
	}
	return c
}

// Position returns the index that fit i has in the notebook, where hidden fits count too.
func (c Cell) Position(i int) int { return i + c.Fits[i].hiddenBefore }

// normalizeFits checks a cell's settings and fits, and puts each value where it belongs.
func (c *Cell) normalizeFits(data Data) (err error) {
	if c.Fits == nil && c.Classifies() {
		c.Fits, c.Focus = []Fit{{Model: models.SVM}}, max(c.Focus, 1)
	} else if c.Fits == nil {
		c.Fits, c.Focus = []Fit{{Model: models.OLS}, {Model: models.Ridge}}, cmp.Or(c.Focus, 2)
	}
	if err := atMost("fits", len(c.Fits), MaxFits); err != nil {
		return err
	}
	if c.Settings, err = c.checked(c.Settings); err != nil {
		return err
	}
	if len(c.Shelved) > 0 {
		shelf := Cell{Type: c.Type, Fits: c.Shelved}
		if err := shelf.normalizeFits(data); err != nil {
			return err
		}
		c.Shelved = shelf.Fits
	}
	c.Fits = slices.Clone(c.Fits)
	for i := range c.Fits {
		if err := c.normalizeFit(i); err != nil {
			return err
		}
	}
	for i := range c.Fits {
		if c.Fits[i].Style == 0 {
			c.Fits[i].Style = c.FreeStyle()
		}
	}
	c.spellOutShared(data)
	c.Focus = cmp.Or(c.Focus, min(1, len(c.Fits)))
	if c.Focus < 0 || c.Focus > len(c.Fits) {
		return invalid("The focus counts the cell's %s from 1, and cannot be %d.", notation.Plural(len(c.Fits), "fit"), c.Focus)
	}
	visible := slices.IndexFunc(c.Fits, func(fit Fit) bool { return !fit.Hidden })
	if visible >= 0 && c.Fits[c.Focus-1].Hidden {
		c.Focus = visible + 1
	}
	return nil
}

func (c *Cell) normalizeFit(i int) (err error) {
	fit := &c.Fits[i]
	names := lists.Map(c.Models(), func(spec *models.Spec) string { return spec.Name })
	if err := oneOf("A fit's model", fit.Model, names...); err != nil {
		return err
	}
	if fit.Style < 0 || fit.Style > MaxFits || fit.Style > 0 && c.Styled(fit.Style) != i {
		return invalid("Each fit has a style of its own from 1 to %d, and fit %d cannot have %d.", MaxFits, i+1, fit.Style)
	}
	if fit.Settings, err = c.checked(fit.Settings); err != nil {
		return err
	}
	for _, p := range c.Parameters() {
		switch {
		case fit.Params[p.Name] != nil && !fit.Takes(p.Name):
			return invalid("The model %s has no parameter %q.", fit.Model, p.Name)
		case p.Own && fit.Params[p.Name] == nil && c.Params[p.Name] != nil && fit.Takes(p.Name):
			fit.Params[p.Name] = c.Params[p.Name]
		}
	}
	return nil
}
