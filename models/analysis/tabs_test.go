package analysis

import (
	"math"
	"math/rand/v2"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestTheROCCountsTiesAsHalves(t *testing.T) {
	data := notebook.Data{Points: []notebook.Point{
		{X: 1, Y: 2, Class: 1}, {X: 1, Y: 4}, {X: 4, Y: 3}, {X: 4, Y: 3, Class: 1}, {X: 3, Y: 3}, {X: 4, Y: 3},
	}}
	cell := cellOf(notebook.SVM, nil)
	near(t, "the area", open(t, cell, data, (*Evaluation).ROC).Area, 0.6875, 1e-12)

	// Whole coordinates make many ties. Moving and reordering the points changes only the rounding.
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		var here, there notebook.Data
		for i := range 6 + random.IntN(20) {
			p := notebook.Point{X: float64(random.IntN(4)), Y: float64(random.IntN(4)), Class: i % 2}
			here.Points = append(here.Points, p)
			there.Points = append([]notebook.Point{{X: p.Y + 0.1, Y: p.X - 7.3, Class: p.Class}}, there.Points...)
		}
		cell.Params = models.Params{"c": math.Pow10(trial%5 - 2), "kernel": []string{"linear", "rbf"}[trial%2], "gamma": 0.5}
		near(t, "the area elsewhere", open(t, cell, there, (*Evaluation).ROC).Area, open(t, cell, here, (*Evaluation).ROC).Area, 1e-12)
	}
}

func TestPointsThatMaskOneAnotherAreNamed(t *testing.T) {
	var data notebook.Data
	for i := range 40 {
		x := 4.2 + 0.01*float64(i)
		data.Points = append(data.Points, notebook.Point{X: x, Y: 2*x - 4 + 0.4*math.Sin(2*float64(i))})
	}
	ols := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil))
	if d := open(t, ols, data, (*Evaluation).Diagnose); d.Masked != nil {
		t.Error(d.Influence())
	}
	for i := range 4 {
		data.Points = append(data.Points, notebook.Point{X: 3.5, Y: 5.8 + 0.1*float64(i)})
	}
	says(t, open(t, ols, data, (*Evaluation).Diagnose).Influence(), "points 41, 42, 43 and 44 mask one another")
}

func TestABudgetMeetsATaskOfTheSameNumber(t *testing.T) {
	for i := 1; i < 36; i++ {
		budget := float64(i) / 100
		cell := cellOf(notebook.Regression, nil)
		cell.Tasks = []notebook.Task{{Text: "Spend it.", Conditions: []notebook.Condition{
			{Measure: "norm", Is: notebook.AtMost, Value: budget}, {Measure: "norm", Is: notebook.AtLeast, Value: budget},
		}}}
		if e := apply(t, Edit{Action: "budget", To: budget}, cell, five()).evaluated(t); !e.Solved[0].Solved {
			t.Errorf("a budget of %v spends %v", budget, e.Focus.NormSquared)
		}
	}
}

func TestTheHeatMapsLimitCountsFittedPoints(t *testing.T) {
	data := gap()
	for i := range MaxHeatMapPoints {
		data.Points = append(data.Points, notebook.Point{X: float64(i%7 - 3), Y: float64(i), Class: i % 2, Test: i > 10})
	}
	if v := open(t, cellOf(notebook.SVM, models.Params{"kernel": "rbf"}), data, (*Evaluation).CrossValidate); v.BestInGrid == nil {
		t.Error("there is no heat map")
	}
}
