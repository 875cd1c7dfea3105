package plots

import (
	"math"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/chart"
)

// regressionEquations returns the figures that go with a regression's worked equations.
func regressionEquations(e *analysis.Evaluation, room Room) []Figure {
	if e.Focus.Has(models.OffersTube) {
		return []Figure{pulls(e.Focus, room.half()), lossChart(e, room.half())}
	}
	return []Figure{lossChart(e, room.half())}
}

// lossChart sets the residuals of the fit in focus on each loss.
func lossChart(e *analysis.Evaluation, size Size) Figure {
	fit, reach, top := e.Focus, 0.0, 0.0
	residual := func(i int) float64 { return e.Tidy(e.Points[i].Y - fit.Fitted[i]) }
	for _, i := range e.Used() {
		reach = max(reach, math.Abs(residual(i)))
	}
	if reach == 0 {
		reach = e.View.Height() / 2
	}
	var curves, points []chart.Mark
	caption := "What each point’s residual costs under each loss. The squared loss makes far points dearest."
	for k, loss := range e.Losses() {
		style := lineStyles[k%len(lineStyles)]
		if style.Width = 1.8; loss.Own {
			style.Width = 3.2
			caption += " The heavy line is the loss of " + fit.Title + "."
		}
		top = max(top, loss.At(reach))
		curves = append(curves, chart.Curve(loss.At, style, loss.Label))
		dots := linkedDots(fit, func(i int) (x, y float64) { return residual(i), loss.At(residual(i)) })
		for i := range dots {
			dots[i].ink = style.Stroke
		}
		points = append(points, linked(dots))
	}
	return single("equations/losses", "Three losses", caption, size, chart.Chart{
		X:     chart.Axis{Range: chart.Around(-reach, reach), Label: "residual e"},
		Y:     chart.Axis{Range: chart.Around(0, top), Label: "loss"},
		Marks: append(curves, points...),
	})
}
