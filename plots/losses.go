package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// regressionEquations returns the figures that go with a regression's worked equations.
func regressionEquations(e *analysis.Evaluation, room Room) []Figure {
	var figures []Figure
	if e.Focus.Has(models.OffersTube) {
		figures = append(figures, pulls(e.Focus, room.half()))
	}
	if e.Cell.Offers("losses") {
		figures = append(figures, lossChart(e, room.half()))
	}
	return figures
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
		curves = append(curves, chart.Curve(loss.At, style, ""))
		dots := linkedDots(fit, func(i int) (x, y float64) { return residual(i), loss.At(residual(i)) })
		for i := range dots {
			dots[i].ink = style.Stroke
		}
		points = append(points, linked(dots), lossName(k, loss.Label, style))
	}
	return single("equations/losses", "Three losses", caption, size, chart.Chart{
		X:     chart.Axis{Range: chart.Around(-reach, reach), Label: "residual e"},
		Y:     chart.Axis{Range: chart.Around(0, top), Label: "loss"},
		Marks: append(curves, points...),
	})
}

// lossName is one row of a key that stands in the bowl of the curves, where they leave room.
func lossName(row int, text string, style canvas.Style) chart.Mark {
	return func(f *chart.Frame) {
		const leading, sample, indent = 18, 26, 85
		at := vg.Point{X: f.At(0, 0).X - indent, Y: f.Max.Y - vg.Length(leading*(row+1))}
		f.Shape(chart.Segment(nil, at.Add(vg.Point{Y: 4}), at.Add(vg.Point{X: sample, Y: 4})), style)
		f.Text(text, at.Add(vg.Point{X: sample + 6}),
			canvas.TextStyle{Ink: style.Stroke.ForText(), Size: chart.TextSize, Bold: true, Halo: true})
	}
}
