package edit

import (
	"context"
	"slices"
	"strconv"

	"marginalia/models/study"
)

func (d *Edited) holdOut(_ context.Context, edit Edit) error {
	d.Cell.Study.TestShare = edit.number() / 100
	d.split()
	return nil
}

func (d *Edited) resplit(context.Context, Edit) error {
	d.Cell.Study.TestSeed++
	d.split()
	return nil
}

// split holds out the cell's share of the points. Test points that were chosen by hand stay so.
func (d *Edited) split() {
	data, s := d.Data[d.Key()], d.Cell.Study
	data.Points = slices.Clone(data.Points)
	named := data.ModelPoints(false)
	for i, p := range data.Points {
		named[i].Class = strconv.Itoa(p.Class)
	}
	for i, held := range study.HoldOut(named, s.TestShare, uint64(s.TestSeed)) {
		if p := &data.Points[i]; p.Split || !p.Test {
			p.Test, p.Split = held, held
		}
	}
	d.Data[d.Key()] = data
}
