package edit

import (
	"context"
	"maps"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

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
	tile, _ = analysis.WithSettings(tile, settings)
	if tile, _, err = notebook.Normalized(tile, d.Data); err != nil {
		return err
	}
	focus := d.Cell.Focus
	err = d.append(analysis.WithOwn(*fit, analysis.AllSettings(tile)))
	d.Cell.Focus = focus // so that the tiles stay as they are
	return err
}
