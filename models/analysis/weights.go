package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// WeightNames says what each of a regression's penalised weights multiplies.
func (f *Fit) WeightNames() []string {
	inputs, count := f.Sample.InputNames(), len(f.Penalised())
	names := make([]string, count)
	powers := count - len(inputs) + 1
	power := func(k int) string {
		switch {
		case !f.Sample.Data.XLog || k == 0:
			return powerOf(inputs[0], k)
		case k == 1:
			return "log₁₀\u00a0" + inputs[0]
		}
		return powerOf("(log₁₀\u00a0"+inputs[0]+")", k)
	}
	for j := range names {
		switch {
		case f.Kernel().Powers:
			names[j] = "φ" + notation.Subscript(j) + " ∝ " + cmp.Or(power(j), "1")
		case j < powers:
			names[j] = power(j + 1)
		default:
			names[j] = inputs[j-powers+1]
		}
	}
	return names
}

func powerOf(name string, power int) string {
	switch power {
	case 0:
		return ""
	case 1:
		return name
	}
	return name + notation.Superscript(power)
}

// Penalised returns a regression's weights as they are fitted, or nil if they cannot be written out.
func (f *Fit) Penalised() []float64 {
	if !f.OK() || f.Sample.Classified {
		return nil
	}
	if weights, _ := f.FeatureWeights(); weights != nil || !f.Form.Kernel.Straight {
		return weights
	}
	return f.FittedWeights
}

func nonZeroWeights(f *Fit) *float64 {
	weights := f.Penalised()
	if weights == nil {
		return nil
	}
	return counted(len(slices.DeleteFunc(slices.Clone(weights), func(w float64) bool { return w == 0 })))
}

// HasBudget reports whether a fit's penalty can be seen as a bound on its weights.
func (f *Fit) HasBudget() bool { return f.Has(models.OffersBudget) || f.Has(models.OffersDiamond) }

// Spent returns what a fit's penalty charges for: ‖w‖₁ or ‖w‖².
func (f *Fit) Spent() float64 {
	if f.Has(models.OffersDiamond) {
		return floats.Norm(f.Penalised(), 1)
	}
	return f.NormSquared
}

// AtPenalty fits again at another λ, or at the nearest that the model takes.
func (e *Evaluation) AtPenalty(ctx context.Context, fit *Fit, lambda float64) (*Fit, error) {
	other, err := e.Refit(ctx, fit, models.Params{fit.Form.Spec.Strength: lambda})
	if err == nil && other.Problem != nil {
		return nil, other.Problem
	}
	return other, err
}

// Unpenalised reports whether a fit is plain least squares.
func (f *Fit) Unpenalised() bool { return f.Has(models.OffersNormalEquation) && !f.HasBudget() }
