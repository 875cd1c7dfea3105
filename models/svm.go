package models

import (
	"context"
	"errors"
	"math"
	"sync"

	"marginalia/models/internal/machine"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
)

// The SVM minimises ½‖w‖² + C Σ ξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0.
var svmSpec = Spec{
	Name: SVM, Title: "SVM", Help: "support vector machine: the widest margin", Task: Classification,
	Parameters: []Parameter{
		kernelParameter,
		costParameter("The price of each unit of slack: a small C buys a wider margin with more violations.",
			"wide margin", "few violations", "hard_margin"),
		{
			Name: "hard_margin", Label: "Hard margin", Kind: "bool", Default: false, Own: true, Minor: true,
			Help: "Allows no point inside the margin, which is the limit of an infinite C.",
		},
		standardizeParameter, classWeightParameter, multiclassParameter(OneAgainstOne),
	},
	Strength: "c",
	Offers:   OffersDual | OffersSupportVectors | OffersMargins,
	Objective: func(p Params) string {
		if p.Bool("hard_margin") {
			return `\min \tfrac12\|w\|^2`
		}
		return `\min \tfrac12\|w\|^2 + ` + pricedSum(p) + `\xi_i`
	},
	Loss:      hingeLoss,
	Suggest:   func(*Result) Params { return Params{"c": firmCost} },
	Python:    scripted(python.SVM),
	Estimator: estimated(python.SVMEstimator),
	Fit:       func(ctx context.Context, r *Result) error { return r.classify(ctx, fitSVM) },
	Shortcuts: Shortcuts{Start: scaledMultipliers},
	takes:     func(k *KernelSpec) bool { return !k.Series },
}

var hingeLoss = PointLoss{"Hinge", `\max(0, 1 - yf)`, func(_ Params, margin float64) float64 {
	return max(0, 1-margin)
}}

// firmCost is a C at which a boundary follows inputs of about unit scale, and its margin still shows.
const firmCost = 3.0

// The range of C.
const leastCost, mostCost = 1e-6, 1e9

func costParameter(help, low, high, unless string) Parameter {
	return Parameter{
		Name: "c", Label: "Cost C", Symbol: "C", Kind: "number", Default: 1.0, Min: leastCost, Max: mostCost,
		Help: help, SliderMin: 1e-3, SliderMax: 1e6, Log: true, Low: low, High: high,
		Smoother: -1, Own: true, Unless: unless,
	}
}

// pricedSum begins a sum of losses in TeX.
func pricedSum(p Params) string {
	if p.Text("class_weight") == Balanced {
		return `\sum C_i`
	}
	return `C\sum`
}

func fitSVM(ctx context.Context, r *Result) (err error) {
	p, u := r.problem()
	var s machine.Solution
	if signs := num.Pick(r.Signs, r.sample.used); r.Params.Bool("hard_margin") {
		s, err = r.separate(ctx, p, signs)
		r.Prices = nil
	} else {
		s, err = machine.Soft(ctx, p, signs, num.Pick(r.Prices, r.sample.used))
	}
	if err != nil {
		return err
	}
	r.adopt(ctx, s, u, RoleOutside, RoleMargin, RoleInside, RoleMisclassified)
	if p.Indefinite {
		r.warn(warnNotConvex, "The %s kernel is not a true inner product, so this boundary may not be the "+
			"best one and no optimum is claimed. Choose the RBF kernel for a certified fit.", r.Kernel().Name)
	} else if s.NormSquared > 0 {
		r.Metrics.MarginWidth = new(2 / math.Sqrt(s.NormSquared))
	}
	if !s.Certified && (!p.Indefinite || !s.Settled) {
		r.warnProvisional(ctx, "boundary")
		return nil
	}
	if r.warnFlat(s); s.Leeway > 0 {
		r.warn(warnInterceptNotUnique, "No point on the margin pins the boundary down: every b in an interval of "+
			"width %.3g is equally good, and this is its midpoint. A larger C usually settles it.", s.Leeway)
	}
	return nil
}

// separate fits a hard margin, or says why there is none.
func (r *Result) separate(ctx context.Context, p machine.Problem, signs []float64) (machine.Solution, error) {
	helps := sync.OnceValue(func() bool { return r.separableIfStandardized(ctx, signs) })
	s, err := machine.Hard(ctx, p, signs, helps)
	remedy := "try the RBF kernel"
	if r.Kernel().Width != nil && r.Params["gamma"] != nil {
		remedy = "raise γ"
	}
	switch {
	case !errors.Is(err, machine.ErrNoBoundary):
		return s, err
	case helps():
		return s, &Error{Code: CodeNotSeparable, Remedy: "standardize", Message: "The classes can be separated, " +
			"but at this scale no such boundary was found. Standardize the inputs, or switch the hard margin off."}
	case ctx.Err() != nil:
		return s, Errorf(CodeNotSeparable, "No boundary that separates the classes was found in time. "+
			"Switch the hard margin off to allow violations.")
	}
	return s, Errorf(CodeNotSeparable, "No boundary was found that separates the two classes with this kernel. "+
		"Switch the hard margin off to allow violations, or %s.", remedy)
}

// separableIfStandardized reports whether switching standardize on would make the same request succeed.
func (r *Result) separableIfStandardized(ctx context.Context, signs []float64) bool {
	if r.Params.Bool("standardize") {
		return false
	}
	params := r.Params.With("standardize", true)
	if r.Params.Number("gamma") == r.sample.defaultGamma() || r.Kernel().Powers {
		delete(params, "gamma")
	}
	probe, err := prepare(Request{Model: r.Model, Params: params, Points: r.Sample()})
	if err != nil {
		return false
	}
	p, _ := probe.problem()
	return machine.Separable(ctx, p, signs)
}
