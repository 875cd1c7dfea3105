package models

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/kernel"
	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
	"marginalia/models/internal/refusal"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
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
	Shortcuts: Shortcuts{Outline: outlineKernelRidge},
	takes:     definite,
}

// kernelPowers returns the kernel's features, if they are powers of x and the further inputs.
func (r *Result) kernelPowers() (features powers, ok bool) {
	k, ok := r.kernel.(kernel.Powers)
	if ok = ok && (r.InputCount() == 1 || r.Kernel().Straight); ok {
		features.first, features.gains = k.Gains()
	}
	return features, ok
}

func fitKernelRidge(ctx context.Context, r *Result) error {
	if features, ok := r.kernelPowers(); ok {
		return fitPolynomial(r, features)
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
	xs := lists.Map(points, func(p Point) float64 { return p.X })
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
	spread interface {
		Leverage(lsq.RowAt) []float64
		Variances(context.Context, int, lsq.RowAt) ([]float64, error)
	}
	units  units
	kernel kernel.Kernel
	// lift takes a point's inputs to the row that the weights multiply. It may write that in room.
	lift      func(room, u []float64) []float64
	leverages func() []float64
}

// featureCount counts the kernel's explicit features. It is math.MaxInt if they are too many to list.
func (r *Result) featureCount() int {
	k, ok := r.kernel.(kernel.Explicit)
	if ok && float64(len(r.sample.used))*num.Power(float64(k.Rank()), 2) <= mostWork {
		return k.Rank()
	}
	return math.MaxInt
}

func fitDense(ctx context.Context, r *Result) error {
	n, features := len(r.sample.used), r.featureCount()
	if r.InputCount() > 1 || features > mostFeatures {
		if err := r.checkKernelSize(MaxKernelPoints); err != nil {
			return err
		}
	}
	f, inputs := &denseFit{units: r.units, kernel: r.kernel}, r.units.rows(r.Sample()...)
	targets, offset := r.targets()
	lambda, intercept, size := r.Params.Number("lambda"), r.Params.Bool("intercept"), floats.Norm(targets, math.Inf(1))
	if features > min(n, quickFeatures) && n <= MaxKernelPoints {
		f.lift = func(room, u []float64) []float64 {
			column := slices.Grow(room[:0], n)[:n]
			kernel.Column(f.kernel, column, inputs, u)
			return column
		}
		matrix := func() *dense.Symmetric { return kernelMatrix(f.kernel, inputs) }
		if dual := lsq.FitDual(ctx, matrix, targets, lambda, intercept); dual != nil {
			f.Dense, f.spread = &dual.Dense, dual
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if features <= mostFeatures && (f.Dense == nil || !(f.Doubt <= harmlessDoubt*size)) {
		f.lift, f.Dense = expander(r.kernel.(kernel.Explicit), intercept), nil
		if rows, ok := f.liftAll(inputs); ok {
			primal := lsq.FitPrimal(rows, targets, lambda, intercept)
			f.Dense, f.spread = &primal.Dense, primal
		}
	}
	if f.Dense == nil {
		return refusal.Overflow()
	}
	f.Intercept += offset
	f.leverages = sync.OnceValue(func() []float64 { return f.spread.Leverage(f.rowAt(inputs)) })
	r.function, r.Intercept, r.NormSquared, r.Converged = f, f.Intercept, f.NormSquared, f.Doubt <= mostDoubt*size
	if !r.Converged {
		r.warn(warnNotConverged, "Rounding has cost this fit some of its digits, so it is provisional. "+
			"Standardize the inputs, or raise λ.")
	}
	r.scoreRegression(f.Residuals)
	return nil
}

// kernelMatrix returns nil if an entry overflows.
func kernelMatrix(k kernel.Kernel, points kernel.Rows) *dense.Symmetric {
	return dense.NewSymmetric(points.Len(), func(dst []float64, j int) {
		kernel.Column(k, dst, points.Range(0, len(dst)), points.Row(j))
	})
}

// expander lists the features. An intercept does the constant one's work for free, so that is then left out.
func expander(k kernel.Explicit, intercept bool) func(room, u []float64) []float64 {
	rank := k.Rank()
	return func(room, u []float64) []float64 {
		features := slices.Grow(room[:0], rank+1)[:rank]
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
		if rows[i] = f.lift(nil, inputs.Row(i)); !num.Finite(rows[i]...) {
			return nil, false
		}
	}
	return rows, true
}

// rowAt's rows last until the next is asked for.
func (f *denseFit) rowAt(inputs kernel.Rows) lsq.RowAt {
	var row []float64
	return func(i int) ([]float64, float64) {
		u := inputs.Row(i)
		row = f.lift(row, u)
		return row, f.kernel.At(u, u)
	}
}

func (f *denseFit) values(_ context.Context, points []Point) []float64 {
	values, inputs := make([]float64, len(points)), f.units.rows(points...)
	var row []float64
	for i := range values {
		row = f.lift(row, inputs.Row(i))
		values[i] = f.Intercept + vector.Dot(f.Weights, row)
	}
	return values
}

func (f *denseFit) leverage() []float64 { return slices.Clone(f.leverages()) }

func (f *denseFit) variances(ctx context.Context, points []Point) ([]float64, error) {
	return f.spread.Variances(ctx, len(points), f.rowAt(f.units.rows(points...)))
}
