package models

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/internal/python"
	"marginalia/models/internal/robust"
)

// Huber minimises Σ h(eᵢ) + λ‖w‖², where h(e) is e² up to |e| = δ and 2δ|e| − δ² beyond.
var huberSpec = Spec{
	Name: Huber, Title: "Huber", Help: "resists outliers", Task: Regression,
	Parameters: []Parameter{
		degreeParameter, param.Minor(lambdaParameter(0, 0)), deltaParameter, interceptParameter, standardizeParameter,
	},
	Strength: "delta",
	Offers:   OffersWeights,
	Objective: func(p Params) string {
		if p.Number("lambda") > 0 {
			return `\min \sum h_\delta(e_i) + \lambda\|w\|^2`
		}
		return `\min \sum h_\delta(e_i)`
	},
	Python:    scripted(python.Huber),
	Estimator: estimated(python.HuberEstimator),
	Loss:      huberLoss,
	Fit:       fitHuber,
}

var huberLoss = PointLoss{"Huber", `h(e)`, func(p Params, e float64) float64 {
	inner := min(math.Abs(e), p.Number("delta"))
	return inner * (2*math.Abs(e) - inner)
}}

var deltaParameter = Parameter{
	Name: "delta", Label: "Threshold δ",
	Help: "A residual larger than δ counts by its size instead of its square, which limits an outlier's pull.",
	Kind: "number", Min: param.Smallest, Max: param.Largest, SliderMin: 1e-2, SliderMax: 1e2, Log: true,
	Low: "resists outliers", High: "like least squares", Symbol: "δ", Own: true,
}

const (
	// huberTuning is the δ, in standard deviations, that keeps 95% of least squares' efficiency.
	huberTuning = 1.345
	// leastDelta, as a share of y's spread, is where the automatic δ stops.
	leastDelta = 1e-9
	// settledDelta is the share by which δ may miss its own rule.
	settledDelta = 1e-11
)

func fitHuber(ctx context.Context, r *Result) error {
	p := newPolynomial(r, plainPowers(r.Params))
	if err := p.factorise(r); err != nil {
		return err
	}
	coordinates := p.basis.Solve(p.targets)
	if delta := r.Params.Number("delta"); delta > 0 {
		r.Converged = p.basis.Huber(ctx, p.targets, delta, coordinates)
	} else {
		r.Params["delta"], r.Converged = p.settleDelta(ctx, coordinates)
	}
	if !r.Converged {
		r.warn(warnNotConverged, "The Huber fit did not settle, so this curve is provisional. "+
			"Choose a larger δ, or lower the degree.")
	}
	p.settle(coordinates)
	p.report(r)
	var loss float64
	for _, e := range p.residuals {
		loss += huberLoss.At(r.Params, e)
	}
	r.setObjective(loss, r.Penalty)
	return nil
}

// settleDelta finds the δ that equals 1.345 × median|e| / 0.6745 of its own fit, and leaves that
// fit in coordinates. Plain iteration can crawl, so it takes secant steps within a bracket.
func (p *polynomial) settleDelta(ctx context.Context, coordinates []float64) (delta float64, settled bool) {
	// Where most points lie exactly on the curve the rule gives 0, which is no threshold.
	sizes := num.Magnitudes(p.targets)
	spread := cmp.Or(num.Median(sizes), floats.Max(sizes), 1)
	floor := max(leastDelta*spread, param.Smallest)
	rule := func() float64 {
		sizes := num.Magnitudes(p.basis.Residuals(p.targets, coordinates))
		return max(floor, huberTuning/robust.MedianDeviation*num.Median(sizes))
	}

	low, high := 0.0, math.Inf(1)
	var lastDelta, lastExcess float64
	delta = rule()
	for step := 0; ; step++ {
		converged := p.basis.Huber(ctx, p.targets, delta, coordinates)
		next := rule()
		excess := next - delta
		tolerance := settledDelta*delta + valueRounding*spread
		if math.Abs(excess) <= tolerance || high-low <= tolerance {
			return delta, converged
		}
		if step == 300 || ctx.Err() != nil {
			return delta, false
		}
		if excess > 0 {
			low = delta
		} else {
			high = delta
		}
		secant := max(floor, delta/16, delta-excess*(delta-lastDelta)/(excess-lastExcess))
		if step > 1 && secant > low && secant < high {
			next = secant
		}
		if slow := step > 20 && step%2 == 0 && num.Finite(high); slow || next <= low || next >= high {
			next = max(floor, (low+high)/2)
		}
		lastDelta, lastExcess, delta = delta, excess, next
	}
}
