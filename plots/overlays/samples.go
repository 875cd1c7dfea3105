package overlays

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
)

// truthStyle is a broad, pale band, since every thin line is some fit.
var truthStyle = canvas.Faded(canvas.Stroke(canvas.Amber, 7), 0.4)

var truth = &Overlay{
	Name: "truth", Title: "The true curve", Help: "The curve that these points were generated from.",
	In: notebook.Regression, WithoutFit: true, Stays: true,
	Needs: []Need{{Met: func(e *analysis.Evaluation, fit *analysis.Fit) bool {
		return fit == nil && e.Truth() != nil || fit != nil && fit.Sample.Truth() != nil
	}}},
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		known, place := p.Sample.Truth(), p.Sample.Slice()
		height := func(x float64) float64 { return known.Curve(place(x)) }
		p.addBeneath("truth", chart.Curve(height, truthStyle, "truth"))
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if e.Truth() == nil {
			w.addNote("No truth is known for these points: it is drawn while most of them are as they were generated.")
		}
	},
}

// OtherSamples fits the same model to other samples.
var OtherSamples = &Work[*Resampled]{"other samples", resample}

var samples = &Overlay{
	Name: "samples", Title: "Other samples", Help: "The same fit on 20 other samples, and their mean.",
	In: notebook.Regression, Computes: OtherSamples,
	Draws: func(_ *analysis.Evaluation, p *Pane) {
		others := OtherSamples.Of(p.Lead)
		if others == nil {
			return
		}
		p.addBeneath("samples", func(f *chart.Frame) {
			// Labels need not avoid lines so faint.
			faint := canvas.Faded(canvas.Stroke(fitted.Style(p.Lead).Stroke, 1), 0.3)
			for k, ys := range others.Curves {
				f.Polylines(f.Trace(others.X, ys), faint, "data-sample", strconv.Itoa(k+1))
			}
			label := "mean of " + notation.Plural(len(others.Curves), "sample")
			f.Lines(f.Trace(others.X, others.Mean), canvas.Faded(canvas.Stroke(canvas.Muted, 3), 0.7), label,
				"data-mean", "")
		})
	},
	Says: func(e *analysis.Evaluation, w *Words) {
		if OtherSamples.Of(e.Focus) != nil {
			w.addNote(wanderNote(e, e.Focus))
		}
		for _, fit := range leading(e) {
			if others := OtherSamples.Of(fit); others != nil {
				w.addNote(fit.Sample.SamplesNote(others.Truth))
				if others.Partial {
					w.addNotice(fmt.Sprintf("This is partial: time ran out, so %s has only %d other samples.",
						fit.Short, len(others.Curves)))
				}
			}
		}
	},
}

func wanderNote(e *analysis.Evaluation, fit *analysis.Fit) string {
	u, size := OtherSamples.Of(fit), func(v float64) string { return notation.Number(e.Tidy(v), 2) }
	note := fmt.Sprintf("Each faint line is %s on another sample. At the points they stray from their mean by about %s",
		fit.Title, size(u.Wander))
	if e.SideBySide() {
		note = fmt.Sprintf("Each faint line is a fit on another sample. For %s they stray from their mean by about %s",
			fit.Short, size(u.Wander))
	}
	if u.Truth != nil {
		note += ", and the mean misses the truth by " + size(u.Miss)
	}
	return note + "."
}

// Resampled holds the same fit on other samples. Each of the Curves, and their Mean, has a value for each of X.
type Resampled struct {
	X, Mean []float64
	Curves  [][]float64
	// Truth is what the samples were drawn around, or nil if the points were resampled.
	Truth *analysis.Truth
	// Wander is the root mean square distance of the curves from their mean, at the fitted points.
	// Miss is that of the mean from the truth, if there is one.
	Wander, Miss float64
	// Partial says that time ran out before every sample was fitted.
	Partial bool
}

// resample fits other samples, and traces them across the view.
func resample(ctx context.Context, e *analysis.Evaluation, fit *analysis.Fit) (*Resampled, error) {
	xs, places := acrossView(e.View, fit)
	u := &Resampled{X: xs, Mean: make([]float64, len(xs)), Truth: fit.Sample.Truth()}
	others, err := study.Resample(ctx, fit.Resampling(u.Truth))
	if err != nil {
		return nil, err
	}
	u.Partial = others.Warnings != nil
	for _, other := range others.Fits {
		// Tracing is far quicker than fitting, so the deadline does not throw the fits away.
		if err := ctx.Err(); errors.Is(err, context.Canceled) {
			return nil, err
		}
		curve := lists.Map(places, other.Predict)
		u.Curves = append(u.Curves, curve)
		floats.AddScaled(u.Mean, 1/float64(len(others.Fits)), curve)
	}
	u.measure(others, fit.Result.Sample())
	return u, nil
}

func (u *Resampled) measure(others *study.Resampled, points []models.Point) {
	var variances, misses []float64
	heights := make([]float64, len(others.Fits))
	for i := 0; i < len(points); i += 1 + len(points)/curveSteps {
		for k, other := range others.Fits {
			heights[k] = other.Predict(points[i])
		}
		mean, variance := stat.PopMeanVariance(heights, nil)
		if variances = append(variances, max(variance, 0)); u.Truth != nil {
			misses = append(misses, mean-u.Truth.Curve(points[i]))
		}
	}
	u.Wander, u.Miss = math.Sqrt(stat.Mean(variances, nil)), floats.Norm(misses, 2)/math.Sqrt(float64(len(variances)))
}
