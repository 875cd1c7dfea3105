package plots

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/contour"
)

func (s scene) boundaryMarks() []chart.Mark {
	var regions, lines []chart.Mark
	if s.Ghost != nil && s.inFocus {
		lines = append(lines, borders(s.Ghost, ghostStyle, s.ghostLabel(), "data-ghost", s.Ghost.Model))
	}
	for _, fit := range s.fits {
		style, label := s.boundaryStyleOf(fit), fit.Label
		if len(s.fits) == 1 {
			label = ""
		}
		if fit.Provisional() {
			style, label = faded(style, 0.5), label+" (provisional)"
		}
		if fit != s.lead {
			lines = append(lines, otherBoundary(fit, style, label))
			continue
		}
		shading, line := s.decision(fit, style, label)
		regions, lines = []chart.Mark{shading}, append(lines, line)
		if !s.showsMyBoundary() {
			regions = append(regions, slacks(fit))
		}
	}
	return []chart.Mark{
		layer("regions", append(regions, s.field)...),
		withPoints(s.id, s.weighedDots(), layer("fits", append(lines, s.symbols, s.myBoundary)...)),
		layer("handles", s.myHandles, s.fieldProbe, s.values),
	}
}

func (s scene) boundaryStyleOf(fit *analysis.Fit) canvas.Style {
	if s.SideBySide() {
		return boundaryStyle
	}
	return styleOf(fit)
}

// otherBoundary draws a fit that is not in focus. One with no line says so, or it would seem to lie under another.
func otherBoundary(fit *analysis.Fit, style canvas.Style, label string) chart.Mark {
	return func(f *chart.Frame) {
		lines := borderLines(fit, f)
		if f.Lines(lines, style, label, fitAttrs(fit)...); len(lines) == 0 {
			f.Badge(fit.Label+": no boundary in view", "data-no-boundary", "")
		}
	}
}

// A field is a function of the plane, with what it takes to sample it faithfully.
type field struct {
	// on returns its values on a grid, and is nil where it is constant.
	on       func(xs, ys []float64) []float64
	straight bool
	// reach is how far it takes to change, along each axis, or 0 if that is not known.
	reach [2]float64
}

func fieldOf(fit *analysis.Fit) field {
	if fit.Boundless() {
		return field{}
	}
	f := field{on: fit.Field, straight: fit.Kernel().Straight && fit.Form.Spec.Kernels() != nil}
	if width := fit.Kernel().Width; width != nil {
		_, scale := fit.Scaling()
		f.reach = [2]float64{width(fit.Params) * scale[0], width(fit.Params) * scale[1]}
	}
	return f
}

// sample evaluates a field across the frame, as finely as it needs for smooth lines.
func (of field) sample(f *chart.Frame) contour.Field {
	const usualStep, finest, coarsest, stepsInReach, mostColumns = 4, 1.5, 5, 10, 600
	step := vg.Length(usualStep)
	if of.straight {
		step = f.Size().X + f.Size().Y // interpolating between the four corners is exact
	} else if of.reach[0] > 0 {
		across := of.reach[0] * float64(f.Size().X) / (f.XAxis.Range[1] - f.XAxis.Range[0])
		up := of.reach[1] * float64(f.Size().Y) / (f.YAxis.Range[1] - f.YAxis.Range[0])
		step = vg.Length(min(max(min(across, up)/stepsInReach, finest), coarsest))
	}
	step = max(step, f.Size().X/mostColumns)
	xs, ys := f.XAxis.Samples(f.Size().X, step), f.YAxis.Samples(f.Size().Y, step)
	return contour.Field{Values: of.on(xs, ys), Columns: len(xs), Rows: len(ys), Area: f.Rectangle}
}

// signInks returns the colours of a fit's −1 class and +1 class.
func signInks(fit *analysis.Fit) (inks [2]*canvas.Ink) {
	for side := range inks {
		if inks[side] = canvas.Muted; fit.ClassIndex(side) != models.Rest {
			inks[side] = classInks[fit.ClassIndex(side)]
		}
	}
	return inks
}

// decision returns both classes' regions with any margins, and the boundary, which must be drawn after them.
func decision(fit *analysis.Fit, style canvas.Style, label string) (regions, line chart.Mark) {
	if fit.Several() {
		return territories(fit, style, label, false)
	}
	inks := signInks(fit)
	if fit.Boundless() {
		return func(f *chart.Frame) {
			if value := fit.Fitted[0]; value != 0 {
				f.Shape(f.Path(), tint(inks[int(math.Copysign(1, value)+1)/2], regionOpacity))
			}
		}, together()
	}
	var edge [][]vg.Point
	var side int
	return func(f *chart.Frame) {
			sampled := fieldOf(fit).sample(f)
			edge, side = shadeField(f, sampled, inks, fit.Has(models.OffersMargins)), 0
			if fit.Has(models.OffersProbabilities) {
				probabilities(f, sampled, inks, "")
			}
			if sampled.Values[0] > 0 {
				side = 1
			}
		}, func(f *chart.Frame) {
			if f.Lines(edge, style, label, fitAttrs(fit)...); len(edge) == 0 {
				f.Badge("No boundary in view: all is "+fit.Classes[side], "data-no-boundary", "")
			}
		}
}

const regionOpacity, beyondOpacity = 0.08, 0.13

// shadeField draws the regions, with or without margins, and returns where f = 0.
func shadeField(f *chart.Frame, field contour.Field, inks [2]*canvas.Ink, margins bool) (edge [][]vg.Point) {
	for side, sign := range []float64{-1, 1} {
		region := field.Beyond(sign, 0)
		f.Polylines(region.Rings, tint(inks[side], regionOpacity))
		if edge = region.Lines; margins {
			beyond := field.Beyond(sign, 1)
			f.Polylines(beyond.Rings, tint(inks[side], beyondOpacity))
			f.Lines(beyond.Lines, stroke(inks[side], 1.3, 7, 4.5), "", "data-margin", strconv.Itoa(int(sign)))
		}
	}
	return edge
}

func boundary(of field, style canvas.Style, label string, attrs ...string) chart.Mark {
	return func(f *chart.Frame) {
		if of.on != nil {
			f.Lines(of.sample(f).Beyond(1, 0).Lines, style, label, attrs...)
		}
	}
}

// slacks joins each violating point of a linear SVM to its own margin, along w as it was fitted.
func slacks(fit *analysis.Fit) chart.Mark {
	points := fit.Data.Points
	if !fit.Has(models.OffersMargins) || !fit.Kernel().Straight || fit.Boundless() || len(points) > mostSeparateMarks {
		return together()
	}
	_, scale := fit.Scaling()
	w := fit.Gradient()
	return func(f *chart.Frame) {
		paths := make([]vg.Path, len(fit.Data.Classes))
		for i, role := range fit.Roles {
			if role != models.RoleInside && role != models.RoleMisclassified {
				continue
			}
			p, reach := points[i], fit.Sign(i)*fit.Slack[i]/fit.NormSquared
			foot := f.At(p.X+reach*w[0]*scale[0]*scale[0], p.Y+reach*w[1]*scale[1]*scale[1])
			paths[p.Class] = canvas.Join(paths[p.Class], f.Clip([]vg.Point{f.At(p.X, p.Y), foot})...)
		}
		for class, path := range paths {
			f.Shape(path, faded(stroke(classInks[class], 1.5), 0.7), "data-slack", strconv.Itoa(class))
		}
	}
}
