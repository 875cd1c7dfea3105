package edit

import (
	"context"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// showInput lays another input along the horizontal axis, or with the name "3d" shows two in a box.
func (d *Edited) showInput(ctx context.Context, edit Edit) error {
	cell := &d.Cell
	cell.Show = slices.DeleteFunc(slices.Clone(cell.Show), func(name string) bool { return name == notebook.ThreeD })
	if edit.To == notebook.ThreeD {
		cell.Show, cell.MyLine = append(cell.Show, notebook.ThreeD), nil
		return nil
	}
	input, count := edit.number(), d.Data[d.Key()].InputCount()
	if input < 0 || input >= float64(count) {
		return invalid("These points have %s, which count from 0.", notation.Plural(count, "input"))
	}
	if int(input) != cell.Input {
		cell.Input, cell.Study.Probe = int(input), nil
		return analysis.RestartHandMarks(ctx, cell, d.Data)
	}
	return nil
}
