package analysis_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// The expected values here are worked by hand, from the sums given with five and gap.

func TestWorkedRidge(t *testing.T) {
	cell := cellOf(notebook.Regression, models.Params{"lambda": 10.0})
	cell.Study.Probe = new(7.0)
	w := open(t, cell, five(), tabs.NewWorked)
	near(t, "XᵀX", w.XtX[0][0], 10, 1e-12)
	near(t, "Xᵀy", w.Xty[0], 6, 1e-12)
	near(t, "b", w.B, 4-0.3*3, 1e-12)
	near(t, "XXᵀ, first and last", w.Gram(0, 4), -4, 1e-12)
	near(t, "α = e/λ", w.Alphas()[0], (2-3.4)/10, 1e-12)
	near(t, "Xᵀα", w.DualWeights[0], 0.3, 1e-12)
	near(t, "primal f(7)", w.Prediction.Primal, 5.2, 1e-12)
	near(t, "dual f(7)", w.Prediction.Dual, 5.2, 1e-12)
}

func TestWorkedSystemsHold(t *testing.T) {
	for _, params := range []models.Params{
		{"kernel": "rbf"}, {"kernel": "rbf", "intercept": false, "standardize": true},
		{"kernel": "poly"}, {"kernel": "poly", "intercept": false}, {"kernel": "poly", "powers": true, "standardize": true},
	} {
		w := open(t, cellOf(notebook.Regression, params.With("lambda", 2.0)), five(), tabs.NewWorked)
		ridge := w.Design
		for a, alpha := range ridge.Alphas() {
			row := 2 * alpha
			for b, other := range ridge.Alphas() {
				row += ridge.Gram(a, b) * other
			}
			if ridge.X == nil {
				row += ridge.B
			}
			near(t, "a row of the dual system as shown", row, ridge.Y[a], 1e-7)
		}
		for j, weight := range ridge.W {
			row := 2 * weight
			for k, other := range ridge.W {
				row += ridge.XtX[j][k] * other
			}
			near(t, "a row of the primal system as shown", row, ridge.Xty[j], 1e-7)
			near(t, "Xᵀα", w.DualWeights[j], weight, 1e-8)
		}
		near(t, "the dual prediction", w.Prediction.Dual, w.Prediction.Primal, 1e-8)
	}
}

func TestLostDigitsAreAdmitted(t *testing.T) {
	data := notebook.Data{}
	for i := range 30 {
		data.Points = append(data.Points, notebook.Point{X: float64(i), Y: math.Sin(float64(i))})
	}
	cell := cellOf(notebook.Regression, models.Params{"kernel": "poly", "degree": 15.0, "gamma": 1.0})
	if !open(t, cell, data, tabs.NewWorked).Prediction.DigitsLost || !open(t, cell, data, tabs.NewKernelView).DigitsLost {
		t.Error("kernel values of 1e40 cannot sum to a number near 1")
	}
}

func TestWorkedSVM(t *testing.T) {
	p := open(t, cellOf(notebook.SVM, models.Params{"c": 10.0}), gap(), tabs.NewWorked)
	near(t, "Σα of a class", p.AlphaSums[0], 0.5, 1e-7)
	near(t, "Σαy", p.Balance(), 0, 0)
	near(t, "dual", p.Dual, 0.5, 1e-7)
}

func TestSweepOfALine(t *testing.T) {
	s := open(t, cellOf(notebook.Regression, nil), five(), tabs.NewSweep)
	if len(s.Tiles) != 6 || len(s.Path) != 37 {
		t.Fatalf("%d tiles, %d steps", len(s.Tiles), len(s.Path))
	}
	for _, tile := range s.Tiles {
		near(t, tile.Caption, tile.Weights[0], 6/(10+tile.Settings.Number("lambda")), 1e-12)
	}
	for _, step := range s.Path {
		near(t, "weight", step.Weights[0], 6/(10+step.Value), 1e-12)
		near(t, "degrees of freedom", step.Freedom, 1+10/(10+step.Value), 1e-9)
	}
}

func TestSweepOfAMargin(t *testing.T) {
	for _, step := range open(t, cellOf(notebook.SVM, nil), gap(), tabs.NewSweep).Path {
		// The objective is w²/2 + 2C(1 − w)₊ + 2C(1 − 2w)₊.
		c := step.Value
		w := min(6*c, max(0.5, min(2*c, 1)))
		near(t, "margin width × w", step.MarginWidth*w, 2, 1e-5)
		near(t, "½‖w‖²", step.Penalty, w*w/2, 1e-6)
		near(t, "C Σξ", step.Loss, 2*c*(1-w+max(0, 1-2*w)), 1e-6)
		if want := map[bool]float64{true: 4, false: 2}[w <= 0.5]; step.SupportVectors != want {
			t.Errorf("C = %v: %v support vectors, want %v", c, step.SupportVectors, want)
		}
	}
}

