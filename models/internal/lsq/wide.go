package lsq

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/floats"
)

const (
	baseBits = 192
	maxBits  = 8192 // bounds the time; only data near the limits of float64 needs more
)

// A wideMatrix is a list of columns of arbitrary-precision numbers.
type wideMatrix [][]big.Float

func wideVector(n int, bits uint) []big.Float {
	v := make([]big.Float, n)
	for i := range v {
		v[i].SetPrec(bits)
	}
	return v
}

// addScaled adds factor·v to the start of dst.
func addScaled(dst []big.Float, factor *big.Float, v []big.Float) {
	var product big.Float
	for i := range v {
		dst[i].Add(&dst[i], product.Mul(factor, &v[i]))
	}
}

func narrow(v []big.Float) []float64 {
	values := make([]float64, len(v))
	for i := range v {
		values[i], _ = v[i].Float64()
	}
	return values
}

// monomials returns each Newton polynomial's coefficients in powers of (x − centre)/scale.
func (n newton) monomials(centre, scale float64, bits uint) wideMatrix {
	m := wideMatrix{wideVector(1, bits)}
	m[0][0].SetInt64(1)
	for k, node := range n.nodes {
		factor, span := wideVector(2, bits), big.NewFloat(n.spans[k])
		factor[0].Sub(big.NewFloat(centre), big.NewFloat(node)).Quo(&factor[0], span)
		factor[1].Quo(big.NewFloat(scale), span)
		next := wideVector(k+2, bits)
		addScaled(next, &factor[0], m[k])
		addScaled(next[1:], &factor[1], m[k])
		m = append(m, next)
	}
	return m
}

// penalties returns √λ·w for each Newton polynomial of the basis.
func (b *Basis) penalties(d Design, bits uint) wideMatrix {
	if d.Lambda == 0 {
		return make(wideMatrix, b.Degree+1-b.first)
	}
	m, root := b.newton.monomials(d.Centre, d.Scale, bits)[b.first:], big.NewFloat(math.Sqrt(d.Lambda))
	for _, column := range m {
		for j := range column {
			if j == 0 && (d.Intercept || b.first == 1) {
				column[j].SetInt64(0)
			} else {
				column[j].Mul(&column[j], root).Quo(&column[j], big.NewFloat(d.Gains[j]))
			}
		}
	}
	return m
}

// bitsFor returns a precision in which the data's terms, of about size 1, survive being added to
// the products of the penalties, and those survive being added to each other.
func bitsFor(penalties wideMatrix) uint {
	var least, most int
	for _, column := range penalties {
		for j := range column {
			exponent := column[j].MantExp(nil)
			least, most = min(least, exponent), max(most, exponent)
		}
	}
	return uint(baseBits + 2*(most-least))
}

// orthonormalise factors the Newton polynomials' inner products as LLᵀ, and changes basis by L⁻ᵀ.
func (b *Basis) orthonormalise(d Design, values [][]float64) bool {
	for k, span := range b.newton.spans {
		if !(span <= math.MaxFloat64) || math.IsInf(b.newton.nodes[k], 0) || d.Lambda > 0 && d.Gains[k+1] == 0 {
			return false
		}
	}
	penalties := b.penalties(d, baseBits)
	bits := bitsFor(penalties)
	if bits > maxBits {
		return false
	}
	penalties = b.penalties(d, bits)

	var lower wideMatrix
	var product, factor big.Float
	for k := range values {
		row, change, penalty := wideVector(k+1, bits), wideVector(k+1, bits), wideVector(len(d.Gains), bits)
		lower = append(lower, row)
		for j := range row {
			dot := floats.Dot(values[k], values[j])
			if math.IsNaN(dot) {
				return false
			}
			row[j].SetFloat64(dot)
			for i := range penalties[j] {
				row[j].Add(&row[j], product.Mul(&penalties[k][i], &penalties[j][i]))
			}
			for i := range j {
				row[j].Sub(&row[j], product.Mul(&row[i], &lower[j][i]))
			}
			if j < k {
				row[j].Quo(&row[j], &lower[j][j])
				addScaled(change, factor.Neg(&row[j]), b.change[j])
			}
		}
		if row[k].Sign() <= 0 {
			return false
		}
		row[k].Sqrt(&row[k])
		change[k].SetInt64(1)
		for j := range change {
			addScaled(penalty, change[j].Quo(&change[j], &row[k]), penalties[j])
		}
		b.change, b.rounded, b.penalty = append(b.change, change), append(b.rounded, narrow(change)), append(b.penalty, narrow(penalty))
		if !(floats.Norm(b.rounded[k], 1) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// A Polynomial is a member of a Basis's span.
type Polynomial struct {
	newton  newton
	first   int
	wide    []big.Float
	rounded []float64
	bits    uint
}

// Polynomial returns the polynomial with coordinates u.
func (b *Basis) Polynomial(u []float64) Polynomial {
	p := Polynomial{newton: b.newton, first: b.first, bits: baseBits}
	if len(u) > 0 {
		p.bits = b.change[0][0].Prec()
	}
	p.wide = wideVector(len(u), p.bits)
	for k, v := range u {
		addScaled(p.wide, big.NewFloat(v), b.change[k])
	}
	p.rounded = narrow(p.wide)
	return p
}

// At evaluates the polynomial.
func (p Polynomial) At(x float64) float64 { return p.newton.at(p.rounded, p.first, x) }

// Expand returns the coefficients in powers of (x − centre)/scale, from power 0.
func (p Polynomial) Expand(centre, scale float64) []float64 {
	monomials := p.newton.monomials(centre, scale, p.bits)
	sum := wideVector(len(monomials), p.bits)
	for k := range p.wide {
		addScaled(sum, &p.wide[k], monomials[p.first+k])
	}
	return narrow(sum)
}
