// Package qp solves the quadratic programme behind support-vector machines:
//
//	minimise ½βᵀKβ − tᵀβ  subject to  Σβ = 0  and  lower ≤ β ≤ upper.
//
// A classifier has t = y and β = αy. Support-vector regression is the same problem with each point
// entered twice, at t = y − ε with β ≥ 0 and at t = y + ε with β ≤ 0.
//
// Sequential minimal optimisation gets near the answer cheaply, but crawls where the bounds are
// wide. A large problem starts from the optima of easier ones. Where K has few explicit features, an
// interior-point method gets near instead. From either, an active-set method finishes exactly.
// None of them holds all of K. The package is not offered to other programs.
package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

// Problem states a programme. β = 0 must be feasible.
type Problem struct {
	Matrix                          kernel.Gram
	Diagonal, Targets, Lower, Upper []float64
	// Indefinite says that K may have negative eigenvalues. Only a stationary point is sought.
	Indefinite bool
	// Unbounded says that the nonzero bounds stand for infinity: reaching one ends the search.
	Unbounded bool
}

// Solution is a feasible point: the optimum if Settled, and otherwise the last one reached.
type Solution struct {
	Beta []float64
	// Product is Kβ, and Noise the likely size of its rounding error.
	Product []float64
	Noise   float64
	// Settled says that the optimality conditions hold as nearly as rounding allows.
	Settled bool
	// Unbounded says that the objective fell as far as the bounds let it.
	Unbounded bool
}

// How nearly SMO must meet the optimality conditions.
const (
	roughTolerance      = 1e-2  // before the active set takes over
	stationaryTolerance = 1e-7  // where K is indefinite
	finalTolerance      = 1e-10 // where SMO itself finishes
)

const (
	// manyFree is the number of free variables from which SMO may finish sooner than the active set.
	manyFree = 200
	// stepsPerFree bounds SMO's steps from a start within wide bounds, where it crawls.
	stepsPerFree = 10
	// An indefinite K gets sweeps steps for each variable, or leastWork visits to variables if that is more.
	sweeps, leastWork = 100, 20_000_000
)

// A solver holds the state that both methods advance.
type solver struct {
	Problem
	// lowRank says that a product with K costs no more than a few columns. For productCost see kernel.ProductCost.
	lowRank     bool
	productCost int

	beta []float64
	// residual is t − Kβ. At the optimum some b lies at or above it wherever β can rise, and at or
	// below it wherever β can fall.
	residual  []float64
	columns   *cache
	sum       []float64 // scratch for products
	rounds    int       // the most that the active set may take
	unbounded bool
}

func newSolver(p Problem) *solver {
	n := len(p.Targets)
	s := &solver{
		Problem: p, productCost: kernel.ProductCost(p.Matrix.Kernel), rounds: math.MaxInt,
		beta: make([]float64, n), residual: slices.Clone(p.Targets), sum: make([]float64, n),
	}
	_, s.lowRank = p.Matrix.Kernel.(kernel.LowRank)
	s.columns = newCache(p.Matrix.Column, n, s.productCost > 0)
	return s
}

// Solve returns the optimum, or the point reached when ctx is done. It begins at start, which is
// feasible or nil.
func Solve(ctx context.Context, p Problem, start []float64) Solution {
	s := newSolver(p)
	defer s.columns.release()
	if start != nil {
		s.leaveZero(ctx, start)
	}
	return s.finish(ctx)
}

// leaveZero moves from β = 0 to a feasible point, and reports false if ctx ended first.
func (s *solver) leaveZero(ctx context.Context, beta []float64) bool {
	moved := s.subtractProduct(ctx, s.residual, beta)
	if moved {
		copy(s.beta, beta)
	}
	return moved
}

