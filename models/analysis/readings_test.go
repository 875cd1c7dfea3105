package analysis_test

import (
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// The values follow from the sums that five and gap state. Ridge at λ = 10 has the slope 6 / (10 + 10).
func TestWordsReadTheirMeasures(t *testing.T) {
	lines := cellOf(notebook.Regression, nil,
		storedFit(models.OLS, nil), storedFit(models.Ridge, models.Params{"lambda": 10.0, "standardize": false}))
	lines.Focus = 1
	hiding := cellOf(notebook.Regression, nil, notebook.Fit{Model: models.OLS, Hidden: true}, lines.Fits[1])
	margin := cellOf(notebook.SVM, models.Params{"hard_margin": true})
	for _, c := range []struct {
		cell       notebook.Cell
		data       notebook.Data
		text, want string
	}{
		{lines, five(), "{{slope}} {{intercept}} {{r2}} {{squared_error}} {{points}}", "0.600 2.20 0.600 2.40 5"},
		{lines, five(), "{{ slope : 2 }} {{lambda:2}} {{ridge_slope}}", "0.300 10 0.300"},
		{lines, five(), "{{lambda}} {{rmse:3}} {{test_rmse}} {{margin_width}}", "– – – –"},
		{lines, five(), "{{nothing}} {{rmse:0}} {{RMSE}} {rmse}", "{{nothing}} {{rmse:0}} {{RMSE}} {rmse}"},
		{lines, notebook.Data{}, "{{slope}} {{lambda:2}} {{points}}", "– 10 0"},
		{hiding, five(), "{{slope:1}} {{slope:2}}", "– 0.300"},
		{margin, gap(), "{{margin_width}} {{support_vectors}} {{accuracy}} {{objective}}", "2.00 2 100% 0.500"},
		{margin, gap(), "{{found}} {{false_alarms}} {{with_slack}} {{intercept}} {{c}}", "2 0 0 0 –"},
	} {
		c.cell.Text = c.text
		if got := evaluate(t, c.cell, c.data).WithReadings(c.text); got != c.want {
			t.Errorf("%s reads %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAShareMayBeBoundInPerCent(t *testing.T) {
	mixed := gap()
	mixed.Points = append(mixed.Points, notebook.Point{X: 3}) // no line gets more than 4 of these 5 right
	for _, c := range []struct {
		bound  float64
		solved bool
		text   string
	}{
		{80, true, "accuracy at least 80% (now 80%)"}, {0.8, true, "accuracy at least 80% (now 80%)"},
		{85, false, "at least 85% (now 80%)"}, {1, false, "at least 100%"}, {120, false, "it can never be"},
	} {
		condition := notebook.Condition{Measure: "accuracy", Is: notebook.AtLeast, Value: c.bound}
		cell := cellOf(notebook.SVM, models.Params{"c": 100.0})
		cell.Tasks = []notebook.Task{{Conditions: []notebook.Condition{condition}}}
		e := evaluate(t, cell, mixed)
		if text := e.ConditionText(condition, e.Solved[0].Now[0]); e.Solved[0].Solved != c.solved ||
			!strings.Contains(text, c.text) {
			t.Errorf("at least %v: solved is %v, and it reads %q", c.bound, e.Solved[0].Solved, text)
		}
	}
	accuracy, _ := analysis.MeasureNamed(notebook.Cell{Type: notebook.SVM}, "accuracy")
	if low, high := accuracy.Bounds(); low != 0 || high != 100 {
		t.Errorf("an accuracy can be typed from %v to %v", low, high)
	}
}
