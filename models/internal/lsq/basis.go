// Package lsq solves penalised least-squares problems in one variable.
package lsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Design states the problem: minimise ‖y − p(X)‖² + Lambda·‖w‖² over the polynomials
// p = b + Σ wⱼ·Gains[j]·zʲ, where z = (x − Centre)/Scale and j runs from 0.
type Design struct {
	X             []float64
	Centre, Scale float64
	// Gains is read only where Lambda > 0, and must then be positive from j = 1.
	// Gains[0] = 0 means that there is no constant feature.
	Gains  []float64
	Lambda float64
	// Intercept frees b, which is otherwise 0.
	Intercept bool
}

// A Basis spans a Design's polynomials, and is orthonormal for the data and the penalty together.
//
// It starts from Newton polynomials on Leja points of the data (Reichel, 1990). They are products
// of differences, so they keep their digits on years, timestamps and clustered x, and they are
// well conditioned. The penalty is on plain powers, which are not; so the small matrix that joins
// the two is factored in as many bits as it needs. That is a Cholesky QR, which Solve refines.
type Basis struct {
	// Degree is below the Design's where, without a penalty, the data cannot determine more.
	Degree int

	newton  newton
	first   int         // 1 where the polynomials pass through the origin
	change  wideMatrix  // column k holds the Newton coefficients of basis polynomial k
	rounded [][]float64 // the same in float64
	columns [][]float64 // each basis polynomial at the data
	penalty [][]float64 // and its √λ·w
	n       int
}

// newton holds the polynomials N₀ = 1 and Nₖ₊₁ = Nₖ·(x − nodes[k])/spans[k].
type newton struct{ nodes, spans []float64 }

// NewBasis reports false where the numbers involved are beyond the range of float64.
func NewBasis(d Design) (*Basis, bool) {
	b := &Basis{n: len(d.X)}
	if !d.Intercept && (d.Lambda == 0 || d.Gains[0] == 0) {
		b.first = 1
	}
	values := b.chooseNodes(d)[b.first:]
	if !b.orthonormalise(d, values) {
		return nil, false
	}
	for _, coefficients := range b.rounded {
		column := make([]float64, b.n)
		for j, c := range coefficients {
			floats.AddScaled(column, c, values[j])
		}
		b.columns = append(b.columns, column)
	}
	return b, true
}

// chooseNodes picks each node where the last polynomial is largest, and returns the polynomials'
// values at the data. Once every distinct x is a node, the rest are exactly 0 there.
func (b *Basis) chooseNodes(d Design) [][]float64 {
	values := [][]float64{slices.Repeat([]float64{1}, b.n)}
	node := floats.Min(d.X)
	if b.first == 1 {
		node = 0
	}
	for range len(d.Gains) - 1 {
		next := make([]float64, b.n)
		span, nextNode := 0.0, node
		for i, x := range d.X {
			next[i] = values[b.Degree][i] * (x - node)
			if size := math.Abs(next[i]); size > span || size == span && size > 0 && x < nextNode {
				span, nextNode = size, x
			}
		}
		if span == 0 {
			if d.Lambda == 0 {
				break
			}
			span = 1
		}
		for i := range next {
			next[i] /= span
		}
		b.newton.nodes, b.newton.spans = append(b.newton.nodes, node), append(b.newton.spans, span)
		values, node = append(values, next), nextNode
		b.Degree++
	}
	return values
}

// Solve returns the coordinates of the polynomial that minimises the Design's objective.
func (b *Basis) Solve(y []float64) []float64 {
	u := make([]float64, len(b.columns))
	for range 3 {
		floats.Add(u, b.descent(b.Residuals(y, u), u))
	}
	return u
}

// descent returns minus half the objective's gradient, given each point's pull on the curve.
func (b *Basis) descent(pulls, u []float64) []float64 {
	weights := combine(b.penalty, u)
	direction := make([]float64, len(u))
	for k := range u {
		direction[k] = floats.Dot(b.columns[k], pulls) - floats.Dot(b.penalty[k], weights)
	}
	return direction
}

func combine(columns [][]float64, u []float64) []float64 {
	if len(columns) == 0 {
		return nil
	}
	sum := make([]float64, len(columns[0]))
	for k, column := range columns {
		floats.AddScaled(sum, u[k], column)
	}
	return sum
}

// Residuals returns y minus the polynomial with coordinates u.
func (b *Basis) Residuals(y, u []float64) []float64 {
	residuals := slices.Clone(y)
	for k, column := range b.columns {
		floats.AddScaled(residuals, -u[k], column)
	}
	return residuals
}

// Leverage returns the diagonal of the matrix that takes y to the fitted values.
func (b *Basis) Leverage() []float64 {
	leverage := make([]float64, b.n)
	for _, column := range b.columns {
		for i, v := range column {
			leverage[i] += v * v
		}
	}
	return leverage
}

// Variance extends Leverage to any x: without a penalty, it is the variance of the fit there
// in units of the noise's.
func (b *Basis) Variance(x float64) float64 {
	var sum float64
	for _, coefficients := range b.rounded {
		v := b.newton.at(coefficients, b.first, x)
		sum += v * v
	}
	return sum
}

// at sums coefficients[k]·N_{first+k}(x).
func (n newton) at(coefficients []float64, first int, x float64) float64 {
	sum, product := 0.0, 1.0
	for k := range first + len(coefficients) {
		if k > 0 {
			product = product * (x - n.nodes[k-1]) / n.spans[k-1]
		}
		if k >= first {
			sum += coefficients[k-first] * product
		}
	}
	return sum
}