func (s *solver) finish(ctx context.Context) Solution {
	n := len(s.beta)
	var settled bool
	if s.Indefinite {
		settled = s.smo(ctx, stationaryTolerance, max(sweeps*n, leastWork/n))
	} else {
		if floats.Norm(s.beta, 1) == 0 {
			s.coarsen(ctx)
		}
		settled = s.descend(ctx, finalTolerance)
	}
	if math.IsNaN(floats.Sum(s.beta)) { // rounding has left K no digits
		clear(s.beta)
		copy(s.residual, s.Targets)
		settled = false
	}
	product := make([]float64, n)
	if s.lowRank {
		s.Matrix.AddProduct(product, s.beta)
	} else {
		floats.SubTo(product, s.Targets, s.residual)
	}
	return Solution{Beta: s.beta, Product: product, Noise: s.noise(), Settled: settled, Unbounded: s.unbounded}
}

// descend reports whether it met the optimality conditions, to within a tolerance or better.
func (s *solver) descend(ctx context.Context, tolerance float64) bool {
	if n := len(s.beta); !s.lowRank {
		steps := n
		if free := s.countFree(); free > 0 && s.large() && s.wide() {
			steps = min(n, stepsPerFree*free)
		}
		near := s.smo(ctx, roughTolerance, steps)
		if near && tolerance == roughTolerance {
			return true
		}
		// Where many variables are free K is well conditioned, and factoring it costs more than SMO.
		free := s.countFree()
		if free > manyFree && (near || free > n/8) && s.smo(ctx, tolerance, free*free/n*free/16) {
			return true
		}
	}
	settled, full := s.activeSet(ctx, tolerance == roughTolerance)
	return settled || full && s.smo(ctx, tolerance, math.MaxInt)
}

func (s *solver) isFree(i int) bool { return s.beta[i] > s.Lower[i] && s.beta[i] < s.Upper[i] }

func (s *solver) countFree() (count int) {
	for i := range s.beta {
		if s.isFree(i) {
			count++
		}
	}
	return count
}

// move adds step to β[i], landing exactly on a bound that it reaches or all but reaches.
func (s *solver) move(i int, step float64) {
	next := s.beta[i] + step
	slop := 4 * num.Epsilon * max(math.Abs(s.beta[i]), math.Abs(step))
	switch {
	case step > 0 && next >= s.Upper[i]-slop:
		next = s.Upper[i]
	case step < 0 && next <= s.Lower[i]+slop:
		next = s.Lower[i]
	}
	s.beta[i] = next
	if s.Unbounded && next != 0 && !s.isFree(i) {
		s.unbounded = true
	}
}

// absorb moves β[i] as far as it can to take up an excess of Σβ, and returns what is left of that.
func (s *solver) absorb(i int, excess float64) float64 {
	step := math.Copysign(min(math.Abs(excess), s.room(i, -excess)), -excess)
	s.move(i, step)
	return excess + step
}

// room returns how far β[i] can move in the direction of sign.
func (s *solver) room(i int, sign float64) float64 {
	if sign > 0 {
		return s.Upper[i] - s.beta[i]
	}
	return s.beta[i] - s.Lower[i]
}

// noise estimates the error in Kβ that rounding its terms causes. A low-rank product is exact
// enough that only the rounding of the free variables counts.
func (s *solver) noise() float64 {
	squares, largest, target := 0.0, 0.0, 1.0
	for i, b := range s.beta {
		if b == 0 {
			continue
		}
		free := s.isFree(i)
		if free {
			target = max(target, math.Abs(s.Targets[i]))
		}
		if size := math.Abs(s.Diagonal[i]); free || !s.lowRank {
			squares, largest = squares+b*b*size, max(largest, size)
		}
	}
	return num.Epsilon * (target + math.Sqrt(squares)*math.Sqrt(largest))
}

// subtractProduct subtracts Kv from dst, and reports false if ctx ended that early.
func (s *solver) subtractProduct(ctx context.Context, dst, v []float64) bool {
	sum := s.sum
	clear(sum)
	if s.lowRank || s.productCost > 0 && s.columns.cost(v) > s.productCost {
		s.Matrix.AddProduct(sum, v)
	} else {
		for j, factor := range v {
			if factor == 0 {
				continue
			}
			if ctx.Err() != nil {
				return false
			}
			vector.AddScaled(sum, factor, s.columns.glance(j))
		}
	}
	floats.Sub(dst, sum)
	return true
}
