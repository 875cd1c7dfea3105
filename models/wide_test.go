package models_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// spread returns classes whose centres differ a little in every input. Input j has the scale 1 + j/8.
func spread(n, inputs, classes int, seed uint64) []models.Point {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	centres := make([]float64, classes*inputs)
	for j := range centres {
		centres[j] = 2.5 * random.NormFloat64() / math.Sqrt(float64(inputs))
	}
	points := make([]models.Point, n)
	for i := range points {
		vector := make([]float64, inputs)
		for j := range vector {
			vector[j] = (centres[i%classes*inputs+j] + random.NormFloat64()) * (1 + float64(j)/8)
		}
		points[i] = models.Classification.Point(vector...)
		points[i].Class = string(rune('a' + i%classes))
	}
	return points
}

func TestWideMarginsAreCertified(t *testing.T) {
	for _, inputs := range []int{3, 9, models.MaxInputs} {
		for _, kernel := range []string{"linear", "poly", "rbf", "laplacian"} {
			for _, params := range []models.Params{{"c": 0.01}, {"c": 1}, {"c": 1e5}, {"hard_margin": true}} {
				points := spread(90, inputs, 2, 1)
				if params["hard_margin"] == true {
					points = points[:min(inputs+1, len(points))] // so few can be separated in any way
				}
				r := mustFit(t, models.SVM, params.With("kernel", kernel), points)
				if _, err := audit(r, points); err != nil {
					t.Errorf("%d inputs, %v: %v", inputs, r.Params, err)
				}
			}
		}
	}
}

func TestWideWeightsAreInTheDatasUnits(t *testing.T) {
	points := changed(spread(60, 7, 2, 2), func(p *models.Point) { *p = p.WithInput(3, 1e6+1e3*p.Input(3)) })
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, standardize := range []bool{false, true} {
			r := mustFit(t, model, models.Params{"standardize": standardize}, points)
			_, scale := r.InputScaling()
			allNear(t, "fitted weights", r.FittedWeights, floats.MulTo(make([]float64, 7), r.Weights, scale), 1e-12)
			for i, p := range points {
				near(t, "f", floats.Dot(r.Weights, models.Classification.Inputs(p))+r.Intercept, r.Fitted[i], 1e-7)
			}
			if !r.Converged {
				t.Error(r.Warnings)
			}
		}
	}
}

func TestASliceHoldsThePredictions(t *testing.T) {
	xs, ys := floats.Span(make([]float64, 41), -3, 4), floats.Span(make([]float64, 37), 2, -5)
	forEachModel(t, func(t *testing.T, req models.Request) {
		spec, _ := models.Lookup(req.Model)
		if spec.OneInput || models.LookupKernel(req.Params.Text("kernel")).Series {
			return
		}
		// The polynomial kernel has too many features to list in 20 inputs.
		for _, c := range []struct{ inputs, classes, across, up int }{
			{2, 2, 1, 0}, {5, 2, 3, 1}, {20, 2, 0, 19}, {4, 3, 2, 3},
		} {
			points := spread(150, c.inputs, c.classes, 3)
			if !classifies(req) {
				points = plane(150, c.inputs, 3)
			}
			r := mustFit(t, req.Model, req.Params.With("standardize", true), points)
			slice, vector := r.Slice(points[7], c.across, c.up, xs, ys), spec.Task.Inputs(points[7])
			for at := 0; at < len(slice); at += 23 {
				vector[c.across], vector[c.up] = xs[at%len(xs)], ys[at/len(xs)]
				near(t, fmt.Sprint(c), slice[at], r.Predict(spec.Task.Point(vector...)), 1e-10)
			}
		}
	})
}

func TestEveryClassifierTakesAwkwardInputs(t *testing.T) {
	points := spread(24, 4, 3, 4)
	last := func(value func(p models.Point) float64) []models.Point {
		return changed(points, func(p *models.Point) { *p = p.WithInput(2, value(*p)) })
	}
	forEachModel(t, func(t *testing.T, req models.Request) {
		if !classifies(req) {
			return
		}
		for what, data := range map[string][]models.Point{
			"twins":      last(func(p models.Point) float64 { return p.X }),
			"zeros":      last(func(models.Point) float64 { return 0 }),
			"timestamps": last(func(p models.Point) float64 { return 1.7e9 + 1e4*math.Sin(9*p.X) }),
			"huge":       last(func(p models.Point) float64 { return 1e15 * math.Sin(9*p.X) }),
			"one spot":   changed(points, func(p *models.Point) { p.X, p.Y, p.Inputs = 1, 2, models.NewInputs(3, 4) }),
			"duplicates": slices.Repeat(points[:4], 9),
			"wide":       spread(2, models.MaxInputs, 2, 1),
		} {
			req.Points, req.Predict = data, data[:1]
			for _, standardize := range []bool{false, true} {
				req.Params["standardize"] = standardize
				conform(t, what, req)
			}
		}
	})
}

func TestWideKernelFitsStopAtTheirLimit(t *testing.T) {
	points := spread(models.MaxWidePoints+1, 3, 2, 1)
	for _, model := range []string{models.SVM, models.Logistic} {
		req := models.Request{Model: model, Params: models.Params{"kernel": "rbf"}, Points: points}
		_, err := models.Fit(t.Context(), req)
		wantRefusal(t, err, models.CodeOutOfReach, "up to 5000 points")
		if r := mustFit(t, model, nil, points); !r.Converged {
			t.Error(r.Warnings)
		}
	}
}
