// Package space draws in three dimensions: a box that can be turned, and the points, lines and surfaces in it.
// The projection is parallel, so upright lines stay upright and lengths along an axis can be compared.
package space

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Point is a place in the data's units: two coordinates on the floor, and a height.
type Point = [3]float64

// Turn says in degrees where the box is seen from. At 0, 0 the first axis runs to the right and the second away.
// Azimuth walks to the right around the box, and Elevation rises to 90, which is straight above.
type Turn struct{ Azimuth, Elevation float64 }

// Box is three axes and what is drawn between them.
type Box struct {
	Axes [3]chart.Axis
	Turn Turn
	// ID, if not empty, is unique in the page and lets static/js/figure/turn.js turn the box.
	ID string
	// Focusable gives it a stop for the Tab key, which a figure in a tab needs.
	Focusable bool
	// Attrs go on the element that takes the pointer.
	Attrs []string
	Marks []Mark
}

// Mark puts things into a box. They are drawn later, from back to front.
type Mark func(*Inside)

// Inside is a box as a Mark sees it.
type Inside struct {
	// Frame is the whole figure, in pixels. What is drawn on it directly lies behind everything in the box.
	Frame *chart.Frame
	axes  [3]chart.Axis
	// right, up and toward take a place in the unit cube, from its middle, to pixels. toward points at the viewer.
	right, up, toward Point
	// sight is the way to the viewer within the unit cube.
	sight  Point
	centre vg.Point
	// sides are the box's true lengths in pixels.
	sides    Point
	things   []thing
	surfaces []*sheet
}

type thing struct {
	place Point
	depth float64
	draw  func(hidden bool)
}

// Draw draws the box in an area of a surface.
func (b Box) Draw(surface canvas.Surface, area vg.Rectangle) {
	chart.Free(surface, area, func(f *chart.Frame) {
		s := b.layOut(f)
		f.Shape(area.Path(), canvas.Style{}, b.attrs(s)...)
		f.Group(func() {
			s.drawWalls()
			for _, mark := range b.Marks {
				mark(s)
			}
			s.paint()
			s.drawAxes()
		})
	})
}

func (b Box) attrs(s *Inside) []string {
	if b.ID == "" {
		return b.Attrs
	}
	heights := b.Axes[2].Range
	attrs := []string{
		"id", b.ID + ".turn", "pointer-events", "all", "data-turn", fmt.Sprint(b.Turn.Azimuth, b.Turn.Elevation),
		"data-heights", fmt.Sprint(heights[0], heights[1], math.Round(100*s.up[2])/100),
	}
	if b.Focusable {
		attrs = append(attrs, "tabindex", "0", "role", "application", "aria-label",
			"Drag, or use the arrows, to turn the box.")
	}
	return append(attrs, b.Attrs...)
}

// layOut sizes the box for its widest azimuth, so that it does not swell and shrink as it goes round.
func (b Box) layOut(f *chart.Frame) *Inside {
	const beside, below, above = 58, 34, 4
	const flattest, tallest = 0.62, 0.9 // the height, as a share of a side of the floor
	width, height := max(40, float64(f.Size().X)-2*beside), max(40, float64(f.Size().Y)-below-above)
	sinA, cosA := math.Sincos(b.Turn.Azimuth * math.Pi / 180)
	sinE, cosE := math.Sincos(b.Turn.Elevation * math.Pi / 180)
	tall := min(max(height/width, flattest), tallest)
	side := min(width/math.Sqrt2, height/(tall*cosE+math.Sqrt2*math.Abs(sinE)))
	return &Inside{
		Frame: f, axes: b.Axes, sides: Point{side, side, tall * side},
		centre: f.Min.Add(f.Size().Scale(0.5)).Add(vg.Point{Y: (below - above) / 2}),
		right:  Point{side * cosA, side * sinA, 0},
		up:     Point{-side * sinA * sinE, side * cosA * sinE, tall * side * cosE},
		toward: Point{side * sinA * cosE, -side * cosA * cosE, tall * side * sinE},
		sight:  Point{sinA * cosE, -cosA * cosE, sinE / tall},
	}
}

// unit maps data to the unit cube.
func (s *Inside) unit(p Point) Point {
	const far = 1e9
	for axis, a := range s.axes {
		p[axis] = min(max((p[axis]-a.Range[0])/(a.Range[1]-a.Range[0]), -far), far)
	}
	return p
}

func along(way, u Point) float64 { return way[0]*(u[0]-0.5) + way[1]*(u[1]-0.5) + way[2]*(u[2]-0.5) }

func (s *Inside) pixel(u Point) vg.Point {
	return s.centre.Add(vg.Point{X: vg.Length(along(s.right, u)), Y: vg.Length(along(s.up, u))})
}

// At maps data to pixels.
func (s *Inside) At(p Point) vg.Point { return s.pixel(s.unit(p)) }

// Holds reports whether a point is in the box.
func (s *Inside) Holds(p Point) bool { return inCube(s.unit(p)) }

func inCube(u Point) bool {
	const slack = 1e-9
	return min(u[0], u[1], u[2]) >= -slack && max(u[0], u[1], u[2]) <= 1+slack
}

// Put has something drawn at a point, if that is in the box. It is told whether the last surface hides it.
func (s *Inside) Put(p Point, draw func(at vg.Point, hidden bool)) {
	if u := s.unit(p); inCube(u) {
		s.things = append(s.things, thing{u, along(s.toward, u), func(hidden bool) { draw(s.pixel(u), hidden) }})
	}
}

// Lines draws the parts of lines that are in the box, under the points. A NaN breaks a line.
func (s *Inside) Lines(lines [][]Point, style canvas.Style, attrs ...string) {
	var path vg.Path
	for _, line := range lines {
		for i := 1; i < len(line); i++ {
			path = s.segment(path, s.unit(line[i-1]), s.unit(line[i]))
		}
	}
	s.things = append(s.things, thing{nowhere, math.Inf(-1), func(bool) { s.Frame.Shape(path, style, attrs...) }})
}

// nowhere is a place that no surface hides.
var nowhere = Point{-1, -1, -1}

func (s *Inside) segment(path vg.Path, from, to Point) vg.Path {
	if from, to, visible := clipped(from, to); visible {
		return chart.Segment(path, s.pixel(from), s.pixel(to))
	}
	return path
}

// clipped returns the part of a segment that is in the unit cube.
func clipped(from, to Point) (start, end Point, visible bool) {
	enter, leave := 0.0, 1.0
	for axis := range from {
		step := to[axis] - from[axis]
		if step == 0 && from[axis] >= 0 && from[axis] <= 1 {
			continue
		}
		a, b := -from[axis]/step, (1-from[axis])/step
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return between(from, to, enter), between(from, to, leave), enter < leave
}

func between(from, to Point, share float64) Point {
	for axis := range from {
		from[axis] += share * (to[axis] - from[axis])
	}
	return from
}

// paint draws each thing under the surfaces that hide it. That is exact for the last surface.
func (s *Inside) paint() {
	slices.SortStableFunc(s.things, func(a, b thing) int { return cmp.Compare(a.depth, b.depth) })
	layers := make([][]thing, len(s.surfaces)+1)
	for _, t := range s.things {
		under := len(s.surfaces)
		for under > 0 && s.surfaces[under-1].hides(t.place, s.sight) {
			under--
		}
		layers[under] = append(layers[under], t)
	}
	for i, layer := range layers {
		for _, t := range layer {
			t.draw(i < len(s.surfaces))
		}
		if i < len(s.surfaces) {
			s.surfaces[i].draw(s)
		}
	}
}
