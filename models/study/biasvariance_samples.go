package study

import (
	"cmp"
	"context"

	"marginalia/models"
	"marginalia/models/lists"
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
	spreads := lists.Drop(s.spreads, func(at *spread) bool { return at.failure != nil })
	tasks, byValue := (s.Samples+1)/2, s.Truth != nil && spec.Has(models.OffersSmoother) &&
		!models.LookupKernel(s.Params.Text("kernel")).ReadsTargets(s.Params.With(s.varied.Name, 1))
	var all [][]models.Point
	if byValue {
		tasks, all = len(spreads), s.paired(0, s.Samples)
	}
	return inOrder(ctx, tasks, func(ctx context.Context, task int) func() error {
		var fits []sampleFit
		if byValue {
			fits = s.fitEach(ctx, spreads[task:task+1], all, true)
		} else {
			fits = s.fitEach(ctx, spreads, s.paired(2*task, min(2*task+2, s.Samples)), false)
		}
		if ctx.Err() != nil && task > 0 {
			return ctx.Err
		}
		return func() error {
			for _, fit := range fits {
				fit.at.add(fit)
			}
			progress(task+1, tasks)
			return nil
		}
	})
}

// fitEach fits some samples at some values. It finishes one value before the next, so that what it has when ctx is done
// has a variance. Samples that are alike have the same inputs.
func (s *splitter) fitEach(ctx context.Context, spreads []*spread, samples [][]models.Point, alike bool) []sampleFit {
	others, settings := make([]refits, len(samples)), settingsOf(spreads)
	var targets [][]float64
	for k, points := range samples {
		others[k] = refits{request: models.Request{Model: s.Model, Points: points, Predict: s.probes}, settings: settings}
		if alike {
			targets = append(targets, heights(points))
		} else {
			others[k].outlines = models.Outlines(ctx, others[k].request, settings)
		}
	}
	shared := make([][]models.Outline, len(spreads))
	if alike {
		shared = models.Outlines(ctx, others[0].request, settings, targets...)
	}
	var fits []sampleFit
	for i, at := range spreads {
		for k := range samples {
			if shared[i] != nil {
				fits = append(fits, sampleFit{Outline: shared[i][k], at: at})
			} else if !alike && others[k].outlines[i] != nil {
				fits = append(fits, sampleFit{Outline: others[k].outlines[i][0], at: at})
			} else if fit, err := others[k].fit(ctx, i); err == nil {
				o := models.Outline{RMSE: *fit.Metrics.RMSE, Predictions: fit.Predictions}
				fits = append(fits, sampleFit{Outline: o, at: at, warnings: fit.Warnings})
			} else if ctx.Err() == nil {
				fits = append(fits, sampleFit{at: at, failure: err})
			}
		}
	}
	return fits
}

// heights returns the y of each point.
func heights(points []models.Point) []float64 {
	return lists.Map(points, func(p models.Point) float64 { return p.Y })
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
