package plots

import (
	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

func (p pane) regressionMarks() []chart.Mark {
	var lines []chart.Mark
	if ghost := p.e.Ghost; ghost != nil && p.InFocus {
		lines = append(lines, mark.Curve(fitted.Graph(ghost), mark.GhostStyle, p.ghostLabel(), "data-ghost",
			ghost.Model))
	}
	for _, fit := range p.fits {
		style, label := ifProvisional(fit, fitted.Style(fit), p.labelOf(fit))
		lines = append(lines, mark.Curve(fitted.Graph(fit), style, label, fitted.Attrs(fit)...))
	}
	return []chart.Mark{
		mark.Together(p.Under...), mark.Layer("residuals", p.residuals(), p.ownFits), mark.Together(p.Slack...),
		p.withFits(lines),
	}
}

// labelOf is empty side by side, where a heading names the fit.
func (p pane) labelOf(fit *analysis.Fit) string {
	if p.e.SideBySide() {
		return ""
	}
	return fit.Label
}

// residuals joins each fitted point to the line that an overlay has set it against, and else to the leading fit.
func (p pane) residuals() chart.Mark {
	if p.e.Cell.Residuals == "none" || p.OtherLines && p.Against == nil ||
		len(p.Dots) > mark.MostSeparate || p.Lead == nil && p.Against == nil {
		return mark.Together()
	}
	ink, height := canvas.Purple, func(i int) float64 { return p.Against(p.Dots[i].X) }
	if p.Against == nil {
		ink, height = fitted.Style(p.Lead).Stroke, func(i int) float64 { return p.Lead.Fitted[i] }
	}
	misses := lists.Map(p.Sample.Used(), func(i int) mark.Miss {
		return mark.Miss{X: p.Dots[i].X, Y: p.Dots[i].Y, To: height(i)}
	})
	return mark.Residuals(misses, ink, p.e.Cell.Residuals == "squares")
}

// showsOwnFits reports whether residuals end off the curve, at each point's own fitted value.
func (p pane) showsOwnFits() bool {
	return p.Sample.Held() != "" && !p.e.InThreeD() && p.Lead != nil && p.e.Cell.Residuals != "none" &&
		len(p.Sample.Points) <= mark.MostSeparate && p.Against == nil && !p.OtherLines
}

func fittedTick(path vg.Path, at vg.Point, reach vg.Length) vg.Path {
	return chart.Segment(path, at.Sub(vg.Point{X: reach}), at.Add(vg.Point{X: reach}))
}

// ownFits marks where each residual ends.
func (p pane) ownFits(f *chart.Frame) {
	if !p.showsOwnFits() {
		return
	}
	var ticks vg.Path
	reach := mark.Radius(f, len(p.Sample.Points))
	for _, i := range p.Sample.Used() {
		if at := f.At(p.Sample.Across(i), p.Lead.Fitted[i]); f.Holds(at) {
			ticks = fittedTick(ticks, at, reach)
		}
	}
	f.Shape(ticks, canvas.Stroke(fitted.Style(p.Lead).Stroke, 0.4*reach), "data-own-fits", "")
}

func (p pane) ownFitsKey() []mark.KeyEntry {
	if !p.showsOwnFits() {
		return nil
	}
	return []mark.KeyEntry{{Text: "a point’s own fitted value", Draw: func(surface canvas.Surface, at vg.Point) {
		surface.Shape(fittedTick(nil, at, 5), canvas.Stroke(fitted.Style(p.Lead).Stroke, 2))
	}}}
}
