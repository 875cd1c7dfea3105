package models_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

func TestParseRequest(t *testing.T) {
	got, err := models.ParseRequest([]byte(`{"model": "svm", "params": {"c": 2}, "exclude_outliers": true, "predict": [{"x": 1, "y": 2}],
		"points": [{"x": 0, "y": 1, "class": 1.0}, {"x": 2e0, "y": 3, "class": "\u00e9", "outlier": true}, {"x": 4, "y": 5, "class": -0, "test": true}]}`))
	want := models.Request{
		Model: "svm", Params: models.Params{"c": 2.0}, ExcludeOutliers: true, Predict: []models.Point{{X: 1, Y: 2}},
		Points: []models.Point{{Y: 1, Class: "1"}, {X: 2, Y: 3, Class: "é", Outlier: true}, {X: 4, Y: 5, Class: "0", Test: true}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// A field's name in capitals means the same, but is left to the standard decoder.
func FuzzPointsAreReadAsTheDecoderReadsThem(f *testing.F) {
	for _, list := range []string{
		`[]`, `null`, `[{}]`, `[{"x":1}]`, `[{"x":1,"y":2},]`, `[{"x":1,"y":2,}]`, `[{"x":1 "y":2}]`, `[{"x":01,"y":2}]`,
		"[ {\n\t\"x\" : -1.5e2 , \"y\":0.1,\"inputs\":[ 1, -0.25 ],\"outlier\":true,\"test\":false} ]",
		`[{"x":1,"y":2,"class":"é\"\u00e9","name":7},{"X":1,"\u0079":2,"class":-0,"name":null,"inputs":null}]`,
		`[{"x":1,"y":2,"class":1.50,"name":"a"}]`, `[{"x":1,"y":2,"class":"a\`, "[{\"x\":1,\"y\":2,\"class\":\"\xff\n\"}]",
		`[{"x":1,"y":2,"test":1}]`, `[{"x":1,"y":2}],"points":[]`, `[{"x":1,"y":2}],"interval":}`,
	} {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, list string) {
		for _, start := range []string{`{"points":`, `{"model":"ols","predict":`, `{"params":{"points":[]},"points":`} {
			at := strings.LastIndex(start, `"p`)
			got, err := models.ParseRequest([]byte(start + list + "}"))
			want, wantErr := models.ParseRequest([]byte(start[:at] + strings.ToUpper(start[at:]) + list + "}"))
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(err, wantErr) {
				t.Errorf("%s%s}: got %+v, %v, want %+v, %v", start, list, got, err, want, wantErr)
			}
		}
	})
}

func TestBadRequestsNameTheCause(t *testing.T) {
	for body, phrase := range map[string]string{
		``:                                       "not valid JSON",
		`{"model": "ols"} {}`:                    "not valid JSON",
		`{"points": [{"x": NaN}]}`:               "not valid JSON",
		strings.Repeat("[", 1e5):                 "not valid JSON",
		`[]`:                                     "JSON object",
		`null`:                                   "ols, ridge",
		`{"method": "ols"}`:                      `"method"`,
		`{"points": [{"x": 1, "y": 1, "z": 1}]}`: `"z"`,
		`{"points": [{"x": 1}]}`:                 "points[0] has no y",
		`{"points": [null]}`:                     "points[0] has no x",
		`{"points": [{"x": null, "y": 1}]}`:      "points[0] has no x",
		`{"points": [{"x": "1", "y": 1}]}`:       "finite number",
		`{"points": [{"x": 1e999, "y": 1}]}`:     "finite number",
		`{"points": [{"x": 1, "y": 1, "inputs": [null]}]}`:                      "one is null",
		`{"points": [{"x": 1, "y": 1, "inputs": 2}]}`:                           "a list",
		`{"model": "huber", "interval": 0.95}`:                                  "huber has no intervals",
		`{"model": "ols", "interval": 95}`:                                      "above 0 and below 1",
		`{"model": "ols", "interval": 0}`:                                       "above 0 and below 1",
		`{"points": {}}`:                                                        "a list",
		`{"points": [{"x": 1, "y": 1, "class": true}]}`:                         "string or a number",
		`{"model": "svm", "predict": [{"x": 1}]}`:                               "predict[0] has no y",
		`{"model": "forest"}`:                                                   "ols, ridge, kernel_ridge, huber, lasso",
		`{"model": "ols", "params": {"lambda": 1}}`:                             "degree, intercept, standardize",
		`{"model": "ols", "params": {"degree": 2.5}}`:                           "whole number from 0 to 15",
		`{"model": "svm", "params": {"c": "1"}}`:                                "from 1e-6 to 1e9",
		`{"model": "svm", "params": {"gamma": 0}}`:                              "above 0",
		`{"model": "svm", "params": {"kernel": "poly", "coef0": -1}}`:           "from 0",
		`{"model": "kernel_ridge", "params": {"kernel": "sigmoid"}}`:            "linear, poly, rbf",
		`{"model": "kernel_ridge", "params": {"lambda": 0, "intercept": true}}`: "from 1e-8",
	} {
		req, err := models.ParseRequest([]byte(body))
		if err == nil {
			_, err = models.Fit(t.Context(), req)
		}
		wantRefusal(t, err, models.CodeInvalid, phrase)
	}
	for _, n := range []int{models.MaxPoints, 20 * models.MaxPoints} {
		_, err := models.ParseRequest([]byte(`{"points": [` + strings.Repeat(`{"x":1,"y":1},`, n) + `{}]}`))
		wantRefusal(t, err, models.CodeTooLarge, "25000")
	}
}

func TestResolvedParameters(t *testing.T) {
	points := []models.Point{{X: -1, Y: -2, Class: "a"}, {X: 1, Y: 2, Class: "b"}}
	got := mustFit(t, models.SVM, models.Params{"kernel": "rbf", "degree": 4}, points).Params
	near(t, "γ", got.Number("gamma"), 1.0/(1+4), 1e-15)
	want := models.Params{
		"kernel": "rbf", "gamma": got["gamma"], "c": 1.0, "hard_margin": false, "standardize": false,
		"class_weight": "none", "multiclass": "ovo",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if gamma := models.DefaultGamma(models.SVM, points, true); gamma != 0.5 {
		t.Errorf("standardized γ = %v", gamma)
	}
}

func TestResultKeys(t *testing.T) {
	for model, want := range map[string]string{
		models.OLS: "converged equation fitted_weights intercept metrics model objective params predictions warnings weights; r2 rmse",
		models.SVM: "alpha classes converged duality_gap fitted_weights intercept labels line metrics model " +
			"objective params predictions recall roles slack warnings weights; accuracy margin_width support_vectors",
		models.Logistic: "alpha classes converged duality_gap fitted_weights intercept labels line metrics model " +
			"objective params predictions recall warnings weights; accuracy",
		models.SVR: "alpha converged duality_gap equation fitted_weights intercept line metrics model objective " +
			"params predictions roles slack warnings weights; r2 rmse support_vectors",
	} {
		body, err := json.Marshal(mustFit(t, model, nil, cloud("moons", 10, 1)))
		var fields map[string]any
		if err != nil || json.Unmarshal(body, &fields) != nil || strings.Contains(string(body), "null") {
			t.Fatalf("%s, %v", body, err)
		}
		keys := func(m map[string]any) string { return strings.Join(slices.Sorted(maps.Keys(m)), " ") }
		if got := keys(fields) + "; " + keys(fields["metrics"].(map[string]any)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
