package plots

import (
	"math"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

func stepField(f *chart.Frame, step study.Step) contour.Field {
	field := contour.Field{Columns: 2, Rows: 2, Area: f.Rectangle}
	for _, y := range f.YAxis.Range {
		for _, x := range f.XAxis.Range {
			field.Values = append(field.Values, step.W[0]*x+step.W[1]*y+step.B)
		}
	}
	return field
}

func descentStep(p *notebook.Panel, size Size) Figure {
	now := p.Descent.Current
	c := plane(p.Evaluation,
		func(f *chart.Frame) {
			drawBoundary(f, shadeField(f, stepField(f, now), signInks(p.Evaluation, p.Lead)), false)
			if now.Pushed {
				f.Lines(stepField(f, p.Descent.Previous).Beyond(1, 0).Lines, faded(stroke(canvas.Purple, 1.5), 0.7), "before")
			}
		},
		boundary(p.Lead, ghostStyle, "exact"),
		mergedPoints(p.Evaluation, nil),
	)
	if now.Visited >= 0 {
		effect := "only shrinks w"
		if now.Pushed {
			effect = "pushes"
		}
		c.Marks = append(c.Marks, spotlight(p.Evaluation, now.Visited, effect))
	}
	return single("sgd/step", "The boundary at this step", "The circled point is the one just visited. The dotted line is the exact solution.", size, c)
}

func descentTrace(p *notebook.Panel, size Size) Figure {
	d := p.Descent
	stepAt := func(step int) float64 { return math.Log10(float64(max(step, 1))) }
	xs := each(d.Trace, func(t study.TracePoint) float64 { return stepAt(t.Step) })
	ys := each(d.Trace, func(t study.TracePoint) float64 { return t.Objective })
	return single("sgd/objective", "The objective", "It falls toward the optimum, though a single step may raise it. Click to go to a step.", size, chart.Chart{
		X:     chart.Axis{Range: [2]float64{0, stepAt(d.Steps)}, Log: true, Label: "step"},
		Y:     chart.Axis{Range: chart.Around(append(ys, 0)...), Label: "½‖w‖² + C Σξ"},
		Attrs: []string{"data-pick-x", "cell.study.step", "data-whole", ""},
		Marks: []chart.Mark{
			chart.Level(d.Optimum, ghostStyle, "optimum, "+notebook.Number(d.Optimum, 4)),
			chart.Line(xs, ys, stroke(fitStyles[models.OLS].Stroke, 1.8), ""),
			chart.Spot(stepAt(min(p.Cell.Study.Step, d.Steps)), d.Current.Objective, solid(canvas.Purple), "now"),
		},
	})
}
