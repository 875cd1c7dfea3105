package logit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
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
	// Up to maxWhole points, K is factored whole in place of a sketch whose rank would be one in wholeShare of them.
	maxWhole, wholeShare = 1000, 5
	// harmlessDrift is the factor by which a weight may change before the preconditioner is made again.
	harmlessDrift = 1.1
)

// A sketch is a pivoted Cholesky factor L with LLᵀ ≈ K, which preconditions Newton's equations.
// It grows only while the iterations that it could save cost more than it does.
type sketch struct {
	*Matrix
	columns [][]float64
	left    []float64 // the diagonal of K − LLᵀ
	floor   float64
	since   int // the iteration at which it last changed
	// whole says that K + W⁻¹ itself is factored instead, and spoilt that rounding has left that indefinite.
	whole, spoilt bool

	weights []float64
	normal  *dense.Cholesky // of I + LᵀWL
	ones    []float64       // the inverse applied to a vector of ones
}

// prepare readies the preconditioner for an iteration, and reports whether that starts a new search.
func (s *sketch) prepare(ctx context.Context, weights []float64, iteration int) bool {
	n := len(weights)
	rank := min(max(len(s.columns)*3/2, firstRank), int(math.Sqrt(maxSketchWork/float64(n))))
	switch {
	case iteration == 0:
		if s.since = 0; s.suits(weights) {
			return true
		}
	case s.whole || iteration-s.since < max(leastPatience, rank*rank/(min(n, productWork)+2*rank)):
		return false
	case s.stored != nil && n <= min(wholeShare*rank, maxWhole) && !s.spoilt:
		s.whole = true
	case !s.grow(ctx, rank):
		return false
	}
	s.since, s.weights = iteration, append(s.weights[:0], weights...)
	if s.whole && !s.factor.Set(ctx, s.stored, func(i int) float64 { return 1 / weights[i] }) {
		s.whole, s.spoilt = false, true
	}
	if !s.whole {
		s.normal = dense.Normal(ctx, s.columns, weights, identity)
	}
	if ctx.Err() == nil {
		s.invert(s.ones, filled(1, n))
	}
	return true
}

func identity(j, k int) float64 {
	if j == k {
		return 1
	}
	return 0
}

// suits reports whether the preconditioner was made for nearly these weights.
func (s *sketch) suits(weights []float64) bool {
	for i, w := range s.weights {
		if !(w < harmlessDrift*weights[i] && weights[i] < harmlessDrift*w) {
			return false
		}
	}
	return s.weights != nil
}

func (s *sketch) grow(ctx context.Context, rank int) (grew bool) {
	if s.left == nil {
		s.left = lists.Make(len(s.ones), func(i int) float64 { return s.At(i, i) })
		s.floor = leastPivot * floats.Max(s.left)
	}
	for len(s.columns) < rank && ctx.Err() == nil {
		pivot := floats.MaxIdx(s.left)
		if !(s.left[pivot] > s.floor) {
			break
		}
		column := make([]float64, len(s.left))
		s.Column(column, pivot)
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
	if s.whole {
		copy(dst, s.factor.Solve(v))
		return
	}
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
