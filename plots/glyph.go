package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

type shape int

const (
	circle shape = iota
	square
	diamond
	cross
)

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
