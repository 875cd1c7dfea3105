package models

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
)

const (
	// Up to quickFeatures a polynomial kernel's explicit features are the first choice. Up to
	// mostFeatures, which take a few seconds, they stand in for a sum over α that has lost digits.
	quickFeatures = 300
	mostFeatures  = 1000
	// Rounding errors of the fitted values, as shares of the targets' size: one that needs no
	// second attempt, and the most that counts as converged.
	harmlessDoubt = 1e-10
	mostDoubt     = 1e-6
)

// denseFit is a kernel ridge fit of several inputs.
type denseFit struct {
	*lsq.Dense
	sample *sample
	kernel func(u, v []float64) float64
	// lift takes a point's inputs to the row that the weights multiply.
	lift      func(u []float64) []float64
	leverages func() []float64
}

func fitDense(ctx context.Context, r *Result) error {
	if err := r.sample.checkKernelSize(); err != nil {
		return err
	}
	f, inputs := &denseFit{sample: r.sample, kernel: r.rowKernel()}, r.sample.rows()
	targets, offset := r.targets()
	lambda, intercept, size := r.Params.Number("lambda"), r.Params.Bool("intercept"), floats.Norm(targets, math.Inf(1))
	poly, explicit := newKernel(r.Params).(polyKernel)
	features := math.Inf(1)
	if explicit {
		features = binomial(poly.degree+len(inputs[0]), poly.degree)
	}
	if features > float64(min(len(inputs), quickFeatures)) {
		f.lift = func(u []float64) []float64 { return f.column(inputs, u) }
		if rows, ok := f.liftAll(inputs); ok {
			f.Dense, _ = lsq.FitDual(rows, targets, lambda, intercept)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if features <= mostFeatures && (f.Dense == nil || !(f.Doubt <= harmlessDoubt*size)) {
		f.lift, f.Dense = poly.monomials(len(inputs[0]), intercept), nil
		if rows, ok := f.liftAll(inputs); ok {
			f.Dense = lsq.FitPrimal(rows, targets, lambda, intercept)
		}
	}
	if f.Dense == nil {
		return errOverflow()
	}
	f.Intercept += offset
	f.leverages = sync.OnceValue(func() []float64 {
		return f.Leverage(func(i int) []float64 { return f.lift(inputs[i]) })
	})
	r.function, r.Intercept, r.NormSquared, r.Converged = f, f.Intercept, f.NormSquared, f.Doubt <= mostDoubt*size
	if !r.Converged {
		r.warn(warnNotConverged, "Rounding has cost this fit some of its digits, so it is provisional. "+
			"Standardize the inputs, or raise λ.")
	}
	r.scoreRegression(f.Residuals)
	return nil
}

func (f *denseFit) column(inputs [][]float64, u []float64) []float64 {
	column := make([]float64, len(inputs))
	for i, v := range inputs {
		column[i] = f.kernel(u, v)
	}
	return column
}

// liftAll reports false if a row overflows.
func (f *denseFit) liftAll(inputs [][]float64) ([][]float64, bool) {
	rows := make([][]float64, len(inputs))
	for i, u := range inputs {
		if rows[i] = f.lift(u); !finite(rows[i]...) {
			return nil, false
		}
	}
	return rows, true
}

func (f *denseFit) at(p Point) float64 {
	return f.Intercept + floats.Dot(f.Weights, f.lift(f.sample.row(p)))
}

func (f *denseFit) values(_ context.Context, points []Point) []float64 { return evaluate(f, points) }

func (f *denseFit) leverage() []float64 { return slices.Clone(f.leverages()) }

func (f *denseFit) variances(ctx context.Context, points []Point) ([]float64, error) {
	variances := make([]float64, len(points))
	for i, p := range points {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		u := f.sample.row(p)
		variances[i] = f.Variance(f.lift(u), f.kernel(u, u))
	}
	return variances, nil
}

// monomials returns the kernel's explicit features in count inputs: each product of degree factors
// from √coef0 and the √γ·uⱼ, times the root of its number of orderings. An intercept does the
// constant feature's work for free, so that is then left out.
func (k polyKernel) monomials(count int, intercept bool) func(u []float64) []float64 {
	return func(u []float64) []float64 {
		factors := append(floats.ScaleTo(make([]float64, count, count+1), math.Sqrt(k.gamma), u), math.Sqrt(k.coef0))
		var features []float64
		var grow func(product float64, factors []float64, left int)
		grow = func(product float64, factors []float64, left int) {
			if left == 0 || len(factors) == 1 {
				features = append(features, product*power(factors[0], left))
				return
			}
			for used := left; used >= 0; used-- {
				grow(product*math.Sqrt(binomial(left, used))*power(factors[0], used), factors[1:], left-used)
			}
		}
		grow(1, factors, k.degree)
		if intercept {
			return features[:len(features)-1]
		}
		return features
	}
}

// rowKernel returns the kernel as a function of all of two points' inputs, in fitted units.
// A kernel depends on them only through their distance or their dot product.
func (r *Result) rowKernel() func(u, v []float64) float64 {
	return newKernel(r.Params).(rowKernel).between
}
