package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const (
	maxInteriorSteps = 100
	// interiorGap is the relative gap at which the steps stop, and leastStep the length at which they have stalled.
	interiorGap, leastStep = 1e-10, 1e-10
	// stepShare is how much of the way to the nearest bound a step goes.
	stepShare = 0.99
	// nearBound is the share of its range within which a variable may be put on a bound.
	nearBound = 0.01
)

type scratch [4][]float64

// An Estimate is a near-optimal point of a Problem with K = ΦΦᵀ.
type Estimate struct {
	// Beta is feasible, with each variable on the bound that it was approaching.
	Beta []float64
	// Weights stands for ΦᵀBeta. It is found in its own right, so it keeps its digits on badly
	// scaled features, where that product cancels.
	Weights []float64
}

// interior holds the primal problem, divided by the least bound:
//
//	minimise ½uᵀPu + Σ costᵢξᵢ  subject to  zᵢ·u + ξᵢ − sᵢ = marginᵢ  and  ξ, s ≥ 0,
//
// where u is (b, w) in an orthonormal basis and z carries the sign of βᵢ. The multipliers of s and
// ξ are α and μ = cost − α.
type interior struct {
	dense.Basis // of z
	signs       []float64
	margins     []float64
	costs       []float64
	unit        float64

	u               []float64
	alpha, s        []float64
	mu, xi          []float64
	dAlpha, dS, dXi []float64
}

// Interior takes Mehrotra's predictor-corrector steps on the primal problem, as in Ferris and
// Munson (2002). Their number hardly depends on the bounds, and each costs n × features².
// One bound of each variable must be 0. It overwrites features, the columns of Φ.
func Interior(ctx context.Context, p Problem, features [][]float64) Estimate {
	n := len(p.Targets)
	filled := func(v float64) []float64 { return slices.Repeat([]float64{v}, n) }
	m := &interior{
		signs: filled(1), margins: filled(0), costs: filled(0),
		alpha: filled(0), mu: filled(0), s: filled(1), xi: filled(1),
		dAlpha: filled(0), dS: filled(0), dXi: filled(0),
	}
	m.unit = floats.Min(floats.SubTo(m.costs, p.Upper, p.Lower))
	for i := range n {
		if p.Upper[i] == 0 {
			m.signs[i] = -1
		}
		m.margins[i], m.costs[i] = m.signs[i]*p.Targets[i], m.costs[i]/m.unit
		m.alpha[i], m.mu[i] = m.costs[i]/2, m.costs[i]/2
	}
	features = append([][]float64{filled(1)}, features...)
	for _, column := range features {
		floats.Mul(column, m.signs)
	}
	m.Basis = dense.NewBasis(ctx, features, m.unit)
	m.u = make([]float64, len(m.Columns))
	work := scratch{filled(0), filled(0), filled(0), filled(0)}
	for range maxInteriorSteps {
		if !m.step(ctx, work) {
			break
		}
	}
	weights := m.Weights(m.u)
	return Estimate{Beta: m.snap(p), Weights: weights[1:]}
}

