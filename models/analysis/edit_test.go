package analysis

import (
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

func TestEverySourceLoadsAndTakesAnOutlier(t *testing.T) {
	for _, cellType := range []string{Regression, SVM} {
		cell := cellOf(cellType, models.Params{"kernel": "rbf"})
		for _, source := range cell.Sources() {
			t.Run(source.Name, func(t *testing.T) {
				loaded := apply(t, Edit{Action: "load", Name: source.Name}, cell, Data{})
				before := evaluate(t, loaded.Cell, loaded.Data)
				if before.Problem != nil || !before.View.holds(loaded.Data.Points) {
					t.Fatalf("problem %v, view %v", before.Problem, before.View)
				}
				added := apply(t, Edit{Action: "add_outlier"}, loaded.Cell, loaded.Data)
				last := len(loaded.Data.Points)
				p := added.Data.Points[last]
				if !p.Outlier || *added.Data.View != before.View || !before.View.holds([]Point{p}) {
					t.Fatalf("added %+v to view %v", p, added.Data.View)
				}
				added.Cell.ExcludeOutliers = true
				after := evaluate(t, added.Cell, added.Data)
				if f := after.Lead.Fitted[last]; cellType == SVM && after.Sign(last)*f > 0 ||
					cellType == Regression && math.Abs(p.Y-f) < 0.3*(before.View.Y[1]-before.View.Y[0]) {
					t.Errorf("%+v is no outlier where f = %v", p, f)
				}
			})
		}
	}
}

func TestRegeneratingKeepsTheSettings(t *testing.T) {
	loaded := apply(t, Edit{Action: "load", Name: "moons"}, cellOf(SVM, nil), Data{})
	loaded.Cell.Params["gamma"], loaded.Data.XLabel = 7.0, "mine"
	held := apply(t, Edit{Action: "hold_out", Value: 25}, loaded.Cell, loaded.Data)
	larger := apply(t, Edit{Action: "size", Value: 200}, held.Cell, held.Data)
	fresh := apply(t, Edit{Action: "resample"}, larger.Cell, larger.Data)
	if len(fresh.Data.Points) != 200 || fresh.Data.HeldOut() != 50 || fresh.Cell.Params["gamma"] != 7.0 || fresh.Data.XLabel != "mine" {
		t.Errorf("%d points, %d held out, %v, %q", len(fresh.Data.Points), fresh.Data.HeldOut(), fresh.Cell.Params, fresh.Data.XLabel)
	}
	if slices.Equal(fresh.Data.Points, larger.Data.Points) || loaded.Data.HeldOut() != 0 {
		t.Error("a new sample must differ, and leave the old points alone")
	}
}

func TestBudgetGivesLambda(t *testing.T) {
	// w = 6/(10 + λ), so t = w² belongs to λ = 6/√t − 10. OLS has t = 0.36.
	for budget, lambda := range map[float64]float64{0.09: 10, 0.01: 50, 0.5: 0} {
		edited := apply(t, Edit{Action: "budget", Value: budget}, cellOf(Regression, nil), five())
		near(t, "λ", edited.Cell.Params.Number("lambda"), lambda, 1e-3)
	}
}

func TestGammaIsChosenForTheUnitsFitted(t *testing.T) {
	on := apply(t, Edit{Action: "standardize", Value: 1}, cellOf(Regression, nil), five())
	near(t, "γ, standardized", on.Cell.Params.Number("gamma"), 1, 0)
	near(t, "γ for a variance of 2", apply(t, Edit{Action: "standardize"}, on.Cell, on.Data).Cell.Params.Number("gamma"), 0.5, 0)
}
