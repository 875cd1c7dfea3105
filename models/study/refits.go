package study

import (
	"context"
	"math"
	"time"

	"marginalia/models"
)

// refits are the fits of one set of points at a list of settings, made by the model's shortcuts where it has them.
type refits struct {
	request  models.Request
	settings []models.Params
	outlines [][]models.Outline
	last     *models.Result
	// chosen holds what the kernel has read from the points, which takes longer than many a fit.
	chosen models.Params
}

// fit starts from the fit before it. Unlike models.Fit, it refuses one that the deadline cut short.
func (r *refits) fit(ctx context.Context, setting int) (*models.Result, error) {
	req := r.request
	req.Params, req.Hint = r.settings[setting], r.last.HintFor(r.settings[setting])
	for name, value := range r.chosen {
		req.Params = req.Params.With(name, value)
	}
	fit, err := fitInFull(ctx, req)
	if err != nil {
		return nil, err
	}
	if fit.Spec().Shortcuts.Start != nil {
		r.last = fit
	}
	for _, p := range fit.Kernel().Parameters {
		if req.Params[p.Name] == nil && fit.Kernel().ReadsTargets(req.Params) {
			r.chosen = r.chosen.With(p.Name, fit.Params[p.Name])
		}
	}
	return fit, nil
}

func timeLeft(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline)
	}
	return math.MaxInt64
}
