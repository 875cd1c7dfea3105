package tabplots

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// Solving returns the state at one step of a solver, and its objective along the whole run.
func Solving(e *analysis.Evaluation, s *tabs.Solving, within plots.TabSpace) []plots.Figure {
	size := within.Half()
	switch {
	case s.Gradient != nil:
		return []plots.Figure{gradientPath(e, s, size), gradientTrace(e, s, size)}
	case s.SGD != nil:
		return []plots.Figure{descentStep(e, s.SGD, size), descentTrace(s.SGD, s.Step, size)}
	case s.ByHand:
		return []plots.Figure{smoStep(e, s.SMO, size), pairDual(e, s.SMO.Moved, size)}
	}
	return []plots.Figure{smoStep(e, s.SMO, size), smoTrace(e, s, size)}
}

// stepAt places a step on a logarithmic axis, and the start a little before the first.
func stepAt(step int) float64 { return math.Log10(max(float64(step), 0.4)) }

// runChart has a run's steps across, where a click chooses one.
func runChart(steps int, y chart.Axis, marks ...chart.Mark) chart.Chart {
	return chart.Chart{
		X: chart.Axis{Range: [2]float64{stepAt(0), stepAt(max(steps, 2))}, Scale: notation.Log, Label: "step"}, Y: y,
		Attrs: []string{"data-pick-x", "cell.study.step", "data-whole", ""}, Marks: marks,
	}
}

func optimumLevel(optimum float64) chart.Mark {
	return chart.Level(optimum, mark.GhostStyle, "optimum, "+notation.Number(optimum, 4))
}

func stepSpot(step int, value float64) chart.Mark {
	return chart.Spot(stepAt(step), value, canvas.Solid(canvas.Purple), "step "+notation.Thousands(step))
}

func descentStep(e *analysis.Evaluation, d *study.Descent, size plots.Size) plots.Figure {
	now, caption := d.Current, "The circled point is the one just visited. The dotted line is the exact solution."
	var c chart.Chart
	var dots []mark.Dot
	if e.Wide() {
		c, dots = alongStep(e, lists.Map(e.Points, func(p models.Point) float64 {
			return floats.Dot(now.W, models.Classification.Inputs(p)) + now.B
		}))
		caption = "Each point stands at its f. The circled one is the one just visited."
	} else {
		c, dots = fitted.Plane(e, stepBoundary(e, mark.PlaneField([2]float64(now.W), now.B))), fitted.Dots(e.Sample, nil)
		if now.Pushed {
			c.Marks = append(c.Marks, mark.ZeroLine(mark.PlaneField([2]float64(d.Previous.W), d.Previous.B),
				canvas.Faded(canvas.Stroke(canvas.Purple, 1.5), 0.7), "before"))
		}
		if !e.Focus.Boundless() {
			c.Marks = append(c.Marks, mark.ZeroLine(fitted.Field(e.Focus), mark.GhostStyle, "exact"))
		}
	}
	if c.Marks = append(c.Marks, mark.Merged(dots)); now.Visited >= 0 {
		c.Marks = append(c.Marks, mark.Spotlight(dots[now.Visited].X, dots[now.Visited].Y, visitEffect(now)))
	}
	return single("sgd/step", "The boundary at this step", caption, size, c)
}

func visitEffect(step study.Step) string {
	if step.Pushed {
		return "pushes"
	}
	return "only shrinks w"
}

// alongStep lays points of many inputs out by their f at one step of a solver, so that they are seen to part.
func alongStep(e *analysis.Evaluation, values []float64) (chart.Chart, []mark.Dot) {
	const nearest, furthest = 1.5, 4 // in f, so that the margins are in view and stay apart
	p, dots := e.Projection(e.Focus), make([]mark.Dot, len(values))
	low, high := max(floats.Min(e.Focus.Fitted), -furthest), min(floats.Max(e.Focus.Fitted), furthest)
	reach := chart.Around(-nearest, nearest, low, high)
	for i, f := range values {
		dots[i] = mark.Dot{X: min(max(f, reach[0]), reach[1]), Y: p.Y[i], Glyph: fitted.Glyph(e.Sample, i)}
	}
	return chart.Chart{
		X: chart.Axis{Range: reach, Label: "f at this step (points beyond are at the edge)"}, Y: chart.Axis{Range: p.View.Y, Label: p.Names[1]},
		Marks: []chart.Mark{stepBoundary(e, mark.PlaneField([2]float64{1, 0}, 0))},
	}, dots
}

// stepBoundary draws the sides and margins of the f that a solver has reached.
func stepBoundary(e *analysis.Evaluation, of mark.Field) chart.Mark {
	return func(f *chart.Frame) {
		edge := mark.Sides(f, of.Sample(f), 0, fitted.SignInks(e.Focus), true)
		f.Lines(edge, mark.BoundaryStyle, "", "data-fit", e.Focus.Model)
	}
}

func descentTrace(d *study.Descent, step int, size plots.Size) plots.Figure {
	xs := lists.Map(d.Trace, func(t study.TracePoint) float64 { return stepAt(t.Step) })
	ys := lists.Map(d.Trace, func(t study.TracePoint) float64 { return t.Objective })
	return single("sgd/objective", "The objective",
		"It falls toward the optimum, though a single step may raise it. Click to go to a step.", size,
		runChart(d.Steps, over("½‖w‖² + C Σξ", append(ys, 0)...),
			optimumLevel(d.Optimum), chart.Line(xs, ys, canvas.Stroke(canvas.Blue, 1.8), ""),
			stepSpot(step, d.Current.Objective)))
}
