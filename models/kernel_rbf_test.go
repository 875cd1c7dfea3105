package models_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// These are large enough to start from a sample's optimum, and to go through a lattice.
func TestFitsFromASampleAreOptimal(t *testing.T) {
	params := models.Params{"kernel": "rbf", "gamma": 0.5}
	for _, shape := range []string{"moons", "imbalanced"} {
		points := cloud(shape, 2500, 1)
		if _, err := audit(mustFit(t, models.SVM, params, points), points); err != nil {
			t.Errorf("%s: %v", shape, err)
		}
	}
	points := wave(1000, 1)
	auditTube(t, mustFit(t, models.SVR, params, points), points)
}

func TestLargeFieldIsTheKernelSum(t *testing.T) {
	for _, offset := range []float64{0, 1.6e9} {
		for _, gamma := range []float64{1e-3, 0.5, 20, 3000} {
			points := changed(cloud("overlapping", 300, 1), func(p *models.Point) { p.X += offset })
			r := mustFit(t, models.SVM, models.Params{"kernel": "rbf", "gamma": gamma}, points)
			k := plainKernel(r.Params)
			xs, ys := floats.Span(make([]float64, 47), offset-9, offset+4), floats.Span(make([]float64, 31), 3, -2)
			for at, got := range r.Field(xs, ys) {
				probe, want := models.Point{X: xs[at%len(xs)], Y: ys[at/len(xs)]}, r.Intercept
				for i, p := range points {
					want += r.Alpha[i] * label(r, p) * k(p, probe)
				}
				if !(math.Abs(got-want) <= 1e-15*floats.Sum(r.Alpha)) {
					t.Fatalf("γ = %g: f%v = %v, want %v", gamma, probe, got, want)
				}
			}
		}
	}
}
