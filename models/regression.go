package models

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

func evaluate(f pointFunction, points []Point) []float64 {
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = f.at(p)
	}
	return values
}

// scoreRegression derives the objective and the metrics from the fitted points' residuals.
func (r *Result) scoreRegression(residuals []float64) {
	s, lambda := r.sample, r.Params.Number("lambda")
	r.Fitted = r.function.values(context.Background(), s.points)
	r.Loss = floats.Dot(residuals, residuals)
	if r.Model == Huber {
		r.Loss = huberLoss(residuals, r.Params.Number("delta"))
	} else if lambda > 0 && r.spec.Has(OffersDual) {
		r.Alpha = s.scatter(residuals)
		for i := range r.Alpha {
			r.Alpha[i] /= lambda
		}
	}
	r.Penalty = lambda * r.NormSquared
	r.Objective = r.Loss + r.Penalty

	rmse := rootMeanSquare(residuals)
	r.Metrics.RMSE = &rmse
	if _, sd := meanAndDeviation(s.y); sd > 0 {
		r.Metrics.R2 = new(1 - (rmse/sd)*(rmse/sd))
	}
	var heldOut []float64
	for i, p := range s.points {
		if p.Test {
			heldOut = append(heldOut, p.Y-r.Fitted[i])
		}
	}
	if heldOut != nil {
		r.Metrics.TestRMSE = new(rootMeanSquare(heldOut))
	}
}

func rootMeanSquare(values []float64) float64 {
	return floats.Norm(values, 2) / math.Sqrt(float64(len(values)))
}

// Influence says how strongly each input point steers a linear smoother; 0 if it is left out.
type Influence struct {
	// Leverage is the diagonal of H, the matrix that takes y to the fitted values.
	// Cooks is Cook's distance, for OLS only, and −1 where it is undefined.
	Leverage, Cooks []float64
	// Freedom is the effective degrees of freedom, tr H.
	Freedom float64
}

// Influence computes leverages for OLS, ridge and kernel ridge. It is empty for other models.
func (r *Result) Influence() Influence {
	var leverage []float64
	switch f := r.function.(type) {
	case bumps:
		leverage = f.Leverage()
	case *polynomial:
		if r.Model != Huber {
			leverage = f.basis.Leverage()
		}
	}
	if leverage == nil {
		return Influence{}
	}
	for i, h := range leverage {
		leverage[i] = min(max(h, 0), 1)
	}
	influence := Influence{Leverage: r.sample.scatter(leverage), Freedom: floats.Sum(leverage)}
	if r.Model == OLS {
		influence.Cooks = r.sample.scatter(r.function.(*polynomial).cooks(leverage))
	}
	return influence
}

// cooks returns eᵢ² hᵢ / (p s² (1 − hᵢ)²). That is 0/0 for a perfect fit, and for a point that the
// curve must pass through.
func (p *polynomial) cooks(leverage []float64) []float64 {
	residuals := p.basis.Residuals(p.targets, p.coordinates)
	n, size := float64(len(residuals)), float64(len(p.coordinates))
	norm := floats.Norm(residuals, 2)
	perfect := n <= size || size == 0 || norm <= 1e-14*(floats.Norm(p.targets, 2)+math.Abs(p.offset))
	distances := make([]float64, len(residuals))
	for i, h := range leverage {
		distances[i] = -1
		if !perfect && h < 1-1e-11 {
			share := residuals[i] / norm / (1 - h)
			distances[i] = share * share * h * (n - size) / size
		}
	}
	return distances
}
