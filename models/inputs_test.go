package models_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

func with(x, y float64, inputs ...float64) models.Point {
	return models.Point{X: x, Y: y, Inputs: models.NewInputs(inputs...)}
}

func TestInputsAreChecked(t *testing.T) {
	two := []models.Point{with(0, 1, 2), with(1, 2, 5)}
	for phrase, req := range map[string]models.Request{
		"points[1] has 0":               {Model: models.OLS, Points: []models.Point{with(0, 1, 2), with(1, 2)}},
		"predict[0] has 2":              {Model: models.OLS, Points: two, Predict: []models.Point{with(0, 0, 1, 2)}},
		"up to 63":                      {Model: models.OLS, Points: []models.Point{with(0, 1, make([]float64, 64)...)}},
		"finite number":                 {Model: models.OLS, Points: []models.Point{with(0, 1, math.NaN())}},
		"up to 62 inputs after x and y": {Model: models.SVM, Points: []models.Point{with(0, 1, make([]float64, 63)...)}},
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

// plane returns count inputs that move together a little, and y = 1 + 3x − 2·(the last input) + noise.
func plane(n, count int, seed uint64) []models.Point {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	points := make([]models.Point, n)
	for i := range points {
		inputs, shared := make([]float64, count), random.NormFloat64()
		for j := range inputs {
			inputs[j] = random.NormFloat64() + shared/2
		}
		points[i] = with(inputs[0], 1+3*inputs[0]-2*inputs[count-1]+0.3*random.NormFloat64(), inputs[1:]...)
	}
	return points
}

// extended gives each point one more input.
func extended(points []models.Point, input func(models.Point) float64) []models.Point {
	return changed(points, func(p *models.Point) {
		p.Inputs = models.NewInputs(append(p.Inputs.Values(), input(*p))...)
	})
}

func wantWarning(t *testing.T, r *models.Result, code, phrase string) {
	t.Helper()
	says := func(w models.Warning) bool { return w.Code == code && strings.Contains(w.Message, phrase) }
	if !slices.ContainsFunc(r.Warnings, says) {
		t.Errorf("%s: got %v, want %s with %q", r.Model, r.Warnings, code, phrase)
	}
}

func TestRedundantInputsAreNamed(t *testing.T) {
	points := plane(30, 2, 1)
	for phrase, input := range map[string]func(models.Point) float64{
		"same value of input 3":   func(models.Point) float64 { return 0.1 },
		"input 3 can be computed": func(p models.Point) float64 { return 2021.1 + 0.3*p.X - 0.2*p.Inputs.At(0) },
	} {
		data := extended(points, input)
		for _, model := range []string{models.OLS, models.Huber} {
			got, want := mustFit(t, model, nil, data), mustFit(t, model, nil, points)
			wantWarning(t, got, "not_unique", phrase)
			allNear(t, "weights", got.Weights, append(want.Weights, 0), 1e-9)
		}
		wantWarning(t, mustFit(t, models.Ridge, nil, data), "redundant_inputs", phrase)
		wantWarning(t, mustFit(t, models.Lasso, nil, data), "redundant_inputs", phrase)
	}
}

func TestTwinInputs(t *testing.T) {
	// y = 2x with Σx² = 2: ridge gives each twin 4 / (4 + λ), and lasso gives them 2 − λ/4 in all.
	twins := []models.Point{with(-1, -2, -1), with(0, 0, 0), with(1, 2, 1)}
	allNear(t, "ridge", mustFit(t, models.Ridge, nil, twins).Weights, []float64{0.8, 0.8}, 1e-14)
	lasso := mustFit(t, models.Lasso, nil, twins)
	allNear(t, "lasso", lasso.Weights, []float64{1.75, 0}, 1e-14)
	wantWarning(t, lasso, "not_unique", "input 2 can be computed")
}

func TestNearTwinsAreNotRedundant(t *testing.T) {
	points := changed(plane(30, 2, 1), func(p *models.Point) {
		twin := p.X + 1e-10*p.Inputs.At(0)
		*p = with(p.X, 1e10*(twin-p.X), twin)
	})
	r := mustFit(t, models.OLS, nil, points)
	if allNear(t, "weights", r.Weights, []float64{-1e10, 1e10}, 1e-4); len(r.Warnings) > 0 {
		t.Error(r.Warnings)
	}
}

func TestMoreInputsThanPoints(t *testing.T) {
	points := plane(6, models.MaxInputs, 1)
	r := mustFit(t, models.OLS, nil, points)
	wantWarning(t, r, "not_unique", "too few points for 64 inputs")
	near(t, "RMSE", *r.Metrics.RMSE, 0, 1e-12)
}

func TestEveryRegressionTakesAwkwardInputs(t *testing.T) {
	points := plane(20, 3, 2)
	forEachModel(t, func(t *testing.T, req models.Request) {
		spec, _ := models.Lookup(req.Model)
		if spec.Task != models.Regression {
			return
		}
		if spec.OneInput || models.LookupKernel(req.Params.Text("kernel")).Series {
			_, err := models.Fit(t.Context(), models.Request{Model: req.Model, Params: req.Params, Points: points})
			wantRefusal(t, err, models.CodeInvalid, "one input, and there are 3")
			return
		}
		if req.Predict = points[:1]; spec.Has(models.OffersBands) {
			req.Interval = 0.95
		}
		for what, data := range map[string][]models.Point{
			"twins":      extended(points, func(p models.Point) float64 { return p.X }),
			"zeros":      extended(points, func(models.Point) float64 { return 0 }),
			"timestamps": extended(points, func(p models.Point) float64 { return 1.7e9 + 1e4*math.Sin(9*p.X) }),
			"huge":       extended(points, func(p models.Point) float64 { return 1e15 * math.Sin(9*p.X) }),
			"tiny":       extended(points, func(p models.Point) float64 { return 1e-15 * math.Sin(9*p.X) }),
			"constant x": changed(points, func(p *models.Point) { p.X = 3 }),
			"constant y": changed(points, func(p *models.Point) { p.Y = 3 }),
			"one spot":   slices.Repeat(points[:1], 9),
			"one point":  points[:1],
			"wide":       plane(5, models.MaxInputs, 1),
		} {
			req.Points, req.Predict = data, data[:1]
			for _, standardize := range []bool{false, true} {
				req.Params["standardize"] = standardize
				conform(t, what, req)
			}
			if _, err := models.SuggestOutliers(t.Context(), req); err != nil {
				t.Errorf("%s: %v", what, err)
			}
			if _, err := json.Marshal(models.Suggest(req)); err != nil {
				t.Errorf("%s: %v", what, err)
			}
		}
	})
}

// smootherRequests returns requests for the linear smoothers, with each way of solving them.
func smootherRequests(points []models.Point) []models.Request {
	requests := []models.Request{
		{Model: models.OLS, Params: models.Params{"degree": 2}},
		{Model: models.Ridge, Params: models.Params{"degree": 2, "standardize": true}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "linear", "intercept": false}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "poly", "degree": 2}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "poly", "degree": 6, "standardize": true}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "rbf", "standardize": true}},
	}
	for i := range requests {
		requests[i].Points = points
	}
	return requests
}

