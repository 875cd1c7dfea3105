package plots

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/space"
)

// usualTurn looks up the slope from a low corner, which shows both a plane's rise and its tilt.
var usualTurn = space.Turn{Azimuth: -25, Elevation: 18}

// draw draws a scene on its axes, or in a box, with any further marks on top.
func (s scene) draw(surface canvas.Surface, area vg.Rectangle, more ...chart.Mark) {
	if s.InThreeD() {
		s.box().Draw(surface, area)
		chart.Free(surface, area, together(more...))
		return
	}
	c := s.chart()
	c.Marks = append(c.Marks, more...)
	c.Draw(surface, area)
}

// viewAttrs tell the browser the view, and which input it is of.
func (s scene) viewAttrs() []string {
	v := s.View
	text := fmt.Sprint(v.X[0], v.X[1], v.Y[0], v.Y[1])
	if v.Input > 0 {
		text += " " + strconv.Itoa(v.Input)
	}
	return []string{"data-view", text}
}

// acrossLabel names the input on show, and says what has become of the others.
func (s scene) acrossLabel() string {
	x, _ := s.sample.AxisNames()
	if s.SideBySide() {
		return x + " (others at their means)"
	}
	return x + " (curves hold " + s.sample.Held() + ")"
}

// showsOwnFits reports whether residuals end off the curve, at each point's own fitted value.
func (s scene) showsOwnFits() bool {
	return s.sample.Inputs() > 1 && !s.InThreeD() && s.lead != nil && s.Cell.Residuals != "none" &&
		len(s.sample.Points) <= mostSeparateMarks && (s.Cell.MyLine == nil || !s.inFocus)
}

func fittedTick(path vg.Path, at vg.Point, reach vg.Length) vg.Path {
	return chart.Segment(path, at.Sub(vg.Point{X: reach}), at.Add(vg.Point{X: reach}))
}

// ownFits marks where each residual ends.
func (s scene) ownFits(f *chart.Frame) {
	if !s.showsOwnFits() {
		return
	}
	var ticks vg.Path
	reach := markRadius(f, len(s.sample.Points))
	for _, i := range s.sample.Used() {
		if at := f.At(s.sample.Across(i), s.lead.Fitted[i]); f.Holds(at) {
			ticks = fittedTick(ticks, at, reach)
		}
	}
	f.Shape(ticks, stroke(styleOf(s.lead).Stroke, 0.4*reach), "data-own-fits", "")
}

func (s scene) ownFitsKey() []keyEntry {
	if !s.showsOwnFits() {
		return nil
	}
	return []keyEntry{{text: "a point’s own fitted value", draw: func(surface canvas.Surface, at vg.Point) {
		surface.Shape(fittedTick(nil, at, 5), stroke(styleOf(s.lead).Stroke, 2))
	}}}
}

// box holds the points of two inputs, each fit's surface, and the residuals of the leading one.
func (s scene) box() space.Box {
	data := s.sample.Data
	b := space.Box{Turn: turnOf(s.Evaluation, usualTurn), Marks: []space.Mark{s.surfaces, s.pointsInSpace}}
	for j := range 2 {
		b.Axes[j] = chart.Axis{Range: s.Cell.InputRange(s.Sets, j), Label: data.InputName(j), Scale: data.InputScale(j)}
	}
	_, y := s.sample.AxisNames()
	b.Axes[2] = chart.Axis{Range: s.View.Y, Label: y, Scale: data.YScale()}
	if !s.alone {
		b.ID, b.Attrs = s.id, s.viewAttrs()
	}
	return b
}

func (s scene) surfaces(in *space.Scene) {
	fits := slices.DeleteFunc(slices.Clone(s.fits), func(fit *analysis.Fit) bool { return fit == s.lead })
	if s.Ghost != nil && s.inFocus {
		ghost := surfaceOf(s.Ghost, ghostStyle, s.Ghost.Label)
		ghost.Attrs = []string{"data-ghost", s.Ghost.Model}
		in.Surface(ghost)
	}
	if s.lead != nil {
		fits = append(fits, s.lead)
	}
	for _, fit := range fits {
		surface := surfaceOf(fit, styleOf(fit), s.labelOf(fit))
		if fit.Provisional() {
			surface.Label += " (provisional)"
		}
		surface.Attrs, surface.Tint, surface.Mesh = fitAttrs(fit), 0.12, fit == s.lead || !surface.Flat
		if fit == s.lead {
			surface.Tint = 0.2
		}
		in.Surface(surface)
	}
}

func surfaceOf(fit *analysis.Fit, style canvas.Style, label string) space.Surface {
	style.Width = min(style.Width, 2)
	return space.Surface{
		Flat: fit.Flat(), Style: style, Label: label,
		Height: func(x, y float64) float64 { return fit.Predict(models.Point{X: x, Inputs: models.NewInputs(y)}) },
	}
}

func (s scene) pointsInSpace(in *space.Scene) {
	dots, f := dotsOf(s.sample, s.lead), in.Frame
	radius, missed := 0.85*markRadius(f, 2*len(dots)), 0
	// Of very many points, an even sample stands for the rest.
	stride := 1 + (len(dots)-1)/mostSeparateMarks
	var misses [][]space.Point
	for i, p := range s.sample.Points {
		place := space.Point{p.X, p.Input(1), p.Y}
		if !in.Holds(place) {
			missed++
		}
		if i%stride != 0 {
			continue
		}
		if s.lead != nil && s.sample.InFit(i) && s.Cell.Residuals != "none" {
			misses = append(misses, []space.Point{place, {place[0], place[1], s.lead.Fitted[i]}})
		}
		in.Put(place, func(at vg.Point, hidden bool) {
			d := dots[i]
			if hidden && d.ink == canvas.Black {
				d.ink = canvas.Muted
			}
			d.draw(f, at, radius, "data-point", strconv.Itoa(i))
			if ring, ringed := ringStyles[d.role]; ringed {
				f.Dot(at, 2.1*radius, thinned(ring, radius))
			}
			f.Avoid(at)
		})
	}
	if misses != nil {
		in.Lines(misses, faded(stroke(styleOf(s.lead).Stroke, 1.2), 0.75), "data-layer", "residuals")
	}
	if stride > 1 {
		f.Badge("1 point in " + strconv.Itoa(stride) + " is drawn")
	}
	badgeMissed(f, missed, !s.alone)
}

// badgeMissed counts the points that are not in view. In the page, a click on the count brings them in.
func badgeMissed(f *chart.Frame, missed int, clickable bool) {
	if missed == 0 {
		return
	}
	text, attrs := notation.Plural(missed, "point")+" out of view", []string{"data-out-of-view", strconv.Itoa(missed)}
	if clickable {
		text, attrs = text+" · show", append(attrs, sets(map[string]any{"data.view": nil})...)
	}
	f.Badge(text, attrs...)
}
