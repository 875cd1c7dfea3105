package study

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/dataset"
)

func builtIn(t testing.TB, name string, size int, seed uint64) []models.Point {
	t.Helper()
	source, _ := dataset.Find(name)
	set, err := dataset.Load(name, size, source.Noise, seed)
	if err != nil {
		t.Fatal(err)
	}
	return set.Points
}

func scaled(points []models.Point, x, y float64) []models.Point {
	points = slices.Clone(points)
	for i := range points {
		points[i].X *= x
		points[i].Y *= y
	}
	return points
}

func warned(scores *Scores, code string) bool {
	return slices.ContainsFunc(scores.Warnings, func(w models.Warning) bool { return w.Code == code })
}

func TestVariedPutsTheStrengthFirst(t *testing.T) {
	for want, req := range map[string]models.Request{
		"degree":               {Model: models.OLS},
		"lambda degree":        {Model: models.Ridge},
		"delta degree lambda":  {Model: models.Huber},
		"c degree gamma coef0": {Model: models.SVM, Params: models.Params{"kernel": "poly"}},
		"gamma":                {Model: models.SVM, Params: models.Params{"kernel": "rbf", "hard_margin": true}},
		"":                     {Model: models.SVM, Params: models.Params{"hard_margin": true}},
	} {
		var names []string
		for _, p := range Varied(req.Model, req.Params) {
			names = append(names, p.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s %v varies %q, want %q", req.Model, req.Params, got, want)
		}
	}
}

// everyFit returns a request of each model with each of its kernels.
func everyFit(regression, classes []models.Point) (requests []models.Request) {
	for _, spec := range models.Specs() {
		req := models.Request{Model: spec.Name, Points: regression}
		if spec.Task == models.Classification {
			req.Points = classes
		}
		if spec.Kernels() == nil {
			requests = append(requests, req)
		}
		for _, kernel := range spec.Kernels() {
			req.Params = models.Params{"kernel": kernel}
			requests = append(requests, req)
		}
	}
	return requests
}

func TestEveryGridIsLegalAndWithinItsSlider(t *testing.T) {
	wave, moons := builtIn(t, "wave", 0, 1), builtIn(t, "moons", 0, 1)
	requests := slices.Concat(everyFit(nil, nil), everyFit(wave[:1], moons[:1]))
	for _, scale := range []float64{0, 1e-200, 1e-12, 1, 1e14, math.NaN()} {
		requests = append(requests, everyFit(scaled(wave, scale, scale), scaled(moons, scale, scale))...)
	}
	for _, req := range requests {
		for _, degree := range []int{1, 15} {
			req.Params = req.Params.With("degree", degree)
			for _, p := range Varied(req.Model, req.Params) {
				grid := Grid(req, p.Name)
				low, high := Range(req, p.Name)
				if len(grid) < 5 || checkValues(p, grid) != nil || !slices.IsSorted(grid) ||
					grid[0] < low &&
						p.Kind != "integer" || grid[len(grid)-1] > high || checkValues(p, []float64{low, high}) != nil {
					t.Errorf(
						"%s %v: %s runs from %g to %g, with the grid %v",
						req.Model,
						req.Params,
						p.Name,
						low,
						high,
						grid,
					)
				}
			}
		}
	}
}

func TestEveryModelIsValidatedAcrossEveryParameter(t *testing.T) {
	for _, req := range everyFit(builtIn(t, "wave", 12, 1), builtIn(t, "moons", 12, 1)) {
		for _, p := range Varied(req.Model, req.Params) {
			scores := mustValidate(t, CrossValidation{Request: req, Parameter: p.Name, Folds: 2})
			best := slices.Index(scores.Values, scores.Best.Number(p.Name))
			if !slices.Equal(scores.Values, Grid(req, p.Name)) ||
				scores.Validation.Mean[best] > slices.Min(scores.Validation.Mean)*(1+errorTie) {
				t.Errorf("%s %v across %s: %+v", req.Model, req.Params, p.Name, scores)
			}
		}
	}
}

func TestTheEndsOfThePenaltyDoWhatTheySay(t *testing.T) {
	wave := builtIn(t, "wave", 0, 1)
	swing := func(req models.Request, lambda float64) float64 {
		req.Params = req.Params.With("lambda", lambda)
		fitted := mustFit(t, req).Fitted
		return floats.Max(fitted) - floats.Min(fitted)
	}
	for _, req := range []models.Request{
		{Model: models.Ridge, Params: models.Params{"degree": 15, "standardize": true}, Points: wave},
		{Model: models.Ridge, Params: models.Params{"degree": 4}, Points: wave},
		{Model: models.Ridge, Points: scaled(builtIn(t, "line", 0, 1), 1000, 1)},
		{Model: models.Lasso, Params: models.Params{"degree": 8}, Points: wave},
		{Model: models.Lasso, Points: scaled(builtIn(t, "line", 0, 1), 1e6, 1)},
		{Model: models.KernelRidge, Points: wave,
			Params: models.Params{"kernel": "poly", "degree": 15, "gamma": 1, "standardize": true}},
	} {
		if _, high := Range(req, "lambda"); swing(req, high) > 0.1 || swing(req, 1e6) < 0.1 {
			t.Errorf(
				"%v: y swings by %g at λ = %g, and by %g at 1e6",
				req.Params,
				swing(req, high),
				high,
				swing(req, 1e6),
			)
		}
	}
	tiny := models.Request{Model: models.Ridge, Points: scaled(builtIn(t, "line", 0, 1), 1e-6, 1)}
	if low, _ := Range(tiny, "lambda"); swing(tiny, low) < 0.99*swing(tiny, 0) {
		t.Errorf("λ = %g still shrinks the line", low)
	}
}

func TestGridsFollowTheUnits(t *testing.T) {
	wave := builtIn(t, "wave", 0, 1)
	kernel := models.Request{
		Model:  models.KernelRidge,
		Params: models.Params{"kernel": "rbf"},
		Points: scaled(wave, 1000, 1),
	}
	if got := Grid(kernel, gamma); !slices.Equal(got, []float64{1e-8, 3e-8, 1e-7, 3e-7, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4}) {
		t.Errorf("γ for x in thousands: %v", got)
	}
	huber := models.Request{Model: models.Huber, Points: scaled(wave, 1, 1000)}
	if got := Grid(huber, "delta"); !slices.Equal(got, []float64{10, 30, 100, 300, 1000, 3000, 10000}) {
		t.Errorf("δ for y in thousands: %v", got)
	}
	if got := Grid(huber, gamma); got != nil {
		t.Errorf("Huber has the γ grid %v", got)
	}
}

func TestGridsHoldStillDuringADrag(t *testing.T) {
	for _, req := range everyFit(builtIn(t, "line", 0, 1), builtIn(t, "moons", 0, 1)) {
		req.Params = req.Params.With("degree", 1)
		for _, p := range Varied(req.Model, req.Params) {
			before, dragged := Grid(req, p.Name), req
			dragged.Points = slices.Clone(req.Points)
			for to := 0.0; to <= 10; to++ {
				dragged.Points[0].X, dragged.Points[0].Y = to, 10-to
				if after := Grid(dragged, p.Name); !slices.Equal(before, after) {
					t.Fatalf("%s %v: %s went from %v to %v", req.Model, req.Params, p.Name, before, after)
				}
			}
		}
	}
}

func TestATieGoesToTheBoundaryThatKeepsItsDistance(t *testing.T) {
	for seed := range uint64(5) {
		req := models.Request{Model: models.SVM, Points: builtIn(t, "separable", 50, seed)}
		scores := mustValidate(t, CrossValidation{Request: req})
		// One more point unbalances the classes, which a tiny C answers by predicting the larger one everywhere.
		req.Params, req.Points = scores.Best, builtIn(t, "separable", 51, seed)
		if accuracy := *mustFit(t, req).Metrics.Accuracy; accuracy < 1 || warned(scores, WarnBestAtEdge) {
			t.Errorf("seed %d: %v gives the accuracy %g, with %v", seed, scores.Best, accuracy, scores.Warnings)
		}
	}
}

func TestATieAmongThreeClassesGoesToTheLowerLossAndThenTheSmallerC(t *testing.T) {
	var points []models.Point
	for i := range 30 {
		points = append(
			points,
			models.Point{X: float64(i % 3 * 4), Y: float64(i%3%2*4) + float64(i)/100, Class: "abc"[i%3:][:1]},
		)
	}
	// The classes are 5.7 or 8 apart, so every C from 0.07 up gives the hard margin.
	cv := CrossValidation{
		Request: models.Request{Model: models.SVM, Points: points},
		Values:  []float64{100, 1e-3, 1, 10},
	}
	if scores := mustValidate(t, cv); slices.Max(scores.Validation.Mean) != 0 || scores.Best.Number("c") != 1 {
		t.Errorf("%v is the best, with the errors %v", scores.Best, scores.Validation.Mean)
	}
}

func TestTheBestAtAnEdgeIsPointedOut(t *testing.T) {
	req := models.Request{Model: models.OLS, Points: builtIn(t, "wave", 0, 1)}
	scores := mustValidate(t, CrossValidation{Request: req, Values: []float64{1, 2, 5}})
	if !warned(scores, WarnBestAtEdge) || !strings.Contains(scores.Warnings[0].Message, "degree = 5, is the largest") {
		t.Errorf("a wave up to degree 5: %v", scores.Warnings)
	}
	if scores = mustValidate(
		t,
		CrossValidation{Request: req},
	); scores.Parameter != "degree" ||
		len(scores.Warnings) > 0 {
		t.Errorf("a wave at every %s: %v", scores.Parameter, scores.Warnings)
	}
}

func TestAValueThatCannotBeFittedIsLeftOut(t *testing.T) {
	// No line separates the circles, and a conic does.
	params := models.Params{"kernel": "poly", "degree": 1, "hard_margin": true}
	req := models.Request{Model: models.SVM, Params: params, Points: builtIn(t, "circles", 0, 1)}
	var done, total int
	cv := CrossValidation{Request: req, Values: []float64{1, 2, 3}, Gammas: []float64{1, 1e300}}
	scores, err := CrossValidate(t.Context(), cv, func(d, n int) { done, total = d, n })
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(scores.Values, []float64{2, 3}) || !slices.Equal(scores.Gammas, []float64{1}) ||
		len(
			scores.Validation.Mean,
		) != 2 || len(scores.Grid[0]) != 2 || !warned(scores, WarnValuesDropped) || done != total {
		t.Errorf("after %d of %d fits: %+v", done, total, scores)
	}
	_, err = CrossValidate(t.Context(), CrossValidation{Request: req, Values: []float64{1}}, nil)
	wantRefusal(t, err, models.CodeNotSeparable, "degree = 1")
}

func TestTheAPIVariesHubersPenaltyUnlessToldOtherwise(t *testing.T) {
	for fields, want := range map[string]string{``: "lambda", `"parameter": "delta",`: "delta"} {
		cv, err := ParseCrossValidation(
			[]byte(`{` + fields + `"model": "huber", "points": [{"x":0,"y":0}, {"x":1,"y":1}]}`),
		)
		if err != nil {
			t.Fatal(err)
		}
		if got := mustValidate(t, cv).Parameter; got != want {
			t.Errorf("with %q it varies %s", fields, got)
		}
	}
}
