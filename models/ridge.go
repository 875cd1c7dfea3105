package models

import (
	"cmp"
	"context"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
)

// Ridge minimises ‖e‖² + λ‖w‖² on the powers of x and the further inputs.
var ridgeSpec = Spec{
	Name: Ridge, Title: "Ridge", Help: "shrinks ‖w‖, the weights’ length", Task: Regression,
	Parameters: []Parameter{
		degreeParameter, lambdaParameter(0, 1), interceptParameter, standardizeParameter, standardizePowersParameter,
	},
	Strength:   "lambda",
	Offers:     OffersWeights | OffersDual | OffersSmoother | OffersNormalEquation | OffersBudget | OffersBands,
	WithKernel: KernelRidge,
	Objective: func(p Params) string {
		return `\min \|Xw` + interceptTerm(p) + ` - y\|^2 + \lambda\|w\|^2`
	},
	Suggest:   suggestPenalty,
	Python:    scripted(python.Ridge),
	Estimator: estimated(python.RidgeEstimator),
	Fit:       func(_ context.Context, r *Result) error { return fitPolynomial(r, plainPowers(r.Params)) },
	Shortcuts: Shortcuts{Outline: outlinePowers(lsq.Ridges)},
}

const (
	// visibleShrinking, times Σ(x − x̄)², is a λ that takes about a third off a line's slope.
	visibleShrinking = 0.45
	// gentlePenalty steadies a curve without flattening it.
	gentlePenalty = 0.1
)

func suggestPenalty(r *Result) Params {
	if !r.Kernel().Straight || r.Params.Number("degree") > 1 {
		return Params{"lambda": gentlePenalty}
	}
	if r.Params.Bool(standardizePowersParameter.Name) {
		return Params{"lambda": visibleShrinking * float64(len(r.sample.used))}
	}
	// The narrowest input is shrunk the most.
	var narrowest float64
	for _, in := range r.sample.inputs() {
		if _, sd := num.MeanAndDeviation(in.values); sd > 0 && (narrowest == 0 || sd/in.scale < narrowest) {
			narrowest = sd / in.scale
		}
	}
	return Params{"lambda": visibleShrinking * float64(len(r.sample.used)) * cmp.Or(narrowest*narrowest, 1)}
}
