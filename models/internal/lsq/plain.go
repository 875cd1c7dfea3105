package lsq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const (
	// fewColumns is the most for which arbitrary precision costs next to nothing.
	fewColumns = 4
	// Bounds on the doubt of a Basis in float64. Without a penalty it is that of the frame's inner products,
	// which more bits would not mend, and which Solve refines away.
	mostPenalisedDoubt, mostUnpenalisedDoubt = 1e-11, 1e-7
)

// A plainSystem is a table's normal equations in float64.
type plainSystem struct {
	root    root
	penalty [][]float64
	// These measure the products, their inverse and the penalty.
	trace, inverse, reach float64
}

func (t *table) plainSystem(d Design, products [][]float64, penalised bool) (s plainSystem) {
	for k, row := range products {
		s.trace += row[k]
	}
	if s.root, s.inverse = newRoot(products); penalised {
		s.penalty, s.reach = t.penalty(d)
	}
	return s
}

// doubt bounds the relative error that float64 makes in a fit. It is not finite unless the points fix every weight.
func (s plainSystem) doubt(lambda float64) float64 {
	return rounding * s.inverse * (s.trace + s.reach*math.Sqrt(s.trace*lambda))
}

// orthonormalisePlainly is orthonormalise in float64. It reports false where the conditioning needs more bits.
func (b *Basis) orthonormalisePlainly(d Design, products [][]float64) bool {
	size, most := len(products), mostUnpenalisedDoubt
	if d.Lambda > 0 {
		most = mostPenalisedDoubt
	}
	if size <= fewColumns {
		return false
	}
	s, factor := b.plainSystem(d, products, d.Lambda > 0), make(root, size)
	if !(s.doubt(d.Lambda) <= most) {
		return false
	}
	factor.setWith(s.root, d.Lambda, s.penalty)
	b.bits = baseBits
	for k := range size {
		change := make([]float64, k+1)
		change[k] = 1
		factor[:k+1].backward(change)
		wide, penalty := wideVector(k+1, b.bits), make([]float64, len(s.penalty))
		for j, v := range change {
			wide[j].SetFloat64(v)
		}
		for j, row := range s.penalty {
			penalty[j] = math.Sqrt(d.Lambda) * vector.Dot(change, row)
		}
		b.change, b.rounded, b.penalty = append(b.change, wide), append(b.rounded, change), append(b.penalty, penalty)
	}
	return true
}

// penalty is monomials in float64, as the rows of the matrix that takes coefficients in the frame to penalised
// weights. Reach bounds that matrix's size before any terms cancel, and so its rounding error.
func (f *frame) penalty(d Design) (rows [][]float64, reach float64) {
	size := f.powers() + len(d.Further)
	expand := func(signed func(float64) float64) [][]float64 {
		m := [][]float64{make([]float64, size)}
		m[0][0] = 1
		for k, node := range f.nodes {
			next := floats.ScaleTo(make([]float64, size), signed((d.Centre-node)/f.spans[k]), m[k])
			vector.AddScaled(next[1:], d.Scale/f.spans[k], m[k])
			m = append(m, next)
		}
		m = m[f.first:]
		for _, r := range f.further {
			next, units := make([]float64, size), d.Further[r.input].Units
			next[0], next[f.powers()+r.input] = signed(units.Centre), units.Scale
			for k, multiple := range r.multiples {
				vector.AddScaled(next, signed(-multiple), m[k])
			}
			num.Divide(next, r.span)
			m = append(m, next)
		}
		return m
	}
	m, sizes := expand(func(v float64) float64 { return v }), expand(math.Abs)
	for j := range size {
		if j == 0 && (d.Intercept || f.first == 1) {
			continue
		}
		row, gain := make([]float64, len(m)), 1.0
		if j < len(d.Gains) {
			gain = d.Gains[j]
		}
		for k := range m {
			row[k], reach = m[k][j]/gain, reach+num.Power(sizes[k][j]/gain, 2)
		}
		rows = append(rows, row)
	}
	return rows, math.Sqrt(reach)
}
