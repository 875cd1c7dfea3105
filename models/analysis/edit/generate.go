package edit

import (
	"context"
	"math"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// regenerate draws the same kind of data again, with another setting or seed. Work done by hand stays.
func (d *Edited) regenerate(_ context.Context, edit Edit) error {
	data := d.Data[d.Key()]
	if data.Source == nil {
		return invalid("These points are not generated. Choose a data set first.")
	}
	source, rearranged := *data.Source, data.From != nil
	switch edit.Name {
	case "size":
		source.Size = int(min(edit.number(), math.MaxInt32))
	case "noise":
		source.Noise = edit.number()
	case "knob":
		source.Knob = new(edit.number())
	default:
		source.Seed++
	}
	before, err := notebook.Drawn("", *data.Source)
	if err != nil {
		return err
	}
	if rearranged {
		data = data.AsDrawn(before, d.Cell.Classifies())
	}
	after, err := notebook.Drawn("", source)
	if err != nil {
		return err
	}
	// A name that the author gave stays.
	if kind, _ := analysis.SourceOf(data); data.Name == kind.Title || data.Name == kind.TitleAt(data.Source.Knob) {
		data.Name = kind.TitleAt(source.Knob)
	}
	data.Points, data.Source = carryOver(before.Points, data.Points, after.Points), after.Source
	if len(data.InputLabels) != len(after.InputLabels) {
		// The points that were placed by hand lack the new inputs.
		data.InputLabels = after.InputLabels
		data.Points = slices.DeleteFunc(data.Points, func(p notebook.Point) bool {
			return p.Inputs.Len() != len(after.InputLabels)
		})
	}
	if data.View == nil || !data.View.Holds(data.Points...) {
		if data.View = after.View; data.View != nil && !data.View.Holds(data.Points...) {
			data.View = nil
		}
	}
	if rearranged {
		if data, err = data.ArrangedAs(d.Data[d.Key()], d.Cell.Classifies()); err != nil {
			return err
		}
	}
	d.Data[d.Key()] = data
	d.split()
	return nil
}

// carryOver applies to a new draw what was done by hand to the old one. A generated point is known by its place,
// and its successor by its index: it inherits the marks, or stays erased. All other points were placed by hand.
func carryOver(drawn, present, fresh []notebook.Point) (points []notebook.Point) {
	place := func(p notebook.Point) notebook.Point { return notebook.Point{X: p.X, Y: p.Y, Inputs: p.Inputs} }
	indices := map[notebook.Point][]int{}
	for i, p := range drawn {
		indices[place(p)] = append(indices[place(p)], i)
	}
	kept := map[int]notebook.Point{}
	var placed []notebook.Point
	for _, p := range present {
		if free := indices[place(p)]; len(free) > 0 {
			kept[free[0]], indices[place(p)] = p, free[1:]
		} else {
			placed = append(placed, p)
		}
	}
	for i, p := range fresh {
		old, stands := kept[i]
		if stands {
			p.Class, p.Outlier, p.Test, p.Split = old.Class, old.Outlier, old.Test, old.Split
		}
		if stands || i >= len(drawn) {
			points = append(points, p)
		}
	}
	return append(points, placed...)
}
