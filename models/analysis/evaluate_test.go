package analysis

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"marginalia/models"
	"marginalia/models/dataset/reader"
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
		e := evaluate(t, cellOf(Regression, c.params), five())
		if degree, ridge := e.Fit(models.OLS).Params.Number("degree"), e.Fit(models.Ridge).Model; degree != c.olsDegree || ridge != c.ridge {
			t.Errorf("%v: OLS of degree %v beside %s", c.params, degree, ridge)
		}
	}
}

func TestSentences(t *testing.T) {
	// Without the last point, Σ(x − x̄)² = 5 and Σ(x − x̄)(y − ȳ) = 3.5.
	marked := five()
	marked.Points[4].Outlier = true
	line, without := cellOf(Regression, models.Params{"lambda": 10.0}), cellOf(Regression, models.Params{"lambda": 5.0})
	without.ExcludeOutliers = true
	for _, c := range []struct {
		cell Cell
		data Data
		want string
	}{
		{line, five(), "OLS finds a slope of 0.6. Ridge shrinks it to 0.3."},
		{line, marked, "One outlier pulls the OLS slope from 0.7 down to 0.6. Ridge shrinks it to 0.3."},
		{without, marked, "One outlier would pull the OLS slope from 0.7 down to 0.6. Ridge shrinks the 0.7 to 0.35."},
		{line, Data{}, ""},
		{cellOf(SVM, models.Params{"c": 10.0}), gap(), "The margin is empty: the 2 ringed points on its edges hold the boundary. It gets all 4 right."},
		{cellOf(SVM, models.Params{"c": 0.001}), gap(), "Every point has a say in this boundary. It gets all 4 right."},
	} {
		if got := evaluate(t, c.cell, c.data).Sentence(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestUnfittableDataIsAProblemNotAnError(t *testing.T) {
	e := evaluate(t, cellOf(SVM, nil), Data{Points: gap().Points[:2]})
	if e.Lead != nil || e.Problem.Code != models.CodeOneClass || len(e.Data.Points) != 2 {
		t.Errorf("got fit %v and problem %v", e.Lead, e.Problem)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Evaluate(ctx, cellOf(SVM, nil), gap()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMyLinePinsAndTasks(t *testing.T) {
	cell := cellOf(Regression, models.Params{"lambda": 10.0})
	cell.MyLine = &Line{X: [2]float64{0, 1}, Y: [2]float64{4, 4}}
	cell.Pins = []Pin{{Fit: models.Ridge, Params: models.Params{"lambda": 20.0}}}
	cell.Tasks = []Task{
		{Conditions: []Condition{{"ridge_slope", "at_most", 0.31}, {"my_line_excess", "at_least", 149}}},
		{Conditions: []Condition{{"ridge_slope", "at_most", 0.31}, {"points", "at_least", 6}}},
		{Conditions: []Condition{{"test_rmse", "at_most", 100}}},
	}
	e := evaluate(t, cell, five())
	near(t, "a level line's error", e.MyLine.Mine, 6, 1e-12)
	near(t, "the best line's error", e.MyLine.Best, 6-36.0/10, 1e-12)
	near(t, "the pin's slope", e.Pins[0].Weights[0], 6.0/30, 1e-12)
	if !e.Solved[0].Solved || e.Solved[1].Solved || e.Solved[2].Solved {
		t.Errorf("only the first task holds, but got %+v", e.Solved)
	}
}

func TestCSVImportsAgain(t *testing.T) {
	data := gap()
	data.Classes, data.XLabel = []string{"=1+1", "b, c"}, "@width"
	data.Points[0].Outlier, data.Points[3].Y = true, 0.1+0.2
	var out bytes.Buffer
	if err := evaluate(t, cellOf(SVM, nil), data).WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	table, err := reader.Read(t.Context(), out.Bytes(), reader.Options{WantClass: true})
	if err != nil {
		t.Fatal(err)
	}
	again, err := NewData("", table.Set)
	if err != nil || !slices.Equal(again.Points, data.Points) || !reflect.DeepEqual(again.Classes, data.Classes) || again.XLabel != data.XLabel {
		t.Errorf("got %+v, %v from\n%s", again, err, out.Bytes())
	}
}

func TestNumber(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 0.36149: "0.361", -2.5: "−2.5", 1234.5678: "1235", 999999: "999999", 1e6: "1e6", -1.2345e-7: "−1.23e−7", 0.0001: "0.0001", 0.99999: "1",
	} {
		if got := Number(value, 3); got != want {
			t.Errorf("%v: got %s, want %s", value, got, want)
		}
	}
}
