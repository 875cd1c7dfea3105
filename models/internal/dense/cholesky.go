// Package dense holds the linear algebra that the solvers of package models share. It is not
// offered to other programs.
package dense

import (
	"math"
	"slices"

	"marginalia/models/internal/vector"
)

// A Cholesky is the factor L of a matrix that gains and loses rows, with L⁻¹1 beside it.
type Cholesky struct {
	rows [][]float64 // row k has k+1 entries
	Ones []float64
}

// Forward replaces v by L⁻¹v.
func (f *Cholesky) Forward(v []float64) {
	for k, row := range f.rows {
		v[k] = (v[k] - vector.Dot(row[:k], v[:k])) / row[k]
	}
}

// Backward replaces v by L⁻ᵀv.
func (f *Cholesky) Backward(v []float64) {
	for k, row := range slices.Backward(f.rows) {
		v[k] /= row[k]
		vector.AddScaled(v[:k], -v[k], row[:k])
	}
}

// Push adds a row, given L⁻¹ times its entries and the square of its pivot.
func (f *Cholesky) Push(solved []float64, pivotSquared float64) {
	pivot := math.Sqrt(pivotSquared)
	f.Ones = append(f.Ones, (1-vector.Dot(solved, f.Ones))/pivot)
	f.rows = append(f.rows, append(append(make([]float64, 0, len(solved)+1), solved...), pivot))
}

// Remove deletes row and column at, and restores the triangle by rotations. It returns solved,
// which was L⁻¹v, for the new L and v.
func (f *Cholesky) Remove(at int, solved []float64) []float64 {
	f.rows = slices.Delete(f.rows, at, at+1)
	size := len(f.rows)
	rotations := make([][2]float64, 0, size-at)
	rotate := func(v []float64) {
		carry := v[at]
		for k, r := range rotations {
			next := v[at+k+1]
			v[at+k], carry = r[0]*carry+r[1]*next, r[0]*next-r[1]*carry
		}
		v[at+len(rotations)] = carry
	}
	for k := at; k < size; k++ {
		row := f.rows[k]
		rotate(row)
		norm := math.Hypot(row[k], row[k+1])
		rotations = append(rotations, [2]float64{row[k] / norm, row[k+1] / norm})
		row[k], f.rows[k] = norm, row[:k+1]
	}
	rotate(f.Ones)
	rotate(solved)
	f.Ones = f.Ones[:size]
	return solved[:size]
}
