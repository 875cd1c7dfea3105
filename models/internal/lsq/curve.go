package lsq

import "context"

// Fit holds what every kernel ridge fit reports.
type Fit struct {
	Intercept, NormSquared float64
	Residuals              []float64
}

// Summary returns the fit's own numbers.
func (f Fit) Summary() Fit { return f }

// A Curve is a kernel ridge fit of one input.
type Curve interface {
	Summary() Fit
	At(x float64) float64
	// Variances extends the leverage to any x. Its only error is that of ctx.
	Variances(ctx context.Context, xs []float64) ([]float64, error)
}
