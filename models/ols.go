package models

import "context"

// Ordinary least squares minimises ‖e‖², where e = y − Xw − b and X holds the powers of x.
var olsSpec = Spec{
	Name: OLS, Title: "OLS", Help: "least squares, with no penalty", Task: Regression,
	Parameters: []Parameter{degreeParameter, interceptParameter, standardizeParameter},
	Strength:   "degree",
	Offers:     OffersWeights | OffersSmoother | OffersNormalEquation,
	Objective:  func(p Params) string { return `\min \|Xw` + interceptTerm(p) + ` - y\|^2` },
	Fit:        func(_ context.Context, r *Result) error { return fitPolynomial(r, plainPowers(r.Params)) },
}
