package models_test

import (
	"encoding/json"
	"fmt"
	"math"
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

// BenchmarkInputs fits the most points, of 20 inputs. Its B/op bounds the memory of one fit.
func BenchmarkInputs(b *testing.B) {
	for _, c := range []struct {
		name, model string
		n           int
		params      models.Params
	}{
		{"ols", models.OLS, models.MaxPoints, nil},
		{"ridge-degree-15", models.Ridge, models.MaxPoints, models.Params{"degree": 15}},
		{"huber-degree-15", models.Huber, models.MaxPoints, models.Params{"degree": 15}},
		{"lasso-degree-15", models.Lasso, models.MaxPoints, models.Params{"degree": 15, "lambda": 1e-6}},
		{"lasso-200", models.Lasso, 200, nil},
		{"rbf", models.KernelRidge, models.MaxKernelPoints, models.Params{"kernel": "rbf"}},
		{"quadratic", models.KernelRidge, models.MaxKernelPoints, models.Params{"kernel": "poly", "degree": 2}},
	} {
		b.Run(c.name, func(b *testing.B) {
			points := plane(c.n, 20, 1)
			b.ReportAllocs()
			for b.Loop() {
				if r := mustFit(b, c.model, c.params, points); !r.Converged {
					b.Fatal(r.Warnings)
				}
			}
		})
	}
}

// BenchmarkBands is one frame of a drag: a fit, and its bands across a figure.
func BenchmarkBands(b *testing.B) {
	points, across := wave(200, 1), wave(300, 2)
	for _, kernel := range []string{"linear", "poly", "rbf"} {
		b.Run(kernel, func(b *testing.B) {
			for b.Loop() {
				r := mustFit(b, models.KernelRidge, models.Params{"kernel": kernel}, points)
				if _, err := r.Bands(b.Context(), 0.95, across); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkParseRequest is the part of a request that its JSON decoder decides.
func BenchmarkParseRequest(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			body, err := json.Marshal(models.Request{Model: models.SVM, Points: standardMoons(b, n)})
			for b.Loop() && err == nil {
				_, err = models.ParseRequest(body)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkLargeFit(b *testing.B) {
	points := standardMoons(b, models.MaxPoints)
	for b.Loop() {
		mustFit(b, models.SVM, models.Params{"kernel": "rbf", "gamma": 0.5}, points)
	}
}

// BenchmarkDrag moves one point a little for each fit, which starts afresh or from the last.
func BenchmarkDrag(b *testing.B) {
	for _, n := range []int{200, 2000} {
		for _, kernel := range []string{"linear", "rbf"} {
			for _, start := range []string{"cold", "hinted"} {
				b.Run(fmt.Sprintf("%s-%d-%s", kernel, n, start), func(b *testing.B) {
					req := models.Request{Model: models.SVM, Points: standardMoons(b, n)}
					req.Params = models.Params{"kernel": kernel, "gamma": 0.5}
					for step := 0.0; b.Loop(); step++ {
						req.Points[0].Y, req.Points[0].X = math.Sincos(step / 30)
						r, err := models.Fit(b.Context(), req)
						if err != nil {
							b.Fatal(err)
						}
						if start == "hinted" {
							req.Hint = r.Hint()
						}
					}
				})
			}
		}
	}
}

// BenchmarkWide has the size of the Wisconsin breast cancer table.
func BenchmarkWide(b *testing.B) {
	points := spread(569, 30, 2, 1)
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, kernel := range []string{"linear", "poly", "rbf", "laplacian"} {
			b.Run(model+"-"+kernel, func(b *testing.B) {
				for b.Loop() {
					mustFit(b, model, models.Params{"kernel": kernel, "standardize": true}, points)
				}
			})
		}
	}
}
