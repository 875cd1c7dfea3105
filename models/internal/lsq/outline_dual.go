package lsq

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

// A Gram states kernel ridge on spots, where each spot stands for one or more points.
type Gram struct {
	Matrix *dense.Symmetric
	// SpotOf holds each point's spot, and Counts each spot's number of points.
	SpotOf    []int
	Counts    []float64
	Intercept bool
	// MostDoubt is the rounding error that a fitted value may have, as a share of the targets' size.
	MostDoubt float64
}

// factors spares a stream of studies the cost of clearing and collecting them.
var factors = sync.Pool{New: func() any { return new(dense.Factor) }}

// Duals outlines kernel ridge at some places, given their rows. All λ share K, and all targets one factor of it.
// Points on one spot count as their mean, whose penalty is λ over their number.
func Duals(ctx context.Context, g Gram, b Batch, places int, rowAt func(i int) []float64) [][]Outline {
	outlines, targets, means := make([][]Outline, len(b.Lambdas)), b.levelled(), [][]float64{}
	for _, y := range targets {
		mean := make([]float64, len(g.Counts))
		for i, spot := range g.SpotOf {
			mean[spot] += y[i] / g.Counts[spot]
		}
		means = append(means, mean)
	}
	factor, residuals := factors.Get().(*dense.Factor), make([]float64, len(g.SpotOf))
	defer factors.Put(factor)
	var weights, predictions [][]float64
	for l, lambda := range b.Lambdas {
		if ctx.Err() != nil || !factor.Set(ctx, g.Matrix, func(spot int) float64 { return lambda / g.Counts[spot] }) {
			continue
		}
		var d Dual
		d.solveLevel(factor, len(g.Counts), g.Intercept)
		for t, y := range targets {
			if d.solve(factor, means[t]); !g.trusts(d.Weights, lambda, floats.Norm(y, math.Inf(1))) {
				outlines[l] = nil
				break
			}
			for i, spot := range g.SpotOf {
				residuals[i] = y[i] - means[t][spot] + lambda/g.Counts[spot]*d.Weights[spot]
			}
			o := Outline{num.RootMeanSquare(residuals), slices.Repeat([]float64{b.Offset + d.Intercept}, places)}
			outlines[l] = append(outlines[l], o)
			weights, predictions = append(weights, d.Weights), append(predictions, o.Predictions)
		}
	}
	for i := range places {
		row := rowAt(i)
		for k, w := range weights {
			predictions[k][i] += vector.Dot(w, row)
		}
	}
	return outlines
}

// trusts judges as FitDual does, but tries a bound first.
func (g Gram) trusts(weights []float64, lambda, size float64) bool {
	if !(lambda > rounding*g.Matrix.Largest) {
		return false
	}
	if rounding*g.Matrix.Largest*math.Sqrt(vector.Dot(weights, weights)) <= g.MostDoubt*size {
		return true
	}
	_, terms := g.Matrix.Product(weights)
	return rounding*terms <= g.MostDoubt*size
}
