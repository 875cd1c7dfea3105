package machine

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/qp"
)

// Soft minimises ½‖w‖² + Σ priceᵢ·max(0, 1 − signᵢ·fᵢ), through its dual in the signed multipliers βᵢ = αᵢyᵢ.
func Soft(ctx context.Context, p Problem, signs, prices []float64) (Solution, error) {
	m := newClassMachine(p, signs, prices)
	c, err := m.solveSoft(ctx)
	if err != nil {
		return Solution{}, err
	}
	return m.reportMargins(c), nil
}

// newClassMachine asks y·f ≥ 1 of each point.
func newClassMachine(p Problem, signs, prices []float64) *machine {
	demands := make([]demand, len(signs))
	for i, sign := range signs {
		demands[i] = demand{i, sign, sign, prices[i]}
	}
	m := newMachine(p, demands)
	m.takeHint(p.Hint, func(point int, alpha float64) (int, float64) { return point, alpha })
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
	c := m.certify(qp.Solution{Beta: scaled.beta, Product: scaled.values, Noise: num.Epsilon, Settled: scaled.settled})
	c.flat = scaled.flat
	return c, nil
}

func (m *machine) reportMargins(c certificate) Solution {
	if c.flat {
		// What is left of w is rounding noise, which would draw contours.
		c.b, c.normSquared = math.Round(c.b+c.values[0])+0, 0
		clear(c.values)
	}
	s := m.report(&c, len(m.siteOf), 1)
	if c.flat {
		s.Surface, s.Faint = nil, m.faint()
	}
	for i, site := range m.siteOf {
		s.Fitted[i], s.Alpha[i] = c.values[site]+c.b, m.alpha(&c, i)
		margin := m.signs[site] * s.Fitted[i]
		if s.Places[i] = c.place(margin - 1); s.Places[i] == Short {
			s.Slack[i] = 1 - margin
		}
		if !(margin >= -c.tolerance) {
			s.Places[i] = Crossed
		}
	}
	return s
}
