package lsq

import (
	"math"
	"math/big"
	"slices"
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

// Line returns the polynomial level + slope·(x − centre).
func Line(centre, level, slope float64) Polynomial {
	f := frame{nodes: []float64{centre}, spans: []float64{1}}
	p := Polynomial{frame: f, source: f, rounded: []float64{level, slope}, wide: wideVector(2, baseBits), bits: baseBits}
	p.wide[0].SetFloat64(level)
	p.wide[1].SetFloat64(slope)
	return p
}

// At evaluates the polynomial.
func (p *Polynomial) At(x float64, further []float64) float64 {
	return p.frame.sum(p.rounded, x, further)
}

// Expand returns the coefficients of the powers of x, from power 0, and of the further inputs, all
// in the given units. Of further it reads only the units, which are the data's own if it is nil.
func (p *Polynomial) Expand(x Units, further []Input) (powers, weights []float64) {
	f, count := p.source, p.source.powers()
	rest, inputs := wideVector(f.first+len(p.wide), p.bits), wideVector(p.inputs, p.bits)
	for k := range p.wide {
		rest[f.first+k].Set(&p.wide[k])
	}
	// Each remainder is its input, less the functions before it.
	var term big.Float
	for j, r := range slices.Backward(f.further) {
		units, weight := DataUnits, &rest[count+j]
		if further != nil {
			units = further[r.input].Units
		}
		weight.Quo(weight, big.NewFloat(r.span))
		inputs[r.input].Mul(weight, big.NewFloat(units.Scale))
		rest[0].Add(&rest[0], term.Mul(weight, big.NewFloat(units.Centre)))
		for k, multiple := range r.multiples {
			rest[f.first+k].Sub(&rest[f.first+k], term.Mul(weight, big.NewFloat(multiple)))
		}
	}
	// Horner's rule, in place: rest[k:] becomes rest[k] + (shift + stretch·z) × rest[k+1:].
	factor := wideVector(2, p.bits)
	for k := count - 2; k >= 0; k-- {
		f.step(factor, k, x)
		for j := k; j < count-1; j++ {
			rest[j].Add(&rest[j], term.Mul(&factor[0], &rest[j+1]))
			rest[j+1].Set(term.Mul(&factor[1], &rest[j+1]))
		}
	}
	return narrow(rest[:count]), narrow(inputs)
}

// Deviations returns, without a penalty, the standard deviation of each coefficient that Expand
// gives in the data's units, in units of the noise's.
func (b *Basis) Deviations() (powers, weights []float64) {
	powers, weights = make([]float64, b.powers()), make([]float64, b.inputs)
	gather := func(sums, terms []float64) {
		for j, term := range terms {
			sums[j] = math.Hypot(sums[j], term)
		}
	}
	for k := range b.Size() {
		unit := make([]float64, b.Size())
		unit[k] = 1
		p := b.Polynomial(unit)
		ofPowers, ofInputs := p.Expand(DataUnits, nil)
		gather(powers, ofPowers)
		gather(weights, ofInputs)
	}
	return powers, weights
}
