package models

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/logit"
)

// Logistic regression minimises ½‖w‖² + C Σ log(1 + exp(−yᵢ f(xᵢ))).
var logisticSpec = Spec{
	Name: Logistic, Title: "Logistic", Help: "probabilities, and every point pulls", Task: Classification,
	Parameters: []Parameter{
		kernelParameter("linear", "poly", "rbf"),
		costParameter("The price of each unit of loss: a small C keeps the probabilities near the classes' shares.",
			"hesitant", "confident", ""),
		standardizeParameter, classWeightParameter, multiclassParameter(OneAgainstRest),
	},
	Strength: "c",
	Offers:   OffersDual | OffersProbabilities,
	Objective: func(p Params) string {
		return `\min \tfrac12\|w\|^2 + ` + pricedSum(p) + `\log(1 + e^{-y_i f(x_i)})`
	},
	Loss:    logisticLoss,
	Suggest: svmSpec.Suggest,
	Python:  logisticRecipe,
	Fit:     classifier(fitLogistic),
}

// Probability returns the chance of the +1 class where a model that OffersProbabilities has the value f.
func Probability(f float64) float64 { return 1 / (1 + math.Exp(-f)) }

func fitLogistic(ctx context.Context, r *Result) error {
	m := newClassMachine(r)
	if m.overflows() {
		return errOverflow()
	}
	matrix := gram{m.kernel, m.sites}
	problem := logit.Problem{Signs: m.signs, Costs: floats.MulTo(make([]float64, len(m.sites)), m.prices, m.counts)}
	var s logit.Solution
	d, f := &decision{units: m.units}, make([]float64, len(m.sites))
	var astray float64 // ‖w − Σβφ‖², or more
	if k, explicit := m.kernel.(explicitKernel); explicit {
		s = logit.Features(ctx, problem, k.features(m.sites))
		d.surface, r.NormSquared = k.weigh(s.Weights), floats.Dot(s.Weights, s.Weights)
		d.surface.add(f, m.sites)
		for j, column := range k.features(m.sites) {
			// Centring a column costs nothing while Σβ = 0, and keeps that sum's rounding out.
			floats.AddConst(-floats.Sum(column)/float64(len(column)), column)
			astray += power(s.Weights[j]-floats.Dot(column, s.Beta), 2)
		}
	} else {
		s = logit.Kernel(ctx, problem, matrix)
		terms := s.Beta
		if s.Terms != nil {
			terms, astray = s.Terms, math.Inf(1)
		}
		d.surface = matrix.surface(terms)
		d.surface.add(f, m.sites)
		r.NormSquared = max(floats.Dot(terms, f), 0)
	}
	d.b = s.Intercept
	noise := epsilon * floats.Norm(s.Beta, 1) * floats.Max(m.diagonal)
	flat := floats.Max(f)-floats.Min(f) <= min(flatNoises*noise, alwaysFlat) && ctx.Err() == nil
	if flat {
		// What is left of w is rounding noise, which would draw contours.
		d.surface, d.b, r.NormSquared = level, problem.Prior(), 0
		clear(f)
	} else {
		d.b = problem.SharpenIntercept(f, d.b)
	}
	floats.AddConst(d.b, f)
	r.adoptDecision(d)

	r.Loss, r.Penalty = problem.Loss(f), r.NormSquared/2
	r.Objective = r.Loss + r.Penalty
	imbalance := math.Abs(floats.SumCompensated(s.Beta)) * max(1, floats.Norm(f, math.Inf(1)))
	gap := min(math.Abs(problem.Mismatch(s.Beta, f))+astray/2+imbalance, r.Objective) // the dual is 0 at α = 0
	r.Dual, r.DualityGap = r.Objective-gap, new(gap/r.Objective)
	r.Converged, r.Alpha = *r.DualityGap <= certifiedGap, make([]float64, len(r.Fitted))
	for k, i := range r.sample.used {
		site := m.siteOf[k]
		r.Fitted[i], r.Alpha[i] = f[site], min(math.Abs(s.Beta[site])/m.counts[site], m.prices[site])
	}
	if !r.Converged {
		r.warnProvisional(ctx, "boundary")
	} else if flat {
		r.warnFlat(m, d.b)
	}
	return nil
}
