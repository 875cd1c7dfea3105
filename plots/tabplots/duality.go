package tabplots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Equations returns the figures that go with a fit's worked equations.
func Equations(e *analysis.Evaluation, w *tabs.Worked, room plots.Room) []plots.Figure {
	if !e.Classified {
		return regressionEquations(e, room)
	}
	if !w.Has(models.OffersDual) {
		return nil
	}
	return []plots.Figure{multipliers(w.Fit, room.Half()), marginLosses(w.Fit, room.Half())}
}

// byMargin returns the fitted points in order of y·f, thinned to as many as can be drawn.
func byMargin(fit *analysis.Fit) (order []int, stride int, margin func(int) float64) {
	margin = func(i int) float64 { return fit.Sign(i) * fit.Fitted[i] }
	order = fit.Sample.Used()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(margin(a), margin(b)) })
	return order, 1 + len(order)/mark.MostSeparate, margin
}

func multipliers(fit *analysis.Fit, size plots.Size) plots.Figure {
	order, stride, _ := byMargin(fit)
	alpha := fit.Alpha
	stems := func(f *chart.Frame) {
		var lines vg.Path
		for rank := 0; rank < len(order); rank += stride {
			lines = chart.Segment(lines, f.At(float64(rank+1), 0), f.At(float64(rank+1), alpha[order[rank]]))
		}
		f.Shape(lines, canvas.Faded(canvas.Stroke(canvas.Muted, 1), 0.5))
		for rank := 0; rank < len(order); rank += stride {
			at := f.At(float64(rank+1), alpha[order[rank]])
			fitted.Glyph(fit.Sample, order[rank]).Draw(f, at, min(4, mark.Radius(f, 2*len(order))))
			f.Avoid(at)
		}
	}
	marks, top, caption := alphaBounds(fit)
	return single("equations/alpha", "Each point’s multiplier", caption, size, chart.Chart{
		X:     chart.Axis{Range: [2]float64{0, float64(len(order) + 1)}, Label: "points, from lowest y·f to highest", Whole: true},
		Y:     chart.Axis{Range: chart.Around(0, top), Label: "α"},
		Marks: append(marks, stems),
	})
}
