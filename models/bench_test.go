package models_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// standardMoons returns two moons with noise 0.3, standardized.
func standardMoons(b *testing.B, n int) []models.Point {
	points := cloud("moons", n, 1)
	centre, scale := mustFit(b, models.SVM, models.Params{"standardize": true}, points).Scaling()
	return changed(points, func(p *models.Point) { p.X, p.Y = (p.X-centre[0])/scale[0], (p.Y-centre[1])/scale[1] })
}

// BenchmarkRequest goes from a request's bytes to a result's.
func BenchmarkRequest(b *testing.B) {
	for _, c := range []struct {
		name   string
		n      int
		params models.Params
	}{
		{"rbf-200", 200, models.Params{"kernel": "rbf", "gamma": 0.5, "c": 1}},
		{"rbf-2000", 2000, models.Params{"kernel": "rbf", "gamma": 0.5, "c": 1}},
		{"linear-200", 200, models.Params{"kernel": "linear", "c": 1e4}},
		{"cubic-200", 200, models.Params{"kernel": "poly", "degree": 3, "gamma": 0.5, "coef0": 1, "c": 1e4}},
		{"linear-2000", 2000, models.Params{"kernel": "linear", "c": 1}},
	} {
		b.Run(c.name, func(b *testing.B) {
			body, err := json.Marshal(models.Request{Model: models.SVM, Params: c.params, Points: standardMoons(b, c.n)})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				req, err := models.ParseRequest(body)
				if err != nil {
					b.Fatal(err)
				}
				if _, err := json.Marshal(mustFit(b, req.Model, req.Params, req.Points)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFitAndField(b *testing.B) {
	xs, ys := floats.Span(make([]float64, 190), -4, 4), floats.Span(make([]float64, 110), -3, 3)
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			points := standardMoons(b, n)
			for b.Loop() {
				mustFit(b, models.SVM, models.Params{"kernel": "rbf", "gamma": 0.5}, points).Field(xs, ys)
			}
		})
	}
}

func BenchmarkKernelRidge(b *testing.B) {
	points := wave(3650, 1)
	for _, gamma := range []float64{0.1, 1000} {
		b.Run(fmt.Sprint("gamma=", gamma), func(b *testing.B) {
			for b.Loop() {
				mustFit(b, models.KernelRidge, models.Params{"kernel": "rbf", "gamma": gamma}, points)
			}
		})
	}
}
