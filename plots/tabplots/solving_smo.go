package tabplots

import (
	"math"
	"strconv"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/study/stepwise"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

func smoStep(e *analysis.Evaluation, run *stepwise.SMO, size plots.Size) plots.Figure {
	caption := "Each ring is a point with α above 0. The purple pair has just moved."
	var c chart.Chart
	var dots []mark.Dot
	if e.Wide() {
		c, dots = alongStep(e, run.Values)
		caption = "Each point stands at its f. " + caption
	} else {
		exact := fitted.Field(e.Focus)
		now := exact
		now.On = run.Field
		if c, dots = fitted.Plane(e), fitted.Dots(e.Sample, nil); run.Now.Dual != 0 {
			c.Marks = append(c.Marks, stepBoundary(e, now))
		}
		if !e.Focus.Boundless() {
			c.Marks = append(c.Marks, mark.ZeroLine(exact, mark.GhostStyle, "exact"))
		}
	}
	for i, alpha := range run.Alpha {
		if alpha > 0 {
			dots[i].Role = models.RoleMargin // for its plain ring
		}
	}
	if c.Marks = append(c.Marks, mark.Merged(dots)); run.Moved != nil {
		for _, i := range run.Moved.Points {
			c.Marks = append(c.Marks, mark.Layer("pair", mark.Spotlight(dots[i].X, dots[i].Y, e.Data.PointName(i))))
		}
	}
	return single("sgd/step", "The boundary at this step", caption, size, c)
}

func smoTrace(e *analysis.Evaluation, s *tabs.Solving, size plots.Size) plots.Figure {
	const headroom = 3 // as a multiple of the optimum
	run := s.SMO
	xs := lists.Map(run.Trace, func(t stepwise.Standing) float64 { return stepAt(t.Step) })
	duals := lists.Map(run.Trace, func(t stepwise.Standing) float64 { return t.Dual })
	marks := []chart.Mark{chart.Line(xs, duals, canvas.Stroke(canvas.Blue, 2.2), "dual")}
	top, caption := duals[len(duals)-1], "The dual never falls. With this kernel there is no primal for it to meet."
	if !e.Focus.Kernel().Indefinite {
		primals := lists.Map(run.Trace, func(t stepwise.Standing) float64 { return min(t.Primal, math.MaxFloat32) })
		optimum := e.Focus.Objective
		top = min(chart.Largest(primals), headroom*optimum)
		caption = "The dual never falls, and stays under the primal until they meet."
		marks = append(marks, chart.Line(xs, primals, canvas.Stroke(canvas.Orange, 1.8, 7, 4), "primal"),
			optimumLevel(optimum), chart.Spot(stepAt(s.Step), run.Now.Primal, canvas.Solid(canvas.Orange), ""))
	}
	return single("sgd/objective", "The dual and the primal", caption+" Click to go to a step.", size,
		runChart(s.Steps, over("objective", 0, top),
			append(marks, stepSpot(s.Step, run.Now.Dual))...))
}

// pairDual is the dual as the reader moves one pair.
func pairDual(e *analysis.Evaluation, p *stepwise.Pair, size plots.Size) plots.Figure {
	reach, now := tabs.Reach(p), p.After[0]
	xs := chart.Around(reach[0], reach[1], now)
	allowed := func(alpha float64) float64 {
		if alpha < p.Low || alpha > p.High {
			return math.NaN()
		}
		return p.Dual(alpha)
	}
	path := "cell.study.moves." + strconv.Itoa(len(e.Cell.Study.Moves)-1) + ".alpha"
	return single("sgd/pair", "The dual, as this pair moves",
		"With every other α held, it is a parabola. The solid part keeps both α within their bounds. Click to move there.",
		size, chart.Chart{
			X:     chart.Axis{Range: xs, Label: "α of " + e.Data.PointName(p.Points[0])},
			Y:     over("dual", p.Dual(xs[0]), p.Dual(xs[1]), p.Dual(p.Best)),
			Attrs: []string{"data-pick-x", path, "data-linear", ""},
			Marks: []chart.Mark{
				chart.Curve(p.Dual, mark.GhostStyle, ""), chart.Curve(allowed, canvas.Stroke(canvas.Blue, 2.5), ""),
				chart.Post(p.Best, mark.GuideStyle, "best"), chart.Spot(now, p.Dual(now), canvas.Solid(canvas.Purple), "now"),
			},
		})
}