// step reports whether it moved, which it does not once the gap has closed.
func (m *interior) step(ctx context.Context, work scratch) bool {
	if len(m.u) == 0 {
		return false
	}
	shortfall, stiffness, forS, forXi := work[0], work[1], work[2], work[3]
	copy(shortfall, m.margins)
	root := make([]float64, len(m.Roots[0]))
	for k, u := range m.u {
		vector.AddScaled(shortfall, -u, m.Columns[k])
		vector.AddScaled(root, u, m.Roots[k])
	}
	gap := vector.Dot(m.alpha, m.s) + vector.Dot(m.mu, m.xi)
	if !(gap > interiorGap*(vector.Dot(root, root)/2+vector.Dot(m.costs, m.xi))) {
		return false
	}
	for i, alpha := range m.alpha {
		stiffness[i] = alpha * m.mu[i] / (m.xi[i]*alpha + m.s[i]*m.mu[i])
	}
	normal := m.Normal(ctx, stiffness)
	if normal == nil {
		return false
	}
	descent := make([]float64, len(m.u))
	for k, column := range m.Columns {
		descent[k] = vector.Dot(column, m.alpha) - vector.Dot(m.Roots[k], root)
	}

	// forS and forXi are the products α·s and μ·ξ to aim for, over α and μ.
	clear(forS)
	clear(forXi)
	_, length := m.direction(normal, descent, work)
	var reached float64
	for i, d := range m.dAlpha {
		reached += (m.alpha[i]+length*d)*(m.s[i]+length*m.dS[i]) + (m.mu[i]-length*d)*(m.xi[i]+length*m.dXi[i])
	}
	progress := reached / gap
	target := progress * progress * progress * gap / float64(2*len(m.alpha))
	for i, d := range m.dAlpha {
		forS[i], forXi[i] = (target-length*d*m.dS[i])/m.alpha[i], (target+length*d*m.dXi[i])/m.mu[i]
	}
	du, length := m.direction(normal, descent, work)
	if length *= stepShare; !(length > leastStep && floats.Norm(du, 1) < math.Inf(1)) {
		return false
	}
	vector.AddScaled(m.u, length, du)
	vector.AddScaled(m.alpha, length, m.dAlpha)
	vector.AddScaled(m.mu, -length, m.dAlpha)
	vector.AddScaled(m.s, length, m.dS)
	vector.AddScaled(m.xi, length, m.dXi)
	return true
}

// direction solves the Newton equations, and returns the longest step, up to 1, that stays inside.
func (m *interior) direction(normal *dense.Cholesky, descent []float64, work scratch) (du []float64, length float64) {
	shortfall, stiffness, forS, forXi := work[0], work[1], work[2], work[3]
	for i := range m.dS {
		m.dS[i] = shortfall[i] + forS[i] - forXi[i]
	}
	floats.MulTo(m.dAlpha, stiffness, m.dS)
	du = slices.Clone(descent)
	for k, column := range m.Columns {
		du[k] += vector.Dot(column, m.dAlpha)
	}
	normal.Forward(du)
	normal.Backward(du)
	for k, column := range m.Columns {
		vector.AddScaled(m.dS, -du[k], column)
	}
	length = 1
	limit := func(value, change float64) {
		if value+length*change < 0 {
			length = -value / change
		}
	}
	for i := range m.dS {
		d := stiffness[i] * m.dS[i]
		m.dAlpha[i] = d
		m.dS[i] = forS[i] - m.s[i]*(1+d/m.alpha[i])
		m.dXi[i] = forXi[i] - m.xi[i]*(1-d/m.mu[i])
		limit(m.alpha[i], d)
		limit(m.mu[i], -d)
		limit(m.s[i], m.dS[i])
		limit(m.xi[i], m.dXi[i])
	}
	return du, length
}

// snap puts each variable on the bound that it was approaching, and then restores Σβ = 0.
func (m *interior) snap(p Problem) []float64 {
	s := solver{Problem: p, beta: make([]float64, len(m.alpha))}
	largest := floats.Max(m.alpha)
	for i, alpha := range m.alpha {
		switch {
		case m.mu[i] < m.costs[i]*min(m.xi[i], nearBound):
			s.beta[i] = p.Lower[i] + p.Upper[i]
		case alpha > largest*min(m.s[i], nearBound):
			s.move(i, m.signs[i]*alpha*m.unit)
		}
	}
	s.rebalance()
	return s.beta
}

// rebalance restores Σβ = 0.
func (s *solver) rebalance() {
	// Free variables absorb the excess if they can; the variables on its side always can.
	excess := floats.SumCompensated(s.beta)
	for _, onlyFree := range []bool{true, false} {
		for i, b := range s.beta {
			if onlyFree && s.isFree(i) || !onlyFree && b*excess > 0 && math.Abs(excess) > num.Epsilon*math.Abs(b) {
				excess = s.absorb(i, excess)
			}
		}
	}
}
