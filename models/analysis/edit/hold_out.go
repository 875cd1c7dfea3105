package edit

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"marginalia/models/study"
)

// holdOut sets the share of test points or, with the name "last", how they are chosen.
func (d *Edited) holdOut(_ context.Context, edit Edit) error {
	const usualShare = 0.2
	if s := &d.Cell.Study; edit.Name == "last" {
		s.TestLast, s.TestShare = edit.on(), cmp.Or(s.TestShare, usualShare)
	} else {
		s.TestShare = edit.number() / 100
	}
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
	chosen := study.HoldOut(named, s.TestShare, uint64(s.TestSeed))
	if s.TestLast && !d.Cell.Classifies() {
		chosen = study.HoldOutLast(named, s.TestShare)
	}
	for i, held := range chosen {
		if p := &data.Points[i]; p.Split || !p.Test {
			p.Test, p.Split = held, held
		}
	}
	d.Data[d.Key()] = data
}
