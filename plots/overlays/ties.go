package overlays

import (
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

var ties = &Overlay{
	Name: "ties", Title: "Votes that tie", Help: "Where classes get equally many votes, the first by name wins.",
	In:    notebook.SVM,
	Needs: []Need{placeable, {Met: func(_ *analysis.Evaluation, fit *analysis.Fit) bool { return fit.Votes() }}},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		p.Under = append(p.Under, func(f *chart.Frame) {
			const clearWin, tie = 0, 1
			parts := p.Decision.Divide(f, func(_ int, tied bool) int {
				if tied {
					return tie
				}
				return clearWin
			})
			if parts.Rings[tie] == nil {
				f.Badge("No votes tie in view", "data-no-ties", "")
				return
			}
			f.Polylines(parts.Rings[tie], canvas.Tint(canvas.Black, 0.3), "data-ties", "")
			f.Lines(parts.Borders, canvas.Stroke(canvas.Black, 1.2, 2, 3), "votes tie")
		})
	},
}
