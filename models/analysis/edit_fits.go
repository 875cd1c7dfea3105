package analysis

import (
	"context"
	"maps"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// set changes settings of the fit in focus where they are kept, and lets the automatic ones follow.
func (d *Edited) set(ctx context.Context, edit Edit) error {
	if _, err := d.focused(); err != nil {
		return err
	}
	settings, i := edit.Settings, d.Cell.Focus-1
	if edit.Name != "" {
		settings = models.Params{edit.Name: edit.To}
	}
	var shared bool
	d.Cell, shared = WithSettings(d.Cell, settings)
	retunes := func(name string) bool { return settings[name] != nil && Retunes(name) }
	switch {
	case !slices.ContainsFunc(slices.Collect(maps.Keys(settings)), retunes):
		return nil
	case shared:
		return d.tune(ctx)
	}
	return d.tune(ctx, i)
}

// Retunes reports whether a parameter changes what the other settings mean, so that they must be chosen again.
func Retunes(name string) bool {
	return name == "kernel" || name == "standardize" || name == notebook.Powers.Name
}

// own gives the fit in focus its own value of a shared setting, or takes it away.
func (d *Edited) own(_ context.Context, edit Edit) error {
	fit, err := d.focused()
	if err != nil {
		return err
	}
	if !edit.on() {
		fit.Set(edit.Name, nil)
		return nil
	}
	form := d.Cell.Form(*fit)
	fit.Set(edit.Name, SettingOf(form, edit.Name))
	return nil
}

// SettingOf returns the value that a fit's control shows for a parameter. It is nil if the model chooses it.
func SettingOf(form notebook.Form, name string) any {
	switch name {
	case "kernel":
		return form.Kernel.Name
	case notebook.Powers.Name:
		return form.Plain
	}
	return form.Params[name]
}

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

// keep adds the fit in focus as a tile of the sweep shows it. All its settings are its own, so it stays so.
func (d *Edited) keep(ctx context.Context, edit Edit) error {
	fit, err := d.focused()
	if err != nil {
		return err
	}
	settings := maps.Clone(edit.Settings)
	delete(settings, "kernel")
	tile, err := WithKernel(ctx, d.Cell, d.Data, edit.Settings.Text("kernel"))
	if err != nil {
		return err
	}
	tile, _ = WithSettings(tile, settings)
	if tile, _, err = notebook.Normalized(tile, d.Data); err != nil {
		return err
	}
	focus := d.Cell.Focus
	err = d.append(withOwn(*fit, AllSettings(tile)))
	d.Cell.Focus = focus // so that the tiles stay as they are
	return err
}

// WithKernel returns a cell as choosing a kernel for its fit in focus would leave it. Without one, it is unchanged.
func WithKernel(ctx context.Context, cell notebook.Cell, sets notebook.Sets, kernel string) (notebook.Cell, error) {
	if kernel == "" || kernel == cell.Form(cell.Fits[cell.Focus-1]).Kernel.Name {
		return cell, nil
	}
	d := &Edited{Cell: cell, Data: sets}
	err := d.set(ctx, Edit{Name: "kernel", To: kernel})
	return d.Cell, err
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
	e, err := Evaluate(ctx, d.Cell, d.Data)
	if err != nil {
		return err
	}
	fit, stored := e.Focus, &d.Cell.Fits[d.Cell.Focus-1]
	taken := func(other *Fit) bool {
		return slices.ContainsFunc(e.Fits[:fit.Index], func(f *Fit) bool {
			return f.Request.Model == other.Request.Model && f.Sample == other.Sample && maps.Equal(f.Form.Params, other.Form.Params)
		})
	}
	strength, has := fit.Form.Parameter(fit.Form.Spec.Strength)
	if !has || !taken(fit) {
		return nil
	}
	if fit.Hard() {
		stored.Set(strength.Unless, false)
		return nil
	}
	for _, value := range neighbours(strength, e.middleOf(fit, strength.Name)) {
		if changes := (models.Params{strength.Name: value}); !taken(e.varied(fit, changes)) {
			*stored = withOwn(*stored, changes)
			break
		}
	}
	return nil
}

// middleOf returns the median of a parameter among the earlier fits of a fit's kind.
// Going outward from it, further fits come to stand on both sides of the first.
func (e *Evaluation) middleOf(fit *Fit, name string) float64 {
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
		if p.Kind != "integer" {
			value = notation.Round(max(now, p.SliderMin)*math.Pow(10, steps), 2)
		}
		if p.Check(value) == nil {
			values = append(values, value)
		}
	}
	return values
}

// removeFit goes by the fit's style, which names the same fit however the list has changed meanwhile.
func (d *Edited) removeFit(_ context.Context, edit Edit) error {
	cell, style := &d.Cell, int(edit.number())
	at := cell.Styled(style)
	if at < 0 {
		return nil
	}
	cell.Fits = slices.Delete(cell.Fits, at, at+1)
	if cell.Focus > at {
		cell.Focus = min(max(cell.Focus-1, 1), len(cell.Fits))
	}
	// Points that no fit uses any more must not hold the axes.
	if len(cell.Fits) > 0 && !slices.ContainsFunc(cell.Fits, func(f notebook.Fit) bool { return cell.DataOf(f) == cell.Data }) {
		view := d.Data[cell.Data].View
		cell.Data, cell.Fits[0].Data = cell.Fits[0].Data, ""
		d.setView(view)
	}
	return nil
}

// ownPoints gives the fit in focus a copy of the cell's points, or takes its own away.
func (d *Edited) ownPoints(_ context.Context, edit Edit) error {
	fit, err := d.focused()
	if err != nil {
		return err
	}
	if fit.Data = ""; edit.on() {
		own := d.Data[d.Cell.Data]
		own.Name, own.View = "its own points", nil
		fit.Data, d.Data[edit.Key], d.Cell.Layout = edit.Key, own, notebook.SideBySide
	}
	return nil
}
