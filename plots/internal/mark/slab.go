package mark

import (
	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Linear is a straight f. All is in the data's units but Norm, which is ‖w‖ as it was fitted.
type Linear interface {
	At(x, y float64) float64
	Gradient() [2]float64
	Norm() float64
	// Step is the move along w that raises f by 1, and Foot is where such moves from a place reach f = level.
	Step() [2]float64
	Foot(x, y, level float64) (float64, float64)
}

// A Slab is a straight f as one frame shows it.
type Slab struct {
	Linear
	frame *chart.Frame
	// centre is on the boundary, as near as can be to the frame's middle.
	// along is one pixel of the boundary, and step is Step in pixels.
	centre, along, step vg.Point
}

// SlabIn lays a straight f into a frame.
func SlabIn(f *chart.Frame, of Linear) Slab {
	across := (f.XAxis.Range[1] - f.XAxis.Range[0]) / float64(f.Size().X)
	up := (f.YAxis.Range[1] - f.YAxis.Range[0]) / float64(f.Size().Y)
	w := of.Gradient()
	gradient, step := vg.Point{X: vg.Length(w[0] * across), Y: vg.Length(w[1] * up)}, of.Step()
	middle := f.Min.Add(f.Size().Scale(0.5))
	return Slab{
		Linear: of, frame: f, along: chart.LeftOf(chart.Unit(gradient)),
		step:   vg.Point{X: vg.Length(step[0] / across), Y: vg.Length(step[1] / up)},
		centre: middle.Sub(chart.Unit(gradient).Scale(vg.Length(of.At(f.DataAt(middle))) / chart.Length(gradient))),
	}
}

// Line returns the visible part of f = level.
func (s Slab) Line(level float64) [][]vg.Point {
	on := s.centre.Add(s.step.Scale(vg.Length(level)))
	on = on.Sub(s.along.Scale(on.Sub(s.centre).Dot(s.along)))
	reach := s.along.Scale(chart.Length(s.frame.Size()))
	return s.frame.Clip([]vg.Point{on.Sub(reach), on.Add(reach)})
}

// stand finds the stretch of the boundary from which all the given moves end in the frame, and returns the place a
// share of the way along it. It reports false if there is no such stretch.
func (s Slab) stand(share vg.Length, moves ...vg.Point) (vg.Point, bool) {
	line := s.Line(0)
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

// Shade fills the street between f = −1 and f = 1.
func (s Slab) Shade(style canvas.Style) {
	reach := s.along.Scale(chart.Length(s.frame.Size()) + chart.Length(s.step))
	low, high := s.centre.Sub(s.step), s.centre.Add(s.step)
	street := s.frame.Crop([]vg.Point{low.Sub(reach), low.Add(reach), high.Add(reach), high.Sub(reach)})
	if street != nil {
		s.frame.Polylines([][]vg.Point{street}, style)
	}
}
