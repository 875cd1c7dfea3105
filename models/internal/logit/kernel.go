package logit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/kernel"
	"marginalia/models/internal/vector"
)

const (
	// Conjugate gradients stop once what a direction could still gain is unsolvedShare of what it
	// does gain, or exactShare of the objective.
	unsolvedShare, exactShare = 1e-3, 1e-22
	maxIterations             = 1000
	// leastStiffness, times a multiplier's distance from its pull, keeps their quotient within range.
	leastStiffness = 1e-8
	// tinyStiffness stands in for one that has underflowed.
	tinyStiffness = 1e-200
	// maxStored is the most points whose K is held, in 16 MB, even though its products are cheap.
	maxStored = 2000
)

// A Matrix is a positive semi-definite K, ready for one fit after another.
type Matrix struct {
	kernel.Gram
	stored *dense.Symmetric
	factor dense.Factor // scratch
}

// Set holds half of K, unless it is large and its products are cheap. The kernel must be the same each time.
func (m *Matrix) Set(ctx context.Context, g kernel.Gram) *Matrix {
	if m.stored != nil && slices.Equal(m.Points.Data, g.Points.Data) {
		return m
	}
	m.Gram, m.stored = g, nil
	if n := g.Points.Len(); n <= maxStored || kernel.ProductCost(g.Kernel) == 0 {
		m.stored = dense.NewSymmetric(n, func(dst []float64, j int) {
			if g.Column(dst, j); ctx.Err() != nil {
				dst[0] = math.NaN() // which abandons it
			}
		})
	}
	return m
}

// Multiply sets dst to Kv.
func (m *Matrix) Multiply(dst, v []float64) []float64 {
	if m.stored != nil {
		return m.stored.Multiply(dst, v)
	}
	clear(dst)
	m.AddProduct(dst, v)
	return dst
}

// kernelSpace holds w as Σ βᵢφᵢ, with Σβ = 0.
type kernelSpace struct {
	*Matrix
	sketch        *sketch
	beta, product []float64 // β and Kβ
	b             float64

	dBeta, dProduct, change []float64
	db                      float64
	work                    [6][]float64
}

// Kernel fits a kernel matrix. Newton's equations are solved by conjugate gradients, which need
// only products with K. It starts along guess, unless that is nil: any multipliers that are not negative.
func Kernel(ctx context.Context, p Problem, m *Matrix, guess []float64) Solution {
	n := len(p.Signs)
	list := func() []float64 { return make([]float64, n) }
	s := &kernelSpace{
		Matrix: m, sketch: &sketch{Matrix: m, ones: list()}, b: p.Prior(), beta: list(), product: list(),
		dBeta: list(), dProduct: list(), change: list(),
	}
	for k := range s.work {
		s.work[k] = list()
	}
	if guess != nil {
		s.startAlong(ctx, p, guess)
	}
	f := slices.Clone(s.product)
	floats.AddConst(s.b, f)
	p.descend(ctx, s, f, vector.Dot(s.beta, s.product), maxSteps)
	solution := Solution{Beta: list(), Intercept: s.b}
	for i, sign := range p.Signs {
		solution.Beta[i] = sign * min(max(sign*s.beta[i], 0), p.Costs[i])
	}
	if ctx.Err() != nil {
		solution.Terms = s.beta
	}
	return solution
}

// direction solves (K + W⁻¹)dβ + db = W⁻¹(pulls − β) with Σdβ = 0, where W holds the stiffness.
// Half the W-norm of the residual is the duality gap of these equations, which says when to stop.
func (s *kernelSpace) direction(ctx context.Context, pulls, stiffness []float64, objective float64) (step, bool) {
	lack, weights := floats.SubTo(s.work[0], pulls, s.beta), s.work[1]
	for i, w := range stiffness {
		weights[i] = max(w, leastStiffness*math.Abs(lack[i]), tinyStiffness)
	}
	residual, total := floats.DivTo(s.work[2], lack, weights), floats.Sum(weights)
	clear(s.dBeta)
	clear(s.dProduct)
	s.db = 0
	search, image, solved := s.work[3], s.work[4], s.work[5]
	var agreement float64
	for iteration := 0; iteration < maxIterations; iteration++ {
		rise := vector.Dot(weights, residual) / total
		floats.AddConst(-rise, residual)
		s.db += rise
		var gain, unsolved float64
		for i, w := range weights {
			change := s.dProduct[i] + s.db
			gain += lack[i]*change - (s.dBeta[i]*s.dProduct[i]+w*change*change)/2
			unsolved += w * residual[i] * residual[i] / 2
		}
		if !(unsolved > max(unsolvedShare*gain, exactShare*objective)) {
			break
		}
		renewed := s.sketch.prepare(ctx, weights, iteration)
		if ctx.Err() != nil {
			return step{}, false
		}
		s.sketch.solve(solved, residual)
		previous := agreement
		if agreement = vector.Dot(solved, residual); renewed {
			copy(search, solved)
		} else {
			floats.AddScaledTo(search, solved, agreement/previous, search)
		}
		s.Multiply(image, search)
		curvature := vector.Dot(search, image)
		for i, w := range weights {
			curvature += search[i] / w * search[i]
		}
		if !(agreement > 0 && curvature > 0) {
			break // only rounding error is left
		}
		length := agreement / curvature
		vector.AddScaled(s.dBeta, length, search)
		vector.AddScaled(s.dProduct, length, image)
		for i, w := range weights {
			residual[i] -= length * (image[i] + search[i]/w)
		}
	}
	copy(s.change, s.dProduct)
	floats.AddConst(s.db, s.change)
	return step{s.change, vector.Dot(s.beta, s.dProduct), max(vector.Dot(s.dBeta, s.dProduct), 0)}, true
}

func (s *kernelSpace) advance(length float64) float64 {
	vector.AddScaled(s.beta, length, s.dBeta)
	vector.AddScaled(s.product, length, s.dProduct)
	s.b += length * s.db
	return max(vector.Dot(s.beta, s.product), 0)
}
