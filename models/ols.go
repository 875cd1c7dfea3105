package models

import "context"

// Ordinary least squares minimises ‖e‖², where e = y − Xw − b and X holds the powers of x.
var olsEstimator = estimator{
	parameters: []Parameter{powersParameter, interceptParameter, standardizeParameter},
	fit: func(_ context.Context, r *Result) error {
		return fitPolynomial(r, plainPowers(r.Params))
	},
}
