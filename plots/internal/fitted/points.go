package fitted

import (
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/mark"
)

// Dots returns a sample's points, with the roles that a fit gives them if it is not nil.
func Dots(sample *analysis.Sample, fit *analysis.Fit) []mark.Dot {
	dots := make([]mark.Dot, len(sample.Points))
	place := sample.Place
	if sample.SeenAlong() {
		p := sample.Projection(fit)
		if place = func(i int) (x, y float64) { return p.X[i], p.Y[i] }; fit.Several() {
			fit = fit.OneMachine()
			sample = fit.Sample
		}
	}
	for i, p := range sample.Data.Points {
		dots[i] = mark.Dot{Glyph: Glyph(sample, i), Crossed: p.Test, Flagged: p.Outlier && sample.Classified}
		if dots[i].X, dots[i].Y = place(i); fit.OK() && fit.Trimmed != nil && fit.Trimmed[i] {
			dots[i].Hollow = true
		}
		if fit.OK() && fit.Roles != nil {
			dots[i].Role, dots[i].Unringed = fit.Roles[i], fit.Several()
		}
	}
	return dots
}

// Linked places each of a fit's fitted points in another chart.
func Linked(fit *analysis.Fit, place func(i int) (x, y float64)) (dots []mark.Dot) {
	for _, i := range fit.Sample.Used() {
		x, y := place(i)
		dots = append(dots, mark.Dot{X: x, Y: y, Glyph: Glyph(fit.Sample, i), Index: i})
	}
	return dots
}

// Glyph returns the look of point i.
func Glyph(sample *analysis.Sample, i int) mark.Glyph {
	p, g := sample.Data.Points[i], mark.PlainGlyph
	switch {
	case sample.Classified:
		g = mark.ClassGlyph(p.Class)
	case p.Outlier:
		g = mark.OutlierGlyph
	case p.Group > 0:
		g = mark.GroupGlyph(p.Group - 1)
	case p.Test:
		g.Ink = canvas.Green
	}
	g.Hollow = !sample.InFit(i)
	return g
}

// Key explains the marks of a sample. With a fit of two classes, it says which is +1.
func Key(sample *analysis.Sample, fit *analysis.Fit) (entries []mark.KeyEntry) {
	data, testInk := sample.Data, canvas.Green
	if sample.Classified {
		for class, name := range data.Classes {
			entries = append(entries, mark.GlyphEntry(name, mark.ClassGlyph(class)))
		}
		for side, sign := range []string{" (−1)", " (+1)"} {
			if fit.OK() && len(fit.Classes) == 2 && fit.ClassIndex(side) != models.Rest {
				entries[fit.ClassIndex(side)].Sign = sign
			}
		}
		testInk = canvas.Muted
	} else {
		for group, name := range data.Groups {
			entries, testInk = append(entries, mark.GlyphEntry(name, mark.GroupGlyph(group))), canvas.Muted
		}
	}
	if data.Outliers() > 0 && sample.Excluding {
		entries = append(entries, mark.GlyphEntry("outlier, left out", mark.LeftOutGlyph(!sample.Classified)))
	} else if data.Outliers() > 0 {
		entries = append(entries, mark.GlyphEntry("outlier", mark.OutlierGlyph))
	}
	if fit.OK() && slices.Contains(fit.Trimmed, true) {
		hollow := mark.PlainGlyph
		hollow.Hollow = true
		entries = append(entries, mark.GlyphEntry("trimmed by the fit", hollow))
	}
	if data.HeldOut() > 0 {
		entries = append(entries, mark.TestEntry(testInk))
	}
	return entries
}
