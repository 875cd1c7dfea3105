package analysis

import (
	"context"

	"marginalia/models"
	"marginalia/models/study"
)

// Descend computes the SGD tab.
func (e *Evaluation) Descend(ctx context.Context, _ Progress) (*study.Descent, error) {
	return e.descend(ctx, e.Focus)
}

func (e *Evaluation) descend(ctx context.Context, fit *Fit) (*study.Descent, error) {
	if !fit.Form.Kernel.Straight || fit.Hard() {
		strength, _ := fit.Form.Parameter(fit.Form.Spec.Strength)
		return nil, &Obstacle{
			Message: "SGD here works on the soft-margin primal with the linear kernel.",
			Remedy:  models.Params{"kernel": models.LookupKernel("").Name, strength.Unless: false},
			Offer:   "Use a linear kernel and a soft margin",
		}
	}
	if !fit.OK() {
		return nil, fit.Problem
	}
	return study.Descend(ctx, fit.Request, fit.Result, uint64(e.Cell.Study.StepSeed), 0, e.Cell.Study.Step)
}
