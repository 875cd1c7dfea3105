package study

import (
	"cmp"
	"context"
	"slices"

	"marginalia/models"
)

// A sampleFit is one sample's fit at one value.
type sampleFit struct {
	models.Outline
	at       *spread
	warnings []models.Warning
	failure  error
}

// fitSamples works through the samples, a pair at a time. But a smoother fits all samples that have the same inputs
// at once, so it works through the values.
func (s *splitter) fitSamples(ctx context.Context, progress func(done, total int)) error {
	spec, _ := models.Lookup(s.Model)
	spreads := slices.DeleteFunc(slices.Clone(s.spreads), func(at *spread) bool { return at.failure != nil })
	tasks, byValue := (s.Samples+1)/2, s.Truth != nil && spec.Has(models.OffersSmoother) &&
		!models.LookupKernel(s.Params.Text("kernel")).ReadsTargets(s.Params.With(s.varied.Name, 1))
	var samples [][]models.Point
	if byValue {
		tasks = len(spreads)
		for k := range s.Samples {
			samples = append(samples, s.paired(k))
		}
	}
	return inOrder(ctx, tasks, func(ctx context.Context, task int) func() error {
		var fits []sampleFit
		if byValue {
			fits = s.fitAlike(ctx, spreads[task:task+1], samples...)
		}
		for k := 2 * task; !byValue && k < min(2*task+2, s.Samples) && ctx.Err() == nil; k++ {
			fits = append(fits, s.fitAlike(ctx, spreads, s.paired(k))...)
		}
		if ctx.Err() != nil && task > 0 {
			return ctx.Err
		}
		return func() error {
			for _, fit := range fits {
				fit.at.add(fit)
			}
			if progress != nil {
				progress(task+1, tasks)
			}
			return nil
		}
	})
}

// fitAlike fits samples that have the same inputs, at some values, until ctx is done.
func (s *splitter) fitAlike(ctx context.Context, spreads []*spread, samples ...[]models.Point) (fits []sampleFit) {
	req, settings := models.Request{Model: s.Model, Points: samples[0], Predict: s.probes}, settingsOf(spreads)
	var targets [][]float64
	for k := 0; len(samples) > 1 && k < len(samples); k++ {
		targets = append(targets, make([]float64, len(samples[k])))
		for i, p := range samples[k] {
			targets[k][i] = p.Y
		}
	}
	outlines := models.Outlines(ctx, req, settings, targets...)
	for k, points := range samples {
		req.Points = points
		others := refits{request: req, settings: settings}
		for i, at := range spreads {
			if outlines[i] != nil {
				fits = append(fits, sampleFit{Outline: outlines[i][k], at: at})
				continue
			}
			switch fit, err := others.fit(ctx, i); {
			case ctx.Err() != nil:
			case err != nil:
				fits = append(fits, sampleFit{at: at, failure: err})
			default:
				o := models.Outline{RMSE: *fit.Metrics.RMSE, Predictions: fit.Predictions}
				fits = append(fits, sampleFit{Outline: o, at: at, warnings: fit.Warnings})
			}
		}
	}
	return fits
}

func (at *spread) add(fit sampleFit) {
	if at.failure = cmp.Or(at.failure, fit.failure); at.failure != nil {
		return
	}
	at.count++
	share := 1 / float64(at.count)
	for i, f := range fit.Predictions {
		step := f - at.means[i]
		at.means[i] += step * share
		at.squares[i] += step * (f - at.means[i])
	}
	at.sampled += squared(fit.RMSE)
	for _, w := range fit.warnings {
		if w.Code != models.WarnWeightsLeftOut { // no weights are shown
			at.warnings = append(at.warnings, w)
		}
	}
}
