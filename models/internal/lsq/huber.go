package lsq

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

// Tolerances of the Huber solver, each a share of the quantity that it is compared with.
const (
	residualRounding = 1e-15 // of the fitted values: the residuals are known no better
	settledGradient  = 1e-13 // of the points' pulls: a smaller gradient is 0
	narrowestDelta   = 1e-13 // of the median residual: coming down to δ gradually ends here
	farCurvature     = 1e-6  // of δ/|e|: what a point beyond δ adds to the Hessian
	hessianRidge     = 1e-13 // of the Hessian's trace: added to its diagonal
	settledLength    = 1e-14 // of a step's length: the line search ends on a smaller change
	closedBracket    = 1e-15 // or on a bracket this narrow
)

// Huber moves u to the minimum of the Design's objective with Huber's loss in place of the
// square, and reports whether it got there. The loss is piecewise quadratic, so Newton steps with
// an exact line search end after finitely many (Madsen and Nielsen, 1990).
func (b *Basis) Huber(ctx context.Context, y []float64, delta float64, u []float64) bool {
	if len(u) == 0 {
		return true
	}
	// Far below the residuals' size Newton's method meets one point a step, so come down gradually.
	sizes := num.Magnitudes(b.Residuals(y, u))
	slices.Sort(sizes)
	last := max(4*delta, narrowestDelta*sizes[len(y)/2])
	for wider := sizes[min(2*len(u), len(y)-1)]; wider > last; wider /= 8 {
		b.descendHuber(ctx, y, wider, u)
	}
	return b.descendHuber(ctx, y, delta, u)
}

func (b *Basis) descendHuber(ctx context.Context, y []float64, delta float64, u []float64) bool {
	pulls := make([]float64, b.n)
	for step := 0; step < 1000 && ctx.Err() == nil; step++ {
		residuals := b.Residuals(y, u)
		for i, e := range residuals {
			pulls[i] = min(max(e, -delta), delta)
		}
		descent, weights := b.descent(pulls, u), combine(b.penalty, u)
		noise := residualRounding * floats.Norm(u, 2)
		if floats.Norm(descent, 2) <= settledGradient*floats.Norm(pulls, 2)+noise {
			return true
		}
		direction := b.newtonDirection(residuals, delta, descent)
		moves, shift := combine(b.columns, direction), combine(b.penalty, direction)
		length := lineMinimum(residuals, moves, delta, vector.Dot(weights, shift), vector.Dot(shift, shift))
		if !(length > noise && length <= math.MaxFloat64) {
			return length <= noise
		}
		vector.AddScaled(u, length, direction)
	}
	return false
}

// newtonDirection returns a unit vector. Points beyond δ add no curvature; a trace of it keeps the
// matrix definite where too few points lie within δ.
func (b *Basis) newtonDirection(residuals []float64, delta float64, descent []float64) []float64 {
	size := len(descent)
	curvature, weighted := make([]float64, b.n), make([]float64, b.n)
	for i, e := range residuals {
		curvature[i] = 1
		if math.Abs(e) > delta {
			curvature[i] = farCurvature * delta / math.Abs(e)
		}
	}
	hessian := mat.NewSymDense(size, nil)
	for k, column := range b.columns {
		floats.MulTo(weighted, curvature, column)
		for j := range k + 1 {
			hessian.SetSym(j, k, vector.Dot(weighted, b.columns[j])+vector.Dot(b.penalty[k], b.penalty[j]))
		}
	}
	ridge := hessianRidge * hessian.Trace()
	for k := range size {
		hessian.SetSym(k, k, hessian.At(k, k)+ridge)
	}
	direction := slices.Clone(descent)
	var factor mat.Cholesky
	var solved mat.VecDense
	if factor.Factorize(hessian) && factor.SolveVecTo(&solved, mat.NewVecDense(size, descent)) == nil {
		direction = solved.RawVector().Data
	}
	num.Divide(direction, floats.Norm(direction, 2))
	return direction
}

// lineMinimum returns the t ≥ 0 that minimises Σ h(residuals − t·moves) + 2·tilt·t + bend·t².
// The derivative is piecewise linear and rising: Newton steps find its zero, within a bracket.
func lineMinimum(residuals, moves []float64, delta, tilt, bend float64) float64 {
	t, low, high := 0.0, 0.0, math.Inf(1)
	for range 200 {
		slope, curvature, farthest := tilt+bend*t, bend, 0.0
		for i, m := range moves {
			e := residuals[i] - t*m
			if math.Abs(e) <= delta {
				slope, curvature = slope-e*m, curvature+m*m
			} else {
				slope, farthest = slope-math.Copysign(delta, e)*m, max(farthest, math.Abs(e))
			}
		}
		switch {
		case slope < 0:
			low = t
		case slope > 0:
			high = t
		default:
			return t
		}
		next := t - slope/curvature
		if math.Abs(next-t) <= settledLength*t || high-low <= closedBracket*low {
			return t
		}
		if farthest > 0 {
			next = min(next, 4*t+farthest)
		}
		if !(next > low && next < high) {
			next = (low + high) / 2
		}
		t = next
	}
	return low
}
