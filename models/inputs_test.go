package models_test

import (
	"math"
	"testing"

	"marginalia/models"
)

func with(x, y float64, inputs ...float64) models.Point {
	return models.Point{X: x, Y: y, Inputs: models.NewInputs(inputs...)}
}

func TestInputsAreChecked(t *testing.T) {
	two := []models.Point{with(0, 1, 2), with(1, 2, 5)}
	for phrase, req := range map[string]models.Request{
		"points[1] has 0":   {Model: models.OLS, Points: []models.Point{with(0, 1, 2), with(1, 2)}},
		"predict[0] has 2":  {Model: models.OLS, Points: two, Predict: []models.Point{with(0, 0, 1, 2)}},
		"up to 19":          {Model: models.OLS, Points: []models.Point{with(0, 1, make([]float64, 20)...)}},
		"finite number":     {Model: models.OLS, Points: []models.Point{with(0, 1, math.NaN())}},
		"no further inputs": {Model: models.SVM, Points: two},
	} {
		_, err := models.Fit(t.Context(), req)
		wantRefusal(t, err, models.CodeInvalid, phrase)
	}
}

func TestDefaultGammaCountsEveryInput(t *testing.T) {
	points := []models.Point{with(-1, 7, -2, 5), with(1, 70, 2, 5)}
	near(t, "γ", models.DefaultGamma(models.KernelRidge, points, false), 1.0/(1+4), 1e-15)
	near(t, "standardized γ", models.DefaultGamma(models.KernelRidge, points, true), 0.5, 1e-15)
}
