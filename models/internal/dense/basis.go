package dense

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const (
	// leastNew is the share of a feature that must be left once the others are taken out of it.
	// Less is only rounding error.
	leastNew = 1e-12
	// leastPivot is the share of its diagonal entry that a squared pivot keeps, whatever rounding does.
	leastPivot = 16 * 0x1p-52
	// stripe is how many rows are multiplied at a time, so that they stay in the processor's cache.
	stripe = 512
)

// A Basis spans the functions b + w·features. Its vectors are orthonormal in the sum of squared
// values plus ‖w‖²/cost, so that Newton's equations keep their digits on badly scaled features.
type Basis struct {
	// Columns holds each vector's values, and Roots its w/√cost.
	Columns, Roots [][]float64

	weights [][]float64 // each vector's (b, w)
	size    int
}

// NewBasis runs Gram-Schmidt on features, which it overwrites. The first is not penalised.
// Once ctx is done it leaves the rest out.
func NewBasis(ctx context.Context, features [][]float64, cost float64) Basis {
	b := Basis{size: len(features)}
	for k, column := range features {
		if k > 0 && ctx.Err() != nil {
			break
		}
		weights := make([]float64, len(features))
		weights[k] = 1
		size := num.Length(column)
		for range 2 {
			for j, other := range b.Columns {
				overlap := vector.Dot(column, other) + vector.Dot(weights[1:], b.weights[j][1:])/cost
				vector.AddScaled(column, -overlap, other)
				vector.AddScaled(weights, -overlap, b.weights[j])
			}
		}
		root := floats.ScaleTo(make([]float64, len(weights)-1), 1/math.Sqrt(cost), weights[1:])
		norm := math.Hypot(num.Length(column), floats.Norm(root, 2))
		if !(norm > leastNew*size) {
			continue
		}
		for _, v := range [][]float64{column, weights, root} {
			floats.Scale(1/norm, v)
		}
		b.Columns, b.weights, b.Roots = append(b.Columns, column), append(b.weights, weights), append(b.Roots, root)
	}
	return b
}

// Weights returns (b, w) for coordinates in the basis.
func (b Basis) Weights(coordinates []float64) []float64 {
	weights := make([]float64, b.size)
	for k, u := range coordinates {
		vector.AddScaled(weights, u, b.weights[k])
	}
	return weights
}

// Normal factors the matrix of Newton's equations: the penalty plus Σ stiffnessᵢ·valueᵢ².
func (b Basis) Normal(ctx context.Context, stiffness []float64) *Cholesky {
	return Normal(ctx, b.Columns, stiffness, func(j, k int) float64 { return vector.Dot(b.Roots[j], b.Roots[k]) })
}

// Normal factors P + Zᵀ·diag(stiffness)·Z, given the columns of Z. It returns nil once ctx is done.
func Normal(ctx context.Context, columns [][]float64, stiffness []float64, penalty func(j, k int) float64) *Cholesky {
	size := len(columns)
	rows, room := make([][]float64, size), make([]float64, size*(size+1)/2)
	for k := range rows {
		rows[k], room = room[:k+1:k+1], room[k+1:]
		for j := range rows[k] {
			rows[k][j] = penalty(j, k)
		}
	}
	var buffer [stripe]float64
	for from := 0; from < len(stiffness); from += stripe {
		if ctx.Err() != nil {
			return nil
		}
		to := min(from+stripe, len(stiffness))
		for k, row := range rows {
			weighted := floats.MulTo(buffer[:to-from], stiffness[from:to], columns[k][from:to])
			for j := range row {
				row[j] += vector.Dot(weighted, columns[j][from:to])
			}
		}
	}
	factor := &Cholesky{Ones: make([]float64, 0, size)}
	for k, row := range rows {
		factor.Forward(row)
		row[k] = math.Sqrt(max(row[k]-vector.Dot(row[:k], row[:k]), leastPivot*row[k]))
		factor.rows, factor.Ones = rows[:k+1], append(factor.Ones, (1-vector.Dot(row[:k], factor.Ones))/row[k])
	}
	return factor
}
