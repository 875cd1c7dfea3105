package models_test

import (
	"math"
	"testing"

	"marginalia/models"
)

func TestWeightsThatMissTheCurveAreLeftOut(t *testing.T) {
	var march []models.Point
	for i, y := range []float64{3, 5, 4, 9, 8, 12} {
		march = append(march, models.Point{X: 2021 + float64(59+5*i)/365, Y: y})
	}
	for degree, spoilt := range map[int]bool{1: false, 2: false, 4: true, 5: true} {
		r := mustFit(t, models.OLS, models.Params{"degree": degree}, march)
		if (r.Weights == nil) != spoilt || r.Warned(models.WarnWeightsLeftOut) != spoilt {
			t.Errorf("degree %d: weights %v, warnings %v", degree, r.Weights, r.Warnings)
		}
		for i, p := range march {
			var f float64
			for j, c := range r.Polynomial.Coefficients {
				f += c * math.Pow((p.X-r.Polynomial.Centre)/r.Polynomial.Scale, float64(j))
			}
			near(t, "the equation", f, r.Fitted[i], 1e-12)
		}
	}
}

func TestSlope(t *testing.T) {
	for degree, want := range []float64{0, 2, 0} {
		r := mustFit(t, models.OLS, models.Params{"degree": degree, "standardize": true}, line(1, 3, 5))
		slope, straight := r.Slope()
		if near(t, "slope", slope, want, 1e-14); straight != (degree == 1) {
			t.Errorf("degree %d: straight = %v", degree, straight)
		}
	}
}
