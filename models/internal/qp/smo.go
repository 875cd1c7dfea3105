package qp

import (
	"context"
	"math"

	"marginalia/models/internal/vector"
)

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
	i := vector.ShiftAndPick(s.residual, riseBar, s.residual, s.residual, 0)
	for step := 0; i >= 0; step++ {
		if step >= steps || s.unbounded || step%16 == 0 && ctx.Err() != nil {
			return false
		}
		rising := s.columns.column(i)
		j := vector.PickPartner(s.residual, fallBar, s.Diagonal, rising, i)
		least := s.residual[i] - tolerance
		if j < 0 || s.residual[j] >= least && lowest(s.residual, fallBar) >= least {
			return true
		}
		curvature := max(s.Diagonal[i]+s.Diagonal[j]-2*rising[j], vector.LeastCurvature)
		length := min((s.residual[i]-s.residual[j])/curvature, s.room(i, 1), s.room(j, -1))
		s.move(i, length)
		s.move(j, -length)
		setBars(i)
		setBars(j)
		i = vector.ShiftAndPick(s.residual, riseBar, rising, s.columns.column(j), length)
	}
	return true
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