func TestLeverageAndSimilarityOfSeveralInputs(t *testing.T) {
	points := plane(25, 3, 3)
	for _, req := range smootherRequests(points) {
		r, what := mustFit(t, req.Model, req.Params, points), fmt.Sprint(req.Model, req.Params)
		for i, h := range r.Influence().Leverage {
			raised := slices.Clone(points)
			raised[i].Y++
			near(t, what+" leverage", h, mustFit(t, req.Model, req.Params, raised).Fitted[i]-r.Fitted[i], 1e-9)
		}
		probe, level := with(0.3, 0, -1, 0.5), r.Intercept
		if w, b := r.FeatureWeights(); w != nil {
			level = b
			near(t, what+" by features", floats.Dot(w, r.FeaturesAt(probe))+b, r.Predict(probe), 1e-12)
		}
		if r.Alpha == nil {
			continue
		}
		for i, p := range points {
			level += r.Alpha[i] * r.Similarity(p, probe)
		}
		near(t, what+" by α", level, r.Predict(probe), 1e-8)
	}
}

func TestWeightsInBothUnits(t *testing.T) {
	// y = 1 + 2x + 3z exactly, where x has mean 1 and sd 1, and z has mean 20 and sd 10.
	points := []models.Point{with(0, 31, 10), with(2, 35, 10), with(0, 91, 30), with(2, 95, 30)}
	r := mustFit(t, models.OLS, models.Params{"standardize": true}, points)
	allNear(t, "weights", append(r.Weights, r.Intercept), []float64{2, 3, 1}, 1e-13)
	allNear(t, "fitted weights", r.FittedWeights, []float64{2, 30}, 1e-13)
	near(t, "f with z at its mean", r.At(5, 0), 71, 1e-13)
	if _, straight := r.Slope(); straight || r.Polynomial != nil {
		t.Error("a plane passed for a curve of one input")
	}
}

func TestOutliersAmongSeveralInputs(t *testing.T) {
	// The noise is bounded, so that it makes no outliers of its own.
	points := changed(plane(80, 3, 4), func(p *models.Point) { p.Y = 3*p.X - p.Inputs.At(1) + 0.4*math.Sin(99*p.X) })
	points[7].Y += 5
	points[41].Y -= 5
	for _, req := range smootherRequests(points) {
		found, err := models.SuggestOutliers(t.Context(), req)
		if req.Params.Number("degree") == 6 { // with more features than points, it may also suspect others
			found = slices.DeleteFunc(found, func(i int) bool { return i != 7 && i != 41 })
		}
		if err != nil || !slices.Equal(found, []int{7, 41}) {
			t.Errorf("%s %v: got %v, %v", req.Model, req.Params, found, err)
		}
	}
}

func TestKernelsOfSeveralInputsHaveALimit(t *testing.T) {
	points := plane(models.MaxKernelPoints+1, 2, 1)
	mustFit(t, models.KernelRidge, nil, points)
	req := models.Request{Model: models.KernelRidge, Params: models.Params{"kernel": "rbf"}, Points: points}
	_, err := models.Fit(t.Context(), req)
	wantRefusal(t, err, models.CodeOutOfReach, "up to 2000 points")
}
