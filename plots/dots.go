package plots

import (
	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
)

// A dot is a point as it is drawn.
type dot struct {
	x, y float64
	glyph
	pull
	role models.Role
	// unringed marks a role that sums up several machines, and so is not drawn.
	unringed bool
	// crossed marks a test point, and flagged an outlier whose glyph is taken by its class.
	crossed, flagged bool
}

// dotsOf returns a sample's points, with the roles that a fit gives them if it is not nil.
func dotsOf(sample *analysis.Sample, fit *analysis.Fit) []dot {
	dots := make([]dot, len(sample.Points))
	for i, p := range sample.Data.Points {
		dots[i] = dot{
			x: sample.Across(i), y: p.Y, glyph: glyphOf(sample, i),
			crossed: p.Test, flagged: p.Outlier && sample.Classified,
		}
		if fit.OK() && fit.Roles != nil {
			dots[i].role, dots[i].unringed = fit.Roles[i], fit.Several()
		}
	}
	return dots
}

// ring returns the role that is drawn around a dot.
func (d dot) ring() models.Role {
	if d.unringed {
		return ""
	}
	return d.role
}

func glyphOf(sample *analysis.Sample, i int) glyph {
	p, g := sample.Data.Points[i], plainGlyph
	switch {
	case sample.Classified:
		g = classGlyph(p.Class)
	case p.Outlier:
		g = outlierGlyph
	case p.Test:
		g.ink = canvas.Green
	}
	g.hollow = !sample.InFit(i)
	return g
}
