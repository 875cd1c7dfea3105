package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
	"marginalia/models/internal/refusal"
)

// Lasso minimises ‖e‖² + λ‖w‖₁ on the powers of x and the further inputs.
var lassoSpec = Spec{
	Name: Lasso, Title: "Lasso", Help: "sets weights to zero", Task: Regression,
	Parameters: []Parameter{
		degreeParameter, lambdaParameter(0, 1), interceptParameter, standardizeParameter, standardizePowersParameter,
	},
	Strength: "lambda",
	Offers:   OffersWeights | OffersDiamond,
	Objective: func(p Params) string {
		return `\min \|Xw` + interceptTerm(p) + ` - y\|^2 + \lambda\|w\|_1`
	},
	Suggest:   suggestSparsity,
	Python:    scripted(python.Lasso),
	Estimator: estimated(python.LassoEstimator),
	Fit:       fitLasso,
	Shortcuts: Shortcuts{Outline: outlinePowers(lsq.Lassos)},
}

func fitLasso(ctx context.Context, r *Result) error {
	p := newPolynomial(r, plainPowers(r.Params))
	lasso, ok := lsq.NewLasso(p.design, p.targets)
	if !ok {
		return refusal.Overflow()
	}
	r.Converged = lasso.Descend(ctx, p.design.Lambda, nil)
	switch {
	case !r.Converged:
		r.warn(warnNotConverged, "The lasso's path did not reach this λ, so this is the fit at a larger one. "+
			"Standardize the inputs, or lower the degree.")
	case lasso.Unique():
		r.warnOfAny(warnRedundantInputs, p.undetermined(lasso.Reach).Settled())
	default:
		r.warn(warnNotUnique, "%s Other weights fit these points equally well, at the same penalty.",
			p.undetermined(lasso.Reach).Cause())
	}
	p.curve, p.residuals = lasso.Fit()
	p.report(r)
	r.setObjective(r.Loss, p.design.Lambda*floats.Norm(p.weights, 1))
	return nil
}

// A Knot is a λ at which one of lasso's weights reaches 0 or leaves it.
type Knot struct {
	Lambda float64
	// Weights are in fitted units, like Result.FittedWeights.
	Weights []float64
	// Loss is ‖e‖².
	Loss float64
}

// A Path is a lasso's knots by falling λ: from the least λ at which every weight is 0, down to λ = 0.
// Between two knots each weight is linear in λ.
type Path []Knot

// At returns the weights at any λ.
func (path Path) At(lambda float64) []float64 {
	below := slices.IndexFunc(path, func(k Knot) bool { return k.Lambda <= max(lambda, 0) })
	weights := slices.Clone(path[below].Weights)
	if below > 0 {
		above := path[below-1]
		share := max(lambda-path[below].Lambda, 0) / (above.Lambda - path[below].Lambda)
		floats.Scale(1-share, weights)
		floats.AddScaled(weights, share, above.Weights)
	}
	return weights
}

// Path returns the fit at every λ, for a model that has OffersDiamond. The error is an *Error, or that of ctx.
func (r *Result) Path(ctx context.Context) (Path, error) {
	if !r.spec.Has(OffersDiamond) {
		return nil, Errorf(CodeInvalid, "The model %s has no path of knots.", r.Model)
	}
	p := newPolynomial(r, plainPowers(r.Params))
	lasso, ok := lsq.NewLasso(p.design, p.targets)
	if !ok {
		return nil, refusal.Overflow()
	}
	var path Path
	reached := lasso.Descend(ctx, 0, func(k lsq.Knot) {
		ok = ok && num.Finite(k.Lambda) && num.Finite(k.Weights...)
		path = append(path, Knot{Lambda: k.Lambda, Weights: k.Weights, Loss: k.Loss})
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !reached || !ok:
		return nil, refusal.Overflow()
	}
	return path, nil
}

// suggestSparsity picks the stretch of the path whose weights have the best Bayesian information
// criterion, and a λ a third of the way up it. For a line, that takes a third off the slope.
func suggestSparsity(r *Result) Params {
	path, err := r.Path(context.Background())
	if err != nil {
		return nil
	}
	lambda, _ := r.spec.Parameter("lambda", "")
	n, least, best := float64(len(r.sample.used)), math.Inf(1), gentlePenalty
	for k := 1; k < len(path); k++ {
		at := path[k].Lambda + (path[k-1].Lambda-path[k].Lambda)/3
		kept := float64(floats.Count(func(w float64) bool { return w != 0 }, path.At(at)))
		// With more weights than half the points, the loss says little about new ones.
		if score := n*math.Log(path[k].Loss) + kept*math.Log(n); score < least && kept <= max(n/2, 1) {
			least, best = score, at
		}
	}
	return Params{"lambda": min(best, lambda.Max)}
}
