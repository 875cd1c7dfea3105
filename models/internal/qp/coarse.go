package qp

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// coarsenFrom is the number of variables from which it pays to solve a sample first.
	coarsenFrom = 1000
	// The sample has one variable in stride. It is odd, so that it takes both of a tube's sides.
	stride = 5
	// The first band has bandScale × n^⅔ variables, and bandPerFree more for each that the sample left free.
	bandScale, bandPerFree = 4, 20
	// leastPressed is how many of the sample's variables must be on a nonzero bound for each free one.
	// With fewer, SMO from 0 is as quick.
	leastPressed = 4
)

// coarsen gets near the optimum of a large problem, in the manner of Portnoy and Koenker (1997).
// The optimum of a sample tells which bound most variables end on. They are put there, and only the
// band of doubtful ones is solved for.
func (s *solver) coarsen(ctx context.Context) {
	n := len(s.beta)
	if n < coarsenFrom || s.ProductCost == 0 || s.Unbounded {
		return
	}
	beta, b, free := s.sample(ctx)
	size := int(bandScale*math.Cbrt(float64(n)*float64(n))) + bandPerFree*free
	pressed := floats.Count(func(b float64) bool { return b != 0 }, beta) - free
	if size > n/2 || pressed <= leastPressed*free {
		return
	}
	pulls := slices.Clone(s.Targets)
	floats.AddConst(-b, pulls)
	if !s.subtractProduct(ctx, pulls, beta) {
		return
	}
	start := solver{Problem: s.Problem, beta: make([]float64, n)}
	for i, pull := range pulls {
		if start.beta[i] = s.Lower[i]; pull > 0 {
			start.beta[i] = s.Upper[i]
		}
	}
	doubt := byDoubt(pulls)
	start.absorb(doubt)
	if s.subtractProduct(ctx, s.residual, start.beta) {
		copy(s.beta, start.beta)
		s.solveBand(ctx, doubt, size)
	}
}

// byDoubt orders the variables by the size of their pulls, the least first.
func byDoubt(pulls []float64) []int {
	sizes, order := make([]float64, len(pulls)), make([]int, len(pulls))
	for i, pull := range pulls {
		sizes[i] = math.Abs(pull)
	}
	floats.Argsort(sizes, order)
	return order
}

// absorb restores Σβ = 0 by moving variables in this order.
func (s *solver) absorb(order []int) {
	excess := floats.SumCompensated(s.beta)
	for _, i := range order {
		if excess == 0 {
			return
		}
		step := math.Copysign(min(math.Abs(excess), s.room(i, -excess)), -excess)
		s.move(i, step)
		excess += step
	}
}

// sample solves for some variables, with bounds that make up for the others. It returns β, which is 0
// for those others, and how many were free.
func (s *solver) sample(ctx context.Context) (beta []float64, b float64, free int) {
	var indices []int
	for i := stride / 2; i < len(s.beta); i += stride {
		indices = append(indices, i)
	}
	sample := s.part(indices, 0)
	defer sample.columns.release()
	floats.Scale(stride, sample.Lower)
	floats.Scale(stride, sample.Upper)
	sample.coarsen(ctx)
	sample.approach(ctx)
	beta = make([]float64, len(s.beta))
	for k, i := range indices {
		beta[i] = sample.beta[k]
	}
	return beta, sample.midpoint(), sample.countFree()
}

// approach comes within about the rough tolerance of the optimum.
func (s *solver) approach(ctx context.Context) {
	if !s.smo(ctx, roughTolerance, len(s.beta)) {
		s.activeSet(ctx)
	}
}

// solveBand solves for the size most doubtful variables while the others stay put, and then takes in
// those that turn out to be wrong. If they are many, the band was too narrow, and it is doubled instead.
func (s *solver) solveBand(ctx context.Context, doubt []int, size int) {
	n := len(s.beta)
	inBand, change := make([]bool, n), make([]float64, n)
	for b := 0.0; size <= n/2; {
		var indices []int
		for _, i := range doubt[:size] {
			inBand[i] = true
		}
		for i := range inBand {
			if inBand[i] || s.isFree(i) {
				indices = append(indices, i)
			}
		}
		band := s.part(indices, b)
		band.approach(ctx)
		band.columns.release()
		for k, i := range indices {
			change[i] = band.beta[k]
		}
		rise := band.midpoint()
		if !s.subtractProduct(ctx, s.residual, change) {
			return
		}
		for _, i := range indices {
			s.move(i, change[i])
		}
		var wrong []int
		for i, r := range s.residual {
			if pull := r - b - rise; !inBand[i] && math.Abs(pull) > roughTolerance && s.room(i, pull) > 0 {
				wrong = append(wrong, i)
			}
		}
		switch {
		case len(wrong) > size/2 || !(math.Abs(rise) < math.Inf(1)):
			size *= 2
		case len(wrong) == 0:
			return
		default:
			b += rise
			for _, i := range wrong {
				inBand[i] = true
			}
		}
	}
}

// part states the problem of how much some variables should change.
func (s *solver) part(indices []int, b float64) *solver {
	m := len(indices)
	p := Problem{
		Matrix: s.Matrix.Part(indices), Diagonal: make([]float64, m), Targets: make([]float64, m),
		Lower: make([]float64, m), Upper: make([]float64, m), ProductCost: s.ProductCost,
	}
	for k, i := range indices {
		p.Diagonal[k], p.Targets[k] = s.Diagonal[i], s.residual[i]-b
		p.Lower[k], p.Upper[k] = s.Lower[i]-s.beta[i], s.Upper[i]-s.beta[i]
	}
	return newSolver(p, math.MaxInt)
}
