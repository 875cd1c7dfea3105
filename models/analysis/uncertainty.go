package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/study"
)

const (
	// BandLevel is the coverage of both bands.
	BandLevel = 0.95
	// curveSteps is at how many places across the view bands and other samples are computed.
	curveSteps = 241
)

// Bands holds a fit's confidence and prediction bands at each of X.
type Bands struct {
	X         []float64
	Intervals []models.Interval
}

// OtherSamples holds the same fit on other samples. Each of the Curves, and their Mean, has a value for each of X.
type OtherSamples struct {
	X, Mean []float64
	Curves  [][]float64
	// Truth is what the samples were drawn around, or nil if the points were resampled.
	Truth *Truth
	// Wander is the root mean square distance of the curves from their mean, at the fitted points.
	// Miss is that of the mean from the truth, if there is one.
	Wander, Miss float64
}

// Leading lists the fits whose bands and samples are drawn: all of them side by side, and else the one in focus.
func (e *Evaluation) Leading() []*Fit {
	if e.Focus == nil {
		return nil
	}
	if e.SideBySide() {
		return slices.Concat(e.Fits[e.Focus.Index:], e.Fits[:e.Focus.Index])
	}
	return []*Fit{e.Focus}
}

// acrossView returns even steps, and the points themselves where a narrow kernel may peak between two steps.
func (e *Evaluation) acrossView(fit *Fit) (xs []float64, places []models.Point) {
	xs = floats.Span(make([]float64, curveSteps), e.View.X[0], e.View.X[1])
	if fit.Kernel().Width != nil && fit.InputCount() == 1 && len(fit.Sample.Points) <= curveSteps {
		for _, p := range fit.Sample.Points {
			xs = append(xs, min(max(p.X, e.View.X[0]), e.View.X[1]))
		}
		slices.Sort(xs)
	}
	place, all := fit.Sample.slice(), xs
	xs = nil
	for _, x := range all {
		if p, defined := place(x); defined {
			xs, places = append(xs, x), append(places, p)
		}
	}
	return xs, places
}

// Bands computes a fit's bands across the view.
func (e *Evaluation) Bands(ctx context.Context, fit *Fit) (*Bands, error) {
	xs, places := e.acrossView(fit)
	intervals, err := fit.Bands(ctx, BandLevel, places)
	return &Bands{xs, intervals}, err
}

// Resample fits other samples, and traces them across the view.
func (e *Evaluation) Resample(ctx context.Context, fit *Fit) (*OtherSamples, error) {
	xs, places := e.acrossView(fit)
	u := &OtherSamples{X: xs, Truth: fit.Sample.Truth()}
	others, err := study.Resample(ctx, fit.Resampling(u.Truth))
	if err != nil {
		return nil, err
	}
	curves, mean := make([][]float64, len(others.Fits)), make([]float64, len(places))
	for k, other := range others.Fits {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		curves[k] = make([]float64, len(places))
		for i, place := range places {
			curves[k][i] = other.Predict(place)
		}
		floats.AddScaled(mean, 1/float64(len(curves)), curves[k])
	}
	u.Curves, u.Mean = curves, mean
	u.measure(others, fit.Result.Sample())
	return u, nil
}

func (u *OtherSamples) measure(others *study.Resampled, points []models.Point) {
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

// SamplesNote says how other samples are drawn, around a truth or without one.
func (s *Sample) SamplesNote(truth *Truth) string {
	if truth == nil {
		return "Samples are drawn from these points with replacement, which shows variance but says nothing of bias."
	}
	note := "Samples have the same inputs, and fresh noise around the truth."
	if truth.ByHand > 0 {
		note += " That also replaces the y of the " + notation.Plural(truth.ByHand, "point") + " placed by hand."
	}
	if s.Data.Outliers() > 0 && !s.Excluding {
		note += " Marked outliers stay where they are."
	}
	return note
}
