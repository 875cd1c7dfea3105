package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"marginalia/models"
	"marginalia/server/internal/web"
)

type fitAnswer struct {
	Objective   *float64
	Predictions []float64
	Roles       []string
	Warnings    []models.Warning
}

func TestReferenceCasesOverHTTP(t *testing.T) {
	url := openSite(t, Config{}).url
	for _, file := range []string{"regression", "svm", "edge"} {
		content, err := os.ReadFile("../models/testdata/" + file + ".json")
		var cases []struct {
			Name, Warning string
			OrWarning     string `json:"or_warning"`
			Request       json.RawMessage
			Want          fitAnswer
			Status        int
		}
		if err != nil || json.Unmarshal(content, &cases) != nil || len(cases) == 0 {
			t.Fatalf("no cases in %s: %v", file, err)
		}
		for _, c := range cases {
			t.Run(file+"/"+c.Name, func(t *testing.T) {
				site := testSite{t, url}
				answer, drawing := site.post("/api/v1/fit", string(c.Request)), site.post("/api/v1/figure", string(c.Request))
				if c.Status != 0 {
					answer.has(c.Status, `{"error":{"code":"`)
					drawing.has(c.Status, answer.body)
					return
				}
				if n, err := checkDrawings(drawing.has(http.StatusOK).body); n != 1 {
					t.Errorf("%d figures: %v", n, err)
				}
				if c.Warning != "" {
					answer.has(http.StatusOK, `"code":"`+c.Warning+`"`)
				}
				var got fitAnswer
				answer.has(http.StatusOK).into(&got)
				if !slices.ContainsFunc(got.Warnings, func(w models.Warning) bool { return w.Code == c.OrWarning }) {
					got.compare(t, c.Want)
				}
			})
		}
	}
}

