package lsq

import (
	"math"
	"math/big"
	"slices"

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

// addProducts adds to sum the inner product of u with the start of v.
func addProducts(sum *big.Float, u, v []big.Float) {
	var product big.Float
	for i := range u {
		sum.Add(sum, product.Mul(&u[i], &v[i]))
	}
}

// penalties returns √λ·w for each function of the frame.
func (b *Basis) penalties(d Design, bits uint) wideMatrix {
	if d.Lambda == 0 {
		return make(wideMatrix, len(b.values))
	}
	m, root := b.monomials(d.Units, d.Further, bits), big.NewFloat(math.Sqrt(d.Lambda))
	for _, column := range m {
		for j := range column {
			column[j].Mul(&column[j], root)
			if j == 0 && (d.Intercept || b.first == 1) {
				column[j].SetInt64(0)
			} else if j < len(d.Gains) {
				column[j].Quo(&column[j], big.NewFloat(d.Gains[j]))
			}
		}
	}
	return m
}

// exponentRange returns how many bits lie between the least and the largest of 1 and m's entries.
func exponentRange(m wideMatrix) uint {
	var least, most int
	for _, column := range m {
		for j := range column {
			exponent := column[j].MantExp(nil)
			least, most = min(least, exponent), max(most, exponent)
		}
	}
	return uint(most - least)
}

// orthonormalise factors the frame's inner products as LLᵀ, and changes basis by L⁻ᵀ.
func (b *Basis) orthonormalise(d Design) bool {
	products, ok := b.products()
	if !ok || d.Lambda > 0 && slices.Contains(d.Gains[1:], 0) {
		return false
	}
	if b.orthonormalisePlainly(d, products) {
		return true
	}
	// In this precision the data's terms, of about size 1, survive being added to the products of the
	// penalties, and those survive being added to each other.
	bits := baseBits + 2*exponentRange(b.penalties(d, baseBits))
	if bits > maxBits {
		return false
	}
	b.bits = bits
	penalties := b.penalties(d, bits)

	var lower wideMatrix
	var product, factor big.Float
	for k := range products {
		row, change := wideVector(k+1, bits), wideVector(k+1, bits)
		penalty := wideVector(len(d.Gains)+len(d.Further), bits)
		lower = append(lower, row)
		for j := range row {
			addProducts(row[j].SetFloat64(products[k][j]), penalties[j], penalties[k])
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
		b.change, b.rounded = append(b.change, change), append(b.rounded, narrow(change))
		b.penalty = append(b.penalty, narrow(penalty))
		if !(floats.Norm(b.rounded[k], 1) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}
