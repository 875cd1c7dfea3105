package machine

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/logit"
	"marginalia/models/internal/num"
	"marginalia/models/internal/refusal"
)

// Logistic fits the machines of one kernel in turn. Those of the same points share their kernel matrix.
type Logistic struct{ matrix logit.Matrix }

// Fit minimises ½‖w‖² + Σ priceᵢ·log(1 + exp(−signᵢ·fᵢ)).
func (l *Logistic) Fit(ctx context.Context, p Problem, signs, prices []float64) (Solution, error) {
	m := newClassMachine(p, signs, prices)
	if m.overflows() {
		return Solution{}, refusal.Overflow()
	}
	s := l.solve(ctx, m)
	if m.hint != nil && !(s.Gap <= hintedLogisticGap) && ctx.Err() == nil {
		m.hint = nil
		s = l.solve(ctx, m)
	}
	return s, nil
}

// hintedLogisticGap is hintedGap for a smooth loss, where f is off by about the gap's square root.
const hintedLogisticGap = 1e-11

func (l *Logistic) solve(ctx context.Context, m *machine) Solution {
	problem := logit.Problem{Signs: m.signs, Costs: floats.MulTo(make([]float64, len(m.signs)), m.prices, m.counts)}
	found, s, f := logit.Solution{}, Solution{Height: 1}, make([]float64, len(m.signs))
	var astray float64 // ‖w − Σβφ‖², or more
	if k, explicit := m.gram.Kernel.(kernel.LowRank); explicit {
		found = logit.Features(ctx, problem, kernel.Features(k, m.gram.Points))
		s.Surface, s.NormSquared = k.Weigh(found.Weights), floats.Dot(found.Weights, found.Weights)
		s.Surface.Add(f, m.gram.Points)
		for j, column := range kernel.Features(k, m.gram.Points) {
			// Centring a column costs nothing while Σβ = 0, and keeps that sum's rounding out.
			floats.AddConst(-floats.Sum(column)/float64(len(column)), column)
			astray += num.Power(found.Weights[j]-floats.Dot(column, found.Beta), 2)
		}
	} else {
		found = logit.Kernel(ctx, problem, l.matrix.Set(ctx, m.gram), m.hint)
		terms := found.Beta
		if found.Terms != nil {
			terms, astray = found.Terms, math.Inf(1)
		}
		s.Surface, f = m.gram.Sum(terms), l.matrix.Multiply(f, terms)
		s.NormSquared = max(floats.Dot(terms, f), 0)
	}
	noise := num.Epsilon * floats.Norm(found.Beta, 1) * floats.Max(m.diagonal)
	if floats.Max(f)-floats.Min(f) <= min(flatNoises*noise, alwaysFlat) && ctx.Err() == nil {
		// What is left of w is rounding noise, which would draw contours.
		s.Surface, s.Faint, s.B, s.NormSquared = nil, m.faint(), problem.Prior(), 0
		clear(f)
	} else {
		s.Surface, s.B = m.back(s.Surface), problem.SharpenIntercept(f, found.Intercept)
	}
	floats.AddConst(s.B, f)

	s.Loss = problem.Loss(f)
	objective := s.Loss + s.NormSquared/2
	imbalance := math.Abs(floats.SumCompensated(found.Beta)) * max(1, floats.Norm(f, math.Inf(1)))
	gap := min(math.Abs(problem.Mismatch(found.Beta, f))+astray/2+imbalance, objective) // the dual is 0 at α = 0
	s.Dual, s.Gap, s.Certified = objective-gap, gap/objective, gap/objective <= certifiedGap
	s.Fitted, s.Alpha = num.Pick(f, m.siteOf), make([]float64, len(m.siteOf))
	for i, site := range m.siteOf {
		s.Alpha[i] = min(math.Abs(found.Beta[site])/m.counts[site], m.prices[site])
	}
	return s
}
