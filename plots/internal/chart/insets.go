package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// An Inset is drawn at the best of some places, after the labels of lines. It never covers a label or another
// inset, and is left out where it would have to.
type Inset struct {
	Size vg.Point
	// Centres are the places that would do, the best first.
	Centres []vg.Point
	// Spare leaves it out also where it would cover a point.
	Spare bool
	Draw  func(box vg.Rectangle)
}

// Inset asks for room in the frame. Those that ask first choose first, and spare ones last.
func (f *Frame) Inset(inset Inset) { f.insets = append(f.insets, inset) }

// Tag is an inset of one line of text. Without a halo, it is set on paper and so breaks the line that it names.
func (f *Frame) Tag(text string, style canvas.TextStyle) Inset {
	const padding, descent = 2, 3.5
	return Inset{
		Size: vg.Point{X: canvas.Width(text, style) + 2*padding, Y: style.Size + padding},
		Draw: func(box vg.Rectangle) {
			if !style.Halo {
				f.Shape(box.Path(), canvas.Style{Fill: canvas.Paper, Opacity: 0.9})
			}
			f.Text(text, box.Min.Add(vg.Point{X: padding, Y: descent}), style)
		},
	}
}

// Beside offers the places around a mark that reaches a given way from its centre, beginning with those most
// nearly in a direction.
func (i Inset) Beside(at vg.Point, reach vg.Length, toward vg.Point) Inset {
	const slant = math.Sqrt2 / 2
	ways := []vg.Point{
		{Y: -1}, {Y: 1}, {X: 1}, {X: -1},
		{X: slant, Y: -slant}, {X: -slant, Y: -slant}, {X: slant, Y: slant}, {X: -slant, Y: slant},
	}
	slices.SortStableFunc(ways, func(a, b vg.Point) int { return int(100 * b.Sub(a).Dot(toward)) })
	for _, way := range ways {
		clearance := vg.Point{X: sign(way.X) * i.Size.X / 2, Y: sign(way.Y) * i.Size.Y / 2}
		i.Centres = append(i.Centres, at.Add(way.Scale(reach)).Add(clearance))
	}
	return i
}

func sign(v vg.Length) vg.Length {
	if v == 0 {
		return 0
	}
	return v / max(v, -v)
}

// On offers the places along lines, the lowest first.
func (i Inset) On(lines [][]vg.Point) Inset {
	stops := walk(lines, 10)
	slices.SortStableFunc(stops,
		func(a, b vg.Point) int { return int(math.Floor(float64(a.Y)) - math.Floor(float64(b.Y))) })
	i.Centres = append(i.Centres, stops...)
	return i
}

// Overlap reports whether two boxes share any area.
func Overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// placeInsets draws the insets clear of the boxes that are taken, and where they cover least of the crowd.
func (f *Frame) placeInsets(crowd *crowding, taken []vg.Rectangle) {
	const laterCost, pointCost, pointReach = 1.5, 12, 3
	marks := &crowding{origin: crowd.origin, columns: crowd.columns, rows: crowd.rows}
	marks.cells = make([]uint8, len(crowd.cells))
	for _, at := range f.obstacles {
		marks.cover(around(at, pointReach), pointCost)
	}
	for _, spare := range []bool{false, true} {
		for _, inset := range f.insets {
			if inset.Spare != spare {
				continue
			}
			best, least := vg.Rectangle{}, math.Inf(1)
			for k, centre := range inset.Centres {
				box := vg.Rectangle{Min: centre.Sub(inset.Size.Scale(0.5)), Max: centre.Add(inset.Size.Scale(0.5))}
				covers := func(other vg.Rectangle) bool { return Overlap(widened(box, 3), other) }
				cost := laterCost * float64(k)
				if cost >= least || !f.Holds(box.Min) || !f.Holds(box.Max) || slices.ContainsFunc(taken, covers) {
					continue
				}
				onPoints := marks.cost(box)
				if cost += onPoints + crowd.cost(box); cost < least && (!spare || onPoints == 0) {
					best, least = box, cost
				}
			}
			if !math.IsInf(least, 1) {
				inset.Draw(best)
				taken = append(taken, best)
			}
		}
	}
}
