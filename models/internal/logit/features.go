package logit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/vector"
)

// Solution is the last point reached: the optimum, unless time or digits ran out.
type Solution struct {
	// Beta holds the multipliers, each between 0 and yᵢ·costᵢ.
	Beta      []float64
	Intercept float64
	// Weights is w, where there are explicit features.
	Weights []float64
	// Terms is w as a sum over the points, where time ran out before Beta came to be that.
	Terms []float64
}

// featureSpace holds (b, w) as coordinates in a basis.
type featureSpace struct {
	dense.Basis
	unit   float64 // the basis's penalty is ‖w‖²/unit
	u, du  []float64
	root   []float64 // w/√unit
	dRoot  []float64
	change []float64
}

// Features fits explicit features, one column each, which it overwrites. A step costs n × features².
func Features(ctx context.Context, p Problem, features [][]float64) Solution {
	return p.fitFeatures(ctx, features, maxSteps)
}

func (p Problem) fitFeatures(ctx context.Context, features [][]float64, steps int) Solution {
	n := len(p.Signs)
	s := &featureSpace{
		unit: floats.Min(p.Costs), change: make([]float64, n),
		root: make([]float64, len(features)), dRoot: make([]float64, len(features)),
	}
	s.Basis = dense.NewBasis(ctx, append([][]float64{filled(1, n)}, features...), s.unit)
	s.u, s.du = make([]float64, len(s.Columns)), make([]float64, len(s.Columns))
	b := p.Prior()
	pulls := p.descend(ctx, s, filled(b, n), 0, steps)
	weights := s.Weights(s.u)
	return Solution{Beta: pulls, Intercept: b + weights[0], Weights: weights[1:]}
}

func (s *featureSpace) direction(ctx context.Context, pulls, stiffness []float64, _ float64) (step, bool) {
	stiffness = slices.Clone(stiffness)
	floats.Scale(1/s.unit, stiffness)
	normal := s.Normal(ctx, stiffness)
	if normal == nil {
		return step{}, false
	}
	for k, column := range s.Columns {
		s.du[k] = vector.Dot(column, pulls)/s.unit - vector.Dot(s.Roots[k], s.root)
	}
	normal.Forward(s.du)
	normal.Backward(s.du)
	clear(s.change)
	clear(s.dRoot)
	for k, du := range s.du {
		vector.AddScaled(s.change, du, s.Columns[k])
		vector.AddScaled(s.dRoot, du, s.Roots[k])
	}
	return step{s.change, s.unit * vector.Dot(s.root, s.dRoot), s.unit * vector.Dot(s.dRoot, s.dRoot)}, true
}

func (s *featureSpace) advance(length float64) float64 {
	vector.AddScaled(s.u, length, s.du)
	vector.AddScaled(s.root, length, s.dRoot)
	return s.unit * vector.Dot(s.root, s.root)
}
