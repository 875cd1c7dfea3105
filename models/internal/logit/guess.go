package logit

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

// guessSteps is how many Newton steps a guess gets, to find its length and b.
const guessSteps = 2

// startAlong moves to about the best multiple of a guess, and updates f.
func (s *kernelSpace) startAlong(ctx context.Context, p Problem, guess, f []float64) {
	var positive, negative float64
	for i, sign := range p.Signs {
		positive, negative = positive+max(sign, 0)*guess[i], negative+max(-sign, 0)*guess[i]
	}
	beta := make([]float64, len(f))
	for i, sign := range p.Signs {
		if beta[i] = guess[i] / positive; sign < 0 {
			beta[i] = -guess[i] / negative
		}
	}
	line := &lineSpace{values: s.Multiply(make([]float64, len(f)), beta), change: s.change}
	if line.squared = vector.Dot(beta, line.values); !(line.squared > 0 && num.Finite(line.squared)) {
		return
	}
	p.descend(ctx, line, f, 0, guessSteps)
	floats.ScaleTo(s.beta, line.t, beta)
	floats.ScaleTo(s.product, line.t, line.values)
	s.b += line.b
}

// A lineSpace holds w as t times one vector, which has these values at the points and this squared length.
type lineSpace struct {
	values, change []float64
	squared        float64
	t, b, dt, db   float64
}

func (s *lineSpace) direction(_ context.Context, pulls, stiffness []float64, _ float64) (step, bool) {
	total := floats.Sum(stiffness)
	mean := vector.Dot(stiffness, s.values) / total
	slope, curvature := -s.t*s.squared, s.squared
	for i, v := range s.values {
		slope, curvature = slope+pulls[i]*(v-mean), curvature+stiffness[i]*(v-mean)*(v-mean)
	}
	s.dt = slope / curvature
	s.db = floats.Sum(pulls)/total - s.dt*mean
	floats.AddConst(s.db, floats.ScaleTo(s.change, s.dt, s.values))
	return step{s.change, s.t * s.dt * s.squared, s.dt * s.dt * s.squared}, num.Finite(s.dt, s.db)
}

func (s *lineSpace) advance(length float64) float64 {
	s.t, s.b = s.t+length*s.dt, s.b+length*s.db
	return s.t * s.t * s.squared
}
