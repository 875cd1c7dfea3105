package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func stroke(ink *canvas.Ink, width vg.Length, dashes ...vg.Length) canvas.Style {
	return canvas.Style{Stroke: ink, Width: width, Dashes: dashes}
}

func tint(ink *canvas.Ink, opacity float64) canvas.Style {
	return canvas.Style{Fill: ink, Opacity: opacity}
}

func solid(ink *canvas.Ink) canvas.Style {
	return canvas.Style{Fill: ink, Stroke: canvas.Paper, Width: 1}
}

func faded(style canvas.Style, opacity float64) canvas.Style {
	style.Opacity = opacity
	return style
}

// Colour is never the only signal: fits differ in dash, classes in shape and roles in ring.
var (
	lineStyles = [notebook.MaxFits]canvas.Style{
		stroke(canvas.Blue, 2.5),
		stroke(canvas.Orange, 2.5, 11, 5),
		stroke(canvas.Green, 2.5, 13, 5, 1, 5),
		stroke(canvas.Red, 2.5, 5, 5),
		stroke(canvas.Amber, 2.5, 20, 5),
		stroke(canvas.Black, 2.2, 8, 4, 1, 4, 1, 4),
		stroke(canvas.Sky, 2.5, 14, 4, 5, 4),
		stroke(canvas.Purple, 2.5, 2, 3),
	}
	// A boundary is heavy and nearly unbroken, so that none passes for a margin.
	boundaryStyles = [notebook.MaxFits]canvas.Style{
		boundaryStyle,
		stroke(canvas.Olive, 3, 26, 5),
		stroke(canvas.Indigo, 3, 20, 5, 1, 5),
		stroke(canvas.Red, 3, 22, 5, 1, 5, 1, 5),
		stroke(canvas.Teal, 3, 24, 4, 8, 4),
		stroke(canvas.Brown, 3, 44, 5),
		stroke(canvas.Pink, 3, 34, 5, 1, 5, 1, 5, 1, 5),
		stroke(canvas.Muted, 3, 30, 4, 7, 4, 7, 4),
	}
	ringStyles = map[models.Role]canvas.Style{
		models.RoleMargin:        stroke(canvas.Black, 1.4),
		models.RoleInside:        stroke(canvas.Black, 1.3, 4, 2.6),
		models.RoleEdge:          stroke(canvas.Black, 1.4),
		models.RoleBeyond:        stroke(canvas.Black, 1.3, 4, 2.6),
		models.RoleMisclassified: stroke(canvas.Red, 2.2, 2.8, 2.7),
	}
	boundaryStyle = stroke(canvas.Black, 2.5)
	ghostStyle    = stroke(canvas.Muted, 2, 1, 5)
	guideStyle    = stroke(canvas.Muted, 1.2, 4, 4)
	nowStyle      = stroke(canvas.Black, 1.2)
	classInks     = [models.MaxClasses]*canvas.Ink{
		canvas.Blue, canvas.Orange, canvas.Green, canvas.Purple, canvas.Amber, canvas.Black,
	}
)

// styleOf returns a fit's colour and dash, which stay as other fits come and go.
func styleOf(fit *analysis.Fit) canvas.Style {
	if fit.Sample.Classified {
		return boundaryStyles[fit.Stored.Style-1]
	}
	return lineStyles[fit.Stored.Style-1]
}

// Swatch returns a short stretch of a fit's line, as an SVG element for a page.
func Swatch(fit *analysis.Fit) []byte {
	const width, height = 28, 10
	style := styleOf(fit)
	var period vg.Length
	for _, dash := range style.Dashes {
		period += dash
	}
	// The whole pattern must fit.
	style.Dashes = append([]vg.Length(nil), style.Dashes...)
	for i, dash := range style.Dashes {
		style.Dashes[i] = min(dash, dash*0.7*width/period+1)
	}
	return canvas.Icon(width, height, func(s canvas.Surface) {
		s.Shape(chart.Segment(nil, vg.Point{X: 1, Y: height / 2}, vg.Point{X: width - 1, Y: height / 2}), style)
	})
}

// ClassSwatch returns the mark of a class, as an SVG element for a page.
func ClassSwatch(class int) []byte {
	const size = 14
	return canvas.Icon(size, size, func(s canvas.Surface) { classGlyph(class).draw(s, vg.Point{X: size / 2, Y: size / 2}, 4.7) })
}
