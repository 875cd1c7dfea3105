package tabplots

import (
	"math"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/study/stepwise"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

func objectiveName(e *analysis.Evaluation) string {
	if e.Focus.HasBudget() {
		return "‖e‖² + λ‖w‖²"
	}
	return "‖e‖²"
}

// gradientPath draws the walk on the objective's contours. Of more than two coefficients it shows the steepest
// direction and the flattest, in whose plane the walk does not depend on the rest.
func gradientPath(e *analysis.Evaluation, s *tabs.Solving, size plots.Size) plots.Figure {
	g := s.Gradient
	last := len(g.Directions) - 1
	steep, flat := g.Directions[0], g.Directions[last]
	names := [2]string{"along the flattest direction", "along the steepest"}
	place := func(along []float64) (x, y float64) { return along[last], along[0] }
	caption := "Each ellipse joins places of equal " + objectiveName(e) + ", and each step leaves at right angles to one."
	var contours []chart.Mark
	switch {
	case last == 0:
		height := func(along float64) float64 {
			return g.Optimum + steep.Curvature*(along-steep.Goal)*(along-steep.Goal)
		}
		sign := math.Copysign(1, steep.Vector[0])
		names = [2]string{"weight, as fitted", objectiveName(e)}
		caption = "Each step goes downhill, in proportion to the slope."
		place = func(along []float64) (x, y float64) { return sign * along[0], height(along[0]) }
		contours = append(contours,
			chart.Curve(func(x float64) float64 { return height(sign * x) }, canvas.Stroke(canvas.Blue, 1.5), ""))
	case len(steep.Vector) == 2:
		coefficients := append(e.Focus.WeightNames(), "")
		if names = [2]string{"weight of " + coefficients[0], "weight of " + coefficients[1]}; g.Intercept {
			names[1] = "intercept b"
		}
		place = func(along []float64) (x, y float64) { return g.Combine(along)[0], g.Combine(along)[1] }
	default:
		caption += " Of all the coefficients’ directions, two are shown."
	}
	goal := lists.Map(g.Directions, func(d stepwise.Direction) float64 { return d.Goal })
	// The contours reach from the start down to the bottom of the valley.
	start := math.Hypot(steep.Goal*math.Sqrt(steep.Curvature), flat.Goal*math.Sqrt(flat.Curvature))
	for _, share := range []float64{1.5, 1, 0.65, 0.4, 0.22, 0.1, 0.04} {
		ellipse := mark.Around(turnSteps, func(cos, sin float64) (x, y float64) {
			along := append([]float64(nil), goal...)
			along[0] += share * start * cos / math.Sqrt(steep.Curvature)
			along[last] += share * start * sin / math.Sqrt(flat.Curvature)
			return place(along)
		})
		if last > 0 {
			contours = append(contours, mark.Region(ellipse, canvas.Faded(canvas.Stroke(canvas.Blue, 1), 0.5), 0.04, ""))
		}
	}
	c := walkChart(g, s.Step, goal, place)
	c.X.Label, c.Y.Label, c.Equal, c.Marks = names[0], names[1], last > 0, append(contours, c.Marks...)
	return single("sgd/step", "The way down", caption, size, c)
}

// walkChart frames the start, the goal, and as far beyond it as a step can overshoot without diverging. So the axes
// hold still as the step and its size change.
func walkChart(g *stepwise.Gradient, step int, goal []float64, place func([]float64) (x, y float64)) chart.Chart {
	var xs, ys, frameX, frameY []float64
	for _, t := range g.Traced(step) {
		x, y := place(g.Progress(t))
		xs, ys = append(xs, x), append(ys, y)
	}
	for _, steep := range []float64{-0.2, 1, 2.2} {
		for _, flat := range []float64{0, 1} {
			along := lists.Map(goal, func(v float64) float64 { return flat * v })
			along[0] = steep * goal[0]
			x, y := place(along)
			frameX, frameY = append(frameX, x), append(frameY, y)
		}
	}
	x, y := place(goal)
	return chart.Chart{
		X: chart.Axis{Range: chart.Around(frameX...)}, Y: chart.Axis{Range: chart.Around(frameY...)},
		Marks: []chart.Mark{
			chart.Line(xs, ys, canvas.Stroke(canvas.Purple, 1.5), ""),
			chart.Spot(x, y, canvas.Solid(canvas.Black), "exact"),
			chart.Spot(xs[len(xs)-1], ys[len(ys)-1], canvas.Solid(canvas.Purple), "step "+notation.Thousands(step)),
		},
	}
}

func gradientTrace(e *analysis.Evaluation, s *tabs.Solving, size plots.Size) plots.Figure {
	const diverging = 4 // how far above the start a run that diverges is followed
	g, steps := s.Gradient, s.Gradient.Traced(s.Steps)
	top, caption := g.Objective(0), "It falls at every step."
	if g.Diverges() {
		top, caption = diverging*top, "It grows without end."
	}
	return single("sgd/objective", "The objective", caption+" Click to go to a step.", size,
		runChart(s.Steps, over(objectiveName(e), 0, top), optimumLevel(g.Optimum),
			chart.Line(lists.Map(steps, stepAt), lists.Map(steps, g.Objective), canvas.Stroke(canvas.Blue, 1.8), ""),
			stepSpot(s.Step, g.Objective(s.Step))))
}
