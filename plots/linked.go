package plots

import (
	"strconv"

	"marginalia/models/analysis"
	"marginalia/plots/internal/chart"
)

// A linkedDot stands for one of a cell's points in another chart.
type linkedDot struct {
	dot
	index int
}

// linkedDots places each of a fit's fitted points.
func linkedDots(fit *analysis.Fit, place func(i int) (x, y float64)) (dots []linkedDot) {
	for _, i := range fit.Sample.Used() {
		x, y := place(i)
		dots = append(dots, linkedDot{dot{x: x, y: y, glyph: glyphOf(fit.Sample, i)}, i})
	}
	return dots
}

// linked draws dots that the page lights together with their points, unless there are so many that they are merged.
func linked(dots []linkedDot) chart.Mark {
	if len(dots) > mostSeparateMarks {
		plain := make([]dot, len(dots))
		for i, d := range dots {
			plain[i] = d.dot
		}
		return mergedPoints(plain)
	}
	return func(f *chart.Frame) {
		const few, legible = 60, 4.5
		radius := markRadius(f, len(dots))
		if len(dots) <= few {
			radius = max(radius, legible)
		}
		for _, d := range dots {
			if at := f.At(d.x, d.y); f.Holds(at) {
				d.draw(f, at, radius, "data-index", strconv.Itoa(d.index))
				f.Avoid(at)
			}
		}
	}
}
