package models_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"marginalia/models"
)

func TestOLSBandsCover(t *testing.T) {
	const samples = 2000 // a share of 0.95 then has a standard deviation of 0.005
	truth := func(p models.Point) float64 { return 1 + p.X - 0.5*p.X*p.X + 2*p.Inputs.At(0) }
	random, design, probe := rand.New(rand.NewPCG(1, 1)), plane(9, 2, 1), with(1.2, 0, -0.5)
	holds := func(band [2]float64, v float64) float64 {
		if band[0] <= v && v <= band[1] {
			return 1
		}
		return 0
	}
	var curves, points float64
	for range samples {
		sample := changed(design, func(p *models.Point) { p.Y = truth(*p) + random.NormFloat64() })
		r := mustFit(t, models.OLS, models.Params{"degree": 2}, sample)
		bands, err := r.Bands(t.Context(), 0.95, []models.Point{probe})
		if err != nil {
			t.Fatal(err)
		}
		curves += holds(bands[0].Confidence, truth(probe))
		points += holds(bands[0].Prediction, truth(probe)+random.NormFloat64())
	}
	near(t, "the confidence band's cover", curves/samples, 0.95, 0.015)
	near(t, "the prediction band's cover", points/samples, 0.95, 0.015)
}

// A constant input changes no distance, but has the fit solved with the whole kernel matrix.
func TestRBFBandsAcrossGaps(t *testing.T) {
	points := changed(wave(30, 1), func(p *models.Point) { p.X += 6 * math.Floor(p.X/4) })
	var probes []models.Point
	for x := -8.0; x < 30; x += 0.37 {
		probes = append(probes, models.Point{X: x})
	}
	for _, gamma := range []float64{0.05, 1, 2.1, 50} {
		for _, intercept := range []bool{false, true} {
			params := models.Params{"kernel": "rbf", "gamma": gamma, "lambda": 0.01, "intercept": intercept}
			dense := mustFit(t, models.KernelRidge, params, extended(points, func(models.Point) float64 { return 1 }))
			want, _ := dense.Bands(t.Context(), 0.9, probes)
			got, err := mustFit(t, models.KernelRidge, params, points).Bands(t.Context(), 0.9, probes)
			if err != nil {
				t.Fatal(err)
			}
			for i := range probes {
				allNear(t, "band", got[i].Confidence[:], want[i].Confidence[:], 1e-8)
			}
		}
	}
}

func TestTheMeanAndItsInterval(t *testing.T) {
	r, err := models.Fit(t.Context(), models.Request{
		Model: models.OLS, Params: models.Params{"degree": 0}, Points: line(1, 3), Predict: line(0), Interval: 0.5,
	})
	if err != nil || len(r.Weights) > 0 || len(r.Warnings) > 0 {
		t.Fatal(r, err)
	}
	// The standard error is 1, and Student's t on one degree of freedom has its quartiles at ±1.
	allNear(t, "the mean and its error", append(r.Predictions, r.StandardErrors...), []float64{2, 1}, 1e-14)
	allNear(t, "confidence", r.Intervals[0].Confidence[:], []float64{1, 3}, 1e-12)
}

func TestNoBandsWithoutResiduals(t *testing.T) {
	req := models.Request{Model: models.OLS, Points: line(1, 3), Predict: line(0), Interval: 0.9}
	r, err := models.Fit(t.Context(), req)
	if err != nil || r.Intervals != nil || r.StandardErrors != nil {
		t.Fatal(r, err)
	}
	wantWarning(t, r, "no_intervals", "through every point")
}
