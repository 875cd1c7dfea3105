package chart

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models/lists"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/contour"
)

// Frame is the area between a chart's axes, as a Mark sees it.
type Frame struct {
	canvas.Surface
	vg.Rectangle
	XAxis, YAxis Axis
	// Halo sets lines off from whatever is under them.
	Halo bool

	labels    []label
	insets    []Inset
	badges    []badge
	lines     [][]vg.Point
	obstacles []vg.Point
	reserved  []vg.Rectangle
}

// far keeps pixel positions finite, and is distant enough not to bend any line that is in view.
const far = 1e12

// At maps data to pixels.
func (f *Frame) At(x, y float64) vg.Point {
	scale := func(value float64, r [2]float64, low, high vg.Length) vg.Length {
		share := (value - r[0]) / span(r)
		return low + (high-low)*vg.Length(min(max(share, -far), far))
	}
	return vg.Point{X: scale(x, f.XAxis.Range, f.Min.X, f.Max.X), Y: scale(y, f.YAxis.Range, f.Min.Y, f.Max.Y)}
}

// DataAt maps pixels to data.
func (f *Frame) DataAt(at vg.Point) (x, y float64) {
	xs, ys := f.XAxis.Range, f.YAxis.Range
	return xs[0] + span(xs)*float64((at.X-f.Min.X)/f.Size().X), ys[0] + span(ys)*float64((at.Y-f.Min.Y)/f.Size().Y)
}

// InView returns a place in the data, or if the frame misses it the nearest one that it holds.
func (f *Frame) InView(x, y float64) (float64, float64) {
	if at := f.At(x, y); !f.Holds(at) {
		return f.DataAt(f.Nearest(at))
	}
	return x, y
}

// Holds reports whether a pixel position is in the frame.
func (f *Frame) Holds(p vg.Point) bool {
	const slack = 0.01
	return p.X >= f.Min.X-slack && p.X <= f.Max.X+slack && p.Y >= f.Min.Y-slack && p.Y <= f.Max.Y+slack
}

// Nearest returns the position in the frame that is closest to p.
func (f *Frame) Nearest(p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, f.Min.X), f.Max.X), Y: min(max(p.Y, f.Min.Y), f.Max.Y)}
}

// Samples returns even values across the axis, about one for each step of pixels along the length.
func (a Axis) Samples(length, step vg.Length) []float64 {
	values := make([]float64, 1+int(math.Ceil(float64(length/step))))
	for i := range values {
		values[i] = a.Range[0] + span(a.Range)*float64(i)/float64(len(values)-1)
	}
	return values
}

// Clip returns the parts of a line that are in the frame. A NaN breaks the line.
func (f *Frame) Clip(line []vg.Point) (parts [][]vg.Point) {
	joined := false
	for i := 1; i < len(line); i++ {
		from, step := line[i-1], line[i].Sub(line[i-1])
		// Liang and Barsky: the shares of the segment at which it enters and leaves.
		enter, leave := vg.Length(0), vg.Length(1)
		for _, side := range [4][2]vg.Length{
			{-step.X, from.X - f.Min.X}, {step.X, f.Max.X - from.X},
			{-step.Y, from.Y - f.Min.Y}, {step.Y, f.Max.Y - from.Y},
		} {
			switch toward, room := side[0], side[1]; {
			case toward < 0:
				enter = max(enter, room/toward)
			case toward > 0:
				leave = min(leave, room/toward)
			case toward != 0 || room < 0:
				leave = -1
			}
		}
		if enter > leave {
			joined = false
			continue
		}
		if !joined {
			parts = append(parts, []vg.Point{from.Add(step.Scale(enter))})
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], from.Add(step.Scale(leave)))
		joined = leave == 1
	}
	return parts
}

// Segment appends a straight line to a path.
func Segment(path vg.Path, from, to vg.Point) vg.Path {
	path.Move(from)
	path.Line(to)
	return path
}

// Box appends the part of a rectangle that is in the frame to a path.
func (f *Frame) Box(path vg.Path, a, b vg.Point) vg.Path {
	box := vg.Rectangle{
		Min: vg.Point{X: max(min(a.X, b.X), f.Min.X), Y: max(min(a.Y, b.Y), f.Min.Y)},
		Max: vg.Point{X: min(max(a.X, b.X), f.Max.X), Y: min(max(a.Y, b.Y), f.Max.Y)},
	}
	if box.Min.X < box.Max.X && box.Min.Y < box.Max.Y {
		return append(path, box.Path()...)
	}
	return path
}

// Lines draws lines that are already in the frame, and labels them if a label is given.
func (f *Frame) Lines(lines [][]vg.Point, style canvas.Style, text string, attrs ...string) {
	if f.Halo {
		f.Polylines(lines, canvas.Style{Stroke: canvas.Paper, Width: style.Width + 3, Opacity: 0.85})
	}
	f.Polylines(lines, style, attrs...)
	f.lines = append(f.lines, lines...)
	if text != "" && len(lines) > 0 {
		f.labels = append(f.labels, label{text: text, ink: style.Stroke.ForText(), lines: lines})
	}
}

// Trace maps a line of data to its visible parts.
func (f *Frame) Trace(xs, ys []float64) [][]vg.Point {
	line := lists.Make(len(xs), func(i int) vg.Point { return f.At(xs[i], ys[i]) })
	parts := f.Clip(line)
	for i, part := range parts {
		parts[i] = contour.Simplify(part)
	}
	return parts
}

// Graph returns the visible parts of y = height(x), sampled at the given step of pixels.
func (f *Frame) Graph(height func(x float64) float64, step vg.Length) [][]vg.Point {
	xs := f.XAxis.Samples(f.Size().X, step)
	return f.Trace(xs, lists.Map(xs, height))
}

// Line is a labelled line through data.
func Line(xs, ys []float64, style canvas.Style, text string) Mark {
	return func(f *Frame) { f.Lines(f.Trace(xs, ys), style, text) }
}

// Curve is the labelled graph of a function.
func Curve(height func(x float64) float64, style canvas.Style, text string) Mark {
	return func(f *Frame) { f.Lines(f.Graph(height, 1), style, text) }
}

// Level is a labelled horizontal line.
func Level(y float64, style canvas.Style, text string) Mark {
	return func(f *Frame) { Line(f.XAxis.Range[:], []float64{y, y}, style, text)(f) }
}

// Post is a labelled vertical line.
func Post(x float64, style canvas.Style, text string) Mark {
	return func(f *Frame) { Line([]float64{x, x}, f.YAxis.Range[:], style, text)(f) }
}

// Spot is a labelled dot.
func Spot(x, y float64, style canvas.Style, text string) Mark {
	return func(f *Frame) {
		if at := f.At(x, y); f.Holds(at) {
			f.Dot(at, 5.5, style)
			f.Name(at, 0, text, style.Fill)
		}
	}
}

// Band shades between two lines of data.
func Band(xs, low, high []float64, style canvas.Style) Mark {
	return func(f *Frame) {
		outline := make([]vg.Point, 2*len(xs))
		for i, x := range xs {
			outline[i], outline[len(outline)-1-i] = f.Nearest(f.At(x, low[i])), f.Nearest(f.At(x, high[i]))
		}
		f.Polylines([][]vg.Point{outline}, style)
	}
}
