package overlays

import (
	"math"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// tube shades f ± ε. The part of each residual beyond it is drawn heavier.
var tube = &Overlay{
	Name: "tube", In: notebook.Regression, Needs: []Need{offering(models.OffersTube, "an SVR", models.SVR)},
	Unasked: func(*analysis.Evaluation) bool { return true },
	Draws: func(e *analysis.Evaluation, p *Pane) {
		fit := p.Lead
		if p.Under = append(p.Under, fitted.Tube(fit)); e.Cell.Residuals == "none" || len(p.Dots) > mark.Crowd {
			return
		}
		half, _ := fit.HalfTube()
		p.Slack = append(p.Slack, mark.Layer("slacks", func(f *chart.Frame) {
			var path vg.Path
			for i, d := range p.Dots {
				if d.Role == models.RoleBeyond {
					edge := fit.Fitted[i] + math.Copysign(half, d.Y-fit.Fitted[i])
					path = canvas.Join(path, f.Clip([]vg.Point{f.At(d.X, d.Y), f.At(d.X, edge)})...)
				}
			}
			f.Shape(path, canvas.Stroke(fitted.Style(fit).Stroke, mark.Radius(f, len(p.Dots))/2))
		}))
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if fit := e.Lead(); fit != nil && fit.InputCount() > 1 {
			w.addNote("Each point is judged by the tube at its own inputs, which is not where the figure draws it.")
		}
	},
}
