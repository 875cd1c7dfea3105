package study

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"marginalia/models"
)

func mustValidate(t *testing.T, cv CrossValidation) *Scores {
	t.Helper()
	scores, err := CrossValidate(t.Context(), cv, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scores
}

func TestCrossValidationAgreesWithScikitLearn(t *testing.T) {
	plan := load[plan](t, "testdata/plan.json")
	for name, want := range load[reference](t, "testdata/reference.json").CrossValidation {
		t.Run(name, func(t *testing.T) {
			c := plan.CrossValidation[name]
			c.Request["points"] = plan.Points[c.Points]
			body, err := json.Marshal(c.Request)
			if err != nil {
				t.Fatal(err)
			}
			cv, err := ParseCrossValidation(body)
			if err != nil {
				t.Fatal(err)
			}
			got := mustValidate(t, cv)
			if !slices.Equal(got.Fold, c.Fold) {
				t.Fatalf("folds = %v, want %v", got.Fold, c.Fold)
			}
			const tolerance = 1e-6
			wantClose(t, "training mean", got.Training.Mean, want.Training.Mean, tolerance)
			wantClose(t, "training spread", got.Training.Spread, want.Training.Spread, tolerance)
			wantClose(t, "validation mean", got.Validation.Mean, want.Validation.Mean, tolerance)
			wantClose(t, "validation spread", got.Validation.Spread, want.Validation.Spread, tolerance)
			wantClose(t, "grid", slices.Concat(got.Grid...), slices.Concat(want.Grid...), tolerance)

			chosen := want.Validation.Mean[slices.Index(cv.Values, got.Best.Number(got.Parameter))]
			wantClose(t, "error at the best", []float64{chosen}, []float64{slices.Min(want.Validation.Mean)}, 1e-12)
			if len(cv.Gammas) > 0 {
				chosen = want.Grid[slices.Index(cv.Gammas, got.BestInGrid.Number("gamma"))][slices.Index(cv.Values, got.BestInGrid.Number(got.Parameter))]
				wantClose(
					t,
					"error at the grid's best",
					[]float64{chosen},
					[]float64{slices.Min(slices.Concat(want.Grid...))},
					1e-12,
				)
			}
		})
	}
}

func TestTiesGoToTheSmootherModel(t *testing.T) {
	flat := models.Request{Model: models.Ridge}
	for x := range 11 {
		flat.Points = append(flat.Points, models.Point{X: float64(x) / 7, Y: 0.1})
	}
	if got := mustValidate(t, CrossValidation{Request: flat}).Best.Number("lambda"); got != 1e6 {
		t.Errorf("best λ for a constant y = %v", got)
	}
}

func TestDefaultsAndProgress(t *testing.T) {
	req := models.Request{Model: models.SVM, Points: scaled(twoClasses(9, 3), 0.1, 0.1)}
	calls := 0
	scores, err := CrossValidate(t.Context(), CrossValidation{Request: req}, func(done, total int) {
		if calls++; done != calls || total != 3*19 {
			t.Errorf("call %d reports %d of %d", calls, done, total)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if calls != 3*19 || scores.Folds != 3 || !warned(scores, "folds_lowered") {
		t.Errorf("%d calls, %d folds, warnings %v", calls, scores.Folds, scores.Warnings)
	}
	if !slices.Equal(scores.Values[:4], []float64{0.001, 0.003, 0.01, 0.03}) || scores.Values[18] != 1e6 {
		t.Errorf("values = %v", scores.Values)
	}
	if !slices.Equal(req.Points, scaled(twoClasses(9, 3), 0.1, 0.1)) {
		t.Error("the request's points were changed")
	}
}

func TestTwoPointsAreEnoughForRegression(t *testing.T) {
	for _, model := range []string{models.Ridge, models.KernelRidge, models.Huber} {
		req := models.Request{Model: model, Points: []models.Point{{X: 0, Y: 1}, {X: 1, Y: 4}}}
		// Each point is predicted by the other's y.
		wantClose(
			t,
			model,
			mustValidate(t, CrossValidation{Request: req, Values: []float64{1}}).Validation.Mean,
			[]float64{9},
			1e-9,
		)
	}
}

func TestCrossValidationStops(t *testing.T) {
	cv := CrossValidation{Request: models.Request{Model: models.Ridge, Points: samplePoints(t, "wave")}}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	if _, err := CrossValidate(
		ctx,
		cv,
		func(int, int) { calls++; cancel() },
	); !errors.Is(err, context.Canceled) ||
		calls != 1 {
		t.Errorf("cancelled after one fit: %d fits, %v", calls, err)
	}

	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	_, err := CrossValidate(late, cv, nil)
	wantRefusal(t, err, models.CodeOutOfReach, "ran out of time")
}

func TestCrossValidationRefusals(t *testing.T) {
	const points = `"points": [{"x":0,"y":0,"class":"a"}, {"x":1,"y":0,"class":"a"}, {"x":2,"y":1,"class":"b"}]`
	ones := func(n int) string { return "[1" + strings.Repeat(",1", n-1) + "]" }
	for _, c := range []struct{ fields, code, mention string }{
		{`"model": "ols", "parameter": "lambda"`, models.CodeInvalid, "Choose degree"},
		{`"model": "ols", "parameter": "intercept"`, models.CodeInvalid, "no \"intercept\" to vary"},
		{`"model": "ols", "parameter": 1`, models.CodeInvalid, "name of a parameter"},
		{`"model": "ols", "values": [1.5]`, models.CodeInvalid, "whole number"},
		{`"model": "svm", "params": {"kernel": "rbf"}, "parameter": "gamma", "gammas": [1]`, models.CodeInvalid, "leave out"},
		{`"model": "forest"`, models.CodeInvalid, "kernel_ridge"},
		{`"model": "svm", "params": {"hard_margin": true}`, models.CodeInvalid, "no number to vary"},
		{`"model": "svm"`, models.CodeTooFewPoints, "2 points of each class"},
		{`"model": "svm", "gammas": [1]`, models.CodeInvalid, `no "gamma"`},
		{`"model": "svm", "params": {"kernel": "rbf"}, "gammas": [0]`, models.CodeInvalid, "gamma"},
		{`"model": "svm", "params": {"kernel": "cubic"}`, models.CodeInvalid, "rbf"},
		{`"model": "ridge", "fold": 3`, models.CodeInvalid, "folds"},
		{`"model": "ridge", "folds": 1`, models.CodeInvalid, "from 2 to 100"},
		{`"model": "ridge", "folds": 2.5`, models.CodeInvalid, "whole number"},
		{`"model": "ridge", "seed": -1`, models.CodeInvalid, "seed"},
		{`"model": "ridge", "values": [-1]`, models.CodeInvalid, "lambda"},
		{`"model": "ridge", "values": [1, null]`, models.CodeInvalid, "list of numbers"},
		{`"model": "ridge", "values": "all"`, models.CodeInvalid, "list of numbers"},
		{`"model": "ridge", "values": ` + ones(51), models.CodeTooLarge, "At most 50"},
		{`"model": "svm", "params": {"kernel": "rbf"}, "values": ` + ones(50) + `, "gammas": ` + ones(50), models.CodeTooLarge, "12750 fits"},
		{`"model": `, models.CodeInvalid, "JSON"},
	} {
		t.Run(c.mention, func(t *testing.T) {
			cv, err := ParseCrossValidation([]byte("{" + points + ", " + c.fields + "}"))
			if err == nil {
				_, err = CrossValidate(t.Context(), cv, nil)
			}
			wantRefusal(t, err, c.code, c.mention)
		})
	}

	for code, req := range map[string]models.Request{
		models.CodeTooFewPoints: {Model: models.Ridge, Points: twoClasses(1, 0)},
		models.CodeOneClass:     {Model: models.SVM, Points: twoClasses(9, 0)},
	} {
		_, err := CrossValidate(t.Context(), CrossValidation{Request: req}, nil)
		wantRefusal(t, err, code, "")
	}
	_, err := CrossValidate(t.Context(), CrossValidation{Request: models.Request{Model: models.Ridge}}, nil)
	wantRefusal(t, err, models.CodeTooFewPoints, "")
}

func BenchmarkCrossValidate(b *testing.B) {
	cv := CrossValidation{
		Request: models.Request{
			Model:  models.SVM,
			Params: models.Params{"kernel": "rbf"},
			Points: samplePoints(b, "classes"),
		},
	}
	for b.Loop() {
		if _, err := CrossValidate(b.Context(), cv, nil); err != nil {
			b.Fatal(err)
		}
	}
}
