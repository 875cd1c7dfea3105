// Package chart lays out a pair of axes, and places the lines and labels between them.
package chart

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
)

// TextSize is the size of all text in a figure.
const TextSize = 13

// Chart is a pair of axes and what is drawn between them.
type Chart struct {
	X, Y Axis
	// Equal widens one range so that a unit is as long on both axes.
	Equal bool
	// Bare leaves out the axes and the grid.
	Bare bool
	// Flush makes the whole area the frame, and sets the axes outside it, so that charts in a grid line up.
	Flush bool
	// Bar, if not nil, stands to the right of the frame.
	Bar *ColourBar
	// Attrs go on the element that tells the browser where the axes are.
	Attrs []string
	Marks []Mark
}

// Mark draws one layer of a chart.
type Mark func(*Frame)

// Draw draws the chart in an area of a surface. The frame's place depends on the axes alone, so it never shifts
// as points near an edge.
func (c Chart) Draw(s canvas.Surface, area vg.Rectangle) {
	f := c.layOut(s, area)
	s.Group(func() {
		f.nameAxes()
		c.backdrop(f)
		for _, mark := range c.Marks {
			mark(f)
		}
		f.placeLabels()
	})
}

func (c Chart) layOut(s canvas.Surface, area vg.Rectangle) *Frame {
	f := &Frame{Surface: s, Rectangle: area, XAxis: c.X, YAxis: c.Y}
	if c.Bare {
		f.XAxis, f.YAxis = Axis{Range: c.X.Range, Ticks: []Tick{}}, Axis{Range: c.Y.Range, Ticks: []Tick{}}
		f.equalize(c.Equal)
		return f
	}
	if !c.Flush {
		c.leaveMargins(f)
		f.narrow(c.Equal)
	}
	f.equalize(c.Equal)
	f.XAxis.Ticks, f.YAxis.Ticks = f.XAxis.ticks(f.Size().X, true), f.YAxis.ticks(f.Size().Y, false)
	if n := len(f.XAxis.Ticks); n > 0 {
		last := f.XAxis.Ticks[n-1:]
		over := f.At(last[0].Value, 0).X + widest(last)/2 - area.Max.X
		switch {
		case c.X.Ticks != nil || over <= 2:
		case n > 2 || n == 2 && c.Flush:
			f.XAxis.Ticks = f.XAxis.Ticks[:n-1]
		case !c.Flush:
			// It takes two ticks to give a scale, so the frame makes room for the last label.
			f.Max.X -= over
			f.equalize(c.Equal)
		}
	}
	f.XAxis.Label, f.YAxis.Label = shortened(c.X.Label, f.Size().X), shortened(c.Y.Label, f.Size().Y)
	return f
}

// shortened fits an axis's label to its length. A remark in brackets goes whole, before any word is cut.
func shortened(label string, length vg.Length) string {
	text := canvas.TextStyle{Size: TextSize}
	if at := strings.LastIndex(label, " ("); at > 0 && canvas.Width(label, text) > length {
		label = label[:at]
	}
	return canvas.Fit(label, text, length)
}

func (c Chart) leaveMargins(f *Frame) {
	widestMargin := f.Size().X / 2
	f.Max = f.Max.Sub(vg.Point{X: 14, Y: 7})
	if c.Bar != nil {
		f.Max.X -= c.Bar.width()
	}
	f.Min.Y += 24
	if c.X.Label != "" {
		f.Min.Y += 18
	}
	// The left margin grows in steps, so that it seldom moves.
	labels := vg.Length(math.Ceil(float64(widest(c.Y.ticks(f.Size().Y, false))/8))) * 8
	f.Min.X += min(max(labels, min(30, widestMargin/6))+12, widestMargin)
	if c.Y.Label != "" {
		f.Min.X += 18
	}
}

