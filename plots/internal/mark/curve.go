package mark

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/lists"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// A Graph is a function of x, with what it takes to sample it faithfully.
type Graph struct {
	At       func(x float64) float64
	Straight bool
	// Peaks are where it may change within less than a pixel.
	Peaks []float64
}

// samples returns values of x a step of pixels apart, and the peaks unless there are more of those.
func (g Graph) samples(f *chart.Frame, step vg.Length) []float64 {
	xs := f.XAxis.Samples(f.Size().X, step)
	if len(g.Peaks) > 0 && len(g.Peaks) <= len(xs) {
		xs = append(xs, g.Peaks...)
		slices.Sort(xs)
	}
	return xs
}

// Curve draws a graph.
func Curve(g Graph, style canvas.Style, label string, attrs ...string) chart.Mark {
	return func(f *chart.Frame) {
		xs := f.XAxis.Range[:]
		if !g.Straight {
			xs = g.samples(f, 1)
		}
		f.Lines(f.Trace(xs, lists.Map(xs, g.At)), style, label, attrs...)
	}
}

// Tube shades from half below a graph to half above it.
func Tube(g Graph, half float64, ink *canvas.Ink) chart.Mark {
	return Layer("tube", func(f *chart.Frame) {
		xs := g.samples(f, 2)
		ys := lists.Map(xs, g.At)
		low := lists.Map(ys, func(y float64) float64 { return y - half })
		high := lists.Map(ys, func(y float64) float64 { return y + half })
		Band(xs, low, high, canvas.Tint(ink, 0.14), canvas.Stroke(ink, 1.1), "")(f)
	})
}

// Band shades between two edges, and is labelled along one of them.
func Band(xs, low, high []float64, fill, edge canvas.Style, label string) chart.Mark {
	return func(f *chart.Frame) {
		chart.Band(xs, low, high, fill)(f)
		f.Among(append(f.Trace(xs, low), f.Trace(xs, high)...), edge, label)
	}
}

// A Miss runs from a point's Y to the height that it is measured against.
type Miss struct{ X, Y, To float64 }

// Residuals draws misses as lines, or as squares.
func Residuals(misses []Miss, ink *canvas.Ink, squared bool) chart.Mark {
	return func(f *chart.Frame) {
		path := make(vg.Path, 0, 2*len(misses))
		for _, m := range misses {
			from, to := f.At(m.X, m.Y), f.At(m.X, m.To)
			switch {
			case !squared && f.Holds(from) && f.Holds(to):
				path = chart.Segment(path, from, to)
				continue
			case !squared:
				path = canvas.Join(path, f.Clip([]vg.Point{from, to})...)
				continue
			}
			// A square in pixels, on the side where there is room for it.
			side := vg.Length(math.Abs(float64(to.Y - from.Y)))
			if to.X += side; to.X > f.Max.X {
				to.X -= 2 * side
			}
			f.Shape(f.Box(nil, from, to), canvas.Tint(ink, 0.13))
			path = f.Box(path, from, to)
		}
		f.Shape(path, canvas.Faded(canvas.Stroke(ink, 1), 0.4))
	}
}

// A Loop is a closed line in the data's units.
type Loop [][2]float64

// Around maps the unit circle to a loop of so many steps.
func Around(steps int, place func(cos, sin float64) (x, y float64)) Loop {
	l := make(Loop, steps+1)
	for i := range l {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(steps))
		l[i][0], l[i][1] = place(cos, sin)
	}
	return l
}

// Region outlines a convex loop, and shades it unless the opacity is 0.
func Region(l Loop, style canvas.Style, opacity float64, label string) chart.Mark {
	return func(f *chart.Frame) {
		if opacity > 0 {
			rim := lists.Map(l, func(p [2]float64) vg.Point { return f.At(p[0], p[1]) })
			if inside := f.Crop(rim); len(inside) > 2 {
				f.Polylines([][]vg.Point{inside}, canvas.Tint(style.Stroke, opacity))
			}
		}
		along := func(axis int) []float64 { return lists.Map(l, func(p [2]float64) float64 { return p[axis] }) }
		chart.Line(along(0), along(1), style, label)(f)
	}
}
