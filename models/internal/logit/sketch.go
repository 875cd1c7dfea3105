package logit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/vector"
)

const (
	// leastPivot is the share of K's diagonal below which a pivot is rounding error.
	leastPivot = 1e-13
	// maxSketchWork bounds n × rank², the cost of renewing the preconditioner.
	maxSketchWork = 1.5e9
	// firstRank is the rank that a sketch first grows to. After that it grows by half.
	firstRank = 24
	// leastPatience is the fewest iterations that a sketch gets before it grows.
	leastPatience = 2
	// productWork is about the most multiplications for each point in a product with K.
	productWork = 4000
)

// A sketch is a pivoted Cholesky factor L with LLᵀ ≈ K, which preconditions Newton's equations.
// It grows only while the iterations that it could save cost more than it does.
type sketch struct {
	matrix  Matrix
	columns [][]float64
	left    []float64 // the diagonal of K − LLᵀ
	floor   float64
	since   int // the iteration at which it last changed

	weights []float64
	normal  *dense.Cholesky // of I + LᵀWL
	ones    []float64       // the inverse applied to a vector of ones
}

func newSketch(matrix Matrix, n int) *sketch {
	s := &sketch{matrix: matrix, left: make([]float64, n), ones: make([]float64, n)}
	for i := range s.left {
		s.left[i] = matrix.At(i, i)
	}
	s.floor = leastPivot * floats.Max(s.left)
	return s
}

// prepare readies the preconditioner for an iteration, and reports whether it has changed.
func (s *sketch) prepare(ctx context.Context, weights []float64, iteration int) bool {
	if iteration > 0 {
		n := len(s.left)
		rank := min(max(len(s.columns)*3/2, firstRank), int(math.Sqrt(maxSketchWork/float64(n))))
		patience := max(leastPatience, rank*rank/(min(n, productWork)+2*rank))
		if iteration-s.since < patience || !s.grow(ctx, rank) {
			return false
		}
	}
	s.since, s.weights = iteration, weights
	s.normal = dense.Normal(ctx, s.columns, weights, func(j, k int) float64 {
		if j == k {
			return 1
		}
		return 0
	})
	if s.normal != nil {
		s.invert(s.ones, filled(1, len(weights)))
	}
	return true
}

func (s *sketch) grow(ctx context.Context, rank int) (grew bool) {
	for len(s.columns) < rank && ctx.Err() == nil {
		pivot := floats.MaxIdx(s.left)
		if !(s.left[pivot] > s.floor) {
			break
		}
		column := make([]float64, len(s.left))
		s.matrix.Column(column, pivot)
		for _, other := range s.columns {
			vector.AddScaled(column, -other[pivot], other)
		}
		floats.Scale(1/math.Sqrt(s.left[pivot]), column)
		for i, v := range column {
			s.left[i] -= v * v
		}
		s.columns, s.left[pivot], grew = append(s.columns, column), 0, true
	}
	return grew
}

// invert sets dst to (LLᵀ + W⁻¹)⁻¹v, by Woodbury's identity.
func (s *sketch) invert(dst, v []float64) {
	floats.MulTo(dst, s.weights, v)
	inner := make([]float64, len(s.columns))
	for k, column := range s.columns {
		inner[k] = vector.Dot(column, dst)
	}
	s.normal.Forward(inner)
	s.normal.Backward(inner)
	copy(dst, v)
	for k, column := range s.columns {
		vector.AddScaled(dst, -inner[k], column)
	}
	floats.Mul(dst, s.weights)
}

// solve is invert among the vectors that sum to 0.
func (s *sketch) solve(dst, v []float64) {
	s.invert(dst, v)
	vector.AddScaled(dst, -floats.Sum(dst)/floats.Sum(s.ones), s.ones)
}
