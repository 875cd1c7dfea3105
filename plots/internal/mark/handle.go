package mark

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// A Handle is a knob that the browser drags, to set values at paths of the cell. See static/js/figure/handles.js.
type Handle struct {
	X, Y float64
	// Axis is "x", "y" or "xy". With both, Path takes x and PathY takes y.
	Axis, Path, PathY string
	// Says is announced when the keyboard reaches it.
	Says string
}

// Draw keeps the handle in the frame along y, and along x too if it moves both ways, so that it can be fetched back.
func (h Handle) Draw(f *chart.Frame) {
	if h.Axis == "xy" {
		h.X, h.Y = f.InView(h.X, h.Y)
	}
	at := f.At(h.X, h.Y)
	if at.Y = f.Nearest(at).Y; !f.Holds(at) {
		return
	}
	attrs := []string{"data-handle", h.Path, "data-axis", h.Axis, "data-at", fmt.Sprint(h.X, h.Y), "data-says", h.Says}
	if h.PathY != "" {
		attrs = append(attrs, "data-handle-y", h.PathY)
	}
	f.Group(func() {
		f.Dot(at, 10, canvas.Style{Fill: canvas.Paper, Stroke: canvas.Purple, Width: 2})
		var arrows vg.Path
		size := 3 / vg.Length(len(h.Axis))
		for _, axis := range h.Axis {
			along, across := vg.Point{X: 1}, vg.Point{Y: size}
			if axis == 'y' {
				along, across = vg.Point{Y: 1}, vg.Point{X: size}
			}
			arrows = chevron(chevron(arrows, at, along.Scale(-1), across), at, along, across)
		}
		f.Shape(arrows, canvas.Stroke(canvas.Purple, 1.6))
	}, attrs...)
	f.Avoid(at)
}

// chevron appends one of a handle's arrows.
func chevron(path vg.Path, at, way, side vg.Point) vg.Path {
	const reach = 5.5
	base := at.Add(way.Scale(reach - chart.Length(side)))
	return canvas.Join(path, []vg.Point{base.Add(side), at.Add(way.Scale(reach)), base.Sub(side)})
}

// MarginHandle stands where f = 1, opposite a place on the boundary. It sets the margin, which is at a path.
func (s Slab) MarginHandle(opposite [2]float64, margin float64, path, says string) {
	f, step, w := s.frame, s.Step(), s.Gradient()
	at := f.Nearest(f.At(s.Foot(opposite[0], opposite[1], 1)))
	gauge := fmt.Sprint(opposite[0], opposite[1], step[0]/margin, step[1]/margin, w[0]*margin, w[1]*margin)
	f.Group(func() {
		f.Dot(at, 10, canvas.Style{Fill: canvas.Purple, Stroke: canvas.Paper, Width: 1.5})
		var arrows vg.Path
		for _, way := range []vg.Point{chart.LeftOf(s.along), chart.LeftOf(s.along).Scale(-1)} {
			arrows = chevron(arrows, at, way, chart.LeftOf(way).Scale(3))
		}
		f.Shape(arrows, canvas.Stroke(canvas.Paper, 1.6))
	}, "data-handle", path, "data-gauge", gauge, "data-at", fmt.Sprint(f.DataAt(at)), "data-says", says)
	f.Avoid(at)
}
