package lsq

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// banded holds the upper band of a symmetric or triangular matrix: m[i][j] is entry (i, i+j).
// Unlike LAPACK's routines, these can be cancelled.
type banded [][band]float64

// factor replaces m by the U with UᵀU = m + λI, for a positive semi-definite m.
func (m banded) factor(ctx context.Context, lambda float64) error {
	for i := range m {
		if i%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		r := m[i][:min(band, len(m)-i)]
		pivot := math.Sqrt(max(r[0], 0) + lambda)
		floats.Scale(1/pivot, r)
		r[0] = pivot
		for j := 1; j < len(r); j++ {
			if r[j] != 0 {
				floats.AddScaled(m[i+j][:len(r)-j], -r[j], r[j:])
			}
		}
	}
	return nil
}

// solve replaces v by (UᵀU)⁻¹v.
func (m banded) solve(ctx context.Context, v []float64) error {
	for i := range m {
		width := min(band, len(m)-i)
		v[i] /= m[i][0]
		floats.AddScaled(v[i+1:i+width], -v[i], m[i][1:width])
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for i := len(m) - 1; i >= 0; i-- {
		width := min(band, len(m)-i)
		v[i] = (v[i] - floats.Dot(v[i+1:i+width], m[i][1:width])) / m[i][0]
	}
	return ctx.Err()
}

// inverseForms returns φᵀ(UᵀU)⁻¹φ for each row φ. The rows are in order of their first node.
//
// It sweeps backwards, keeping a square root S of the band×band block of the inverse that starts
// at node i. Takahashi's recurrence on the block itself would lose twice the digits.
func (m banded) inverseForms(rows []row) []float64 {
	forms := make([]float64, len(rows))
	var root [band][band]float64 // column c of S, which is zero above row c
	for i, k := len(m)-1, len(rows)-1; k >= 0; i-- {
		// Row i of U⁻¹ is (eᵢ − Σ U[i][j]·row i+j) / U[i][0]; the last row of the block drops out.
		var top [band]float64
		for c := range band - 1 {
			top[c] = -floats.Dot(m[i][c+1:], root[c][c:band-1]) / m[i][0]
		}
		carry := [band]float64{1 / m[i][0]}
		for c := band - 2; c >= 0; c-- {
			// A rotation folds each column's new top entry into the first column.
			norm := math.Sqrt(carry[0]*carry[0] + top[c]*top[c])
			cos, sin := carry[0]/norm, top[c]/norm
			carry[0] = norm
			for j := c + 1; j < band; j++ {
				v := root[c][j-1]
				root[c+1][j], carry[j] = cos*v-sin*carry[j], cos*carry[j]+sin*v
			}
		}
		root[0] = carry
		for ; k >= 0 && rows[k].first == i; k-- {
			for c := range band {
				dot := floats.Dot(rows[k].values[c:], root[c][c:])
				forms[k] += dot * dot
			}
		}
	}
	return forms
}
