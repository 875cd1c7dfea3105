package models

import (
	"cmp"
	"context"
	"math"
	"slices"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/lsq"
	"marginalia/models/internal/machine"
	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/internal/python"
)

// Support-vector regression minimises ½‖w‖² + C Σ max(0, |eᵢ| − ε).
var svrSpec = Spec{
	Name: SVR, Title: "SVR", Task: Regression,
	Help: "support vector regression: a tube that forgives small errors",
	Parameters: []Parameter{
		kernelParameter,
		costParameter("The price of each unit by which a point lies beyond the tube: a small C keeps the fit flat.",
			"flat", "follows the data", ""),
		{
			Name: "epsilon", Label: "Tube ε", Symbol: "ε", Kind: "number", Default: 0.1, Max: param.Largest,
			Help:      "Half the tube's height, in the units of y: an error smaller than ε costs nothing.",
			SliderMin: 1e-3, SliderMax: 1e3, Log: true, Low: "narrow tube", High: "wide tube", Smoother: +1, Own: true,
		},
		standardizeParameter,
	},
	Strength: "c",
	Offers:   OffersDual | OffersSupportVectors | OffersTube,
	Objective: func(Params) string {
		return `\min \tfrac12\|w\|^2 + C\sum\max(0, |e_i| - \varepsilon)`
	},
	Loss:      tubeLoss,
	Suggest:   suggestTube,
	Python:    scripted(python.SVR),
	Estimator: estimated(python.SVREstimator),
	Fit:       fitSVR,
	Shortcuts: Shortcuts{Start: scaledMultipliers},
	takes:     definite,
}

var tubeLoss = PointLoss{"ε-insensitive", `\max(0, |e| - \varepsilon)`, func(p Params, e float64) float64 {
	return max(0, math.Abs(e)-p.Number("epsilon"))
}}

const (
	// visibleTube, times y's deviation, is an ε that shows as a tube and leaves points on both sides of it.
	visibleTube = 0.25
	// suggestedDigits is the precision of a suggested value.
	suggestedDigits = 2
)

// suggestTube scales ε and C with y, which leaves the picture the same in any units. A line's C
// also undoes the inputs' scale.
func suggestTube(r *Result) Params {
	_, sd := num.MeanAndDeviation(r.sample.y)
	sd = cmp.Or(sd, 1)
	cost := firmCost * sd
	if r.Kernel().Straight {
		cost *= r.sample.defaultGamma() * float64(r.InputCount())
	}
	return Params{
		"c":       num.Round(min(max(cost, leastCost), mostCost), suggestedDigits),
		"epsilon": num.Round(visibleTube*sd, suggestedDigits),
	}
}

// warnOfTubeDefaults says where ε or C was left at a default that flattens the fit in these units.
func (r *Result) warnOfTubeDefaults(given Params) {
	suited := suggestTube(r)
	wide := given["epsilon"] == nil && r.Params.Number("epsilon") > 2*suited.Number("epsilon")
	cheap := given["c"] == nil && r.Params.Number("c") < suited.Number("c")/30
	if wide || cheap {
		r.warn(warnDefaultsUnsuited, "The default ε and C are in the units of y, and flatten the fit of these points. "+
			"Try epsilon = %g and c = %g.", suited.Number("epsilon"), suited.Number("c"))
	}
}

func fitSVR(ctx context.Context, r *Result) error {
	if r.InputCount() > 1 && !r.Kernel().Straight {
		if err := r.checkKernelSize(MaxKernelPoints); err != nil {
			return err
		}
	}
	p, u := r.problem()
	s, err := machine.Tube(ctx, p, r.sample.y, r.Params.Number("c"), r.Params.Number("epsilon"))
	if err != nil {
		return err
	}
	r.adopt(ctx, s, u, RoleWithin, RoleEdge, RoleBeyond)
	if powers, ok := s.Surface.(kernel.Polynomial); ok && r.InputCount() == 1 {
		curve := tubePolynomial{r.function.(*decision), powers.Coefficients()}
		r.function, r.Polynomial = curve, exactEquation(curve, r.sample.x)
	}
	r.Prices = r.sample.scatter(slices.Repeat([]float64{r.Params.Number("c")}, len(r.sample.used)))
	r.scoreErrors(s.Residuals)
	switch {
	case !r.Converged:
		r.warnProvisional(ctx, "curve")
	case s.HoldsAll:
		r.warn(warnTubeHoldsAll, "The tube is wide enough to hold every point while it lies flat, so no point pulls "+
			"on the fit, and it is set midway between the highest and the lowest. Lower ε to make it follow them.")
	case s.Leeway > 0:
		r.warn(warnInterceptNotUnique, "No point on the tube's edge pins the fit down: every b in an interval of "+
			"width %.3g is equally good, and this is its midpoint. A larger C usually settles it.", s.Leeway)
	}
	return nil
}

// A tubePolynomial is a tube's f that is a polynomial of one input.
type tubePolynomial struct {
	*decision
	coefficients []float64 // of the surface, in fitted units
}

func (p tubePolynomial) at(point Point) float64 {
	return p.values(context.Background(), []Point{point})[0]
}

// expand returns the coefficients of the powers of x, in the given units.
func (p tubePolynomial) expand(x lsq.Units, _ []lsq.Input) (powers, _ []float64) {
	shift, stretch := p.units.fitted(0, x.Centre), x.Scale/p.units.scale[0]
	powers = make([]float64, len(p.coefficients))
	for k, c := range p.coefficients {
		for j := range k + 1 {
			powers[j] += p.height * c * num.Binomial(k, j) * num.Power(stretch, j) * num.Power(shift, k-j)
		}
	}
	powers[0] += p.b
	return powers, nil
}
