package plots

import (
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
	"marginalia/plots/internal/space"
)

// usualTurn is a low view from one corner, which shows a plane's slope along both inputs.
var usualTurn = space.Turn{Azimuth: -25, Elevation: 18}

// box holds the points of two inputs, each fit's surface, and the residuals of the leading one.
func (p pane) box() space.Box {
	data := p.Sample.Data
	b := space.Box{Turn: fitted.Turn(p.e, usualTurn), Marks: []space.Mark{p.surfaces, p.pointsInSpace}}
	for j := range 2 {
		b.Axes[j] = chart.Axis{Range: p.e.Cell.InputRange(p.e.Sets, j), Label: data.InputName(j),
			Scale: data.InputScale(j)}
	}
	_, y := p.Sample.AxisNames()
	b.Axes[2] = chart.Axis{Range: p.e.View.Y, Label: y, Scale: data.YScale()}
	if !p.ForFile {
		b.ID, b.Attrs = p.id, viewAttrs(p.e.View)
	}
	if p.e.Classified {
		return p.classBox(b)
	}
	return b
}

func (p pane) surfaces(in *space.Inside) {
	fits := lists.Drop(p.fits, func(fit *analysis.Fit) bool { return fit == p.Lead })
	if p.e.Ghost != nil && p.InFocus {
		ghost := surfaceOf(p.e.Ghost, mark.GhostStyle, p.e.Ghost.Label)
		ghost.Attrs = []string{"data-ghost", p.e.Ghost.Model}
		in.Surface(ghost)
	}
	if p.Lead != nil {
		fits = append(fits, p.Lead)
	}
	for _, fit := range fits {
		surface := surfaceOf(fit, fitted.Style(fit), p.labelOf(fit))
		if fit.Provisional() {
			surface.Label += " (provisional)"
		}
		surface.Attrs, surface.Tint, surface.Mesh = fitted.Attrs(fit), 0.12, fit == p.Lead || !surface.Flat
		if fit == p.Lead {
			surface.Tint = 0.2
		}
		in.Surface(surface)
	}
}

func surfaceOf(fit *analysis.Fit, style canvas.Style, label string) space.Surface {
	style.Width = min(style.Width, 2)
	return space.Surface{
		Flat: fit.IsLinear(), Style: style, Label: label,
		Height: func(x, y float64) float64 { return fit.Predict(models.Point{X: x, Inputs: models.NewInputs(y)}) },
	}
}

func (p pane) pointsInSpace(in *space.Inside) {
	dots, f := p.Dots, in.Frame
	radius, missed := 0.85*mark.Radius(f, 2*len(dots)), 0
	// Of very many points, an even sample stands for the rest.
	stride := 1 + (len(dots)-1)/mark.MostSeparate
	var misses [][]space.Point
	for i, point := range p.Sample.Points {
		place := space.Point{point.X, point.Input(1), point.Y}
		if !in.Holds(place) {
			missed++
		}
		if i%stride != 0 {
			continue
		}
		if p.Lead != nil && !p.e.Classified && p.Sample.InFit(i) && p.e.Cell.Residuals != "none" {
			misses = append(misses, []space.Point{place, {place[0], place[1], p.Lead.Fitted[i]}})
		}
		in.Put(place, func(at vg.Point, hidden bool) {
			d := dots[i]
			if hidden && d.Ink == canvas.Black {
				d.Ink = canvas.Muted
			}
			attrs := []string{"data-point", strconv.Itoa(i)}
			if d.Role != "" {
				attrs = append(attrs, "data-role", string(d.Role))
			}
			d.Draw(f, at, radius, attrs...)
			if ring, ringed := mark.RingStyles[d.Role]; ringed {
				f.Dot(at, 2.1*radius, mark.Thinned(ring, radius))
			}
			f.Avoid(at)
		})
	}
	if misses != nil {
		in.Lines(misses, canvas.Faded(canvas.Stroke(fitted.Style(p.Lead).Stroke, 1.2), 0.75), "data-layer", "residuals")
	}
	if stride > 1 {
		f.Badge("1 point in " + strconv.Itoa(stride) + " is drawn")
	}
	mark.OutOfView(f, missed, !p.ForFile)
}
