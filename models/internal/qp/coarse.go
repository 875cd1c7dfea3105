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
	// A band also has one variable in outposts, without which f would swing freely far from the margin. It is odd too.
	outposts = 15
	// leastPressed is how many variables must be on a nonzero bound for each free one. With fewer, SMO is as quick.
	leastPressed = 4
	// Bounds are wide if K's diagonal times their total exceeds wideReach. A sample then says little.
	wideReach = 1e5
	// widening is the factor between one stage's bounds and the next's. A power of 2 keeps variables on them.
	widening = 8
)

func (s *solver) large() bool { return len(s.beta) >= coarsenFrom && s.productCost > 0 && !s.Unbounded }

func (s *solver) wide() bool {
	return floats.Distance(s.Upper, s.Lower, 1)*floats.Max(s.Diagonal) > wideReach
}

// pressed reports whether so many variables are on a nonzero bound for each free one.
func (s *solver) pressed(each int) bool {
	return floats.Count(func(b float64) bool { return b != 0 }, s.beta) > (each+1)*s.countFree()
}

// coarsen gets near the optimum of a large problem from those of easier ones: a sample's with narrow bounds, and
// then its own as they widen. Each tells which bound most variables end on, so that only a band of doubtful ones
// is solved for, in the manner of Portnoy and Koenker (1997).
func (s *solver) coarsen(ctx context.Context) {
	if !s.large() {
		return
	}
	lower, upper, stages := s.Lower, s.Upper, 0
	defer func() { s.Lower, s.Upper = lower, upper }()
	for s.Lower, s.Upper = slices.Clone(lower), slices.Clone(upper); s.wide(); stages++ {
		s.scale(1.0 / widening)
	}
	if !s.fromSample(ctx) {
		return
	}
	for range stages {
		if !s.descend(ctx, roughTolerance) || !s.pressed(1) {
			return
		}
		if s.countFree() > manyFree {
			s.activeSet(ctx, true) // SMO leaves more free than need be, which would widen the band
		}
		s.scale(widening)
		s.fromNarrower(ctx, widening)
	}
}

// scale multiplies β and its bounds.
func (s *solver) scale(factor float64) {
	for _, v := range [][]float64{s.beta, s.Lower, s.Upper} {
		floats.Scale(factor, v)
	}
	s.residual = s.scaledResidual(factor)
}

// scaledResidual returns t − factor·Kβ.
func (s *solver) scaledResidual(factor float64) []float64 {
	product := floats.SubTo(make([]float64, len(s.beta)), s.Targets, s.residual)
	return floats.AddScaledTo(product, s.Targets, -factor, product)
}

// fromNarrower goes on from a β that is ratio times the optimum within bounds so many times narrower.
func (s *solver) fromNarrower(ctx context.Context, ratio float64) {
	before := *s
	before.residual = s.scaledResidual(1 / ratio)
	floats.AddConst(-before.midpoint(), before.residual)
	s.solveBand(ctx, byDoubt(before.residual), s.bandSize(s.countFree())/2)
}

func (s *solver) bandSize(free int) int {
	return int(bandScale*math.Pow(float64(len(s.beta)), 2.0/3)) + bandPerFree*free
}

// fromSample solves for some variables, with bounds that make up for the others, and then for the band that those
// leave in doubt, unless that is too large. It reports whether the sample is pressed enough for stages to pay.
func (s *solver) fromSample(ctx context.Context) bool {
	n := len(s.beta)
	var indices []int
	for i := stride / 2; i < n; i += stride {
		indices = append(indices, i)
	}
	sample := s.part(indices, 0)
	sample.scale(stride)
	sample.coarsen(ctx)
	sample.descend(ctx, roughTolerance)
	sample.columns.release()
	size, beta, pulls := s.bandSize(sample.countFree()), make([]float64, n), slices.Clone(s.Targets)
	if size > n/2 || !sample.pressed(leastPressed) {
		return sample.pressed(leastPressed / 2)
	}
	for k, i := range indices {
		beta[i] = sample.beta[k]
	}
	floats.AddConst(-sample.midpoint(), pulls)
	if !s.subtractProduct(ctx, pulls, beta) {
		return false
	}
	start := solver{Problem: s.Problem, beta: beta}
	for i, pull := range pulls {
		if beta[i] = s.Lower[i]; pull > 0 {
			beta[i] = s.Upper[i]
		}
	}
	doubt, excess := byDoubt(pulls), floats.SumCompensated(beta)
	for _, i := range doubt {
		excess = start.absorb(i, excess)
	}
	if !s.leaveZero(ctx, beta) {
		return false
	}
	s.solveBand(ctx, doubt, size)
	return true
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
			if inBand[i] || s.isFree(i) || i%outposts == 0 {
				indices = append(indices, i)
			}
		}
		band := s.part(indices, b)
		band.descend(ctx, roughTolerance)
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
		Matrix: s.Matrix, Diagonal: make([]float64, m), Targets: make([]float64, m),
		Lower: make([]float64, m), Upper: make([]float64, m),
	}
	p.Matrix.Points = s.Matrix.Points.Pick(indices)
	for k, i := range indices {
		p.Diagonal[k], p.Targets[k] = s.Diagonal[i], s.residual[i]-b
		p.Lower[k], p.Upper[k] = s.Lower[i]-s.beta[i], s.Upper[i]-s.beta[i]
	}
	return newSolver(p)
}
