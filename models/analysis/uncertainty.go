package analysis

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/study"
)

// Names, in a cell's Show, of what says how far a regression can be trusted.
const (
	ShowTruth      = "truth"
	ShowSamples    = "samples"
	ShowConfidence = "confidence"
	ShowPrediction = "prediction"
)

const (
	// BandLevel is the coverage of both bands.
	BandLevel = 0.95
	// curveSteps is at how many places across the view bands and other samples are computed.
	curveSteps = 241
	// uncertaintyTime is short, since the figure waits for it.
	uncertaintyTime = 3 * time.Second
)

// Uncertainty holds what is drawn around one fit. Each curve has a value for each of X.
type Uncertainty struct {
	X []float64
	// Samples are the fit on other samples, and Mean is their mean.
	Samples [][]float64
	Mean    []float64
	// Truth is what those were drawn around, or nil if the points were resampled.
	Truth *Truth
	// Wander is the root mean square distance of the samples' fits from their mean, at the fitted points.
	// Miss is that of the mean from the truth, if there is one.
	Wander, Miss float64
	Bands        []models.Interval
	// Problems say why something that was asked for is missing.
	Problems []string
}

// Leading lists the fits that lead a pair of axes: all of them side by side, and else the one in focus.
func (e *Evaluation) Leading() []*Fit {
	if e.Focus == nil {
		return nil
	}
	if e.SideBySide() {
		return slices.Concat(e.Fits[e.Focus.Index:], e.Fits[:e.Focus.Index])
	}
	return []*Fit{e.Focus}
}

// ShowsBands reports whether either band is switched on.
func (e *Evaluation) ShowsBands() bool {
	return e.Cell.Draws(ShowConfidence) || e.Cell.Draws(ShowPrediction)
}

func (e *Evaluation) addUncertainty(ctx context.Context) error {
	if e.Classified || e.InThreeD() || !e.ShowsBands() && !e.Cell.Draws(ShowSamples) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, uncertaintyTime)
	defer cancel()
	for _, fit := range e.Leading() {
		if !fit.OK() {
			continue
		}
		u := &Uncertainty{X: e.acrossView(fit)}
		place, places := fit.Sample.Slice(), make([]models.Point, len(u.X))
		for i, x := range u.X {
			places[i] = place(x)
		}
		if e.ShowsBands() {
			if err := u.excuse("bands", u.addBands(ctx, fit, places)); err != nil {
				return err
			}
		}
		if e.Cell.Draws(ShowSamples) {
			if err := u.excuse("other samples", u.addSamples(ctx, fit, places)); err != nil {
				return err
			}
		}
		fit.Uncertainty = u
	}
	return nil
}

// acrossView returns even steps, and the points themselves where a narrow kernel may peak between two steps.
func (e *Evaluation) acrossView(fit *Fit) []float64 {
	xs := floats.Span(make([]float64, curveSteps), e.View.X[0], e.View.X[1])
	if fit.Kernel().Width != nil && fit.InputCount() == 1 && len(fit.Sample.Points) <= curveSteps {
		for _, p := range fit.Sample.Points {
			xs = append(xs, min(max(p.X, e.View.X[0]), e.View.X[1]))
		}
		slices.Sort(xs)
	}
	return xs
}

// excuse turns a refusal into one of Problems, and returns any other error.
func (u *Uncertainty) excuse(what string, err error) error {
	problem, refused := errors.AsType[*models.Error](err)
	switch {
	case refused:
		u.Problems = append(u.Problems, problem.Message)
	case errors.Is(err, context.DeadlineExceeded):
		u.Problems = append(u.Problems, "Time ran out before the "+what+" were computed. Use fewer points.")
	default:
		return err
	}
	return nil
}

func (u *Uncertainty) addBands(ctx context.Context, fit *Fit, places []models.Point) (err error) {
	if !fit.Has(models.OffersBands) {
		return invalid("%s has no formula for bands. “Other samples” shows how far it can be trusted.", fit.Title)
	}
	u.Bands, err = fit.Bands(ctx, BandLevel, places)
	return err
}

func (u *Uncertainty) addSamples(ctx context.Context, fit *Fit, places []models.Point) error {
	u.Truth = fit.Sample.Truth()
	others, err := study.Resample(ctx, fit.resampling(u.Truth))
	if err != nil {
		return err
	}
	curves, mean := make([][]float64, len(others.Fits)), make([]float64, len(places))
	for k, other := range others.Fits {
		if err := ctx.Err(); err != nil {
			return err
		}
		curves[k] = make([]float64, len(places))
		for i, place := range places {
			curves[k][i] = other.Predict(place)
		}
		floats.AddScaled(mean, 1/float64(len(curves)), curves[k])
	}
	u.Samples, u.Mean = curves, mean
	u.measure(others, fit.Result.Sample())
	return nil
}

func (u *Uncertainty) measure(others *study.Resampled, points []models.Point) {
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
