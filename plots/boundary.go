package plots

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

func (p pane) boundaryMarks() []chart.Mark {
	var regions, lines []chart.Mark
	if ghost := p.e.Ghost; ghost != nil && p.InFocus && !p.Sample.SeenAlong() {
		lines = append(lines, func(f *chart.Frame) {
			f.Lines(fitted.Decision(ghost).Borders(f), mark.GhostStyle, p.ghostLabel(), "data-ghost", ghost.Model)
		})
	}
	for _, fit := range p.fits {
		label := fit.Label
		if len(p.fits) == 1 {
			label = ""
		}
		style, label := ifProvisional(fit, p.boundaryStyleOf(fit), label)
		if fit != p.Lead && fit.Sample.SeenAlong() {
			continue // it has other points, and no place on these axes
		}
		if fit != p.Lead {
			lines = append(lines, otherBoundary(fit, style, label))
			continue
		}
		regions = append(regions, p.Decision.Regions)
		lines = append(lines, p.Decision.Boundary(style, label, fitted.Attrs(fit)...))
		if !p.OtherLines {
			regions = append(regions, slacks(fit, p.Dots))
		}
	}
	return []chart.Mark{mark.Layer("regions", slices.Concat(regions, p.Under, p.Slack)...), p.withFits(lines)}
}

// decision returns how the leading fit divides the plane: at the ROC tab's threshold, and with its probabilities named.
func (p pane) decision() *mark.Decision {
	d := fitted.Decision(p.Lead)
	if len(d.Machines) == 1 {
		if d.Threshold = p.e.Threshold(p.own); d.Probabilities {
			d.Chance = "P(" + mark.Shortened(p.Lead.Classes, 90)[1] + ") = "
		}
	}
	return d
}

func (p pane) boundaryStyleOf(fit *analysis.Fit) canvas.Style {
	if p.e.SideBySide() {
		return mark.BoundaryStyle
	}
	return fitted.Style(fit)
}

// otherBoundary draws a fit that is not in focus. One with no line says so, or it would seem to lie under another.
func otherBoundary(fit *analysis.Fit, style canvas.Style, label string) chart.Mark {
	return func(f *chart.Frame) {
		lines := fitted.Decision(fit).Borders(f)
		if f.Lines(lines, style, label, fitted.Attrs(fit)...); len(lines) == 0 {
			f.Badge(fit.Label+": no boundary in view", "data-no-boundary", "")
		}
	}
}

// slacks joins each violating point of a linear SVM to its own margin, along w as it was fitted.
func slacks(fit *analysis.Fit, dots []mark.Dot) chart.Mark {
	slab, straight := fit.Slab()
	if !fit.Has(models.OffersMargins) || !straight || len(dots) > mark.MostSeparate {
		return mark.Together()
	}
	return func(f *chart.Frame) {
		paths := make([]vg.Path, len(fit.Data.Classes))
		for i, role := range fit.Roles {
			if role != models.RoleInside && role != models.RoleMisclassified {
				continue
			}
			d, class := dots[i], fit.Data.Points[i].Class
			foot := f.At(slab.Foot(d.X, d.Y, fit.Sign(i)))
			paths[class] = canvas.Join(paths[class], f.Clip([]vg.Point{f.At(d.X, d.Y), foot})...)
		}
		for class, path := range paths {
			f.Shape(path, canvas.Faded(canvas.Stroke(mark.ClassInks[class], 1.5), 0.7), "data-slack", strconv.Itoa(class))
		}
	}
}
