package plots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Equations returns the figures that go with a fit's worked equations.
func Equations(e *analysis.Evaluation, w *analysis.Worked, room Room) []Figure {
	if !e.Classified {
		return regressionEquations(e, room)
	}
	if !w.Has(models.OffersMargins) {
		return nil
	}
	return []Figure{multipliers(w.Fit, room.half()), hinge(w.Fit, room.half())}
}

// byMargin returns the fitted points in order of y·f, thinned to as many as can be drawn.
func byMargin(fit *analysis.Fit) (order []int, stride int, margin func(int) float64) {
	margin = func(i int) float64 { return fit.Sign(i) * fit.Fitted[i] }
	order = fit.Sample.Used()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(margin(a), margin(b)) })
	return order, 1 + len(order)/mostSeparateMarks, margin
}

func multipliers(fit *analysis.Fit, size Size) Figure {
	order, stride, _ := byMargin(fit)
	alpha := fit.Alpha
	top := slices.Max(alpha)
	stems := func(f *chart.Frame) {
		var lines vg.Path
		for rank := 0; rank < len(order); rank += stride {
			lines = chart.Segment(lines, f.At(float64(rank+1), 0), f.At(float64(rank+1), alpha[order[rank]]))
		}
		f.Shape(lines, faded(stroke(canvas.Muted, 1), 0.5))
		for rank := 0; rank < len(order); rank += stride {
			at := f.At(float64(rank+1), alpha[order[rank]])
			glyphOf(fit.Sample, order[rank]).draw(f, at, min(4, markRadius(f, 2*len(order))))
			f.Avoid(at)
		}
	}
	marks := []chart.Mark{stems}
	caption := "Points outside the margin have α = 0, and those inside it or misclassified have α = C."
	bound := "C = " + notation.Brief(fit.Params.Number("c"))
	switch c := fit.Params.Number("c"); {
	case fit.Hard():
		caption = "Points outside the margin have α = 0. A hard margin puts no upper bound on α."
	case c > 20*top:
		caption = "Points outside the margin have α = 0. The bound, " + bound + ", is far above every α."
	default:
		top, marks = c, []chart.Mark{chart.Level(c, guideStyle, bound), stems}
	}
	return single("equations/alpha", "Each point’s multiplier", caption, size, chart.Chart{
		X:     chart.Axis{Range: [2]float64{0, float64(len(order) + 1)}, Label: "points, from lowest y·f to highest", Whole: true},
		Y:     chart.Axis{Range: chart.Around(0, top), Label: "α"},
		Marks: marks,
	})
}

func hinge(fit *analysis.Fit, size Size) Figure {
	order, stride, margin := byMargin(fit)
	loss := func(m float64) float64 { return max(0, 1-m) }
	xs := chart.Around(-1, 2, margin(order[0]), min(margin(order[len(order)-1]), 6))
	placed := func(f *chart.Frame) {
		for rank := 0; rank < len(order); rank += stride {
			m := min(margin(order[rank]), xs[1])
			at := f.At(m, loss(m))
			glyphOf(fit.Sample, order[rank]).draw(f, at, markRadius(f, 2*len(order)))
			f.Avoid(at)
		}
	}
	caption := "A point’s height is its slack ξ: nothing beyond y·f = 1, and more the further it falls short."
	if margin(order[len(order)-1]) > xs[1] {
		caption += " Points further right are drawn at the edge."
	}
	return single("equations/hinge", "The hinge loss", caption, size, chart.Chart{
		X: chart.Axis{Range: xs, Label: "y·f"},
		Y: chart.Axis{Range: chart.Around(0, loss(xs[0])), Label: "ξ = max(0, 1 − y·f)"},
		Marks: []chart.Mark{
			chart.Post(0, guideStyle, "boundary"), chart.Post(1, guideStyle, "margin"),
			chart.Line([]float64{xs[0], 1, xs[1]}, []float64{loss(xs[0]), 0, 0}, stroke(canvas.Black, 2), ""),
			placed,
		},
	})
}
