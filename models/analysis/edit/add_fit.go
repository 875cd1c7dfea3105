package edit

import (
	"context"
	"maps"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// addFit adds the named model, or without a name the fit in focus again.
func (d *Edited) addFit(ctx context.Context, edit Edit) error {
	if edit.Name == "" {
		return d.repeatFit(ctx)
	}
	fit := notebook.Fit{Model: edit.Name}
	if focused, err := d.focused(); err == nil {
		fit.Data = focused.Data
	}
	if err := d.append(fit); err != nil {
		return err
	}
	if _, err := d.unfitted(); err != nil {
		return err
	}
	i := d.Cell.Focus - 1
	// A model that cannot take the cell's kernel starts with one that it can.
	if form := d.Cell.Form(fit); form.Spec.Kernels() != nil && !slices.Contains(form.Spec.Kernels(), form.Kernel.Name) {
		d.Cell.Fits[i].Set("kernel", form.Spec.Kernels()[0])
	}
	if err := d.tune(ctx, i); err != nil {
		return err
	}
	return d.setApart(ctx)
}

func (d *Edited) repeatFit(ctx context.Context) error {
	fit, err := d.focused()
	if err != nil {
		return err
	}
	if err := d.append(*fit); err != nil {
		return err
	}
	return d.setApart(ctx)
}

func (d *Edited) append(fit notebook.Fit) error {
	if len(d.Cell.Fits) == notebook.MaxFits {
		return invalid("A cell holds up to %d fits. Remove one first.", notebook.MaxFits)
	}
	fit.Style = d.Cell.FreeStyle()
	d.Cell.Fits = append(d.Cell.Fits, fit)
	d.Cell.Focus = len(d.Cell.Fits)
	return nil
}

// setApart moves the strength of the fit in focus until no other fit is the same, which would hide it.
func (d *Edited) setApart(ctx context.Context) error {
	e, err := analysis.Fitted(ctx, d.Cell, d.Data)
	if err != nil {
		return err
	}
	fit, stored := e.Focus, &d.Cell.Fits[d.Cell.Focus-1]
	taken := func(other *analysis.Fit) bool {
		return slices.ContainsFunc(e.Fits[:fit.Index], func(f *analysis.Fit) bool {
			return f.Request.Model == other.Request.Model && f.Sample == other.Sample &&
				maps.Equal(f.Form.Params, other.Form.Params)
		})
	}
	strength := fit.Strength()
	if strength.Name == "" || !taken(fit) {
		return nil
	}
	if fit.Hard() {
		stored.Set(strength.Unless, false)
		return nil
	}
	for _, value := range neighbours(strength, middleOf(e, fit, strength.Name)) {
		if changes := (models.Params{strength.Name: value}); !taken(e.Vary(fit, changes)) {
			*stored = analysis.WithOwn(*stored, changes)
			break
		}
	}
	return nil
}

// middleOf returns the median of a parameter among the earlier fits of a fit's kind.
// Going outward from it, further fits come to stand on both sides of the first.
func middleOf(e *analysis.Evaluation, fit *analysis.Fit, name string) float64 {
	var values []float64
	for _, other := range e.Fits[:fit.Index] {
		if other.OK() && other.Form.Spec == fit.Form.Spec && other.Form.Kernel == fit.Form.Kernel {
			values = append(values, other.Params.Number(name))
		}
	}
	if values == nil {
		return fit.Form.Params.Number(name)
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

// neighbours lists values of a parameter that look clearly different from the present one, nearest first.
func neighbours(p models.Parameter, now float64) (values []float64) {
	for _, steps := range []float64{1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7} {
		value := now + 2*steps
		if p.Log {
			value = notation.Round(max(now, p.SliderMin)*math.Pow(10, steps), 2)
		} else if p.Kind != "integer" {
			value = notation.Round(now+steps*(p.SliderMax-p.SliderMin)/4, 3)
		}
		if p.Check(value) == nil {
			values = append(values, value)
		}
	}
	return values
}