// narrow draws in the sides of a frame that is far wider than its ranges, so that these still fill most of it.
func (f *Frame) narrow(wanted bool) {
	const mostWidened, leastShape = 1.5, 1.0
	size := f.Size()
	shape := max(leastShape, mostWidened*span(f.XAxis.Range)/span(f.YAxis.Range))
	if spare := size.X - vg.Length(shape)*size.Y; wanted && spare > 0 {
		f.Min.X, f.Max.X = f.Min.X+spare/2, f.Max.X-spare/2
	}
}

func (f *Frame) equalize(wanted bool) {
	if !wanted {
		return
	}
	size := f.Size()
	perPixel := max(span(f.XAxis.Range)/float64(size.X), span(f.YAxis.Range)/float64(size.Y))
	widen := func(r *[2]float64, pixels vg.Length) {
		extra := (perPixel*float64(pixels) - span(*r)) / 2
		r[0], r[1] = r[0]-extra, r[1]+extra
	}
	widen(&f.XAxis.Range, size.X)
	widen(&f.YAxis.Range, size.Y)
}

func span(r [2]float64) float64 { return r[1] - r[0] }

// nameAxes writes each axis's label and ticks outside the frame.
func (f *Frame) nameAxes() {
	const gap, labelGap, line, descent = 5, 3, 1.1 * TextSize, 0.2 * TextSize
	style := canvas.TextStyle{Ink: canvas.Muted, Size: TextSize, Anchor: canvas.Middle}
	write := func(text string, x, y vg.Length) {
		if text != "" {
			f.Text(text, vg.Point{X: x, Y: y}, style)
		}
	}
	middle, across, up := f.Min.Add(f.Size().Scale(0.5)), f.XAxis.labelled(), f.YAxis.labelled()
	below, left := f.Min.Y-gap-line+descent, f.Min.X-gap-canvas.Width(" ", style)
	labelAt := vg.Point{X: f.Min.X - gap, Y: below - labelGap}
	if len(across) > 0 {
		labelAt.Y -= line
	}
	if len(up) > 0 {
		labelAt.X = left - widest(up)
	}
	f.XAxis.name(f, vg.Point{X: middle.X, Y: labelAt.Y}, style)
	for _, tick := range across {
		write(tick.Label, f.At(tick.Value, 0).X, below)
	}
	style.Upright = true
	f.YAxis.name(f, vg.Point{X: labelAt.X - labelGap - 2*descent, Y: middle.Y}, style)
	style.Upright, style.Anchor = false, canvas.End
	for _, tick := range up {
		write(tick.Label, left, f.At(0, tick.Value).Y+descent-line/2)
	}
}

// backdrop draws the grid, and the outline from which the browser maps pixels back to data.
func (c Chart) backdrop(f *Frame) {
	var grid vg.Path
	for _, tick := range f.XAxis.Ticks {
		x := f.At(tick.Value, 0).X
		grid = Segment(grid, vg.Point{X: x, Y: f.Min.Y}, vg.Point{X: x, Y: f.Max.Y})
	}
	for _, tick := range f.YAxis.Ticks {
		y := f.At(0, tick.Value).Y
		grid = Segment(grid, vg.Point{X: f.Min.X, Y: y}, vg.Point{X: f.Max.X, Y: y})
	}
	f.Shape(grid, canvas.Style{Stroke: canvas.Grid, Width: 1})
	x, y := f.XAxis.Range, f.YAxis.Range
	attrs := []string{"data-frame", fmt.Sprintf("%v %v %v %v", x[0], x[1], y[0], y[1]), "pointer-events", "all"}
	f.Shape(f.Path(), canvas.Style{}, append(attrs, c.Attrs...)...)
	if c.Bar != nil {
		c.Bar.draw(f)
	}
}

// Around returns a range that holds the finite values with a little room, and is never empty.
func Around(values ...float64) [2]float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if math.Abs(v) < 1e300 {
			low, high = min(low, v), max(high, v)
		}
	}
	if low > high {
		return [2]float64{0, 1}
	}
	room := 0.08 * (high - low)
	if room <= max(1e-12*math.Abs(high), 1e-200) {
		room = max(0.1*math.Abs(high), 0.5)
	}
	return [2]float64{low - room, high + room}
}
