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
}

// fit starts from the fit before it. Unlike models.Fit, it refuses one that the deadline cut short.
func (r *refits) fit(ctx context.Context, setting int) (*models.Result, error) {
	req := r.request
	req.Params, req.Hint = r.settings[setting], r.last.HintFor(r.settings[setting])
	fit, err := fitInFull(ctx, req)
	if err == nil && fit.Spec().Shortcuts.Start != nil {
		r.last = fit
	}
	return fit, err
}

func timeLeft(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline)
	}
	return math.MaxInt64
}
