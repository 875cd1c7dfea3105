package plots

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func lift(e *analysis.Evaluation, l *analysis.Lift, size Size) Figure {
	var bounds [3][2]float64
	for axis := range bounds {
		bounds[axis] = chart.Around(each(l.Points, func(q [3]float64) float64 { return q[axis] })...)
	}
	share := func(axis int, v float64) float64 { return (v - bounds[axis][0]) / (bounds[axis][1] - bounds[axis][0]) }
	level := share(2, l.Level)
	cube := func(f *chart.Frame) {
		// An oblique view from just above the plane, of the unit cube.
		see := func(x, y, z float64) vg.Point { return f.At(0.72*x+0.28*y, 0.84*z+0.16*y) }
		sheet := func(z float64) []vg.Point {
			return []vg.Point{see(0, 0, z), see(1, 0, z), see(1, 1, z), see(0, 1, z), see(0, 0, z)}
		}
		f.Lines([][]vg.Point{sheet(0), {see(0, 0, 0), see(0, 0, 1)}}, stroke(canvas.Muted, 1), "")
		label := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize, Anchor: canvas.Middle}
		f.Text("x₁", see(0.5, 0, 0).Sub(vg.Point{Y: 14}), label)
		f.Text("x₂", see(1, 0.5, 0).Add(vg.Point{X: 10, Y: -10}), label)
		label.Upright = true
		f.Text("height x₁² + x₂²", see(0, 0, 0.5).Sub(vg.Point{X: 7}), label)
		drawSide := func(above bool) {
			for at := 0; at < len(l.Points); at += 1 + len(l.Points)/mostSeparateMarks {
				if q := l.Points[at]; (q[2] > l.Level) == above {
					glyphOf(e.Sample, l.Indices[at]).draw(f, see(share(0, q[0]), share(1, q[1]), share(2, q[2])), markRadius(f, len(l.Points)))
				}
			}
		}
		drawSide(false)
		if level > 0 && level < 1 {
			f.Shape(chart.Join(nil, sheet(level)), tint(canvas.Muted, 0.2))
			f.Lines([][]vg.Point{sheet(level)}, stroke(canvas.Black, 1.2), "")
		}
		drawSide(true)
	}
	caption := "No level plane helps with these points. Try the Circles data."
	if level > 0 && level < 1 {
		caption = fmt.Sprintf("A level plane at height %s puts %d of %d points on their own side. Seen from above, its cut is a circle.",
			notation.Number(l.Level, 3), l.Right, len(l.Points))
	}
	return single("kernel/lift", "Lifted to a third dimension", caption, size, chart.Chart{
		X: chart.Axis{Range: [2]float64{-0.08, 1.03}}, Y: chart.Axis{Range: [2]float64{-0.08, 1.02}}, Bare: true, Marks: []chart.Mark{cube},
	})
}
