package plots

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

type shape int

// The first shapes are those of the classes, in order.
const (
	circle shape = iota
	square
	triangle
	nabla
	star
	saltire
	diamond
	cross
)

// polygons holds the corners of the shapes that have no simpler rule, for a radius of 1.
var polygons = map[shape][]vg.Point{
	triangle: spokes(3, 90, 1.4),
	nabla:    spokes(3, -90, 1.4),
	star:     spokes(10, 90, 1.55, 0.72),
	saltire:  spokes(12, 0, 0.62, 1.35, 1.35),
}

// spokes spreads corners evenly from an angle in degrees, taking their lengths in turn.
func spokes(count int, first float64, lengths ...float64) (corners []vg.Point) {
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * (first/360 + float64(i)/float64(count)))
		corners = append(corners, vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(vg.Length(lengths[i%len(lengths)])))
	}
	return corners
}

// glyph is how a point looks.
type glyph struct {
	shape  shape
	ink    *canvas.Ink
	hollow bool
}

func classGlyph(class int) glyph { return glyph{shape: shape(class), ink: classInks[class]} }

var (
	plainGlyph   = glyph{shape: circle, ink: canvas.Black}
	outlierGlyph = glyph{shape: diamond, ink: canvas.Purple}
)

func (g glyph) style(radius vg.Length) canvas.Style {
	if g.hollow {
		return canvas.Style{Fill: canvas.Paper, Stroke: g.ink, Width: min(1.6, radius/3)}
	}
	if radius < 3 {
		return canvas.Style{Fill: g.ink} // a rim would hide most of it
	}
	return solid(g.ink)
}

func (g glyph) draw(s canvas.Surface, at vg.Point, radius vg.Length, attrs ...string) {
	if g.shape == circle {
		s.Dot(at, radius, g.style(radius), attrs...)
		return
	}
	var room [5]vg.PathComp
	s.Shape(g.shape.outline(room[:0], at, radius), g.style(radius), attrs...)
}

func (s shape) outline(path vg.Path, at vg.Point, radius vg.Length) vg.Path {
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
