package lsq

import (
	"math/big"

	"gonum.org/v1/gonum/floats"
)

// A Polynomial is a sum of powers of x and of the further inputs.
type Polynomial struct {
	frame   frame
	rounded []float64 // its coefficients in frame, for evaluating
	source  frame
	wide    []big.Float // and in source, for expanding
	inputs  int         // the further ones
	bits    uint
}

// Polynomial returns the polynomial with coordinates u.
func (b *Basis) Polynomial(u []float64) Polynomial {
	p := Polynomial{frame: b.frame, source: b.frame, inputs: b.inputs, bits: b.bits, wide: wideVector(len(u), b.bits)}
	for k, v := range u {
		addScaled(p.wide, big.NewFloat(v), b.change[k])
	}
	p.rounded = narrow(p.wide)
	return p
}

// At evaluates the polynomial.
func (p *Polynomial) At(x float64, further []float64) float64 {
	return p.frame.sum(p.rounded, x, further)
}

// Expand returns the coefficients of the powers of x, from power 0, and of the further inputs, all
// in the given units. Of further it reads only the units, which are the data's own if it is nil.
func (p *Polynomial) Expand(x Units, further []Input) (powers, weights []float64) {
	monomials, count := p.source.monomials(x, further, p.bits), p.source.powers()
	sum := wideVector(count+p.inputs, p.bits)
	for k := range p.wide {
		addScaled(sum, &p.wide[k], monomials[k])
	}
	all := narrow(sum)
	return all[:count:count], all[count:]
}

// Deviations returns, without a penalty, the standard deviation of each coefficient that Expand
// gives in the data's units, in units of the noise's.
func (b *Basis) Deviations() (powers, weights []float64) {
	monomials, count := b.monomials(DataUnits, nil, b.bits), b.powers()
	terms := make([][]float64, count+b.inputs)
	for _, change := range b.change {
		sum := wideVector(len(terms), b.bits)
		for k := range change {
			addScaled(sum, &change[k], monomials[k])
		}
		for j, term := range narrow(sum) {
			terms[j] = append(terms[j], term)
		}
	}
	all := make([]float64, len(terms))
	for j := range all {
		all[j] = floats.Norm(terms[j], 2)
	}
	return all[:count:count], all[count:]
}
