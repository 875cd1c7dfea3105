package analysis

import (
	"math"

	"marginalia/models"
	"marginalia/models/notation"
)

// Estimate is one coefficient in the data's units. Its Error is NaN where the fit had to fix it at 0.
type Estimate struct {
	Name         string
	Value, Error float64
}

// Estimates lists a fit's intercept and weights with their standard errors, or is nil if it has none.
func (f *Fit) Estimates() (estimates []Estimate) {
	if !f.OK() || f.Warned(models.WarnWeightsLeftOut) {
		return nil
	}
	deviations := f.WeightErrors()
	if deviations == nil {
		return nil
	}
	if f.Params.Bool("intercept") {
		estimates = append(estimates, Estimate{Name: "intercept", Value: f.Intercept})
	}
	powers := len(f.Weights) - (f.InputCount() - 1)
	for j, weight := range f.Weights {
		name := f.Data.InputName(max(0, j-powers+1))
		if j > 0 && j < powers {
			name += notation.Superscript(j + 1)
		}
		estimates = append(estimates, Estimate{Name: name, Value: weight})
	}
	for j := range estimates {
		if estimates[j].Error = deviations[j]; deviations[j] == 0 && estimates[j].Value == 0 {
			estimates[j].Error = math.NaN()
		}
	}
	return estimates
}
