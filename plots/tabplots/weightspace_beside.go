package tabplots

import (
	"math"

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

// linePlane draws every straight line as a spot: its slope across, and its intercept up.
func linePlane(e *analysis.Evaluation, s *tabs.WeightSpace, size plots.Size) plots.Figure {
	p, ink := s.Lines, freeInk(e)
	excess := func(w, b float64) float64 {
		tilt, lift := w-p.Slope, b+w*p.MeanX-p.MeanY
		return p.Spread*tilt*tilt + p.Count*lift*lift
	}
	ellipse := func(excess float64) mark.Loop {
		return mark.Around(turnSteps/4, func(cos, sin float64) (w, b float64) {
			w = p.Slope + cos*math.Sqrt(excess/p.Spread)
			return w, p.MeanY - w*p.MeanX + sin*math.Sqrt(excess/p.Count)
		})
	}
	// The level line through the mean sets the scale, so the axes hold still while my line moves.
	level := p.Least + excess(0, p.MeanY)
	outer := ellipse(1.6 * level)
	span := func(axis int) [2]float64 {
		return chart.Around(lists.Map(outer, func(q [2]float64) float64 { return q[axis] })...)
	}
	c := chart.Chart{X: chart.Axis{Range: span(0), Label: "slope"}, Y: chart.Axis{Range: span(1), Label: "intercept"}}
	for _, share := range []float64{0.25, 0.5, 0.75, 1, 1.25, 1.75, 2.5} {
		c.Marks = append(c.Marks,
			mark.Region(ellipse(share*share*level), canvas.Faded(canvas.Stroke(ink, 1), 0.35), 0.04, ""))
	}
	caption := "Each spot is a whole line, and each ellipse joins lines of equal squared error. " +
		"The best is in the middle."
	for _, spot := range p.Spots {
		if spot.Fit != nil {
			c.Marks = append(c.Marks,
				chart.Spot(spot.Slope, spot.Intercept, canvas.Solid(fitted.Style(spot.Fit).Stroke), spot.Fit.Short))
			continue
		}
		caption += " Drag an end of my line to move its spot."
		c.Marks = append(c.Marks, mark.Layer("my-line",
			mark.Region(ellipse(excess(spot.Slope, spot.Intercept)), canvas.Stroke(canvas.Purple, 1.5), 0, ""),
			func(f *chart.Frame) {
				if !f.Holds(f.At(spot.Slope, spot.Intercept)) {
					f.Badge("My line is out of view")
				}
			},
			chart.Spot(spot.Slope, spot.Intercept, canvas.Solid(canvas.Purple), "My line")))
	}
	return single("weights/line", "Slope against intercept", caption, size, c)
}

// ridgeDual draws the dual against λ for a fixed budget. It is never above the primal, and touches it at the fit's λ.
func ridgeDual(e *analysis.Evaluation, s *tabs.WeightSpace, size plots.Size) plots.Figure {
	strength := s.Fit.Strength()
	across, ink := dial{strength, e}, fitted.Style(s.Fit).Stroke
	// The axis spans the error that the budget adds to OLS's, or if that is none, a tenth of the error.
	gap := s.Error - s.Least
	if gap <= 1e-9*s.Error || s.Unspent {
		gap = s.Error / 10
	}
	// The axis ends a little after the dual has fallen out of view.
	const after = 3
	floor, last := s.Error-1.3*gap, len(s.Duals)-1
	for last > 0 && s.Duals[last-1] < floor && s.Lambdas[last-1] > across.value() {
		last--
	}
	c := chart.Chart{
		X: across.axis(s.Lambdas[0], min(after*s.Lambdas[last], s.Lambdas[len(s.Lambdas)-1])),
		Y: over("squared error", floor, s.Error+0.2*gap),
		Marks: []chart.Mark{
			chart.Level(s.Error, canvas.Stroke(canvas.Black, 1.8, 7, 4), "primal: "+notation.Number(s.Error, 4)),
			chart.Line(lists.Map(s.Lambdas, across.at), s.Duals, canvas.Stroke(ink, 2.5), "dual"),
		},
	}
	caption := "The dual is the least that ‖e‖² + λ(‖w‖² − t) can be, here for t = " + notation.Number(s.Budget, 4) +
		". "
	if own := across.value(); own > strength.Min {
		c.Marks = append(c.Marks,
			chart.Spot(across.at(own), s.Error, canvas.Solid(ink), notation.Setting(strength, own)))
		caption += "It never passes the primal, the least error within the budget, and touches it at the fit’s own λ."
	} else {
		caption += "This budget does not bind, so the dual is highest at λ = 0, where it meets the primal."
	}
	return single("weights/dual", "The dual meets the primal", caption, size, c)
}
