package models

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
	"marginalia/models/internal/refusal"
)

// Kernel ridge minimises ‖y − Kα − b‖² + λαᵀKα. Where it can it avoids K, which is large, and
// because the sum over α loses its digits at a high degree or a small λ.
var kernelRidgeSpec = Spec{
	Name: KernelRidge, Title: "Kernel ridge", Help: "ridge on a kernel's features", Task: Regression,
	Parameters: []Parameter{
		kernelParameter, lambdaParameter(1e-8, 1), interceptParameter, standardizeParameter,
	},
	Strength: "lambda",
	Offers:   ridgeSpec.Offers,
	Objective: func(p Params) string {
		return `\min \|K\alpha` + interceptTerm(p) + ` - y\|^2 + \lambda\alpha^\top\! K\alpha`
	},
	Suggest:   suggestPenalty,
	Python:    scripted(python.KernelRidge),
	Estimator: estimated(python.KernelRidgeEstimator),
	Fit:       fitKernelRidge,
	takes:     definite,
}

func fitKernelRidge(ctx context.Context, r *Result) error {
	if k, ok := r.kernel.(kernel.Powers); ok && (r.InputCount() == 1 || r.Kernel().Straight) {
		first, gains := k.Gains()
		return fitPolynomial(r, powers{first, gains})
	}
	k, ok := r.kernel.(kernel.Curves)
	if !ok || r.InputCount() > 1 {
		return fitDense(ctx, r)
	}
	s := r.sample
	c, err := k.Ridge(ctx, s.x, s.y, s.scale[0], r.Params.Number("lambda"), r.Params.Bool("intercept"))
	if err != nil {
		return err
	}
	fit := c.Summary()
	r.function, r.Intercept, r.NormSquared, r.Converged = curve{c, s.x}, fit.Intercept, fit.NormSquared, true
	r.scoreRegression(fit.Residuals)
	return nil
}

// A curve is a kernel's own fit of one input.
type curve struct {
	lsq.Curve
	x []float64
}

func (c curve) at(p Point) float64 { return c.At(p.X) }

func (c curve) values(_ context.Context, points []Point) []float64 { return evaluate(c, points) }

func (c curve) leverage() []float64 {
	leverage, _ := c.Variances(context.Background(), c.x) // nothing here can fail
	return leverage
}

func (c curve) variances(ctx context.Context, points []Point) ([]float64, error) {
	xs := make([]float64, len(points))
	for i, p := range points {
		xs[i] = p.X
	}
	return c.Variances(ctx, xs)
}

const (
	// Up to quickFeatures a kernel's explicit features are the first choice. Up to
	// mostFeatures, which take a few seconds, they stand in for a sum over α that has lost digits.
	quickFeatures = 300
	mostFeatures  = 1000
	// mostWork bounds points × features², which allows the periodic kernel a γ of 1,000 on the most points.
	mostWork = 5.2e9
	// Rounding errors of the fitted values, as shares of the targets' size: one that needs no
	// second attempt, and the most that counts as converged.
	harmlessDoubt = 1e-10
	mostDoubt     = 1e-6
)

// A denseFit is kernel ridge with any kernel: by its matrix, or by its explicit features.
type denseFit struct {
	*lsq.Dense
	units  units
	kernel kernel.Kernel
	// lift takes a point's inputs to the row that the weights multiply.
	lift      func(u []float64) []float64
	leverages func() []float64
}

func fitDense(ctx context.Context, r *Result) error {
	n, features := len(r.sample.used), math.MaxInt
	explicit, ok := r.kernel.(kernel.Explicit)
	if ok && float64(n)*num.Power(float64(explicit.Rank()), 2) <= mostWork {
		features = explicit.Rank()
	}
	if r.InputCount() > 1 || features > mostFeatures {
		if err := r.checkKernelSize(MaxKernelPoints); err != nil {
			return err
		}
	}
	f, inputs := &denseFit{units: r.units, kernel: r.kernel}, r.units.rows(r.Sample()...)
	targets, offset := r.targets()
	lambda, intercept, size := r.Params.Number("lambda"), r.Params.Bool("intercept"), floats.Norm(targets, math.Inf(1))
	if features > min(n, quickFeatures) && n <= MaxKernelPoints {
		f.lift = func(u []float64) []float64 {
			column := make([]float64, n)
			kernel.Column(f.kernel, column, inputs, u)
			return column
		}
		if rows, ok := f.liftAll(inputs); ok {
			f.Dense, _ = lsq.FitDual(rows, targets, lambda, intercept)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if features <= mostFeatures && (f.Dense == nil || !(f.Doubt <= harmlessDoubt*size)) {
		f.lift, f.Dense = expander(explicit, intercept), nil
		if rows, ok := f.liftAll(inputs); ok {
			f.Dense = lsq.FitPrimal(rows, targets, lambda, intercept)
		}
	}
	if f.Dense == nil {
		return refusal.Overflow()
	}
	f.Intercept += offset
	f.leverages = sync.OnceValue(func() []float64 {
		return f.Leverage(func(i int) []float64 { return f.lift(inputs.Row(i)) })
	})
	r.function, r.Intercept, r.NormSquared, r.Converged = f, f.Intercept, f.NormSquared, f.Doubt <= mostDoubt*size
	if !r.Converged {
		r.warn(warnNotConverged, "Rounding has cost this fit some of its digits, so it is provisional. "+
			"Standardize the inputs, or raise λ.")
	}
	r.scoreRegression(f.Residuals)
	return nil
}

// expander lists the features. An intercept does the constant one's work for free, so that is then left out.
func expander(k kernel.Explicit, intercept bool) func(u []float64) []float64 {
	rank := k.Rank()
	return func(u []float64) []float64 {
		features := make([]float64, rank, rank+1)
		if k.Expand(features, u); intercept {
			return features
		}
		return append(features, k.Constant())
	}
}

// liftAll reports false if a row overflows.
func (f *denseFit) liftAll(inputs kernel.Rows) ([][]float64, bool) {
	rows := make([][]float64, inputs.Len())
	for i := range rows {
		if rows[i] = f.lift(inputs.Row(i)); !num.Finite(rows[i]...) {
			return nil, false
		}
	}
	return rows, true
}

func (f *denseFit) at(p Point) float64 {
	return f.Intercept + floats.Dot(f.Weights, f.lift(f.units.rows(p).Data))
}

func (f *denseFit) values(_ context.Context, points []Point) []float64 { return evaluate(f, points) }

func (f *denseFit) leverage() []float64 { return slices.Clone(f.leverages()) }

func (f *denseFit) variances(ctx context.Context, points []Point) ([]float64, error) {
	variances := make([]float64, len(points))
	for i, p := range points {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		u := f.units.rows(p).Data
		variances[i] = f.Variance(f.lift(u), f.kernel.At(u, u))
	}
	return variances, nil
}
