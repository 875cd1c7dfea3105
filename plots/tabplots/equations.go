package tabplots

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Equations returns the figures that go with a fit's worked equations.
func Equations(e *analysis.Evaluation, w *tabs.Worked, within plots.TabSpace) []plots.Figure {
	if !e.Classified {
		return regressionEquations(e, within)
	}
	if !w.Has(models.OffersDual) {
		return nil
	}
	return []plots.Figure{multipliers(w.Fit, within.Half()), marginLosses(w.Fit, within.Half())}
}

// byMargin returns the fitted points in order of y·f, and the stride that thins them to as many as can be drawn.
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
		X: chart.Axis{Range: [2]float64{0, float64(len(order) + 1)}, Label: "points, from lowest y·f to highest",
			Whole: true},
		Y:     over("α", 0, top),
		Marks: append(marks, stems),
	})
}

// marginLosses sets every classifier's loss beside the count of mistakes that they stand in for. The points lie on
// the fit's own.
func marginLosses(fit *analysis.Fit, size plots.Size) plots.Figure {
	const furthest = 6
	order, stride, margin := byMargin(fit)
	xs := chart.Around(-2, 3, margin(order[0]), min(margin(order[len(order)-1]), furthest))
	marks := []chart.Mark{chart.Line([]float64{xs[1], 0, 0, xs[0]}, []float64{0, 0, 1, 1},
		canvas.Stroke(canvas.Muted, 2, 1, 4), "0–1")}
	top := 0.0
	for _, spec := range models.Specs() {
		if spec.Task != models.Classification || spec.Loss.At == nil {
			continue
		}
		loss, style := func(m float64) float64 { return spec.Loss.At(fit.Params, m) },
			canvas.Stroke(canvas.Purple, 1.8, 7, 4)
		if spec == fit.Form.Spec {
			style = canvas.Stroke(canvas.Black, 2.2)
		}
		marks, top = append(marks, chart.Curve(loss, style, strings.ToLower(spec.Loss.Title))), max(top, loss(xs[0]))
	}
	placed := func(f *chart.Frame) {
		for ranks := range slices.Chunk(order, stride) {
			m := min(margin(ranks[0]), xs[1])
			at := f.At(m, fit.Form.Spec.Loss.At(fit.Params, m))
			fitted.Glyph(fit.Sample, ranks[0]).Draw(f, at, mark.Radius(f, 2*len(order)))
			f.Avoid(at)
		}
	}
	caption := "A point’s height is its loss. " +
		"The logistic loss never reaches 0, so every point pulls; the hinge is 0 from y·f = 1 on."
	if fit.Has(models.OffersMargins) {
		caption = "A point’s height is its slack ξ, the hinge loss: nothing beyond y·f = 1. " +
			"The logistic loss never reaches 0."
		marks = append(marks, chart.Post(1, mark.GuideStyle, "margin"))
	}
	if caption += " The 0–1 loss counts mistakes."; margin(order[len(order)-1]) > xs[1] {
		caption += " Points further right are drawn at the edge."
	}
	return single("equations/hinge", "Hinge, logistic and 0–1 loss", caption, size, chart.Chart{
		X:     chart.Axis{Range: xs, Label: "y·f"},
		Y:     over("loss", 0, top),
		Marks: append(marks, placed),
	})
}

// alphaBounds draws each bound on α that is near enough to the largest α to be seen with it, and returns the
// height that they need and what to say of them.
func alphaBounds(fit *analysis.Fit) (marks []chart.Mark, top float64, caption string) {
	const farAbove = 20
	largest := slices.Max(fit.Alpha)
	top, caption = largest, "Points outside the margin have α = 0, and those inside it or misclassified have α = C."
	if !fit.Has(models.OffersMargins) {
		caption = "Each α is C times the probability of the wrong class, so none is 0."
	}
	if fit.Hard() {
		return nil, top, "Points outside the margin have α = 0. A hard margin puts no upper bound on α."
	}
	var unseen []string
	classes := lists.Map(fit.Bounds(), func(bound analysis.ClassPrice) string { return bound.Class })
	for i, bound := range fit.Bounds() {
		if bound.C > farAbove*largest {
			unseen = append(unseen, bound.String())
			continue
		}
		bound.Class = mark.Shortened(classes, 90)[i]
		top, marks = max(top, bound.C), append(marks, chart.Level(bound.C, mark.GuideStyle, bound.String()))
	}
	if unseen != nil {
		caption += " The bound, " + strings.Join(unseen, " and ") + ", is far above every α."
	}
	return marks, top, caption
}
