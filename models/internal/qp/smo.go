package qp

import (
	"context"
	"math"
)

// leastCurvature stands in for a curvature that is zero or negative.
const leastCurvature = 1e-12

// smo moves two variables a step, chosen by the second-order rule of Fan, Chen and Lin (2005).
// It reports whether the optimality conditions came to hold within tolerance.
func (s *solver) smo(ctx context.Context, tolerance float64, steps int) bool {
	n := len(s.beta)
	// Adding a bar, which is infinite where a variable cannot move that way, saves a branch.
	riseBar, fallBar := make([]float64, n), make([]float64, n)
	setBars := func(i int) {
		riseBar[i], fallBar[i] = 0, 0
		if s.beta[i] >= s.Upper[i] {
			riseBar[i] = math.Inf(-1)
		}
		if s.beta[i] <= s.Lower[i] {
			fallBar[i] = math.Inf(1)
		}
	}
	for i := range n {
		setBars(i)
	}
	i := shiftAndPick(s.residual, riseBar, nil, nil, 0)
	for step := 0; i >= 0; step++ {
		if step >= steps || s.unbounded || step%16 == 0 && ctx.Err() != nil {
			return false
		}
		rising := s.columns.column(i)
		j := pickPartner(s.residual, fallBar, s.Diagonal, rising, i)
		least := s.residual[i] - tolerance
		if j < 0 || s.residual[j] >= least && lowest(s.residual, fallBar) >= least {
			return true
		}
		curvature := max(s.Diagonal[i]+s.Diagonal[j]-2*rising[j], leastCurvature)
		length := min((s.residual[i]-s.residual[j])/curvature, s.room(i, 1), s.room(j, -1))
		s.move(i, length)
		s.move(j, -length)
		setBars(i)
		setBars(j)
		i = shiftAndPick(s.residual, riseBar, rising, s.columns.column(j), length)
	}
	return true
}

// shiftAndPick updates the residuals for a step, and returns the variable that most wants to rise.
func shiftAndPick(residual, bar, rising, falling []float64, length float64) int {
	if length == 0 {
		rising, falling = residual, residual
	}
	bar, rising, falling = bar[:len(residual)], rising[:len(residual)], falling[:len(residual)]
	best, highest := -1, math.Inf(-1)
	for k, r := range residual {
		r -= length * (rising[k] - falling[k])
		residual[k] = r
		if r+bar[k] > highest {
			best, highest = k, r
		}
	}
	return best
}

// pickPartner returns the variable whose fall, as i rises, gains most: the largest slope²/curvature.
func pickPartner(residual, bar, diagonal, column []float64, i int) int {
	bar, diagonal, column = bar[:len(residual)], diagonal[:len(residual)], column[:len(residual)]
	best, gain := -1, 0.0
	top, own := residual[i], diagonal[i]
	for k, r := range residual {
		slope := top - r - bar[k]
		curvature := own + diagonal[k] - 2*column[k]
		if curvature < leastCurvature {
			curvature = leastCurvature
		}
		if square := slope * math.Abs(slope); square > gain*curvature {
			best, gain = k, square/curvature
		}
	}
	return best
}

func lowest(residual, bar []float64) float64 {
	least := math.Inf(1)
	for k, r := range residual {
		if r+bar[k] < least {
			least = r
		}
	}
	return least
}
