package lsq

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

// An Outline is what a study reads from a fit.
type Outline struct {
	// RMSE is at the fitted points.
	RMSE        float64
	Predictions []float64
}

// A Batch asks for the outline of one problem at each of Lambdas, for each of Targets. An answer is indexed in that
// order, and is nil at a λ for which it would lose digits, or once time has run out.
type Batch struct {
	Lambdas []float64
	Targets [][]float64
	// Offset is taken from the targets while they are fitted, so that their level costs no digits.
	Offset float64
}

func (b Batch) levelled() [][]float64 {
	targets := make([][]float64, len(b.Targets))
	for t, y := range b.Targets {
		targets[t] = slices.Clone(y)
		floats.AddConst(-b.Offset, targets[t])
	}
	return targets
}

// outline sums columns of weighted values: fitted ones, which it takes from y, and others to predict.
func (b Batch) outline(y, weights []float64, fitted, others [][]float64) Outline {
	residuals, predictions := slices.Clone(y), slices.Repeat([]float64{b.Offset}, len(others[0]))
	for k, w := range weights {
		vector.AddScaled(residuals, -w, fitted[k])
		vector.AddScaled(predictions, w, others[k])
	}
	return Outline{num.RootMeanSquare(residuals), predictions}
}

const (
	// mostQuickDoubt is the most that a bound on float64's relative error may be. The error is far below the bound.
	mostQuickDoubt = 1e-9
	// nearlyExact is the share of the targets below which residuals need the digits of a refined fit.
	nearlyExact = 1e-4
)

// keepsDigits reports whether an outline's residuals stand clear of the targets' rounding.
func (o Outline) keepsDigits(y []float64) bool { return o.RMSE > nearlyExact*num.RootMeanSquare(y) }

// dots returns the inner product of each column with v.
func dots(columns [][]float64, v []float64) []float64 {
	return lists.Map(columns, func(column []float64) float64 { return vector.Dot(column, v) })
}
