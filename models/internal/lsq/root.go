package lsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

// A root is a small upper triangle R. Row k starts at the diagonal.
type root [][]float64

// newRoot factors a matrix, given as its lower triangle, into RᵀR. It also returns the sum of the squares of R⁻¹,
// which is not finite if the matrix is not definite.
func newRoot(lower [][]float64) (r root, inverse float64) {
	size := len(lower)
	r = make(root, size)
	for k := range r {
		row := lists.Make(size-k, func(j int) float64 { return lower[k+j][k] })
		for i, above := range r[:k] {
			vector.AddScaled(row, -above[k-i], above[k-i:])
		}
		num.Divide(row, math.Sqrt(row[0]))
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

// backward replaces v by R⁻¹v. It reads no more columns than v has entries.
func (r root) backward(v []float64) {
	for k, row := range slices.Backward(r) {
		v[k] = (v[k] - vector.Dot(v[k+1:], row[1:])) / row[0]
	}
}

// solve returns (RᵀR)⁻¹v.
func (r root) solve(v []float64) []float64 {
	v = slices.Clone(v)
	r.forward(v)
	r.backward(v)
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
