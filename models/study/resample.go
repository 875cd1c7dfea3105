package study

import (
	"cmp"
	"context"
	"errors"

	"marginalia/models"
	"marginalia/models/budget"
)

// Limits on the number of samples.
const (
	defaultSamples = 20
	maxSamples     = 1000
)

// Truth is how generated points came about: y is Curve plus normal noise whose σ is Noise.
type Truth struct {
	Curve func(models.Point) float64
	Noise float64
}

// Resampling asks what a regression's fit would have been on other samples. With a Truth, those have
// the fitted points' inputs and fresh noise; a point marked Outlier keeps its y, since it does not follow
// the truth. Without one, they are drawn from the fitted points with replacement.
type Resampling struct {
	models.Request
	Truth *Truth
	// Samples is how many, from 2 to 1,000; zero means the study's default.
	Samples int
	Seed    uint64
}

// Resampled holds one fit for each sample.
type Resampled struct {
	Fits []*models.Result
	// Warnings has the warning partial if time ran out.
	Warnings []models.Warning
}

// Resample fits other samples, 20 by default. The draws depend on the seed and each point's place in the
// list alone, so the fits move smoothly as a point is dragged. It leaves a tenth of the time to use the fits, and
// then returns those that it has. The error is ctx's if that is cancelled, and otherwise a *models.Error.
func Resample(ctx context.Context, r Resampling) (*Resampled, error) {
	if err := r.resolve(defaultSamples); err != nil {
		return nil, err
	}
	ctx, cancel := budget.WithTimeout(ctx, min(timeLeft(ctx)/10*9, timeBudget))
	defer cancel()
	resampled := &Resampled{}
	err := inOrder(ctx, r.Samples, func(ctx context.Context, k int) func() error {
		fit, err := fitInFull(ctx, models.Request{Model: r.Model, Params: r.Params, Points: r.sample(k, 1)})
		return func() error {
			if err == nil {
				resampled.Fits = append(resampled.Fits, fit)
			}
			return err
		}
	})
	switch {
	case err == nil:
	case !errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, err
	case len(resampled.Fits) < 2:
		return nil, errNoSamples
	default:
		resampled.Warnings = []models.Warning{partial("it has %d of the %d samples", len(resampled.Fits), r.Samples)}
	}
	return resampled, nil
}

var errNoSamples = models.Errorf(models.CodeOutOfReach,
	"Time ran out before two samples were fitted. Use fewer points.")

func (r *Resampling) resolve(samples int) error {
	spec, err := models.Lookup(r.Model)
	r.Samples = cmp.Or(r.Samples, samples)
	switch {
	case err != nil:
		return err
	case spec.Task != models.Regression:
		return invalid("Other samples are shown for a regression, and %s is a classifier.", spec.Title)
	case r.Samples < 2 || r.Samples > maxSamples:
		return invalid("The number of samples must be from 2 to %d, not %d.", maxSamples, r.Samples)
	case r.Truth != nil && (r.Truth.Curve == nil || !(r.Truth.Noise >= 0)):
		return invalid("A truth needs a curve, and a noise of 0 or more.")
	}
	return nil
}

// sample returns the k-th sample. A sign of −1 mirrors its noise.
func (r *Resampling) sample(k int, sign float64) []models.Point {
	random := newStream(r.Seed, uint64(k)+1)
	if r.Truth == nil {
		fitted, _ := fittedPoints(r.Request)
		drawn := make([]models.Point, len(fitted))
		for i := range drawn {
			drawn[i] = fitted[int(random.Float64()*float64(len(fitted)))]
		}
		return drawn
	}
	drawn := make([]models.Point, 0, len(r.Points))
	for _, p := range r.Points {
		// A point that is left out takes its draw too, so that the others keep theirs.
		noise := sign * r.Truth.Noise * random.NormFloat64()
		if !p.Outlier {
			p.Y = r.Truth.Curve(p) + noise
		}
		if isFitted(r.Request, p) {
			drawn = append(drawn, p)
		}
	}
	return drawn
}

// fitInFull refuses a fit cut short by the deadline, whose best so far must not pass for a result.
func fitInFull(ctx context.Context, req models.Request) (*models.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	fit, err := models.Fit(ctx, req)
	return fit, cmp.Or(ctx.Err(), err)
}
