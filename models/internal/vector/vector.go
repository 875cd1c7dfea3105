// Package vector holds the solvers' inner loops. Each is plain Go, and on amd64 also AVX2, which gonum does not use.
package vector

import "gonum.org/v1/gonum/floats"

// Side is the width of a strip: a matrix whose rows of Side numbers lie one after another.
const Side = 8

// A Block is Side rows of a strip.
type Block = [Side * Side]float64

// Dot returns u·v, for a v that is at least as long as u.
func Dot(u, v []float64) float64 {
	if v = v[:len(u)]; wide {
		return dot(u, v)
	}
	return floats.Dot(u, v)
}

// AddScaled adds factor·v to dst, for a v that is at least as long.
func AddScaled(dst []float64, factor float64, v []float64) {
	if v = v[:len(dst)]; wide {
		addScaled(dst, factor, v)
		return
	}
	floats.AddScaled(dst, factor, v)
}

// SubtractProduct takes AᵀB from c, for two strips of one length.
func SubtractProduct(c *Block, a, b []float64) {
	if b = b[:len(a)]; wide {
		subtractProduct(c, a, b)
		return
	}
	for i := range Side {
		subtractSpaced((*[Side]float64)(c[i*Side:]), b, a[min(i, len(a)):], Side)
	}
}

// Divide replaces c by U⁻ᵀc, for an upper triangle U.
func Divide(c, upper *Block) {
	if wide {
		divide(c, upper)
		return
	}
	for i := range Side {
		for j := range Side {
			rest := c[i*Side+j]
			for p := range i {
				rest -= upper[p*Side+i] * c[p*Side+j]
			}
			c[i*Side+j] = rest / upper[i*Side+i]
		}
	}
}

// SubtractRows takes from dst the sum of a strip's first rows, each times its factor.
func SubtractRows(dst *[Side]float64, strip, factors []float64) {
	if strip = strip[:Side*len(factors)]; wide && len(factors)%4 == 0 {
		subtractRows(dst, strip, factors)
		return
	}
	subtractSpaced(dst, strip, factors, 1)
}

// subtractSpaced is SubtractRows for a whole strip, with factors that lie stride apart.
func subtractSpaced(dst *[Side]float64, strip, factors []float64, stride int) {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	for p := range len(strip) / Side {
		f, r := factors[p*stride], (*[Side]float64)(strip[p*Side:])
		s0, s1, s2, s3 = s0+f*r[0], s1+f*r[1], s2+f*r[2], s3+f*r[3]
		s4, s5, s6, s7 = s4+f*r[4], s5+f*r[5], s6+f*r[6], s7+f*r[7]
	}
	for j, sum := range [Side]float64{s0, s1, s2, s3, s4, s5, s6, s7} {
		dst[j] -= sum
	}
}

// SubtractColumns takes from dst the sum of the tops of a strip's columns, each times its factor.
func SubtractColumns(dst, strip []float64, f *[Side]float64) {
	if strip = strip[:Side*len(dst)]; wide && len(dst)%4 == 0 {
		subtractColumns(dst, strip, f)
		return
	}
	for p := range dst {
		r := (*[Side]float64)(strip[p*Side:])
		dst[p] -= (f[0]*r[0] + f[1]*r[1]) + (f[2]*r[2] + f[3]*r[3]) + ((f[4]*r[4] + f[5]*r[5]) + (f[6]*r[6] + f[7]*r[7]))
	}
}
