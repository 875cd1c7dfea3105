package overlays

import (
	"context"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

var descent = &Work[*tabs.Solving]{
	What: "steps",
	Run: func(_ context.Context, e *analysis.Evaluation, fit *analysis.Fit) (*tabs.Solving, error) {
		s, _ := tabs.Descending(e, fit) // the tab says why there is none
		return s, nil
	},
}

// descending shows the curve that gradient descent has reached, while its tab is open.
var descending = &Overlay{
	Name: "descending", In: notebook.Regression, Computes: descent,
	Unasked: func(e *analysis.Evaluation) bool { return e.Cell.Tab == tabs.SolvingTab },
	Needs: []Need{{Met: func(e *analysis.Evaluation, fit *analysis.Fit) bool {
		return fit == e.Focus && fit.Has(models.OffersNormalEquation)
	}}},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		s := descent.Of(p.Lead)
		if s == nil {
			return
		}
		f, slice := s.Gradient.Curve(s.Step), p.Sample.Slice()
		graph := mark.Graph{At: func(x float64) float64 { return f(slice(x)) }}
		label := "step " + notation.Thousands(s.Step)
		p.Mine = append(p.Mine, mark.Curve(graph, canvas.Stroke(canvas.Purple, 3), label, "data-descent", ""),
			func(f *chart.Frame) {
				if len(f.Graph(graph.At, 4)) == 0 {
					f.Badge("At " + label + " the curve is out of view")
				}
			})
	},
}
