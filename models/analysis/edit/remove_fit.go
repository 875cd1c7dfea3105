package edit

import (
	"context"
	"slices"

	"marginalia/models/notebook"
)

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
	atHome := func(f notebook.Fit) bool { return cell.DataOf(f) == cell.Data }
	if len(cell.Fits) > 0 && !slices.ContainsFunc(cell.Fits, atHome) {
		view := d.Data[cell.Data].View
		cell.Data, cell.Fits[0].Data = cell.Fits[0].Data, ""
		d.setView(view)
	}
	return nil
}
