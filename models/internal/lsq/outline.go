package lsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

// An Outline is what a study reads from a fit.
type Outline struct {
	// RMSE is at the fitted points.
	RMSE        float64
	Predictions []float64
}

// A Batch asks for the outline of one problem at each of Lambdas, for each of Targets. An answer is indexed in that
// order, and is nil at a λ for which it would lose digits, or once time has run out.
type Batch struct {
	Lambdas []float64
	Targets [][]float64
	// Offset is taken from the targets while they are fitted, so that their level costs no digits.
	Offset float64
}

func (b Batch) levelled() [][]float64 {
	targets := make([][]float64, len(b.Targets))
	for t, y := range b.Targets {
		targets[t] = slices.Clone(y)
		floats.AddConst(-b.Offset, targets[t])
	}
	return targets
}

// outline sums columns of weighted values: fitted ones, which it takes from y, and others to predict.
func (b Batch) outline(y, weights []float64, fitted, others [][]float64) Outline {
	residuals, predictions := slices.Clone(y), slices.Repeat([]float64{b.Offset}, len(others[0]))
	for k, w := range weights {
		vector.AddScaled(residuals, -w, fitted[k])
		vector.AddScaled(predictions, w, others[k])
	}
	return Outline{num.RootMeanSquare(residuals), predictions}
}

const (
	// mostQuickDoubt is the most that a bound on float64's relative error may be. The error is far below the bound.
	mostQuickDoubt = 1e-9
	// nearlyExact is the share of the targets below which residuals need the digits of a refined fit.
	nearlyExact = 1e-4
)

// keepsDigits reports whether an outline's residuals stand clear of the targets' rounding.
func (o Outline) keepsDigits(y []float64) bool { return o.RMSE > nearlyExact*num.RootMeanSquare(y) }

// A root is a small upper triangle R. Row k starts at the diagonal.
type root [][]float64

// newRoot factors a matrix, given as its lower triangle, into RᵀR. It also returns the sum of the squares of R⁻¹,
// which is not finite if the matrix is not definite.
func newRoot(lower [][]float64) (r root, inverse float64) {
	size := len(lower)
	r = make(root, size)
	for k := range r {
		row := make([]float64, size-k)
		for j := range row {
			row[j] = lower[k+j][k]
		}
		for i, above := range r[:k] {
			vector.AddScaled(row, -above[k-i], above[k-i:])
		}
		divide(row, math.Sqrt(row[0]))
		r[k] = row
	}
	unit := make([]float64, size)
	for k := range r {
		clear(unit)
		unit[k] = 1
		r[k:].forward(unit[k:])
		inverse += vector.Dot(unit, unit)
	}
	return r, inverse
}

// forward replaces v by R⁻ᵀv.
func (r root) forward(v []float64) {
	for k, row := range r {
		v[k] /= row[0]
		vector.AddScaled(v[k+1:], -v[k], row[1:])
	}
}

// solve returns (RᵀR)⁻¹v.
func (r root) solve(v []float64) []float64 {
	v = slices.Clone(v)
	r.forward(v)
	for k, row := range slices.Backward(r) {
		v[k] = (v[k] - vector.Dot(row[1:], v[k+1:])) / row[0]
	}
	return v
}

// setWith makes r the root of another's matrix plus λPᵀP, by rotating the rows of √λ·P into it.
func (r root) setWith(other root, lambda float64, penalty [][]float64) {
	for k := range r {
		r[k] = append(r[k][:0], other[k]...)
	}
	if lambda == 0 {
		return
	}
	rest := make([]float64, len(r))
	for _, given := range penalty {
		floats.ScaleTo(rest, math.Sqrt(lambda), given)
		for k, row := range r {
			if rest[k] == 0 {
				continue
			}
			inverse := 1 / math.Sqrt(row[0]*row[0]+rest[k]*rest[k])
			cos, sin, tail := row[0]*inverse, rest[k]*inverse, rest[k:][:len(row)]
			for j, v := range row {
				row[j], tail[j] = cos*v+sin*tail[j], cos*tail[j]-sin*v
			}
		}
	}
}

// dots returns the inner product of each column with v.
func dots(columns [][]float64, v []float64) []float64 {
	products := make([]float64, len(columns))
	for k, column := range columns {
		products[k] = vector.Dot(column, v)
	}
	return products
}
