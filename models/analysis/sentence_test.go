package analysis_test

import (
	"math"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis/sentence"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func says(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}

func TestNamesSayWhichFeaturesDiffer(t *testing.T) {
	data := notebook.Data{XLabel: "a", InputLabels: []string{"b", "c", "d"}}
	for i := range 50 {
		at := func(pace float64) float64 { return math.Sin(pace * float64(i)) }
		data.Points = append(data.Points, notebook.Point{X: at(1), Inputs: models.NewInputs(at(2.3), at(3.7), at(5.1)), Y: at(1) * at(2.3)})
	}
	e := evaluate(t, cellOf(notebook.Regression, models.Params{"kernel": "poly", "degree": 3.0, "lambda": 0.01}), data)
	says(t, e.Fits[0].Label, "degree 3 in a only")
	says(t, e.Fits[1].Label, "degree 3 in all inputs")
	says(t, sentence.Of(e), "Ridge (degree 3 in all inputs)", "OLS (degree 3 in a only)", "34 features, and the second 6")
	curved := evaluate(t, cellOf(notebook.Regression, models.Params{"kernel": "rbf", "lambda": 0.01}), five())
	says(t, sentence.Of(curved), "Ridge (RBF)", "OLS (line)")
}

func TestTwinsAreNumbered(t *testing.T) {
	cell := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil), storedFit(models.OLS, nil))
	cell.Focus = 2
	e := evaluate(t, cell, five())
	says(t, e.Focus.Label, "OLS, no. 2")
	says(t, sentence.Of(e), "OLS finds", "OLS (no. 2) all but agrees")
}

func TestARingWithoutAlphaHoldsNothing(t *testing.T) {
	// w = (1, 0) needs the torques to cancel, which leaves nothing for (1, 1), though it is on the margin.
	data := gap()
	data.Points = append(data.Points, notebook.Point{X: 1, Y: 1, Class: 1})
	says(t, sentence.Of(evaluate(t, cellOf(notebook.SVM, models.Params{"c": 10.0}), data)), "Of the 3 ringed points, the 2 with")
}

func TestAFarPredictionSaysSo(t *testing.T) {
	cell := cellOf(notebook.Regression, nil)
	for x, far := range map[float64]bool{3: false, 5.5: false, 100: true, -3: true} {
		cell.Study.Probe = &x
		if caution := open(t, cell, five(), tabs.NewWorked).Prediction.Caution; strings.Contains(caution, "from 1 to 5") != far {
			t.Errorf("at %v: %q", x, caution)
		}
	}
}
