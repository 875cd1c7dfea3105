// Package lsq solves penalised least-squares problems.
package lsq

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

// Units take an input v to z = (v − Centre)/Scale.
type Units struct{ Centre, Scale float64 }

// DataUnits leave an input as it is.
var DataUnits = Units{Scale: 1}

// An Input is a further input's value at each point, with the units of its weight.
type Input struct {
	Values []float64
	Units
}

// Design states the problem: minimise ‖y − p(X)‖² + Lambda·‖w‖² over the polynomials
// p = b + Σ wⱼ·Gains[j]·zʲ, where z is x in Units and j runs from 0, plus a weight times each of Further.
type Design struct {
	X []float64
	Units
	Further []Input
	// Gains is read only where there is a penalty, and must then be positive from j = 1.
	// Gains[0] = 0 means that there is no constant feature.
	Gains  []float64
	Lambda float64
	// Intercept frees b, which is otherwise 0.
	Intercept bool
}

// A Basis spans a Design's polynomials, and is orthonormal for the data and the penalty together.
// Without a penalty it stops at Degree, and leaves out the Redundant inputs.
//
// It starts from a frame, which is well conditioned. The penalty is on plain powers, which are not;
// so the small matrix that joins the two is factored in as many bits as it needs.
// That is a Cholesky QR, which Solve refines.
type Basis struct {
	table
	change    wideMatrix  // column k holds basis polynomial k's coefficients in the frame
	rounded   [][]float64 // the same in float64
	columns   [][]float64 // each basis polynomial at the data
	penalty   [][]float64 // and its √λ·w
	n, inputs int
	bits      uint
}

// NewBasis reports false where the numbers involved are beyond the range of float64.
func NewBasis(d Design) (*Basis, bool) {
	var first int
	if !d.Intercept && (d.Lambda == 0 || d.Gains[0] == 0) {
		first = 1
	}
	b := &Basis{table: newTable(d, first, d.Lambda > 0), n: len(d.X), inputs: len(d.Further)}
	if !b.orthonormalise(d) {
		return nil, false
	}
	for _, coefficients := range b.rounded {
		b.columns = append(b.columns, combine(b.values[:len(coefficients)], coefficients))
	}
	b.values = nil
	return b, true
}

// Size counts the basis polynomials.
func (b *Basis) Size() int { return len(b.columns) }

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
	return lists.Make(len(u), func(k int) float64 {
		return vector.Dot(b.columns[k], pulls) - floats.Dot(b.penalty[k], weights)
	})
}

func combine(columns [][]float64, u []float64) []float64 {
	if len(columns) == 0 {
		return nil
	}
	sum := make([]float64, len(columns[0]))
	for k, column := range columns {
		vector.AddScaled(sum, u[k], column)
	}
	return sum
}

// Residuals returns y minus the polynomial with coordinates u.
func (b *Basis) Residuals(y, u []float64) []float64 {
	residuals := slices.Clone(y)
	for k, column := range b.columns {
		vector.AddScaled(residuals, -u[k], column)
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

// Variance extends Leverage to any point: without a penalty, it is the variance of the fit there
// in units of the noise's.
func (b *Basis) Variance(x float64, further []float64) float64 {
	var room [usualColumns]float64
	values := b.at(room[:0], x, further)
	var sum float64
	for _, coefficients := range b.rounded {
		v := floats.Dot(coefficients, values[:len(coefficients)])
		sum += v * v
	}
	return sum
}