func TestWeightSpace(t *testing.T) {
	line := open(t, cellOf(notebook.Regression, models.Params{"lambda": 10.0}), five(), tabs.NewWeightSpace)
	near(t, "OLS", line.Free[0], 0.6, 1e-12)
	near(t, "least error", line.Least, 2.4, 1e-12)
	near(t, "t", line.Budget, 0.09, 1e-12)
	near(t, "error on the parabola", line.Error, 2.4+10*0.3*0.3, 1e-12)

	// With γ = ½ and coef0 = 1, the kernel's features are 1, x and x²/2.
	for second, powers := range map[float64]bool{1: true, 0.5: false} {
		s := open(t, cellOf(notebook.Regression, models.Params{"kernel": "poly", "degree": 2.0, "gamma": 0.5, "powers": powers, "lambda": 3.0}), five(), tabs.NewWeightSpace)
		// For x and x², XᵀX = [10 60; 60 374] and Xᵀy = (6, 32).
		a, b, d, g, h := 10.0+3, 60*second, 374*second*second+3, 6.0, 32*second
		near(t, "w₁", s.Weights[0], (d*g-b*h)/(a*d-b*b), 1e-9)
		near(t, "w₂", s.Weights[1], (a*h-b*g)/(a*d-b*b), 1e-9)
		near(t, "curvature", s.Curvature[0][1], b, 1e-9)
		u, v := s.Weights[0]-s.Free[0], s.Weights[1]-s.Free[1]
		near(t, "the contour through ridge", s.Least+10*u*u+2*b*u*v+(d-3)*v*v, s.Error, 1e-6)
		if !strings.HasSuffix(s.Names[0], "x") || !strings.HasSuffix(s.Names[1], "x²") {
			t.Errorf("powers %v", s.Names)
		}
	}
}

func TestKernelOfARegression(t *testing.T) {
	data := five()
	slices.Reverse(data.Points)
	k := open(t, cellOf(notebook.Regression, models.Params{"kernel": "rbf", "gamma": 0.5}), data, tabs.NewKernelView)
	sum := k.Offset
	for a, i := range k.Rows {
		near(t, "k", k.Gram[0][a], math.Exp(-0.5*float64(a*a)), 1e-12)
		sum += k.Bump(i, 2.5)
	}
	near(t, "the bumps' sum", sum, k.Fit.At(2.5, 0), 1e-9)
}

func TestPair(t *testing.T) {
	rings := notebook.Data{Points: []notebook.Point{{X: 1}, {Y: -1}, {X: -1}, {X: 1, Y: 2, Class: 1}, {X: -2, Y: 1, Class: 1}, {X: 2, Y: -1, Class: 1}}}
	// The points are (1, 2) and (1, 0), whose dot product is 1 and whose distance is 2.
	for kernel, want := range map[string]float64{"linear": 1, "poly": 2.5 * 2.5 * 2.5, "rbf": math.Exp(-2), "sigmoid": math.Tanh(2.5)} {
		cell := cellOf(notebook.SVM, models.Params{"kernel": kernel, "gamma": 0.5, "coef0": 2.0, "degree": 3.0})
		cell.Study.Selected, cell.Study.Other = 4, 1
		pair := open(t, cell, rings, tabs.NewKernelView).Pair
		if near(t, kernel, pair.Direct, want, 1e-12); kernel == "poly" {
			near(t, "φ·φ", pair.WithFeatures, want, 1e-12)
			near(t, "features", float64(len(pair.Features)), 10, 0)
		}
	}
}

func TestHeldOutPoints(t *testing.T) {
	data := gap()
	data.Classes = []string{"z", "a"} // so that the first class is +1
	data.Points = append(data.Points, notebook.Point{X: -3, Test: true}, notebook.Point{X: 3, Test: true}, notebook.Point{X: 4, Test: true}, notebook.Point{X: 5, Class: 1, Test: true})
	e := evaluate(t, cellOf(notebook.SVM, nil), data)
	if got := open(t, e.Cell, data, tabs.NewTesting).Confusion; !reflect.DeepEqual(got, [][]int{{1, 2}, {0, 1}}) {
		t.Errorf("confusion %v", got)
	}
	training, test := e.Focus.Errors()
	near(t, "training error", training, 0, 0)
	near(t, "test error", test, 0.5, 0)

	line := five()
	line.Points = append(line.Points, notebook.Point{X: 10, Y: 5.2, Test: true})
	_, test = evaluate(t, cellOf(notebook.Regression, nil), line).Fits[0].Errors()
	near(t, "test RMSE", test, 3, 1e-12)
}

func TestTheSweepAndCrossValidationStudyTheFitInFocus(t *testing.T) {
	ols := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil))
	s := open(t, ols, five(), tabs.NewSweep)
	for i, tile := range s.Tiles {
		if tile.Model != models.OLS || tile.Params["degree"] != s.Across.Values[i] || tile.Current != (tile.Params["degree"] == 1.0) {
			t.Errorf("the tile %s fits %s with %v", tile.Caption, tile.Model, tile.Params)
		}
	}
	hard := cellOf(notebook.SVM, models.Params{"hard_margin": true, "kernel": "rbf"})
	if got := [3]string{
		open(t, ols, five(), tabs.NewValidation).Parameter,
		open(t, hard, gap(), tabs.NewValidation).Parameter, open(t, hard, gap(), tabs.NewSweep).Across.Name,
	}; got != [3]string{"degree", "gamma", "gamma"} {
		t.Errorf("they run across %v", got)
	}
}

