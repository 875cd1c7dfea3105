package models

import (
	"context"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/python"
)

// Ordinary least squares minimises ‖e‖², where e = y − Xw − b and X holds the powers of x and
// the further inputs. At degree 0 with one input, it is the mean.
var olsSpec = Spec{
	Name: OLS, Title: "OLS", Help: "ordinary least squares, with no penalty", Task: Regression,
	Parameters: []Parameter{olsDegree(), interceptParameter, standardizeParameter},
	Strength:   "degree",
	Offers:     OffersWeights | OffersSmoother | OffersNormalEquation | OffersBands | OffersStandardErrors,
	Objective:  func(p Params) string { return `\min \|Xw` + interceptTerm(p) + ` - y\|^2` },
	Python:     scripted(python.Ridge),
	Estimator:  estimated(python.RidgeEstimator),
	Fit:        func(_ context.Context, r *Result) error { return fitPolynomial(r, plainPowers(r.Params)) },
	Shortcuts:  Shortcuts{Outline: outlinePowers(lsq.Ridges)},
}

// olsDegree reaches down to the mean.
func olsDegree() Parameter {
	p := degreeParameter
	p.Min, p.SliderMin, p.Low = 0, 0, "level"
	return p
}
