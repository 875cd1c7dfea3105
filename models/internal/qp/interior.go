package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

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
	columns [][]float64 // of z
	roots   [][]float64 // P holds their dot products
	weights [][]float64 // each basis vector's (b, w)
	signs   []float64
	margins []float64
	costs   []float64
	unit    float64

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
		alpha: filled(0), mu: filled(0), s: filled(1), xi: filled(1), dAlpha: filled(0), dS: filled(0), dXi: filled(0),
	}
	m.unit = floats.Min(floats.SubTo(m.costs, p.Upper, p.Lower))
	for i := range n {
		if p.Upper[i] == 0 {
			m.signs[i] = -1
		}
		m.margins[i], m.costs[i] = m.signs[i]*p.Targets[i], m.costs[i]/m.unit
		m.alpha[i], m.mu[i] = m.costs[i]/2, m.costs[i]/2
	}
	m.orthonormalise(ctx, append([][]float64{filled(1)}, features...))
	m.u = make([]float64, len(m.columns))
	work := [4][]float64{filled(0), filled(0), filled(0), filled(0)}
	for range 100 {
		if !m.step(ctx, work) {
			break
		}
	}
	weights := make([]float64, len(features)+1)
	for k, u := range m.u {
		floats.AddScaled(weights, u, m.weights[k])
	}
	return Estimate{Beta: m.snap(p), Weights: weights[1:]}
}

// orthonormalise runs Gram-Schmidt on the features, each stacked on its share of the penalty.
func (m *interior) orthonormalise(ctx context.Context, features [][]float64) {
	for k, column := range features {
		if ctx.Err() != nil {
			return
		}
		floats.Mul(column, m.signs)
		weights := make([]float64, len(features))
		weights[k] = 1
		size := floats.Norm(column, 2)
		for range 2 {
			for j, other := range m.columns {
				overlap := floats.Dot(column, other) + floats.Dot(weights[1:], m.weights[j][1:])/m.unit
				floats.AddScaled(column, -overlap, other)
				floats.AddScaled(weights, -overlap, m.weights[j])
			}
		}
		root := floats.ScaleTo(make([]float64, len(weights)-1), 1/math.Sqrt(m.unit), weights[1:])
		norm := math.Hypot(floats.Norm(column, 2), floats.Norm(root, 2))
		if !(norm > 1e-12*size) {
			continue // only rounding error is left of it
		}
		for _, v := range [][]float64{column, weights, root} {
			floats.Scale(1/norm, v)
		}
		m.columns, m.weights, m.roots = append(m.columns, column), append(m.weights, weights), append(m.roots, root)
	}
}

// step reports whether it moved, which it does not once the gap has closed.
func (m *interior) step(ctx context.Context, work [4][]float64) bool {
	if len(m.u) == 0 {
		return false
	}
	shortfall, stiffness, forS, forXi := work[0], work[1], work[2], work[3]
	copy(shortfall, m.margins)
	root := make([]float64, len(m.roots[0]))
	for k, u := range m.u {
		floats.AddScaled(shortfall, -u, m.columns[k])
		floats.AddScaled(root, u, m.roots[k])
	}
	gap := floats.Dot(m.alpha, m.s) + floats.Dot(m.mu, m.xi)
	if !(gap > 1e-10*(floats.Dot(root, root)/2+floats.Dot(m.costs, m.xi))) {
		return false
	}
	for i, alpha := range m.alpha {
		stiffness[i] = alpha * m.mu[i] / (m.xi[i]*alpha + m.s[i]*m.mu[i])
	}
	var normal factor
	descent := make([]float64, len(m.u))
	for k, column := range m.columns {
		if ctx.Err() != nil {
			return false
		}
		descent[k] = floats.Dot(column, m.alpha) - floats.Dot(m.roots[k], root)
		floats.MulTo(forS, stiffness, column)
		row := make([]float64, k+1)
		for j := range row {
			row[j] = floats.Dot(forS, m.columns[j]) + floats.Dot(m.roots[k], m.roots[j])
		}
		normal.forward(row)
		normal.push(row[:k], max(row[k]-floats.Dot(row[:k], row[:k]), 16*epsilon*row[k]))
	}

	// forS and forXi are the products α·s and μ·ξ to aim for, over α and μ.
	clear(forS)
	clear(forXi)
	_, length := m.direction(&normal, descent, work)
	var reached float64
	for i, d := range m.dAlpha {
		reached += (m.alpha[i]+length*d)*(m.s[i]+length*m.dS[i]) + (m.mu[i]-length*d)*(m.xi[i]+length*m.dXi[i])
	}
	progress := reached / gap
	target := progress * progress * progress * gap / float64(2*len(m.alpha))
	for i, d := range m.dAlpha {
		forS[i], forXi[i] = (target-length*d*m.dS[i])/m.alpha[i], (target+length*d*m.dXi[i])/m.mu[i]
	}
	du, length := m.direction(&normal, descent, work)
	if length *= 0.99; !(length > 1e-10 && floats.Norm(du, 1) < math.Inf(1)) {
		return false
	}
	floats.AddScaled(m.u, length, du)
	floats.AddScaled(m.alpha, length, m.dAlpha)
	floats.AddScaled(m.mu, -length, m.dAlpha)
	floats.AddScaled(m.s, length, m.dS)
	floats.AddScaled(m.xi, length, m.dXi)
	return true
}

// direction solves the Newton equations, and returns the longest step, up to 1, that stays inside.
func (m *interior) direction(normal *factor, descent []float64, work [4][]float64) (du []float64, length float64) {
	shortfall, stiffness, forS, forXi := work[0], work[1], work[2], work[3]
	for i := range m.dS {
		m.dS[i] = shortfall[i] + forS[i] - forXi[i]
	}
	floats.MulTo(m.dAlpha, stiffness, m.dS)
	du = slices.Clone(descent)
	for k, column := range m.columns {
		du[k] += floats.Dot(column, m.dAlpha)
	}
	normal.forward(du)
	normal.backward(du)
	for k, column := range m.columns {
		floats.AddScaled(m.dS, -du[k], column)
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
		case m.mu[i] < m.costs[i]*min(m.xi[i], 0.01):
			s.beta[i] = p.Lower[i] + p.Upper[i]
		case alpha > largest*min(m.s[i], 0.01):
			s.move(i, m.signs[i]*alpha*m.unit)
		}
	}
	// Free variables absorb the excess if they can; the variables on its side always can.
	excess := floats.SumCompensated(s.beta)
	for _, onlyFree := range []bool{true, false} {
		for i, b := range s.beta {
			if onlyFree && s.isFree(i) || !onlyFree && b*excess > 0 && math.Abs(excess) > epsilon*math.Abs(b) {
				step := math.Copysign(min(math.Abs(excess), s.room(i, -excess)), -excess)
				s.move(i, step)
				excess += step
			}
		}
	}
	return s.beta
}
