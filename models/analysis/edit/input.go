package edit

import (
	"context"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// showInput lays another input along the horizontal axis, or with "3d" shows all in a box.
func (d *Edited) showInput(ctx context.Context, edit Edit) error {
	cell := &d.Cell
	if d.show(notebook.ThreeD, edit.To == notebook.ThreeD); cell.Draws(notebook.ThreeD) {
		cell.Pair = notebook.Pair{}
		analysis.RemoveHandMarks(cell)
		return nil
	}
	if cell.Classifies() {
		return d.showPair(ctx, edit)
	}
	input, err := edit.input(d.Data[d.Key()].InputCount())
	if err != nil || input == cell.Input {
		return err
	}
	cell.Input, cell.Study.Probe = input, nil
	return analysis.RestartHandMarks(ctx, cell, d.Data)
}

// input reads To as one of so many inputs.
func (edit Edit) input(count int) (int, error) {
	if input := edit.number(); input >= 0 && input < float64(count) {
		return int(input), nil
	}
	return 0, invalid("These points have %s, which count from 0.", notation.Plural(count, "input"))
}

// showPair shows a classifier of many inputs "along" w, or on the "pair" that parts its classes best. With the name
// "across" or "up" it lays an input on that axis.
func (d *Edited) showPair(ctx context.Context, edit Edit) error {
	e, err := d.unfitted()
	if err != nil {
		return err
	}
	pair := &d.Cell.Pair
	if edit.To == "along" || !e.Wide() {
		*pair = notebook.Pair{}
		return nil
	}
	if !pair.Chosen() {
		*pair = e.RankPairs(ctx)[0].Pair
	}
	if axis := slices.Index([]string{"across", "up"}, edit.Name); axis >= 0 {
		input, err := edit.input(e.Data.Coordinates())
		if err != nil {
			return err
		}
		if input == pair[1-axis] {
			pair[1-axis] = pair[axis]
		}
		pair[axis] = input
	}
	d.Cell.Study.Probe, d.Cell.Study.ProbeY = nil, nil
	return ctx.Err()
}
