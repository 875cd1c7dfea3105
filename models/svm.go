package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/qp"
)

// The SVM minimises ½‖w‖² + C Σ ξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0. It is solved through
// its dual, in the signed multipliers βᵢ = αᵢyᵢ.
var svmSpec = Spec{
	Name: SVM, Title: "SVM", Help: "the widest margin", Task: Classification,
	Parameters: []Parameter{
		kernelParameter("linear", "poly", "rbf", "sigmoid"),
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
	Loss:    hingeLoss,
	Suggest: func(*Result) Params { return Params{"c": firmCost} },
	Python:  svmRecipe,
	Fit:     classifier(fitSVM),
}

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

func fitSVM(ctx context.Context, r *Result) error {
	m := newClassMachine(r)
	solve := m.solveSoft
	if m.hard {
		solve = func(ctx context.Context) (certificate, error) { return m.solveHard(ctx, r) }
	}
	c, err := solve(ctx)
	if err != nil {
		return err
	}
	m.report(ctx, r, c)
	return nil
}

// newClassMachine asks y·f ≥ 1 of each fitted point.
func newClassMachine(r *Result) *machine {
	s, hard := r.sample, r.Params.Bool("hard_margin")
	units, remote := r.workingUnits()
	demands := make([]demand, len(s.used))
	for k, i := range s.used {
		demands[k] = demand{units.fitted(s.x[k], s.y[k]), r.Signs[i], r.Signs[i], r.Prices[i]}
		if hard {
			demands[k].price = 1
		}
	}
	m := newMachine(newKernel(r.Params), demands)
	m.units, m.remote, m.hard, m.convex = units, remote, hard, !r.Kernel().Indefinite
	m.takeHint(r, func(k int, alpha float64) (int, float64) { return k, alpha })
	return m
}

const (
	// While |f − b| cannot pass faintReach, the multipliers are proportional to C.
	faintReach = 0.25
	// mostGain keeps the multipliers' squares within range.
	mostGain = 1e140
)

// solveSoft solves for a larger C where f − b is so small that it would vanish beside the targets ±1.
func (m *machine) solveSoft(ctx context.Context) (certificate, error) {
	reach := floats.Dot(m.prices, m.counts) * floats.Max(m.diagonal)
	if !m.convex || !(reach < faintReach/2) {
		return m.solve(ctx)
	}
	_, exponent := math.Frexp(min(faintReach/reach, mostGain))
	gain := math.Ldexp(1, exponent-1)
	floats.Scale(gain, m.prices)
	floats.Scale(gain, m.hint)
	scaled, err := m.solve(ctx)
	if err != nil {
		return scaled, err
	}
	for _, v := range [][]float64{m.prices, scaled.beta, scaled.values} {
		floats.Scale(1/gain, v)
	}
	c := m.certify(qp.Solution{Beta: scaled.beta, Product: scaled.values, Noise: epsilon, Settled: scaled.settled})
	c.flat = scaled.flat
	return c, nil
}

// report fills in the result from a certificate.
func (m *machine) report(ctx context.Context, r *Result, c certificate) {
	if c.flat {
		// What is left of w is rounding noise, which would draw contours.
		c.surface, c.b, c.normSquared = level, math.Round(c.b+c.values[0])+0, 0
		clear(c.values)
	}
	r.adoptDecision(&decision{units: m.units, surface: m.surface(&c), b: c.b})
	r.NormSquared, r.Loss, r.Penalty, r.Dual = c.normSquared, c.loss, c.normSquared/2, c.dual
	r.Objective = r.Loss + r.Penalty
	if m.convex {
		r.DualityGap, r.Converged = new(c.gap), c.gap <= certifiedGap
	}
	if c.normSquared > 0 && m.convex {
		r.Metrics.MarginWidth = new(2 / math.Sqrt(c.normSquared))
	}
	if m.hard {
		r.Prices = nil
	}
	m.reportPoints(r, &c)
	m.reportWarnings(ctx, r, &c)
}

func (m *machine) reportPoints(r *Result, c *certificate) {
	n := len(r.sample.points)
	r.Alpha, r.Slack = make([]float64, n), make([]float64, n)
	r.Roles, r.Metrics.SupportVectors = slices.Repeat([]Role{RoleExcluded}, n), new(0)
	for k, i := range r.sample.used {
		site := m.siteOf[k]
		sign, f := m.signs[site], c.values[site]+c.b
		r.Fitted[i], r.Roles[i] = f, c.role(sign*f)
		r.Alpha[i] = m.alpha(c, k)
		if r.Roles[i].Supports() {
			*r.Metrics.SupportVectors++
		}
		if r.Roles[i] == RoleInside || r.Roles[i] == RoleMisclassified {
			r.Slack[i] = 1 - sign*f
		}
	}
}

func (c *certificate) role(margin float64) Role {
	switch {
	case margin > 1+c.tolerance:
		return RoleOutside
	case margin >= 1-c.tolerance:
		return RoleMargin
	case margin >= -c.tolerance:
		return RoleInside
	}
	return RoleMisclassified
}

func (m *machine) reportWarnings(ctx context.Context, r *Result, c *certificate) {
	if !m.convex {
		r.warn(warnNotConvex, "The sigmoid kernel is not a true inner product, so this boundary may not be the "+
			"best one and no optimum is claimed. Choose the RBF kernel for a certified fit.")
	}
	if m.convex && !r.Converged || !m.convex && !c.settled {
		r.warnProvisional(ctx, "boundary")
		return
	}
	if c.flat {
		r.warnFlat(m, c.b)
	}
	if m.convex && !m.hard && c.loose() {
		r.warn(warnInterceptNotUnique, "No point on the margin pins the boundary down: every b in an interval of "+
			"width %.3g is equally good, and this is its midpoint. A larger C usually settles it.", c.leeway)
	}
}
