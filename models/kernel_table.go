package models

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The kernels here take any number of inputs. Their sites are vectors that hold only the number of a
// row in a table.

// A rowKernel is a kernel's formula for any number of inputs.
type rowKernel interface {
	between(u, v []float64) float64
}

// A rowSurface can be evaluated at inputs that are not in its table. It has no grid.
type rowSurface interface {
	atRow(row []float64) float64
}

// tableKernel evaluates a formula on the rows of a table.
type tableKernel struct {
	rowKernel
	rows [][]float64
}

func (k tableKernel) at(u, v vector) float64 { return k.between(k.rows[int(u[0])], k.rows[int(v[0])]) }

func (k tableKernel) column(dst []float64, points []vector, v vector) { fillColumn(k, dst, points, v) }

// fillColumn computes each value once where a site repeats, as a tube's do.
func fillColumn(k kernel, dst []float64, points []vector, v vector) {
	for i, u := range points {
		if i > 0 && u == points[i-1] {
			dst[i] = dst[i-1]
		} else {
			dst[i] = k.at(u, v)
		}
	}
}

func (k tableKernel) sum(centres []vector, weights []float64) surface {
	return tableSurface{kernelSum{k, centres, weights}, k}
}

type tableSurface struct {
	kernelSum
	table tableKernel
}

func (s tableSurface) atRow(row []float64) (sum float64) {
	for c, centre := range s.centres {
		sum += s.weights[c] * s.table.between(s.table.rows[int(centre[0])], row)
	}
	return sum
}

// maxMonomials is the most features of a polynomial kernel that are made explicit.
const maxMonomials = 300

// A monomial is an earlier one, or 1, times an input.
type monomial struct {
	parent, input int // the parent is −1 for 1
	gain          float64
}

// monomialKernel is the polynomial kernel through its explicit features. The constant is left out,
// since the intercept does its work for free.
type monomialKernel struct {
	monomials []monomial
	table     [][]float64 // each row's features
}

func newMonomialKernel(p polyKernel, rows [][]float64) monomialKernel {
	var k monomialKernel
	// Inputs are taken in order, so that each monomial arises once. Ways counts its orderings.
	var extend func(parent, last, repeats, degree int, ways float64)
	extend = func(parent, last, repeats, degree int, ways float64) {
		share := binomial(p.degree, degree) * power(p.gamma, degree) * power(p.coef0, p.degree-degree)
		for input := last; input < len(rows[0]); input, repeats = input+1, 0 {
			orderings := ways * float64(degree) / float64(repeats+1)
			k.monomials = append(k.monomials, monomial{parent, input, math.Sqrt(share * orderings)})
			if degree < p.degree {
				extend(len(k.monomials)-1, input, repeats+1, degree+1, orderings)
			}
		}
	}
	extend(-1, 0, 0, 1, 1)
	for _, row := range rows {
		k.table = append(k.table, k.expand(row))
	}
	return k
}

func (k monomialKernel) expand(row []float64) []float64 {
	features := make([]float64, len(k.monomials))
	for j, m := range k.monomials {
		if features[j] = row[m.input]; m.parent >= 0 {
			features[j] *= features[m.parent]
		}
	}
	for j, m := range k.monomials {
		features[j] *= m.gain
	}
	return features
}

func (k monomialKernel) at(u, v vector) float64 {
	return floats.Dot(k.table[int(u[0])], k.table[int(v[0])])
}

func (k monomialKernel) column(dst []float64, points []vector, v vector) {
	fillColumn(k, dst, points, v)
}

// sum works in twice the precision, as polyKernel's does.
func (k monomialKernel) sum(centres []vector, weights []float64) surface {
	moments := make([]twofold, k.rank())
	for c, centre := range centres {
		weight := twofold{high: weights[c]}
		for j, feature := range k.table[int(centre[0])] {
			moments[j].add(weight.times(feature))
		}
	}
	w := make([]float64, k.rank())
	for j, moment := range moments {
		w[j] = moment.value()
	}
	return k.weigh(w)
}

func (k monomialKernel) rank() int { return len(k.monomials) }

func (k monomialKernel) features(points []vector) [][]float64 {
	columns := make([][]float64, k.rank())
	for j := range columns {
		columns[j] = make([]float64, len(points))
		for i, p := range points {
			columns[j][i] = k.table[int(p[0])][j]
		}
	}
	return columns
}

func (k monomialKernel) weigh(w []float64) surface { return monomialSurface{k, w} }

type monomialSurface struct {
	kernel  monomialKernel
	weights []float64
}

func (s monomialSurface) add(dst []float64, points []vector) {
	for i, p := range points {
		dst[i] += floats.Dot(s.weights, s.kernel.table[int(p[0])])
	}
}

func (s monomialSurface) atRow(row []float64) float64 {
	return floats.Dot(s.weights, s.kernel.expand(row))
}