func TestTwoParametersMakeAGridWhoseTilesCanBeKept(t *testing.T) {
	cell := cellOf(notebook.SVM, models.Params{"kernel": "rbf"})
	cell.Study = notebook.Study{SweepBy: "gamma", Values: map[string][]float64{"c": {1, 10, 100}, "gamma": {0.1, 2}}}
	tiles := open(t, cell, gap(), tabs.NewSweep).Tiles
	if len(tiles) != 6 || tiles[4].Caption != "C = 10, γ = 2" {
		t.Fatalf("%d tiles, the fifth %s", len(tiles), tiles[4].Caption)
	}
	before := evaluate(t, cell, gap())
	e := apply(t, edit.Edit{Action: "keep", Settings: tiles[4].Settings}, cell, gap()).evaluated(t)
	if e.Fits[1].Objective != tiles[4].Objective || !reflect.DeepEqual(e.Fits[0].Params, before.Focus.Params) {
		t.Errorf("kept %v beside %v", e.Fits[1].Params, e.Fits[0].Params)
	}
	if got, want := tabs.Adoption(before, models.Params{"c": 10}), "cell.fits.0.params.c"; len(got) != 1 || got[want] != 10 {
		t.Errorf("adopting C changes %v", got)
	}
}

func TestControlsShowTheValueInUseAndReachAFlatFit(t *testing.T) {
	e := evaluate(t, cellOf(notebook.Regression, models.Params{"kernel": "rbf", "lambda": 0}), five())
	if lambda := e.Controls(e.Focus)[1]; lambda.Value != 1e-8 || lambda.Min != 0 {
		t.Errorf("a typed 0 shows as %v", lambda.Value)
	}
	d := loaded(t, notebook.Regression, "wave", nil).then(t, edit.Edit{Action: "set", Settings: models.Params{"kernel": "poly", "degree": 15.0}})
	e = d.evaluated(t)
	flat := d.then(t, setting("lambda", e.Controls(e.Focus)[1].SliderMax)).evaluated(t)
	if spread := slices.Max(flat.Focus.Fitted) - slices.Min(flat.Focus.Fitted); spread > 0.02*e.View.Height() {
		t.Errorf("at the flat end of λ the curve spans %v", spread)
	}
}

func TestTheROCCountsTiesAsHalves(t *testing.T) {
	data := notebook.Data{Points: []notebook.Point{
		{X: 1, Y: 2, Class: 1}, {X: 1, Y: 4}, {X: 4, Y: 3}, {X: 4, Y: 3, Class: 1}, {X: 3, Y: 3}, {X: 4, Y: 3},
	}}
	cell := cellOf(notebook.SVM, nil)
	near(t, "the area", open(t, cell, data, tabs.NewROC).Area, 0.6875, 1e-12)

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
		near(t, "the area elsewhere", open(t, cell, there, tabs.NewROC).Area, open(t, cell, here, tabs.NewROC).Area, 1e-12)
	}
}

func TestPointsThatMaskOneAnotherAreNamed(t *testing.T) {
	var data notebook.Data
	for i := range 40 {
		x := 4.2 + 0.01*float64(i)
		data.Points = append(data.Points, notebook.Point{X: x, Y: 2*x - 4 + 0.4*math.Sin(2*float64(i))})
	}
	ols := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil))
	if d := open(t, ols, data, tabs.NewDiagnosis); d.Masked != nil {
		t.Error(d.Influence())
	}
	for i := range 4 {
		data.Points = append(data.Points, notebook.Point{X: 3.5, Y: 5.8 + 0.1*float64(i)})
	}
	says(t, open(t, ols, data, tabs.NewDiagnosis).Influence(), "points 41, 42, 43 and 44 mask one another")
}

func TestABudgetMeetsATaskOfTheSameNumber(t *testing.T) {
	for i := 1; i < 36; i++ {
		budget := float64(i) / 100
		cell := cellOf(notebook.Regression, nil)
		cell.Tasks = []notebook.Task{{Text: "Spend it.", Conditions: []notebook.Condition{
			{Measure: "norm", Is: notebook.AtMost, Value: budget}, {Measure: "norm", Is: notebook.AtLeast, Value: budget},
		}}}
		if e := apply(t, edit.Edit{Action: "budget", To: budget}, cell, five()).evaluated(t); !e.Solved[0].Solved {
			t.Errorf("a budget of %v spends %v", budget, e.Focus.NormSquared)
		}
	}
}

func TestTheHeatMapsLimitCountsFittedPoints(t *testing.T) {
	data := gap()
	for i := range tabs.MaxHeatMapPoints {
		data.Points = append(data.Points, notebook.Point{X: float64(i%7 - 3), Y: float64(i), Class: i % 2, Test: i > 10})
	}
	if v := open(t, cellOf(notebook.SVM, models.Params{"kernel": "rbf"}), data, tabs.NewValidation); v.BestInGrid == nil {
		t.Error("there is no heat map")
	}
}
