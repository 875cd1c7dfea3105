package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Swatch returns a short stretch of a fit's line, as an SVG element for a page.
func Swatch(fit *analysis.Fit) []byte {
	const width, height = 28, 10
	style := fitted.Style(fit)
	var period vg.Length
	for _, dash := range style.Dashes {
		period += dash
	}
	// The whole pattern must fit.
	style.Dashes = slices.Clone(style.Dashes)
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
	return canvas.Icon(size, size,
		func(s canvas.Surface) { mark.ClassGlyph(class).Draw(s, vg.Point{X: size / 2, Y: size / 2}, 4.7) })
}
