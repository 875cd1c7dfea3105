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
	cell.Show = slices.DeleteFunc(slices.Clone(cell.Show), func(name string) bool { return name == notebook.ThreeD })
	if edit.To == notebook.ThreeD {
		cell.Show, cell.Pair = append(cell.Show, notebook.ThreeD), notebook.Pair{}
		analysis.RemoveHandMarks(cell)
		return nil
	}
	if cell.Classifies() {
		return d.showPair(ctx, edit)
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
		input, count := edit.number(), e.Data.Coordinates()
		if input < 0 || input >= float64(count) {
			return invalid("These points have %s, which count from 0.", notation.Plural(count, "input"))
		}
		if int(input) == pair[1-axis] {
			pair[1-axis] = pair[axis]
		}
		pair[axis] = int(input)
	}
	d.Cell.Study.Probe, d.Cell.Study.ProbeY = nil, nil
	return ctx.Err()
}
