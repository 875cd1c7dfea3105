package logit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

// guessSteps is how many Newton steps a guess gets, to find its length and b.
const guessSteps = 2

// startAlong moves to about the best multiple of a guess. That is a fit of one feature.
func (s *kernelSpace) startAlong(ctx context.Context, p Problem, guess []float64) {
	var positive, negative float64
	for i, sign := range p.Signs {
		positive, negative = positive+max(sign, 0)*guess[i], negative+max(-sign, 0)*guess[i]
	}
	beta := make([]float64, len(guess))
	for i, sign := range p.Signs {
		if beta[i] = guess[i] / positive; sign < 0 {
			beta[i] = -guess[i] / negative
		}
	}
	values := s.Multiply(make([]float64, len(beta)), beta)
	length := math.Sqrt(vector.Dot(beta, values))
	feature := floats.ScaleTo(s.change, 1/length, values)
	found := p.fitFeatures(ctx, [][]float64{feature}, guessSteps)
	if t := found.Weights[0] / length; num.Finite(t, found.Intercept, length) {
		floats.ScaleTo(s.beta, t, beta)
		floats.ScaleTo(s.product, t, values)
		s.b = found.Intercept
	}
}
