package overlays

import (
	"slices"

	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// A Pane is what one pair of axes shows: some of a cell's fits, the points of one of them, and its overlays.
type Pane struct {
	Sample *analysis.Sample
	// Fit is the pane's own, which may have failed, or nil.
	Fit *analysis.Fit
	// Lead is the fit whose residuals, margins and rings are drawn, or nil.
	Lead *analysis.Fit
	// InFocus says that the pane carries the reader's own marks, and ForFile that nothing in it can be dragged.
	InFocus, ForFile bool
	// Decision and Boundary are how a leading classifier divides the plane, and the style of its line.
	Decision *mark.Decision
	Boundary canvas.Style

	// Overlays add to these layers, which are listed from the bottom up. Under lies over a classifier's regions
	// but under all else. Slack lies over the residuals, Lines and Mine over the fits, and Top over the points.
	Under, Slack, Lines, Mine, Top []chart.Mark
	// They may also change the points, and add to the key.
	Dots []mark.Dot
	Key  []mark.KeyEntry
	// OtherLines says that the points are read against an overlay's lines, so the leading fit's slack and residuals
	// are left out. Against, if not nil, is the one on which residuals end instead.
	OtherLines bool
	Against    func(x float64) float64
}

// Draw lets each overlay that is on add to a pane.
func Draw(e *analysis.Evaluation, p *Pane) {
	for _, o := range switchedOn(e) {
		if (p.Lead != nil || o.WithoutFit) && o.Applies(e, p.Fit) {
			o.Draws(e, p)
		}
	}
}

// addBeneath puts a named layer under all that the pane has so far.
func (p *Pane) addBeneath(name string, m chart.Mark) {
	p.Under = slices.Insert(p.Under, 0, mark.Layer(name, m))
}
