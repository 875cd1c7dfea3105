package plots

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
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
	// The losses part only well beyond their bends, so the chart goes that far if the points can still be told apart.
	const beyondBend, mostWidening = 3, 2.5
	losses := e.Losses()
	bend := slices.Max(each(losses, func(l analysis.Loss) float64 { return l.Bend }))
	reach = min(max(reach, beyondBend*bend), mostWidening*reach)
	var curves, points []chart.Mark
	caption := "What each point’s residual costs under each loss."
	for k, loss := range losses {
		style := lineStyles[k%len(lineStyles)]
		if style.Width = 1.8; loss.Own {
			style.Width = 3.2
			caption += " The heavy line is the loss of " + fit.Title + "."
		}
		top = max(top, loss.At(reach))
		curves = append(curves, lossCurve(loss, style, k%2 == 0))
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

// lossCurve is labelled on one side of 0, so that neighbours can take turns.
func lossCurve(loss analysis.Loss, style canvas.Style, onRight bool) chart.Mark {
	return func(f *chart.Frame) {
		right := chart.Axis{Range: [2]float64{0, f.XAxis.Range[1]}}.Samples(f.Size().X/2, 2)
		labelled, other := right, each(right, func(e float64) float64 { return -e })
		if !onRight {
			labelled, other = other, labelled
		}
		f.Lines(f.Trace(other, each(other, loss.At)), style, "")
		f.Lines(f.Trace(labelled, each(labelled, loss.At)), style, loss.Label, "data-loss", "")
	}
}
