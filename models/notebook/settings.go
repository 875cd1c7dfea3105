package notebook

import (
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
)

// normalizeFits checks a cell's settings and fits, and puts each value where it belongs.
func (c *Cell) normalizeFits(data Data) (err error) {
	if c.Fits == nil {
		c.Fits, c.Focus = defaultFits(*c)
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
	if c.Focus == 0 {
		c.Focus = min(1, len(c.Fits))
	}
	if c.Focus < 0 || c.Focus > len(c.Fits) {
		return invalid("The focus counts the cell's %s from 1, and cannot be %d.", notation.Plural(len(c.Fits), "fit"), c.Focus)
	}
	c.focusOnVisible()
	return nil
}

// defaultFits is OLS against ridge, or one SVM.
func defaultFits(c Cell) (fits []Fit, focus int) {
	if c.Classifies() {
		return []Fit{{Model: models.SVM}}, max(c.Focus, 1)
	}
	if c.Focus == 0 {
		c.Focus = 2
	}
	return []Fit{{Model: models.OLS}, {Model: models.Ridge}}, c.Focus
}

func (c *Cell) normalizeFit(i int) (err error) {
	fit := &c.Fits[i]
	var names []string
	for _, spec := range c.Models() {
		names = append(names, spec.Name)
	}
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
	var names []string
	for _, p := range c.Parameters() {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return invalid("A %s cell has no parameter %.40q. It has: %s.", c.Type, name, list(names))
}

// UsualGamma is the automatic γ, rounded so that it reads well in a box.
func (c Cell) UsualGamma(data Data, standardize bool) float64 {
	gamma := notation.Round(models.DefaultGamma(c.Models()[0].Name, data.ModelPoints(false), standardize), 2)
	if parameter, _ := c.Parameter("gamma"); parameter.Check(gamma) != nil {
		return 1
	}
	return gamma
}