func (got fitAnswer) compare(t *testing.T, want fitAnswer) {
	if want.Objective != nil && !scalar.EqualWithinAbsOrRel(*got.Objective, *want.Objective, 1e-12, 1e-6) {
		t.Errorf("objective %v, want %v", *got.Objective, *want.Objective)
	}
	if want.Predictions != nil {
		tolerance := 1e-6
		if got.Roles != nil {
			tolerance = 1e-4
		}
		tolerance *= max(1, floats.Max(want.Predictions), -floats.Min(want.Predictions))
		if !floats.EqualFunc(got.Predictions, want.Predictions, func(a, b float64) bool { return scalar.EqualWithinAbs(a, b, tolerance) }) {
			t.Errorf("predictions %v, want %v", got.Predictions, want.Predictions)
		}
	}
	for i, role := range want.Roles {
		if role != "" && role != got.Roles[i] {
			t.Errorf("point %d is %s, want %s", i, got.Roles[i], role)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	url := openSite(t, Config{}).url
	svm := func(params string, classes ...int) string {
		var points []string
		for i, class := range classes {
			points = append(points, fmt.Sprintf(`{"x": %d, "y": 0, "class": %d}`, i, class))
		}
		return `{"model": "svm", "params": {` + params + `}, "points": [` + strings.Join(points, ",") + `]}`
	}
	ofCell := func(rest string) string { return `{"notebook": ` + fullNotebook(t) + `, ` + rest + `}` }
	for _, c := range []struct {
		path, body  string
		status      int
		code, cause string
	}{
		{"fit", "", 400, "invalid", "not valid JSON"},
		{"fit", lineRequest + "}", 400, "invalid", "not valid JSON"},
		{"fit", `{"model": "forest"}`, 400, "invalid", "ols, ridge, kernel_ridge, huber, lasso"},
		{"fit", `{"model": "ols", "dots": []}`, 400, "invalid", `"dots"`},
		{"fit", `{"model": "ols", "points": [{"x": 1}]}`, 400, "invalid", "has no y"},
		{"fit", `{"model": "ols", "points": [{"x": 1, "y": 2e15}]}`, 400, "invalid", "1e15"},
		{"fit", svm(`"c": 0`, 0, 1), 400, "invalid", "from 1e-6 to 1e9"},
		{"fit", svm(""), 422, "too_few_points", "no points"},
		{"fit", svm("", 1, 1), 422, "one_class", "nothing to separate"},
		{"fit", svm("", 1, 2, 3, 4, 5, 6, 7), 422, "too_many_classes", "up to 6 classes"},
		{"fit", svm(`"hard_margin": true`, 0, 1, 0), 422, "not_separable", ""},
		{"fit", svm("", make([]int, 25_001)...), 413, "too_large", "25000"},
		{"figure?format=jpeg", lineRequest, 400, "invalid", "png"},
		{"figure?format=gif", lineRequest, 400, "invalid", "needs a film"},
		{"figure", ofCell(`"cell": "nine"`), 400, "invalid", "line, same-points, margin"},
		{"figure", ofCell(`"cell": "words"`), 400, "invalid", "has no figure"},
		{"figure", ofCell(`"cell": "line", "panel": "sdg"`), 400, "invalid", "weights, "},
		{"figure", ofCell(`"cell": "line", "panel": "roc"`), 422, "no_figure", "does not offer"},
		{"figure", ofCell(`"cell": "line", "panel": "kernel/none"`), 400, "invalid", "kernel/gram"},
		{"figure", ofCell(`"cell": "line", "panel": "points"`), 422, "no_figure", "points tab"},
		{"figure", `{"notebook": {"format": "marginalia", "version": 99}}`, 400, "invalid", "newer"},
		{"crossval", `{"model": "ridge", "folds": 1, "points": [{"x": 1, "y": 2}, {"x": 2, "y": 3}]}`, 400, "invalid", "folds"},
		{"import", "", 400, "invalid", "empty"},
		{"import?x=height", "a,b\n1,2\n", 400, "invalid", `The columns are "a", "b"`},
		{"import?seed=-1", "a,b\n1,2\n", 400, "invalid", "whole number"},
		{"import", strings.Repeat("1,2\n", 25_001), 413, "too_large", "sample"},
		{"fits", lineRequest, 404, "not_found", "nothing at this address"},
	} {
		t.Run(c.path+" "+c.cause, func(t *testing.T) {
			testSite{t, url}.post("/api/v1/"+c.path, c.body).refuses(c.status, c.code, c.cause)
		})
	}
	site := testSite{t, url}
	site.get("/api/v1/fit").refuses(http.StatusMethodNotAllowed, web.CodeMethod, "POST")
	site.get("/lessons/none", "Accept", "text/html").has(http.StatusNotFound, "<html", "no lesson of that name")
}

func TestImportTakesItsOptionsFromTheQuery(t *testing.T) {
	site := openSite(t, Config{})
	const file = "day;mass;kind;outlier\n01/07/2021;1,500;a;0\n01/01/2022;NA;b;0\n01/01/2023;2,500;b;1\n01/01/2024;3,500;c;0\n"
	var got struct {
		Columns  []string
		Points   []models.Point
		Skipped  []struct{ Line int }
		Warnings []models.Warning
	}
	// A form's content type, as curl sends it, must not make the body a form.
	site.post("/api/v1/import?x=2&y=DAY&class=kind&positive=a&negative=b&decimal=comma&date_order=mdy", file,
		"Content-Type", "application/x-www-form-urlencoded").has(http.StatusOK).into(&got)
	want := []models.Point{{X: 1.5, Y: 2021 + 6.0/365, Class: "a"}, {X: 2.5, Y: 2023, Class: "b", Outlier: true}}
	same := func(p, q models.Point) bool {
		return p.X == q.X && scalar.EqualWithinAbs(p.Y, q.Y, 1e-9) && p.Class == q.Class && p.Outlier == q.Outlier
	}
	if !slices.EqualFunc(got.Points, want, same) || fmt.Sprint(got.Columns, got.Skipped) != "[day mass kind outlier] [{3}]" ||
		len(got.Warnings) != 1 || got.Warnings[0].Code != "classes_left_out" {
		t.Errorf("got %+v", got)
	}
	site.post("/api/v1/import?sample=true&seed=7", strings.Repeat("1,2\n", 25_001)).has(http.StatusOK, `"rows":25001`, "seed 7").into(&got)
	if len(got.Points) != 25_000 {
		t.Errorf("the sample has %d points", len(got.Points))
	}
}

func TestCrossValidationOverHTTP(t *testing.T) {
	// Left out in turn, y = 0, 3 and 6 miss the others' mean by 4.5, 0 and 4.5, and their line by nothing.
	const request = `{"model": "ridge", "folds": 3, "values": [1e-12, 1e12], "points": [{"x": 0, "y": 0}, {"x": 1, "y": 3}, {"x": 2, "y": 6}]}`
	var got struct{ Validation struct{ Mean []float64 } }
	openSite(t, Config{}).post("/api/v1/crossval", request).has(http.StatusOK, `"lambda":1e-12`).into(&got)
	if !floats.EqualApprox(got.Validation.Mean, []float64{0, 13.5}, 1e-9) {
		t.Errorf("validation errors %v", got.Validation.Mean)
	}
}

func TestAPageOfAnEarlierReleaseIsToldToReload(t *testing.T) {
	openSite(t, Config{}).post("/ui/cell", `{"cell": {"id": "c", "type": "regression", "fits": ["ols"]}}`).
		has(http.StatusBadRequest, "reload the page").lacks("drawRequest")
}
