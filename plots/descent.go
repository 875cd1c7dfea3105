package plots

import (
	"math"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/study"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Descent returns the boundary at one step of SGD, and the objective along the whole run.
func Descent(e *analysis.Evaluation, d *study.Descent, room Room) []Figure {
	return []Figure{descentStep(e, d, room.half()), descentTrace(d, e.Cell.Study.Step, room.half())}
}

// planeField is the field w·x + b.
func planeField(w [2]float64, b float64) field {
	return field{straight: true, on: func(xs, ys []float64) (values []float64) {
		for _, y := range ys {
			for _, x := range xs {
				values = append(values, w[0]*x+w[1]*y+b)
			}
		}
		return values
	}}
}

func descentStep(e *analysis.Evaluation, d *study.Descent, size Size) Figure {
	now := d.Current
	c := plane(e, func(f *chart.Frame) {
		edge := shadeField(f, planeField(now.W, now.B).sample(f), signInks(e.Focus), true)
		f.Lines(edge, boundaryStyle, "", "data-fit", e.Focus.Model)
	})
	effect := "only shrinks w"
	if now.Pushed {
		effect = "pushes"
		c.Marks = append(c.Marks, boundary(planeField(d.Previous.W, d.Previous.B), faded(stroke(canvas.Purple, 1.5), 0.7), "before"))
	}
	c.Marks = append(c.Marks, boundary(fieldOf(e.Focus), ghostStyle, "exact"), mergedPoints(dotsOf(e.Sample, nil)))
	if now.Visited >= 0 {
		c.Marks = append(c.Marks, spotlight(e.Points[now.Visited].X, e.Points[now.Visited].Y, effect))
	}
	return single("sgd/step", "The boundary at this step",
		"The circled point is the one just visited. The dotted line is the exact solution.", size, c)
}

func descentTrace(d *study.Descent, step int, size Size) Figure {
	stepAt := func(step int) float64 { return math.Log10(float64(max(step, 1))) }
	xs := each(d.Trace, func(t study.TracePoint) float64 { return stepAt(t.Step) })
	ys := each(d.Trace, func(t study.TracePoint) float64 { return t.Objective })
	step = min(max(step, 0), d.Steps)
	return single("sgd/objective", "The objective",
		"It falls toward the optimum, though a single step may raise it. Click to go to a step.", size, chart.Chart{
			X:     chart.Axis{Range: [2]float64{0, stepAt(d.Steps)}, Scale: notation.Log, Label: "step"},
			Y:     chart.Axis{Range: chart.Around(append(ys, 0)...), Label: "½‖w‖² + C Σξ"},
			Attrs: []string{"data-pick-x", "cell.study.step", "data-whole", ""},
			Marks: []chart.Mark{
				chart.Level(d.Optimum, ghostStyle, "optimum, "+notation.Number(d.Optimum, 4)),
				chart.Line(xs, ys, stroke(canvas.Blue, 1.8), ""),
				chart.Spot(stepAt(step), d.Current.Objective, solid(canvas.Purple), "step "+notation.Thousands(step)),
			},
		})
}
