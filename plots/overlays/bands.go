package overlays

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

const (
	// bandLevel is the coverage of both bands.
	bandLevel = 0.95
	// curveSteps is at how many places across the view bands and other samples are computed.
	curveSteps = 241
)

// BandsAt holds a fit's confidence and prediction bands at each of X.
type BandsAt struct {
	X         []float64
	Intervals []models.Interval
}

// Bands computes both bands across the view.
var Bands = &Work[*BandsAt]{
	What: "bands",
	Run: func(ctx context.Context, e *analysis.Evaluation, fit *analysis.Fit) (*BandsAt, error) {
		xs, places := acrossView(e.View, fit)
		intervals, err := fit.Bands(ctx, bandLevel, places)
		return &BandsAt{xs, intervals}, err
	},
}

// acrossView returns even steps, and the points themselves where a narrow kernel may peak between two steps.
func acrossView(v notebook.View, fit *analysis.Fit) (xs []float64, places []models.Point) {
	all := floats.Span(make([]float64, curveSteps), v.X[0], v.X[1])
	if fit.Kernel().Width != nil && fit.InputCount() == 1 && len(fit.Sample.Points) <= curveSteps {
		for _, p := range fit.Sample.Points {
			all = append(all, min(max(p.X, v.X[0]), v.X[1]))
		}
		slices.Sort(all)
	}
	place := fit.Sample.DefinedSlice()
	for _, x := range all {
		if p, defined := place(x); defined {
			xs, places = append(xs, x), append(places, p)
		}
	}
	return xs, places
}

var hasBands = offering(models.OffersBands, "least squares or ridge", models.OLS)

var confidence = &Overlay{
	Name: "confidence", Title: "Confidence band", Help: "Where the curve itself lies, at 95%.",
	In: notebook.Regression, Needs: []Need{hasBands}, Stays: true, Computes: Bands,
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		ink, ends := fitted.Style(p.Lead).Stroke, func(i models.Interval) [2]float64 { return i.Confidence }
		drawBand(p, "confidence", ends, canvas.Tint(ink, 0.2), canvas.Faded(canvas.Stroke(ink, 1), 0.6))
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if sayBands(e, w); e.Lead() != nil {
			w.Estimates = e.Focus.Estimates()
		}
	},
}

var prediction = &Overlay{
	Name: "prediction", Title: "Prediction band", Help: "Where a new point would fall, at 95%.",
	In: notebook.Regression, Needs: []Need{hasBands}, Stays: true, Computes: Bands,
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		ink, ends := fitted.Style(p.Lead).Stroke, func(i models.Interval) [2]float64 { return i.Prediction }
		drawBand(p, "prediction", ends, canvas.Tint(ink, 0.08), canvas.Stroke(ink, 1.2, 5, 4))
	},
	Says: sayBands,
}

func drawBand(p *Pane, name string, ends func(models.Interval) [2]float64, fill, edge canvas.Style) {
	if b := Bands.Of(p.Lead); b != nil {
		low := lists.Map(b.Intervals, func(i models.Interval) float64 { return ends(i)[0] })
		high := lists.Map(b.Intervals, func(i models.Interval) float64 { return ends(i)[1] })
		p.addBeneath(name, mark.Band(b.X, low, high, fill, edge, notation.Percent(bandLevel)+" "+name))
	}
}

func sayBands(e *analysis.Evaluation, w *Words) {
	for _, fit := range leading(e) {
		if fit.OK() && !hasBands.Met(e, fit) {
			w.addNotice(fit.Title + " has no formula for bands. “Other samples” shows how far it can be trusted.")
		}
		if Bands.Of(fit) == nil {
			continue
		}
		if w.addNote(bandsNote(e)); fit.InputCount() > 1 {
			w.addNote("Bands hold the other inputs at their means. " +
				"The points have inputs of their own, so may lie outside.")
		}
		if fit.Params.Number("lambda") > 0 {
			w.addNote("With a penalty, the bands are those of a Bayesian model whose prior is that penalty.")
		}
	}
}

func bandsNote(e *analysis.Evaluation) string {
	switch {
	case !e.Cell.Draws("prediction"):
		return "The confidence band is for the curve at each x, not for the points."
	case !e.Cell.Draws("confidence"):
		return "The prediction band is for a new point at each x."
	}
	return "The confidence band is for the curve at each x, and the prediction band for a new point."
}
