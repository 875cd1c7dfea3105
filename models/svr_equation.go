package models

import (
	"context"

	"marginalia/models/internal/lsq"
)

// A tubePolynomial is a curve that is a polynomial of one input.
type tubePolynomial struct {
	*curve
	monomialSurface
}

func (p tubePolynomial) at(point Point) float64 {
	return p.values(context.Background(), []Point{point})[0]
}

// expand returns the coefficients of the powers of x, in the given units.
func (p tubePolynomial) expand(x lsq.Units, _ []lsq.Input) (powers, _ []float64) {
	s := p.space.sample
	shift, stretch := (x.Centre-s.centre[0])/s.scale[0]-p.space.shift[0], x.Scale/s.scale[0]
	powers = make([]float64, len(p.weights)+1)
	for k, w := range p.weights {
		term := p.height * w * p.kernel.monomials[k].gain
		for j := range k + 2 {
			powers[j] += term * binomial(k+1, j) * power(stretch, j) * power(shift, k+1-j)
		}
	}
	powers[0] += p.b
	return powers, nil
}
