package models

import (
	"context"
	"math"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/logit"
	"marginalia/models/internal/machine"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
)

// Logistic regression minimises ½‖w‖² + C Σ log(1 + exp(−yᵢ f(xᵢ))).
var logisticSpec = Spec{
	Name: Logistic, Title: "Logistic", Help: "probabilities, and every point pulls", Task: Classification,
	Parameters: []Parameter{
		kernelParameter,
		costParameter("The price of each unit of loss: a small C keeps the probabilities near the classes' shares.",
			"hesitant", "confident", ""),
		standardizeParameter, classWeightParameter, multiclassParameter(OneAgainstRest),
	},
	Strength: "c",
	Offers:   OffersDual | OffersProbabilities,
	Objective: func(p Params) string {
		return `\min \tfrac12\|w\|^2 + ` + pricedSum(p) + `\log(1 + e^{-y_i f(x_i)})`
	},
	Loss:      logisticLoss,
	Suggest:   svmSpec.Suggest,
	Python:    scripted(python.Logistic),
	Estimator: estimated(python.LogisticEstimator),
	Fit:       fitLogistic,
	Shortcuts: Shortcuts{Start: sameMultipliers},
	takes:     func(k *KernelSpec) bool { return definite(k) && !k.Series },
}

var logisticLoss = PointLoss{"Logistic", `\log(1 + e^{-yf})`, func(_ Params, margin float64) float64 {
	return logit.Loss(margin)
}}

// Probability returns the chance of the +1 class where a model that OffersProbabilities has the value f.
func Probability(f float64) float64 { return 1 / (1 + math.Exp(-f)) }

func fitLogistic(ctx context.Context, r *Result) error {
	var solver machine.Logistic
	return r.classify(ctx, func(ctx context.Context, pair *Result) error { return pair.fitOdds(ctx, &solver) })
}

func (r *Result) fitOdds(ctx context.Context, solver *machine.Logistic) error {
	// Without explicit features or quick sums, the solver holds the kernel matrix.
	if _, explicit := r.kernel.(kernel.LowRank); !explicit && kernel.ProductCost(r.kernel) == 0 {
		if err := r.checkKernelSize(MaxWidePoints); err != nil {
			return err
		}
	}
	p, u := r.problem()
	s, err := solver.Fit(ctx, p, num.Pick(r.Signs, r.sample.used), num.Pick(r.Prices, r.sample.used))
	if err != nil {
		return err
	}
	if r.adopt(ctx, s, u); s.Certified {
		r.warnFlat(s)
	} else {
		r.warnProvisional(ctx, "boundary")
	}
	return nil
}
