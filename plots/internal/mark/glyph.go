package mark

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Shape is the outline of a point.
type Shape int

// The first shapes are those of the classes, in order.
const (
	circle Shape = iota
	square
	triangle
	nabla
	star
	saltire
	diamond
	cross
)

// polygons holds the corners of the shapes that have no simpler rule, for a radius of 1.
var polygons = map[Shape][]vg.Point{
	triangle: spokes(3, 90, 1.4),
	nabla:    spokes(3, -90, 1.4),
	star:     spokes(10, 90, 1.55, 0.72),
	saltire:  spokes(12, 0, 0.62, 1.35, 1.35),
}

// spokes spreads corners evenly from an angle in degrees, taking their lengths in turn.
func spokes(count int, first float64, lengths ...float64) (corners []vg.Point) {
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * (first/360 + float64(i)/float64(count)))
		corners = append(corners,
			vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(vg.Length(lengths[i%len(lengths)])))
	}
	return corners
}

// Glyph is how a point looks.
type Glyph struct {
	Shape  Shape
	Ink    *canvas.Ink
	Hollow bool
}

// ClassGlyph returns the look of a class.
func ClassGlyph(class int) Glyph { return Glyph{Shape: Shape(class), Ink: ClassInks[class]} }

// groupInks leave the first fits' colours to them for as long as they can.
var groupInks = [models.MaxClasses]*canvas.Ink{
	canvas.Green, canvas.Purple, canvas.Amber, canvas.Sky, canvas.Black, canvas.Brown,
}

// GroupGlyph returns the look of a regression's group, counted from 0.
func GroupGlyph(group int) Glyph { return Glyph{Shape: Shape(group), Ink: groupInks[group]} }

// The looks of a regression's points.
var (
	PlainGlyph   = Glyph{Shape: circle, Ink: canvas.Black}
	OutlierGlyph = Glyph{Shape: diamond, Ink: canvas.Purple}
)

func (g Glyph) style(radius vg.Length) canvas.Style {
	if g.Hollow {
		return canvas.Style{Fill: canvas.Paper, Stroke: g.Ink, Width: min(1.6, radius/3)}
	}
	if radius < 3 {
		return canvas.Style{Fill: g.Ink} // a rim would hide most of it
	}
	return canvas.Solid(g.Ink)
}

// Draw draws the glyph about a place.
func (g Glyph) Draw(s canvas.Surface, at vg.Point, radius vg.Length, attrs ...string) {
	if g.Shape == circle {
		s.Dot(at, radius, g.style(radius), attrs...)
		return
	}
	var room [5]vg.PathComp
	s.Shape(g.Shape.outline(room[:0], at, radius), g.style(radius), attrs...)
}

func (s Shape) outline(path vg.Path, at vg.Point, radius vg.Length) vg.Path {
	if corners := polygons[s]; corners != nil {
		path.Move(at.Add(corners[0].Scale(radius)))
		for _, corner := range corners[1:] {
			path.Line(at.Add(corner.Scale(radius)))
		}
		path.Close()
		return path
	}
	corner := vg.Point{X: 0.92 * radius, Y: 0.92 * radius}
	switch s {
	case circle:
		return canvas.Circle(path, at, radius)
	case cross:
		path = chart.Segment(path, at.Sub(vg.Point{X: radius}), at.Add(vg.Point{X: radius}))
		return chart.Segment(path, at.Sub(vg.Point{Y: radius}), at.Add(vg.Point{Y: radius}))
	case diamond:
		corner = vg.Point{X: 1.45 * radius}
	}
	path.Move(at.Add(corner))
	for range 3 {
		corner = vg.Point{X: -corner.Y, Y: corner.X}
		path.Line(at.Add(corner))
	}
	path.Close()
	return path
}
