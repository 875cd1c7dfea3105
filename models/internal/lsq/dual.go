package lsq

import (
	"context"
	"math"
	"slices"
	"weak"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
)

// Dual is a Dense fit by the kernel matrix.
type Dual struct {
	Dense
	lambda float64
	// With an intercept, it keeps (K + λI)⁻¹1 and its sum.
	level    []float64
	levelSum float64
	// The factor is large and seldom needed again, so the collector may take it. It is then made anew.
	factor weak.Pointer[dense.Factor]
	matrix func() *dense.Symmetric
}

// FitDual minimises ‖y − Kα − b‖² + λαᵀKα for λ > 0, given a function that makes K. Where λ is lost in the rounding
// of K it takes a larger one, and Doubt is infinite. It returns nil if K is not finite, or once ctx is done.
func FitDual(ctx context.Context, matrix func() *dense.Symmetric, y []float64, lambda float64, intercept bool) *Dual {
	k, factor := matrix(), new(dense.Factor)
	if k == nil {
		return nil
	}
	d := &Dual{lambda: lambda, factor: weak.Make(factor), matrix: matrix}
	for !factor.Set(ctx, k, d.shift) {
		const growth = 100
		if d.lambda = growth * max(d.lambda, rounding*k.Largest); !(d.lambda <= math.MaxFloat64) || ctx.Err() != nil {
			return nil
		}
		d.Doubt = math.Inf(1)
	}
	d.solveLevel(factor, len(y), intercept)
	d.solve(factor, y)
	sums, terms := k.Product(d.Weights)
	d.NormSquared, d.Doubt = max(floats.Dot(d.Weights, sums), 0), max(d.Doubt, rounding*terms)
	d.Residuals = floats.ScaleTo(make([]float64, len(y)), d.lambda, d.Weights)
	return d
}

func (d *Dual) shift(int) float64 { return d.lambda }

func (d *Dual) solveLevel(factor *dense.Factor, n int, intercept bool) {
	if intercept {
		d.level = factor.Solve(slices.Repeat([]float64{1}, n))
		d.levelSum = floats.Sum(d.level)
	}
}

// solve sets Weights and Intercept.
func (d *Dual) solve(factor *dense.Factor, y []float64) {
	if d.Weights = factor.Solve(y); d.level != nil {
		d.Intercept = floats.Sum(d.Weights) / d.levelSum
		floats.AddScaled(d.Weights, -d.Intercept, d.level)
	}
}

// factored returns nil only once ctx is done.
func (d *Dual) factored(ctx context.Context) *dense.Factor {
	factor := d.factor.Value()
	if factor == nil {
		if factor = new(dense.Factor); !factor.Set(ctx, d.matrix(), d.shift) {
			return nil
		}
	}
	return factor
}

// Variances is Basis.Variance at the points with these rows. Its only error is that of ctx.
func (d *Dual) Variances(ctx context.Context, count int, rowAt RowAt) ([]float64, error) {
	factor, owns, variances := d.factored(ctx), make([]float64, count), make([]float64, count)
	if factor == nil {
		return nil, ctx.Err()
	}
	explained := factor.Forms(ctx, count, func(i int) (row []float64) {
		if row, owns[i] = rowAt(i); d.level != nil {
			share := 1 - floats.Dot(d.level, row)
			variances[i] = share * share / d.levelSum
		}
		return row
	})
	for i, form := range explained {
		variances[i] = (max(owns[i]-form, 0) + variances[i]) / d.lambda
	}
	return variances, ctx.Err()
}

// Leverage returns the diagonal of H = I − λ(K + λI)⁻¹, the matrix that takes y to the fitted values.
func (d *Dual) Leverage(RowAt) []float64 {
	leverage := d.factored(context.Background()).InverseDiagonal()
	for i, inverse := range leverage {
		if d.level != nil {
			inverse -= d.level[i] * d.level[i] / d.levelSum
		}
		leverage[i] = 1 - d.lambda*inverse
	}
	return leverage
}
