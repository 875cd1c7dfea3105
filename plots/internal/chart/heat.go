package chart

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// Heat fills the cells between rising edges. Shade gives each a value from −1 to 1.
// Cells of one shade share a path, which keeps the file small.
func Heat(xs, ys []float64, shade func(i, j int) float64) Mark {
	const shades = 24
	return func(f *Frame) {
		// Edges on whole pixels leave no seams in a PNG.
		corner := func(i, j int) vg.Point {
			at := f.At(xs[i], ys[j])
			return vg.Point{X: vg.Length(math.Round(float64(at.X))), Y: vg.Length(math.Round(float64(at.Y)))}
		}
		var paths [2*shades + 1]vg.Path
		for j := range len(ys) - 1 {
			for i := range len(xs) - 1 {
				if value := shade(i, j); !math.IsNaN(value) {
					level := shades + int(math.Round(shades*min(max(value, -1), 1)))
					paths[level] = f.Box(paths[level], corner(i, j), corner(i+1, j+1))
				}
			}
		}
		f.Group(func() {
			f.Shape(f.Path(), canvas.Style{Fill: canvas.Paper, Stroke: canvas.Muted, Width: 1})
			for level, path := range paths {
				switch value := float64(level-shades) / shades; {
				case value > 0:
					f.Shape(path, canvas.Style{Fill: canvas.Blue, Opacity: value})
				case value < 0:
					f.Shape(path, canvas.Style{Fill: canvas.Orange, Opacity: -value})
				}
			}
		}, "shape-rendering", "crispEdges", "pointer-events", "none")
	}
}

// ColourBar explains a heat map's shades. Both functions take the share of the way up the bar.
type ColourBar struct {
	Shade func(share float64) float64
	Value func(share float64) string
}

const barGap, barWidth, barLabels = 10, 12, 5

func (b *ColourBar) width() (width vg.Length) {
	for i := range barLabels {
		width = max(width, canvas.Width(b.Value(float64(i)/(barLabels-1)), canvas.TextStyle{Size: TextSize}))
	}
	return barGap + barWidth + max(width, 30)
}

// draw sets the bar to the right of a frame.
func (b *ColourBar) draw(f *Frame) {
	const steps = 24
	whole := Axis{Range: [2]float64{0, 1}}
	bar := &Frame{Surface: f.Surface, XAxis: whole, YAxis: whole, Rectangle: vg.Rectangle{
		Min: vg.Point{X: f.Max.X + barGap, Y: f.Min.Y}, Max: f.Max.Add(vg.Point{X: barGap + barWidth}),
	}}
	f.Group(func() {
		Heat(whole.Range[:], whole.Samples(steps, 1),
			func(_, j int) float64 { return b.Shade(float64(j) / (steps - 1)) })(bar)
		for i := range barLabels {
			share := float64(i) / (barLabels - 1)
			at := bar.At(1, share).Add(vg.Point{X: 5, Y: -vg.Length(share) * (TextSize - 3)})
			f.Text(b.Value(share), at, canvas.TextStyle{Ink: canvas.Muted, Size: TextSize})
		}
	}, "data-colour-bar", "")
}
