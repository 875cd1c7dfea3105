package analysis

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/study"
)

// Tradeoff is the error of the fit in focus, split into its parts across one parameter.
type Tradeoff struct {
	*study.Decomposition
	Varied models.Parameter
	// Truth is nil where the points were resampled, and no bias is known.
	Truth *Truth
	// Best is the index of the value whose test error is least.
	Best int
}

// SplitError computes the Bias and variance tab.
func (e *Evaluation) SplitError(ctx context.Context, progress Progress) (*Tradeoff, error) {
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	t := &Tradeoff{Truth: fit.Sample.Truth()}
	if t.Varied, err = e.Validated(); err != nil {
		return nil, err
	}
	values := study.Grid(fit.Request, t.Varied.Name)
	if t.Varied.Kind == "integer" {
		// Degree n − 1 already passes through n points.
		most := max(values[0]+1, float64(len(e.Used())-1))
		values = slices.DeleteFunc(values, func(degree float64) bool { return degree > most })
	}
	t.Decomposition, err = study.BiasVariance(ctx, fit.resampling(t.Truth), t.Varied.Name, values, progress)
	if err != nil {
		return nil, err
	}
	t.Best = floats.MinIdx(t.Test)
	return t, nil
}
