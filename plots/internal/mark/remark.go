package mark

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// A Remark is an author's label for a place in the data.
type Remark struct {
	X, Y  float64
	Text  string
	Arrow bool
	// Reach is how far the mark at that place extends, in pixels.
	Reach vg.Length
	Attrs []string
}

// Draw sets the remark where it covers least, unless its place is out of view.
func (r Remark) Draw(f *chart.Frame) {
	const widest, mostLines, lineHeight, padding, descent = 230, 7, 1.25 * chart.TextSize, 2, 4.5
	at, style := f.At(r.X, r.Y), SymbolStyle(canvas.Purple)
	lines := canvas.Wrap(r.Text, style, min(widest, 0.6*f.Size().X), mostLines)
	if !f.Holds(at) || len(lines) == 0 {
		return
	}
	size := vg.Point{Y: lineHeight*vg.Length(len(lines)) + padding}
	for _, line := range lines {
		size.X = max(size.X, canvas.Width(line, style)+2*padding)
	}
	style.Anchor = canvas.Middle
	f.Inset(chart.Inset{Size: size, Centres: r.centres(f, at, size), Draw: func(box vg.Rectangle) {
		f.Group(func() {
			for i, line := range lines {
				f.Text(line, vg.Point{X: box.Min.X + size.X/2, Y: box.Max.Y - lineHeight*vg.Length(i+1) + descent}, style)
			}
			r.point(f, box, at)
		}, r.Attrs...)
	}})
}

// centres lists where the label could stand: near before far, and toward the frame's middle before away from it.
func (r Remark) centres(f *chart.Frame, at, size vg.Point) (centres []vg.Point) {
	gaps := []vg.Length{2, 14, 40, 80}
	if r.Arrow {
		gaps = []vg.Length{38, 64, 100, 150}
	} else if r.Reach == 0 {
		gaps, centres = gaps[1:], []vg.Point{at}
	}
	inward := chart.Unit(f.Min.Add(f.Size().Scale(0.5)).Sub(at).Add(vg.Point{Y: 1}))
	for _, gap := range gaps {
		centres = append(centres, chart.Inset{Size: size}.Beside(at, r.Reach+gap, inward).Centres...)
	}
	low, high := f.Min.Add(size.Scale(0.5)), f.Max.Sub(size.Scale(0.5))
	for i, c := range centres {
		centres[i] = vg.Point{X: min(max(c.X, low.X), high.X), Y: min(max(c.Y, low.Y), high.Y)}
	}
	within := func(distance vg.Length) func(vg.Point) bool {
		return func(c vg.Point) bool {
			box := vg.Rectangle{Min: c.Sub(size.Scale(0.5)), Max: c.Add(size.Scale(0.5))}
			return chart.Length(nearestIn(box, at).Sub(at)) < distance
		}
	}
	// A label that has been pushed back into the frame must leave room for its arrow, or in a small frame for its point.
	return append(slices.DeleteFunc(centres, within(r.Reach+r.shortestArrow())),
		slices.DeleteFunc(anywhere(low, high, at), within(r.Reach))...)
}

// anywhere lists places all over a rectangle, the nearest to a point first.
func anywhere(low, high, at vg.Point) (places []vg.Point) {
	const across, down = 4, 10
	for i := range across + 1 {
		for j := range down + 1 {
			size := high.Sub(low)
			places = append(places, low.Add(vg.Point{X: size.X * vg.Length(i) / across, Y: size.Y * vg.Length(j) / down}))
		}
	}
	slices.SortStableFunc(places, func(a, b vg.Point) int {
		return cmp.Compare(chart.Length(a.Sub(at)), chart.Length(b.Sub(at)))
	})
	return places
}

func (r Remark) shortestArrow() vg.Length {
	if r.Arrow {
		return 20
	}
	return 0
}

func nearestIn(box vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, box.Min.X), box.Max.X), Y: min(max(p.Y, box.Min.Y), box.Max.Y)}
}

// point draws a bowed arrow, which no fitted line resembles. A plain label that had to stand far off gets a hairline.
func (r Remark) point(f *chart.Frame, box vg.Rectangle, at vg.Point) {
	const bow, farOff = 0.22, 24
	tail := nearestIn(box, at)
	way := at.Sub(tail)
	if !r.Arrow {
		if chart.Length(way) > r.Reach+farOff {
			f.Shape(chart.Segment(nil, tail, at.Sub(chart.Unit(way).Scale(r.Reach))), canvas.Stroke(canvas.Purple, 0.8))
		}
		return
	}
	upward := vg.Length(math.Copysign(bow, float64(cmp.Or(way.X, 1))))
	control := tail.Add(way.Scale(0.5)).Add(chart.LeftOf(way).Scale(upward))
	tip := at.Add(chart.Unit(control.Sub(at)).Scale(r.Reach))
	var shaft vg.Path
	shaft.Move(tail)
	shaft.CubeTo(tail.Add(control.Scale(2)).Scale(1.0/3), tip.Add(control.Scale(2)).Scale(1.0/3), tip)
	f.Shape(shaft, canvas.Stroke(canvas.Purple, 1.6), "data-arrow", "")
	f.Shape(arrowHead(nil, control, tip, 8), canvas.Filled(canvas.Purple))
}
