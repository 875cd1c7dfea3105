// Package fitted reads from a cell's fits and points the plain numbers that marks take.
package fitted

import (
	"strconv"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// Style returns a fit's colour and dash, which stay as other fits come and go.
func Style(fit *analysis.Fit) canvas.Style {
	if fit.Sample.Classified {
		return mark.BoundaryStyles[fit.Stored.Style-1]
	}
	return mark.LineStyles[fit.Stored.Style-1]
}

// Attrs name a fit on its line.
func Attrs(fit *analysis.Fit) []string {
	return []string{"data-fit", fit.Model, "data-style", strconv.Itoa(fit.Stored.Style)}
}

// Graph returns a regression's curve.
func Graph(fit *analysis.Fit) mark.Graph {
	g := mark.Graph{At: fit.Curve(), Straight: fit.IsLinear() && !fit.Sample.Bends()}
	if fit.Kernel().Width != nil && fit.Sample.Inputs() == 1 {
		g.Peaks = lists.Map(fit.Data.Points, func(p notebook.Point) float64 { return p.X })
	}
	return g
}

// Tube shades f ± ε. It draws nothing for a fit without a tube.
func Tube(fit *analysis.Fit) chart.Mark {
	if half, has := fit.HalfTube(); has {
		return mark.Tube(Graph(fit), half, Style(fit).Stroke)
	}
	return mark.Together()
}

// Curve draws a regression's curve over its tube, without a label.
func Curve(fit *analysis.Fit) chart.Mark {
	return mark.Together(Tube(fit), mark.Curve(Graph(fit), Style(fit), ""))
}

// Field returns a classifier's f on the figure's axes.
func Field(fit *analysis.Fit) mark.Field {
	if fit.Sample.SeenAlong() {
		return mark.PlaneField([2]float64{fit.Sample.Projection(fit).Slope, 0}, 0)
	}
	f := mark.Field{On: fit.Sample.OnGrid(fit.Result), Straight: fit.Kernel().Straight && fit.Form.Spec.Kernels() != nil}
	if width, pair := fit.Kernel().Width, fit.Sample.Pair(); width != nil {
		_, scale := fit.InputScaling()
		f.Reach = [2]float64{width(fit.Params) * scale[pair[0]], width(fit.Params) * scale[pair[1]]}
	}
	return f
}

// Decision returns how a classifier divides the plane.
func Decision(fit *analysis.Fit) *mark.Decision {
	if fit.Sample.SeenAlong() {
		fit = fit.OneMachine()
	}
	d := &mark.Decision{
		Decide: fit.Decide, Vote: fit.Votes(),
		Margins: fit.Has(models.OffersMargins), Probabilities: fit.Has(models.OffersProbabilities),
	}
	for i, name := range fit.Classes {
		class := mark.Class{Name: name, Index: fit.ClassIndex(i), Ink: canvas.Muted}
		if class.Index != models.Rest {
			class.Ink = mark.ClassInks[class.Index]
		}
		d.Classes = append(d.Classes, class)
	}
	switch of := Field(fit); {
	case fit.Several():
		for _, machine := range fit.Machines {
			of.On = fit.Sample.OnGrid(machine)
			d.Machines = append(d.Machines, of)
		}
	case fit.Boundless():
		d.Constant = fit.Fitted[0]
	default:
		d.Machines = []mark.Field{of}
	}
	return d
}

// SignInks returns the colours of a fit's −1 class and +1 class.
func SignInks(fit *analysis.Fit) [2]*canvas.Ink { return Decision(fit).Inks() }

// Regions draws a classifier's regions and boundary, without labels.
func Regions(fit *analysis.Fit, style canvas.Style) chart.Mark {
	d := Decision(fit)
	return mark.Together(d.Regions, d.Boundary(style, "", Attrs(fit)...))
}
