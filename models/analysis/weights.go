package analysis

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/report"
)

// Estimate is one coefficient in the data's units. What cannot be said of it is NaN: all but the value, where the fit
// had to fix that at 0, and the test, where the fit is exact.
type Estimate struct {
	Name         string
	Value, Error float64
	// T is Value / Error, and P the chance of one as far from 0 if the true coefficient were 0.
	T, P float64
	// Low and High are the ends of its 95% interval.
	Low, High float64
}

// EstimatesTable is some estimates, to be exported.
func EstimatesTable(estimates []Estimate) report.Table {
	table := report.Table{Name: "weights", Head: []string{"term", "estimate", "standard error", "t", "p", "low", "high"}}
	for _, c := range estimates {
		table.Rows = append(table.Rows, []any{c.Name, c.Value, c.Error, c.T, c.P, c.Low, c.High})
	}
	return table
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
			name = powerOf(name, j+1)
		}
		estimates = append(estimates, Estimate{Name: name, Value: weight})
	}
	noise, freedom := f.Noise()
	student := distuv.StudentsT{Sigma: 1, Nu: freedom}
	reach, exact := student.Quantile(0.975), noise <= 1e-14*floats.Norm(f.Fitted, math.Inf(1))
	for j := range estimates {
		c := &estimates[j]
		if c.Error = deviations[j]; c.Error == 0 && c.Value == 0 {
			c.Error = math.NaN()
		}
		c.T, c.P, c.Low, c.High = math.NaN(), math.NaN(), c.Value-reach*c.Error, c.Value+reach*c.Error
		if c.Error > 0 && !exact {
			c.T = c.Value / c.Error
			c.P = 2 * student.CDF(-math.Abs(c.T))
		}
	}
	return estimates
}

// WeightNames says what each of the penalised weights multiplies.
func (f *Fit) WeightNames() []string {
	inputs, count := f.Sample.InputNames(), len(f.Penalised())
	if f.Sample.Classified {
		return inputs[:count]
	}
	names := make([]string, count)
	powers := count - len(inputs) + 1
	power := func(k int) string {
		switch {
		case !f.Sample.Data.XLog || k == 0:
			return powerOf(inputs[0], k)
		case k == 1:
			return "log₁₀\u00a0" + bracketed(inputs[0], looserThanPower)
		}
		return powerOf("(log₁₀\u00a0"+bracketed(inputs[0], looserThanPower)+")", k)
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
	return bracketed(name, looserThanPower) + notation.Superscript(power)
}

// Penalised returns the weights as they are fitted, or nil if they cannot be written out.
func (f *Fit) Penalised() []float64 {
	if !f.OK() {
		return nil
	}
	if f.Sample.Classified {
		return f.FittedWeights
	}
	if weights, _ := f.FeatureWeights(); weights != nil || !f.Form.Kernel.Straight {
		return weights
	}
	return f.FittedWeights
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
