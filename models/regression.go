package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

func evaluate(f pointFunction, points []Point) []float64 {
	return lists.Map(points, f.at)
}

// targets returns y less an offset, which is taken out where there is an intercept so that y's level
// costs no digits.
func (r *Result) targets() (targets []float64, offset float64) {
	targets = slices.Clone(r.sample.y)
	if r.Params["intercept"] != false {
		offset = num.Median(targets)
		floats.AddConst(-offset, targets)
	}
	return targets, offset
}

func (r *Result) setObjective(loss, penalty float64) {
	r.Loss, r.Penalty, r.Objective = loss, penalty, loss+penalty
}

// scoreRegression derives the metrics, and ridge's objective, from the fitted points' residuals.
// A model with another objective then calls setObjective.
func (r *Result) scoreRegression(residuals []float64) {
	s, lambda := r.sample, r.Params.Number("lambda")
	r.Fitted = r.function.values(context.Background(), s.points)
	r.setObjective(floats.Dot(residuals, residuals), lambda*r.NormSquared)
	if lambda > 0 && r.spec.Has(OffersDual) {
		r.Alpha = s.scatter(residuals)
		num.Divide(r.Alpha, lambda)
	}
	r.scoreErrors(residuals)
}

// scoreErrors derives the metrics from those residuals, and from Fitted.
func (r *Result) scoreErrors(residuals []float64) {
	s := r.sample
	rmse := num.RootMeanSquare(residuals)
	r.Metrics.RMSE = &rmse
	if _, sd := num.MeanAndDeviation(s.y); sd > 0 {
		r.Metrics.R2 = new(1 - (rmse/sd)*(rmse/sd))
	}
	var heldOut []float64
	for i, p := range s.points {
		if p.Test {
			heldOut = append(heldOut, p.Y-r.Fitted[i])
		}
	}
	if heldOut != nil {
		r.Metrics.TestRMSE = new(num.RootMeanSquare(heldOut))
	}
}

// Influence says how strongly each input point steers a linear smoother; 0 if it is left out.
type Influence struct {
	// Leverage is the diagonal of H, the matrix that takes y to the fitted values.
	// Cooks is Cook's distance, for OLS only, and −1 where it is undefined.
	Leverage, Cooks []float64
	// Freedom is the effective degrees of freedom, tr H.
	Freedom float64
}

// A smoother is a function that can be linear in y.
type smoother interface {
	// leverage returns the diagonal of H.
	leverage() []float64
	// variances extends it to any points.
	variances(ctx context.Context, points []Point) ([]float64, error)
}

// leverage is nil for a model without OffersSmoother.
func (r *Result) leverage() []float64 {
	f, ok := r.function.(smoother)
	if !ok || !r.spec.Has(OffersSmoother) {
		return nil
	}
	leverage := f.leverage()
	for i, h := range leverage {
		leverage[i] = min(max(h, 0), 1)
	}
	return leverage
}

// Influence computes leverages for a model that has OffersSmoother. It is empty for other models.
func (r *Result) Influence() Influence {
	leverage := r.leverage()
	if leverage == nil {
		return Influence{}
	}
	influence := Influence{Leverage: r.sample.scatter(leverage), Freedom: floats.Sum(leverage)}
	if p, ok := r.function.(*polynomial); ok && r.spec.Has(OffersStandardErrors) {
		influence.Cooks = r.sample.scatter(p.cooks(leverage))
	}
	return influence
}

const (
	// valueRounding is the share of a fitted value that may be rounding error.
	valueRounding = 1e-14
	// leverageRounding is how near to 1 a leverage counts as 1.
	leverageRounding = 1e-11
)

// cooks returns eᵢ² hᵢ / (p s² (1 − hᵢ)²). That is 0/0 for a perfect fit, and for a point that the
// curve must pass through.
func (p *polynomial) cooks(leverage []float64) []float64 {
	residuals := p.residuals
	n, size := float64(len(residuals)), float64(p.basis.Size())
	norm := floats.Norm(residuals, 2)
	perfect := n <= size || size == 0 || norm <= valueRounding*(floats.Norm(p.targets, 2)+math.Abs(p.offset))
	distances := make([]float64, len(residuals))
	for i, h := range leverage {
		distances[i] = -1
		if !perfect && h < 1-leverageRounding {
			share := residuals[i] / norm / (1 - h)
			distances[i] = share * share * h * (n - size) / size
		}
	}
	return distances
}
