package tabplots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// regressionEquations returns the figures that go with a regression's worked equations.
func regressionEquations(e *analysis.Evaluation, within plots.TabSpace) []plots.Figure {
	var figures []plots.Figure
	if e.Focus.Has(models.OffersTube) {
		figures = append(figures, pulls(e.Focus, within.Half()))
	}
	if e.Cell.Offers("losses") {
		figures = append(figures, lossChart(e, within.Half()))
	}
	return figures
}

// lossChart sets the residuals of the fit in focus on each loss.
func lossChart(e *analysis.Evaluation, size plots.Size) plots.Figure {
	fit, top := e.Focus, 0.0
	residual := func(i int) float64 { return e.Tidy(e.Points[i].Y - fit.Fitted[i]) }
	reach := cmp.Or(chart.Largest(lists.Map(e.Used(), residual)), e.View.Height()/2)
	// The losses part only well beyond their bends, so the chart goes that far if the points can still be told apart.
	const beyondBend, mostWidening = 3, 2.5
	losses := tabs.Losses(e)
	bend := slices.Max(lists.Map(losses, func(l tabs.Loss) float64 { return l.Bend }))
	reach = min(max(reach, beyondBend*bend), mostWidening*reach)
	var curves, points []chart.Mark
	caption := "What each point’s residual costs under each loss."
	for k, loss := range losses {
		style := mark.LineStyles[k%len(mark.LineStyles)]
		if style.Width = 1.8; loss.Own && !fit.Form.Spec.ByRule {
			style.Width = 3.2
			caption += " The heavy line is the loss of " + fit.Title + "."
		}
		top = max(top, loss.At(reach))
		curves = append(curves, chart.Curve(loss.At, style, ""))
		dots := fitted.Linked(fit, func(i int) (x, y float64) { return residual(i), loss.At(residual(i)) })
		for i := range dots {
			dots[i].Ink = style.Stroke
		}
		points = append(points, mark.Linked(dots), lossName(k, loss.Label, style))
	}
	return single("equations/losses", "Three losses", caption, size, chart.Chart{
		X:     over("residual e", -reach, reach),
		Y:     over("loss", 0, top),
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

// pulls sets each point's α against its residual.
func pulls(fit *analysis.Fit, size plots.Size) plots.Figure {
	half, _ := fit.HalfTube()
	price, ink := fit.Params.Number("c"), fitted.Style(fit).Stroke
	dots := fitted.Linked(fit,
		func(i int) (x, y float64) { return fit.Sample.Points[i].Y - fit.Fitted[i], fit.Alpha[i] })
	reach, top := 1.5*half, 0.0
	for _, d := range dots {
		reach, top = max(reach, math.Abs(d.X)), max(top, math.Abs(d.Y))
	}
	caption := "Inside the tube α = 0, and beyond it α = ±C, however far the point lies. On the edge it is in between."
	marks := []chart.Mark{stripe(-half, half, canvas.Tint(ink, 0.14))}
	if fit.CountRoles()[models.RoleBeyond] == 0 && price > 2*top {
		caption = "Inside the tube α = 0. No point lies beyond it, so no α needs to reach C = " +
			notation.Brief(price) + "."
	} else {
		top = price
		marks = append(marks, chart.Level(price, mark.GuideStyle, "C = "+notation.Brief(price)),
			chart.Level(-price, mark.GuideStyle, "−C"))
	}
	return single("equations/alpha", "Each point’s pull", caption, size, chart.Chart{
		X:     over("residual e", -reach, reach),
		Y:     over("α", -1.15*top, 1.15*top),
		Marks: append(marks, mark.Linked(dots)),
	})
}
