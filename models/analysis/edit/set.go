package edit

import (
	"context"
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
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
	d.Cell, shared = analysis.WithSettings(d.Cell, settings)
	retunes := func(name string) bool { return settings[name] != nil && analysis.Retunes(name) }
	switch {
	case !slices.ContainsFunc(slices.Collect(maps.Keys(settings)), retunes):
		return nil
	case shared:
		return d.tune(ctx)
	}
	return d.tune(ctx, i)
}

// WithKernel returns a cell as choosing a kernel for its fit in focus would leave it. With "" it is unchanged.
func WithKernel(ctx context.Context, cell notebook.Cell, sets notebook.Sets, kernel string) (notebook.Cell, error) {
	if kernel == "" || kernel == cell.Form(cell.Fits[cell.Focus-1]).Kernel.Name {
		return cell, nil
	}
	d := &Edited{Cell: cell, Data: sets}
	err := d.set(ctx, Edit{Name: "kernel", To: kernel})
	return d.Cell, err
}
