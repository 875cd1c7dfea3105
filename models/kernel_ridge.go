package models

import (
	"context"
	"math"

	"marginalia/models/internal/lsq"
)

// Kernel ridge minimises ‖y − Kα − b‖² + λαᵀKα. With one input every kernel is fitted through explicit
// features, because the sum over α loses its digits at a high degree or a small λ.
var kernelRidgeSpec = Spec{
	Name: KernelRidge, Title: "Kernel ridge", Help: "ridge on a kernel's features", Task: Regression,
	Parameters: []Parameter{
		kernelParameter("linear", "poly", "rbf"), lambdaParameter(1e-8, 1), interceptParameter, standardizeParameter,
	},
	Strength: "lambda",
	Offers:   ridgeSpec.Offers,
	Objective: func(p Params) string {
		return `\min \|K\alpha` + interceptTerm(p) + ` - y\|^2 + \lambda\alpha^\top\! K\alpha`
	},
	Suggest: suggestPenalty,
	Python:  kernelRidgeRecipe,
	Fit: func(ctx context.Context, r *Result) error {
		if r.InputCount() > 1 && !r.Kernel().Straight {
			return fitDense(ctx, r)
		}
		if k, ok := newKernel(r.Params).(polyKernel); ok {
			return fitPolynomial(r, k.powers())
		}
		return fitBumps(ctx, r)
	},
}

// bumps is an RBF kernel ridge fit of one input.
type bumps struct{ *lsq.Gaussian }

func fitBumps(ctx context.Context, r *Result) error {
	s := r.sample
	rate := math.Sqrt(r.Params.Number("gamma")) / s.scale[0]
	if !finite(rate) {
		return errOverflow()
	}
	g, err := lsq.FitGaussian(ctx, s.x, s.y, rate, r.Params.Number("lambda"), r.Params.Bool("intercept"))
	if err != nil {
		return err
	}
	r.function, r.Intercept, r.NormSquared, r.Converged = bumps{g}, g.Intercept, g.NormSquared, true
	r.scoreRegression(g.Residuals)
	return nil
}

func (b bumps) at(p Point) float64 { return b.At(p.X) }

func (b bumps) values(_ context.Context, points []Point) []float64 { return evaluate(b, points) }

func (b bumps) leverage() []float64 { return b.Leverage() }

func (b bumps) variances(ctx context.Context, points []Point) ([]float64, error) {
	xs := make([]float64, len(points))
	for i, p := range points {
		xs[i] = p.X
	}
	return b.Variances(ctx, xs)
}
