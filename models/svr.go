package models

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/qp"
)

// Support-vector regression minimises ½‖w‖² + C Σ max(0, |eᵢ| − ε).
var svrSpec = Spec{
	Name: SVR, Title: "SVR", Help: "a tube that forgives small errors", Task: Regression,
	Parameters: []Parameter{
		kernelParameter("linear", "poly", "rbf"),
		costParameter("The price of each unit by which a point lies beyond the tube: a small C keeps the fit flat.",
			"flat", "follows the data", ""),
		{
			Name: "epsilon", Label: "Tube ε", Symbol: "ε", Kind: "number", Default: 0.1, Max: largestNumber,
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
	Loss:    tubeLoss,
	Suggest: suggestTube,
	Python:  svrRecipe,
	Fit:     fitSVR,
}

const (
	// visibleTube, times y's deviation, is an ε that shows as a tube and leaves points on both sides of it.
	visibleTube = 0.25
	// suggestedDigits is the precision of a suggested value.
	suggestedDigits = 2
	// leastHeight keeps C within range when y is divided by its height.
	leastHeight = 1e-100
)

// suggestTube scales ε and C with y, which leaves the picture the same in any units. A line's C
// also undoes the inputs' scale.
func suggestTube(r *Result) Params {
	_, sd := meanAndDeviation(r.sample.y)
	sd = cmp.Or(sd, 1)
	cost := firmCost * sd
	if r.Kernel().Straight {
		cost *= r.sample.defaultGamma() * float64(r.InputCount())
	}
	return Params{
		"c":       roundTo(min(max(cost, leastCost), mostCost), suggestedDigits),
		"epsilon": roundTo(visibleTube*sd, suggestedDigits),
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

// A tube is the machine of a regression. Its targets are (y − middle) / height ∓ ε / height, where
// the height is a power of 2, so that the solver's tolerances suit them.
type tube struct {
	*machine
	middle, height float64
	half           float64 // ε / height
	holdsAll       bool    // a level tube holds every point
}

func fitSVR(ctx context.Context, r *Result) error {
	space, sites, err := newInputSpace(r)
	if err != nil {
		return err
	}
	t := newTube(r, space.kernel, sites)
	c, err := t.solve(ctx)
	if err != nil {
		return err
	}
	t.report(ctx, r, space, c)
	return nil
}

func newTube(r *Result, k kernel, sites []vector) tube {
	y := slices.Clone(r.sample.y)
	t := tube{middle: median(y)}
	rounding := tubeRounding * floats.Norm(y, math.Inf(1))
	floats.AddConst(-t.middle, y)
	span, half := floats.Max(y)-floats.Min(y), r.Params.Number("epsilon")
	_, exponent := math.Frexp(max(cmp.Or(median(magnitudes(y)), span, half, 1), leastHeight))
	t.height = math.Ldexp(1, exponent)
	if t.holdsAll = span <= 2*half+min(rounding, sharpestMargin*t.height); t.holdsAll {
		// A still wider tube has the same fit, and would round y away.
		half = min(max(half, span/2), span+t.height)
	}
	demands, price := make([]demand, 0, 2*len(y)), r.Params.Number("c")/t.height
	for i, site := range sites {
		demands = append(demands,
			demand{site, +1, (y[i] - half) / t.height, price}, demand{site, -1, (y[i] + half) / t.height, price})
	}
	t.machine = newMachine(k, demands)
	t.tube, t.half = true, half/t.height
	t.takeHint(r, func(k int, alpha float64) (int, float64) { return 2*k + side(-alpha), math.Abs(alpha) / t.height })
	return t
}

func (t tube) solve(ctx context.Context) (certificate, error) {
	n := len(t.sites)
	if t.holdsAll && !t.overflows() {
		c := t.certify(qp.Solution{Beta: make([]float64, n), Product: make([]float64, n), Settled: true})
		c.loss, c.gap = 0, 0
		return c, nil
	}
	c, err := t.machine.solve(ctx)
	if err != nil || c.gap <= hintedGap || ctx.Err() != nil {
		return c, err
	}
	// A large C multiplies rounding error into slack, which a tube narrower by that error avoids.
	narrow := t.dual()
	clearance, start := min(max(clearNoises*c.noise, leastClearance), t.half), c.beta
	narrow.Targets = floats.AddScaledTo(make([]float64, n), t.targets, clearance, t.signs)
	if c.loss < bluntestMargin*t.prices[0] {
		start = nil // on an exact fit many α will do, and those found from 0 are small enough to keep their digits
	}
	if again := t.certify(qp.Solve(ctx, narrow, start)); again.gap < c.gap && again.gap <= certifiedGap {
		return again, nil
	}
	return c, nil
}

func (t tube) report(ctx context.Context, r *Result, space *inputSpace, c certificate) {
	s, n := r.sample, len(r.sample.points)
	r.adoptCurve(&curve{space, t.surface(&c), t.middle + t.height*c.b, t.height})
	r.Alpha, r.Slack, r.Fitted = make([]float64, n), make([]float64, n), make([]float64, n)
	r.Prices = s.scatter(slices.Repeat([]float64{r.Params.Number("c")}, len(s.used)))
	r.Roles, r.Metrics.SupportVectors = slices.Repeat([]Role{RoleExcluded}, n), new(0)
	residuals := make([]float64, len(s.used))
	for k, i := range s.used {
		below, above := t.siteOf[2*k], t.siteOf[2*k+1]
		f := t.height * (c.values[below] + c.b)
		r.Fitted[i], residuals[k] = t.middle+f, s.y[k]-t.middle-f
		r.Alpha[i] = t.height * (t.alpha(&c, 2*k) - t.alpha(&c, 2*k+1))
		switch excess := min(t.excess(&c, below), t.excess(&c, above)); {
		case excess > c.tolerance:
			r.Roles[i] = RoleWithin
			continue
		case excess >= -c.tolerance:
			r.Roles[i] = RoleEdge
		default:
			r.Roles[i], r.Slack[i] = RoleBeyond, -t.height*excess
		}
		*r.Metrics.SupportVectors++
	}
	r.evaluateLeftOut(ctx)
	r.scoreErrors(residuals)
	area := t.height * t.height
	r.NormSquared, r.Loss, r.Penalty, r.Dual = area*c.normSquared, area*c.loss, area*c.normSquared/2, area*c.dual
	r.Objective, r.DualityGap, r.Converged = r.Loss+r.Penalty, new(c.gap), c.gap <= certifiedGap
	switch {
	case !r.Converged:
		r.warnProvisional(ctx, "curve")
	case t.holdsAll:
		r.warn(warnTubeHoldsAll, "The tube is wide enough to hold every point while it lies flat, so no point pulls "+
			"on the fit, and it is set midway between the highest and the lowest. Lower ε to make it follow them.")
	case c.loose():
		r.warn(warnInterceptNotUnique, "No point on the tube's edge pins the fit down: every b in an interval of "+
			"width %.3g is equally good, and this is its midpoint. A larger C usually settles it.", t.height*c.leeway)
	}
}
