package plots

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
	"marginalia/plots/overlays"
)

// A pane is one pair of axes of a cell's own figure: the only one, or one of several side by side.
type pane struct {
	*overlays.Pane
	e    *analysis.Evaluation
	fits []*analysis.Fit
	// own is the fit that the pane is of, which may have failed, or nil.
	own *analysis.Fit
	// id is unique in the page.
	id string
	// badges say what a view of many inputs leaves out.
	badges []string
}

// overlaid returns the pane that holds all of a cell's fits.
func overlaid(e *analysis.Evaluation, forFile bool) pane {
	return pane{e: e, fits: e.Succeeded(), id: e.Cell.ID}.ledBy(e.Focus, e.Sample, forFile)
}

// paneOf returns the pane of one fit.
func paneOf(e *analysis.Evaluation, fit *analysis.Fit, forFile bool) pane {
	p := pane{e: e, id: e.Cell.ID + "." + strconv.Itoa(fit.Index)}
	if fit.OK() {
		p.fits = []*analysis.Fit{fit}
	}
	return p.ledBy(fit, fit.Sample, forFile)
}

func (p pane) ledBy(fit *analysis.Fit, sample *analysis.Sample, forFile bool) pane {
	inFocus := fit == p.e.Focus
	if p.own = fit; sample.SeenAlong() {
		p, fit, sample = p.seenAlong(fit, sample)
	}
	p.Pane = &overlays.Pane{Sample: sample, Fit: fit, InFocus: inFocus, ForFile: forFile, Dots: fitted.Dots(sample, fit)}
	if fit.OK() {
		if p.Lead = fit; p.e.Classified {
			p.Decision, p.Boundary = p.decision(), p.boundaryStyleOf(fit)
		}
	}
	overlays.Draw(p.e, p.Pane)
	return p
}

// draw draws the pane on its axes, or in a box, with any further marks on top.
func (p pane) draw(surface canvas.Surface, area vg.Rectangle, more ...chart.Mark) {
	if p.e.InThreeD() {
		p.box().Draw(surface, area)
		chart.Free(surface, area, mark.Together(more...))
		return
	}
	c := p.chart()
	c.Marks = append(c.Marks, more...)
	c.Draw(surface, area)
}

// chart names the axes only where the data does, to leave the room to the points.
func (p pane) chart() chart.Chart {
	marks := p.regressionMarks
	if p.e.Classified {
		marks = p.boundaryMarks
	}
	c := fitted.PlaneOf(p.e, p.Sample, p.own, append(marks(), p.outOfView)...)
	if p.Sample.Data.From != nil && !p.ForFile {
		if c.X.Menu, c.Y.Menu = "x", "y"; p.Sample.Wide() {
			c.X.Menu, c.Y.Menu = "across", "up"
		}
	}
	if p.Sample.Wide() {
		return p.ofManyInputs(c)
	}
	c.X.Label, c.Y.Label = p.Sample.Data.XLabel, p.Sample.Data.YLabel
	if c.Attrs = viewAttrs(p.e.View); p.Sample.Inputs() > 1 {
		_, c.Y.Label = p.Sample.AxisNames()
		c.X.Label = p.acrossLabel()
	}
	return c
}

func (p pane) outOfView(f *chart.Frame) {
	missed := lists.Count(p.Dots, func(d mark.Dot) bool { return !f.Holds(f.At(d.X, d.Y)) })
	mark.OutOfView(f, missed, !p.ForFile)
}

// withFits draws the fits' lines and the overlays' among the points, and the handles on top.
func (p pane) withFits(lines []chart.Mark) chart.Mark {
	all := mark.Layer("fits", slices.Concat(lines, p.Lines, p.Mine)...)
	return mark.Together(mark.WithPoints(p.id, p.Dots, all), mark.Layer("handles", p.Top...))
}

// key explains the pane's marks. The page explains the rings itself.
func (p pane) key() []mark.KeyEntry {
	entries := slices.Concat(fitted.Key(p.Sample, p.Lead), p.ownFitsKey(), p.Key)
	if !p.e.InThreeD() {
		entries = append(entries, mark.StackKey(p.Dots)...)
	}
	if p.ForFile && p.Lead != nil {
		for _, ring := range p.Lead.Rings() {
			draw := func(s canvas.Surface, at vg.Point) { s.Dot(at, 6.5, mark.RingStyles[ring.Role]) }
			entries = append(entries, mark.KeyEntry{Text: ring.Title, Draw: draw})
		}
	}
	return entries
}

// viewAttrs tell the browser the ranges of the axes, and which input runs across.
func viewAttrs(v notebook.View) []string {
	text := fmt.Sprint(v.X[0], v.X[1], v.Y[0], v.Y[1])
	if v.Input > 0 {
		text += " " + strconv.Itoa(v.Input)
	}
	return []string{"data-view", text}
}

// acrossLabel names the input on show, and says what has become of the others.
func (p pane) acrossLabel() string {
	x, _ := p.Sample.AxisNames()
	if p.Sample.Held() == "" {
		return x
	}
	if p.e.SideBySide() {
		return x + " (others at their means)"
	}
	return x + " (curves hold " + p.Sample.Held() + ")"
}

// ghostLabel names the fit with the outliers switched the other way. Side by side, a heading has named the model.
func (p pane) ghostLabel() string {
	if p.e.SideBySide() {
		return p.e.Ghost.Detail
	}
	return p.e.Ghost.Label
}

// ifProvisional fades the line of a fit that stopped short of its optimum, and says so in its label.
func ifProvisional(fit *analysis.Fit, style canvas.Style, label string) (canvas.Style, string) {
	if fit.Provisional() {
		return canvas.Faded(style, 0.5), label + " (provisional)"
	}
	return style, label
}
