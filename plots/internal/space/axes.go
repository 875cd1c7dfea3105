package space

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// back returns the corner of the unit cube that is furthest from the viewer.
func (s *Inside) back() (corner Point) {
	for axis, way := range s.sight {
		if way < 0 {
			corner[axis] = 1
		}
	}
	return corner
}

// ticks have their values in the unit cube. Their count suits the side's true length, and not the length that is seen,
// so that they stay as the box turns.
func (s *Inside) ticks(axis int) (ticks []chart.Tick) {
	const denser = 1.3 // than on a flat chart, since a number that would overlap is left out
	a := s.axes[axis]
	for _, tick := range a.TicksAlong(vg.Length(s.sides[axis] * denser)) {
		tick.Value = (tick.Value - a.Range[0]) / (a.Range[1] - a.Range[0])
		ticks = append(ticks, tick)
	}
	return ticks
}

func with(u Point, axis int, value float64) Point {
	u[axis] = value
	return u
}

// drawWalls draws the three faces that are behind everything, with their grid.
func (s *Inside) drawWalls() {
	var grid, edges vg.Path
	back := s.back()
	for axis := range back {
		for _, other := range []int{(axis + 1) % 3, (axis + 2) % 3} {
			for _, tick := range s.ticks(axis) {
				at := with(back, axis, tick.Value)
				grid = s.segment(grid, with(at, other, 0), with(at, other, 1))
			}
			at := with(back, axis, 1-back[axis])
			edges = s.segment(edges, with(at, other, 0), with(at, other, 1))
		}
		edges = s.segment(edges, with(back, axis, 0), with(back, axis, 1))
	}
	s.Frame.Shape(grid, canvas.Style{Stroke: canvas.Grid, Width: 1})
	s.Frame.Shape(edges, canvas.Style{Stroke: canvas.Muted, Width: 1, Opacity: 0.45})
}

// drawAxes numbers the floor's two near edges, and the upright edge that is furthest left.
func (s *Inside) drawAxes() {
	back := s.back()
	s.Frame.Group(func() {
		for axis := range 2 {
			edge := with(back, 1-axis, 1-back[1-axis])
			s.drawAxis(axis, edge, s.outward(axis, edge))
		}
		left := with(back, 0, 1-back[0])
		if other := with(back, 1, 1-back[1]); s.pixel(other).X < s.pixel(left).X {
			left = other
		}
		s.drawAxis(2, left, vg.Point{X: -1})
	}, "pointer-events", "none")
}

// outward returns the unit vector at right angles to an edge that leads away from the box.
func (s *Inside) outward(axis int, edge Point) vg.Point {
	sin, cos := math.Sincos(math.Atan2(s.up[axis], s.right[axis]))
	out := vg.Point{X: vg.Length(sin), Y: vg.Length(-cos)}
	if out.Dot(s.pixel(with(edge, axis, 0.5)).Sub(s.centre)) < 0 {
		return out.Scale(-1)
	}
	return out
}

func (s *Inside) drawAxis(axis int, edge Point, out vg.Point) {
	const shortest, gap, air = 30, 5, 4
	if math.Hypot(s.right[axis], s.up[axis]) < shortest {
		return // seen end on
	}
	style := canvas.TextStyle{Ink: canvas.Muted, Size: chart.TextSize, Anchor: canvas.Middle, Halo: true}
	var last vg.Rectangle
	var reach vg.Length
	for _, tick := range s.ticks(axis) {
		size := vg.Point{X: canvas.Width(tick.Label, style), Y: chart.TextSize}
		box := beyond(s.pixel(with(edge, axis, tick.Value)), out, gap, size)
		reach = max(reach, thickness(out, size))
		// A number at the very end of the floor would run into the next axis's.
		if !chart.Overlap(box, last) && (axis == 2 || math.Abs(tick.Value-0.5) < 0.48) {
			s.write(tick.Label, box, style)
			last = vg.Rectangle{Min: box.Min.Sub(vg.Point{X: air}), Max: box.Max.Add(vg.Point{X: air})}
		}
	}
	style.Ink, style.Upright = canvas.Black, axis == 2 || math.Abs(float64(out.Y)) < 0.2
	label := canvas.Fit(s.axes[axis].Label, style, vg.Length(max(0.7*s.sides[0], s.sides[axis]*0.8)))
	size := vg.Point{X: canvas.Width(label, style), Y: chart.TextSize}
	if style.Upright {
		size = vg.Point{X: size.Y, Y: size.X}
	}
	s.write(label, beyond(s.pixel(with(edge, axis, 0.5)), out, reach+2*gap, size), style)
}

// thickness is how far a rectangle extends in a direction.
func thickness(way, size vg.Point) vg.Length {
	return max(way.X, -way.X)*size.X + max(way.Y, -way.Y)*size.Y
}

// beyond returns the rectangle of a size that begins a given way out from a place.
func beyond(at, out vg.Point, gap vg.Length, size vg.Point) vg.Rectangle {
	corner := at.Add(out.Scale(gap + thickness(out, size)/2)).Sub(size.Scale(0.5))
	return vg.Rectangle{Min: corner, Max: corner.Add(size)}
}

// write sets text in a rectangle, which is moved into the figure if need be.
func (s *Inside) write(text string, box vg.Rectangle, style canvas.TextStyle) {
	const descent = 2
	f, size := s.Frame, box.Size()
	corner := vg.Point{X: max(min(box.Min.X, f.Max.X-size.X), f.Min.X),
		Y: max(min(box.Min.Y, f.Max.Y-size.Y), f.Min.Y+1)}
	at := corner.Add(vg.Point{X: size.X / 2, Y: descent})
	if style.Upright {
		at = corner.Add(vg.Point{X: size.X - descent, Y: size.Y / 2})
	}
	f.Text(text, at, style)
	f.Reserve(vg.Rectangle{Min: corner, Max: corner.Add(size)})
}
