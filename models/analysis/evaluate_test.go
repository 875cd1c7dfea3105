package analysis_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/sentence"
	"marginalia/models/notebook"
	"marginalia/models/table/reader"
)

func TestEachKernelChoosesItsModels(t *testing.T) {
	for _, c := range []struct {
		params    models.Params
		olsDegree float64
		ridge     string
	}{
		{models.Params{"kernel": "linear", "degree": 3.0}, 1, models.Ridge},
		{models.Params{"kernel": "poly", "degree": 3.0}, 3, models.KernelRidge},
		{models.Params{"kernel": "poly", "degree": 3.0, "powers": true}, 3, models.Ridge},
		{models.Params{"kernel": "rbf", "degree": 3.0, "powers": true, "lambda": 0.0}, 1, models.KernelRidge},
	} {
		e := evaluate(t, cellOf(notebook.Regression, c.params), five())
		if degree, ridge := e.Fits[0].Params.Number("degree"), e.Fits[1].Model; degree != c.olsDegree || ridge != c.ridge {
			t.Errorf("%v: OLS of degree %v beside %s", c.params, degree, ridge)
		}
	}
}

func TestSentences(t *testing.T) {
	// Without the last point, Σ(x − x̄)² = 5 and Σ(x − x̄)(y − ȳ) = 3.5.
	marked := five()
	marked.Points[4].Outlier = true
	uneven := gap()
	uneven.Points = append(uneven.Points, notebook.Point{X: -3})
	line, without := cellOf(notebook.Regression, models.Params{"lambda": 10.0}), cellOf(notebook.Regression, models.Params{"lambda": 5.0})
	without.ExcludeOutliers = true
	for _, c := range []struct {
		cell notebook.Cell
		data notebook.Data
		want string
	}{
		{line, five(), "OLS finds a slope of 0.6. Ridge shrinks it to 0.3."},
		{line, marked, "One outlier pulls the OLS slope from 0.7 down to 0.6. Ridge shrinks it to 0.3."},
		{without, marked, "One outlier would pull the OLS slope from 0.7 down to 0.6. Ridge shrinks the 0.7 to 0.35."},
		{line, notebook.Data{}, ""},
		{cellOf(notebook.SVM, models.Params{"c": 10.0}), gap(), "The margin is empty: the 2 ringed points on its edges hold the boundary. It gets all 4 right."},
		{cellOf(notebook.SVM, models.Params{"c": 0.001}), gap(), "Every point has a say in this boundary. It gets all 4 right."},
		{cellOf(notebook.SVM, models.Params{"c": 0.001}), uneven, "Every point is predicted as A, so no boundary runs between them. It gets 3 of 5 right."},
	} {
		if got := sentence.Of(evaluate(t, c.cell, c.data)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestUnfittableDataIsAProblemNotAnError(t *testing.T) {
	e := evaluate(t, cellOf(notebook.SVM, nil), notebook.Data{Points: gap().Points[:2]})
	if e.Lead() != nil || e.Problem().Code != models.CodeOneClass || len(e.Data.Points) != 2 {
		t.Errorf("got fit %v and problem %v", e.Lead(), e.Problem())
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := analysis.Evaluate(ctx, cellOf(notebook.SVM, nil), notebook.Sets{"": gap()}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMyLineAndTasks(t *testing.T) {
	cell := cellOf(notebook.Regression, models.Params{"lambda": 10.0})
	cell.MyLine = &notebook.Line{X: [2]float64{0, 1}, Y: [2]float64{4, 4}}
	cell.Tasks = []notebook.Task{
		{Conditions: []notebook.Condition{{Measure: "ridge_slope", Is: "at_most", Value: 0.31}, {Measure: "my_line_excess", Is: "at_least", Value: 149}}},
		{Conditions: []notebook.Condition{{Measure: "ridge_slope", Is: "at_most", Value: 0.31}, {Measure: "points", Is: "at_least", Value: 6}}},
		{Conditions: []notebook.Condition{{Measure: "test_rmse", Is: "at_most", Value: 100}}},
	}
	e := evaluate(t, cell, five())
	near(t, "a level line's error", e.SquaredError(*e.Cell.MyLine), 6, 1e-12)
	near(t, "the best line's error", succeeds(e.BestLine(t.Context()))(t).Loss, 6-36.0/10, 1e-12)
	if !e.Solved[0].Solved || e.Solved[1].Solved || e.Solved[2].Solved {
		t.Errorf("only the first task holds, but got %+v", e.Solved)
	}
}

func TestCSVImportsAgain(t *testing.T) {
	data := gap()
	data.Classes, data.XLabel = []string{"=1+1", "b, c"}, "@width"
	data.Points[0].Outlier, data.Points[3].Y = true, 0.1+0.2
	var out bytes.Buffer
	if err := columns.WriteCSV(evaluate(t, cellOf(notebook.SVM, nil), data), &out); err != nil {
		t.Fatal(err)
	}
	table, err := reader.Read(t.Context(), out.Bytes(), reader.Options{WantClass: true})
	if err != nil {
		t.Fatal(err)
	}
	again, err := notebook.NewData("", table.Set)
	if err != nil || !slices.Equal(again.Points, data.Points) || !reflect.DeepEqual(again.Classes, data.Classes) || again.XLabel != data.XLabel {
		t.Errorf("got %+v, %v from\n%s", again, err, out.Bytes())
	}
}

func TestNamesSayWhatDiffers(t *testing.T) {
	ridge := func(params models.Params) notebook.Fit { return storedFit(models.Ridge, params) }
	ols := func(params models.Params) notebook.Fit { return storedFit(models.OLS, params) }
	for want, fits := range map[string][]notebook.Fit{
		"OLS | Ridge, λ = 60":           {ols(nil), ridge(models.Params{"lambda": 60})},
		"λ = 1 | λ = 10":                {ridge(nil), ridge(models.Params{"lambda": 10})},
		"λ = 1 | λ = 1.0001":            {ridge(nil), ridge(models.Params{"lambda": 1.0001})},
		"degree 0 | line | degree 3":    {ols(models.Params{"degree": 0}), ols(nil), ols(models.Params{"degree": 3})},
		"OLS, line | Ridge, RBF, λ = 1": {ols(nil), ridge(models.Params{"kernel": "rbf"})},
		"OLS | no intercept":            {ols(nil), ols(models.Params{"intercept": false})},
		"OLS | OLS, no. 2":              {ols(nil), ols(nil)},
	} {
		var labels []string
		for _, fit := range evaluate(t, cellOf(notebook.Regression, nil, fits...), five()).Fits {
			labels = append(labels, fit.Label)
		}
		if got := strings.Join(labels, " | "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFitsAreAlsoScoredOnTheUnmarkedPoints(t *testing.T) {
	data := five()
	data.Points[4].Outlier = true
	// OLS is 2.2 + 0.6x, and misses the first four by −0.8, 0.6, 1 and −0.6. Their Σ(y − ȳ)² is 4.75.
	cell := cellOf(notebook.Regression, nil)
	cell.Show = []string{analysis.UnmarkedScores}
	e := evaluate(t, cell, data)
	near(t, "R² on the unmarked", e.Fits[0].Unmarked(), 1-2.36/4.75, 1e-12)
	if scores := e.Scores(); len(scores) != 3 || scores[2].Of(e.Fits[0]) != "0.503" {
		t.Errorf("the scores are %v", scores)
	}
}

func TestCSVCoversEveryFitAndSet(t *testing.T) {
	cell := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil), storedFit(models.Ridge, models.Params{"lambda": 10}))
	cell.Fits[1].Data = "other"
	other := notebook.Data{Name: "=two", Points: []notebook.Point{{X: -1, Y: 0}, {X: 1, Y: 12}}}
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": five(), "other": other})
	var out bytes.Buffer
	if err != nil || columns.WriteCSV(e, &out) != nil {
		t.Fatal(err)
	}
	rows, _ := csv.NewReader(&out).ReadAll()
	field := func(row int, name string) string { return rows[row][slices.Index(rows[0], name)] }
	// The second set has slope 12/(2 + 10) about its mean of 6.
	fitted, _ := strconv.ParseFloat(field(7, "ridge_fitted"), 64)
	if near(t, "ridge at x = 1", fitted, 7, 1e-12); field(7, "ols_fitted")+field(1, "ridge_fitted") != "" || field(7, "set") != "'=two" {
		t.Errorf("got %v", rows)
	}
}

func TestAHardMarginOnBadlyScaledPointsIsSolvedOrOffersToStandardize(t *testing.T) {
	data := notebook.Data{}
	for i := range 12 {
		data.Points = append(data.Points, notebook.Point{X: float64(i*i) * 1e7, Y: float64(i%2) * 1e-6, Class: i % 2})
	}
	for _, kernel := range []string{"linear", "poly"} {
		e := evaluate(t, cellOf(notebook.SVM, models.Params{"hard_margin": true, "kernel": kernel}), data)
		if !e.Focus.OK() || e.Focus.Provisional() {
			e = apply(t, edit.Edit{Action: "set", Settings: sentence.Remedies(e)[0].Settings}, e.Cell, data).evaluated(t)
		}
		if !e.Focus.OK() || !e.Focus.Hard() || *e.Focus.Metrics.Accuracy != 1 {
			t.Errorf("%s: %v", kernel, sentence.Warnings(e))
		}
	}
}

func TestNearMissDoesNotReadAsAHit(t *testing.T) {
	e := evaluate(t, cellOf(notebook.Regression, nil), five())
	if got := e.ConditionText(notebook.Condition{Measure: "rmse", Is: "at_most", Value: 0.5}, new(0.50003)); got != "Ridge: RMSE at most 0.5 (now 0.50003)" {
		t.Errorf("got %q", got)
	}
	if got := e.ConditionText(notebook.Condition{Measure: "rsme"}, nil); !strings.Contains(got, `no measure called "rsme"`) {
		t.Errorf("got %q", got)
	}
}
