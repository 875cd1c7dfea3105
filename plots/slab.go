package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/chart"
)

// A slab is a straight f as one frame shows it.
type slab struct {
	analysis.Slab
	frame *chart.Frame
	// centre is on the boundary, as near as can be to the frame's middle.
	// along is one pixel of the boundary, and step is the move along w that raises f by 1.
	centre, along, step vg.Point
}

// dataAt maps pixels to data.
func dataAt(f *chart.Frame, at vg.Point) (x, y float64) {
	xs, ys := f.XAxis.Range, f.YAxis.Range
	return xs[0] + (xs[1]-xs[0])*float64((at.X-f.Min.X)/f.Size().X),
		ys[0] + (ys[1]-ys[0])*float64((at.Y-f.Min.Y)/f.Size().Y)
}

func slabIn(f *chart.Frame, of analysis.Slab) slab {
	across := (f.XAxis.Range[1] - f.XAxis.Range[0]) / float64(f.Size().X)
	up := (f.YAxis.Range[1] - f.YAxis.Range[0]) / float64(f.Size().Y)
	gradient, step := vg.Point{X: vg.Length(of.W[0] * across), Y: vg.Length(of.W[1] * up)}, of.Step()
	middle := f.Min.Add(f.Size().Scale(0.5))
	return slab{
		Slab: of, frame: f, along: chart.LeftOf(chart.Unit(gradient)),
		step:   vg.Point{X: vg.Length(step[0] / across), Y: vg.Length(step[1] / up)},
		centre: middle.Sub(chart.Unit(gradient).Scale(vg.Length(of.At(dataAt(f, middle))) / chart.Length(gradient))),
	}
}

// line returns the visible part of f = level.
func (s slab) line(level float64) [][]vg.Point {
	on := s.centre.Add(s.step.Scale(vg.Length(level)))
	on = on.Sub(s.along.Scale(on.Sub(s.centre).Dot(s.along)))
	reach := s.along.Scale(chart.Length(s.frame.Size()))
	return s.frame.Clip([]vg.Point{on.Sub(reach), on.Add(reach)})
}

// stand returns a place on the boundary from which all the given moves stay in the frame, a share of the way
// through the stretch where they do. It reports false if there is none.
func (s slab) stand(share vg.Length, moves ...vg.Point) (vg.Point, bool) {
	line := s.line(0)
	for _, move := range moves {
		if len(line) == 0 {
			break
		}
		if line = s.frame.Clip([]vg.Point{line[0][0].Add(move), line[0][1].Add(move)}); len(line) > 0 {
			line[0][0], line[0][1] = line[0][0].Sub(move), line[0][1].Sub(move)
		}
	}
	if len(line) == 0 {
		return vg.Point{}, false
	}
	return line[0][0].Add(line[0][1].Sub(line[0][0]).Scale(share)), true
}
