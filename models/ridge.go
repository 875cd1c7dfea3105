package models

import "context"

// Ridge minimises ‖e‖² + λ‖w‖² on the powers of x.
var ridgeEstimator = estimator{
	parameters: []Parameter{powersParameter, lambdaParameter(0, 1), interceptParameter, standardizeParameter},
	fit: func(_ context.Context, r *Result) error {
		return fitPolynomial(r, plainPowers(r.Params))
	},
}
