package kernel

import (
	"context"
	"math"
	"sort"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/internal/refusal"
	"marginalia/models/internal/vector"
)

var rbfSpec = Spec{
	Name: "rbf", Title: "RBF", Formula: `\exp(-\gamma\, \|u - v\|^2)`, InScikit: true,
	Help:       "Smooth curves made of Gaussian bumps: the radial basis function.",
	Parameters: []param.Parameter{Gamma},
	Width:      func(p param.Params) float64 { return 1 / math.Sqrt(2*p.Number("gamma")) },
	New:        func(p param.Params, inputs int) Kernel { return rbf{p.Number("gamma"), inputs} },
}

// rbf is exp(−γ‖u − v‖²).
type rbf struct {
	gamma  float64
	inputs int
}

func (k rbf) At(u, v []float64) float64 { return vector.Decayed(vector.SquaredDistance(u, v), k.gamma) }

func (k rbf) column(dst []float64, points Rows, v []float64) {
	vector.SquaredDistances(dst, points.Data, v)
	vector.Decay(dst, k.gamma)
}

func (k rbf) Ridge(ctx context.Context, x, y []float64, scale, lambda float64, intercept bool) (lsq.Curve, error) {
	rate := math.Sqrt(k.gamma) / scale
	if !num.Finite(rate) {
		return nil, refusal.Overflow()
	}
	return lsq.FitGaussian(ctx, x, y, rate, lambda, intercept)
}

func (k rbf) productCost() int {
	if k.inputs > 2 {
		return 0
	}
	return windowCost
}

func (k rbf) sum(centres Rows, weights []float64) Surface {
	return rbfSum{terms{k, centres, weights}, k}
}

type rbfSum struct {
	terms
	rbf
}

// Add takes a large sum of one or two inputs through a lattice, and any other term by term.
func (s rbfSum) Add(dst []float64, points Rows) {
	count, n := len(s.weights), points.Len()
	if s.productCost() > 0 && count*n > windowCost*(count+n) {
		if l := s.spread(points); l != nil {
			l.add(dst, points)
			return
		}
	}
	// Where the centres are in order of their first input, those out of reach are passed over.
	prune := n > windowCost
	for c := 1; c < count && prune; c++ {
		prune = s.centres.at(c-1, 0) <= s.centres.at(c, 0)
	}
	reach, column := math.Sqrt(vector.NegligibleExponent/s.gamma), make([]float64, count)
	for i := range n {
		p, from, to := points.Row(i), 0, count
		if prune {
			from = sort.Search(to, func(c int) bool { return p[0]-s.centres.at(c, 0) <= reach })
			to = sort.Search(to, func(c int) bool { return s.centres.at(c, 0)-p[0] > reach })
		}
		s.column(column[:to-from], s.centres.Range(from, to), p)
		dst[i] += vector.Dot(column[:to-from], s.weights[from:to])
	}
}

// addGrid multiplies out over the centres, or if they are many over a lattice's nodes.
func (s rbfSum) addGrid(dst []float64, g Grid) {
	s.terms = s.onGrid(g)
	if len(s.weights) > 2*window && len(dst) > window*window {
		if l := s.spreadFor(g.Xs, g.Ys); l != nil {
			l.addGrid(dst, g.Xs, g.Ys)
			return
		}
	}
	s.addProducts(dst, g.Xs, g.Ys)
}
