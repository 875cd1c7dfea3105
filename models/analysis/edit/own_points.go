package edit

import (
	"context"

	"marginalia/models/notebook"
)

// ownPoints gives the fit in focus a copy of the cell's points, or takes its own away.
func (d *Edited) ownPoints(_ context.Context, edit Edit) error {
	fit, err := d.focused()
	if err != nil {
		return err
	}
	if fit.Data = ""; edit.on() {
		own := d.Data[d.Cell.Data]
		own.Name, own.View = "its own points", nil
		if own.From != nil {
			from := *own.From
			from.Link, own.From = "", &from
		}
		fit.Data, d.Data[edit.Key], d.Cell.Layout = edit.Key, own, notebook.SideBySide
	}
	return nil
}
