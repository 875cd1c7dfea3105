package analysis_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/sentence"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// cross has y = 1 + 3a + 0.5b exactly, on inputs that are uncorrelated, with means 2 and 10 and sums of squares 4.
func cross() notebook.Data {
	data := notebook.Data{XLabel: "a", InputLabels: []string{"b"}}
	for _, p := range [][2]float64{{1, 9}, {1, 11}, {3, 9}, {3, 11}} {
		data.Points = append(data.Points, notebook.Point{X: p[0], Y: 1 + 3*p[0] + 0.5*p[1], Inputs: models.NewInputs(p[1])})
	}
	return data
}

func regression(fits ...notebook.Fit) notebook.Cell { return cellOf(notebook.Regression, nil, fits...) }

func penalised(model string, lambda float64) notebook.Fit {
	return storedFit(model, models.Params{"lambda": lambda})
}

func TestTheFigureHoldsOtherInputsAtTheirMeans(t *testing.T) {
	d := apply(t, edit.Edit{Action: "input", To: 1.0}, regression(storedFit(models.OLS, nil)), cross())
	d = d.then(t, edit.Edit{Action: "my_line", To: true})
	e := d.evaluated(t)
	near(t, "f against b", e.Focus.Curve()(20), 1+3*2+0.5*20, 1e-9)
	near(t, "the best line on b alone", succeeds(e.BestLine(t.Context()))(t).Loss, 9*4, 1e-9)
	if x, _ := e.AxisNames(); x != "b" || e.View.X[0] < 8 || e.View.X[1] > 12 || e.Cell.MyLine.X[0] < 8 {
		t.Errorf("the axis is %s over %v, and my line is at %v", x, e.View.X, e.Cell.MyLine.X)
	}
	formula, _ := e.Focus.Formulas()
	if got := strings.ReplaceAll(formula, "\u00a0", " "); got != "y = 1 + 3 a + 0.5 b" {
		t.Errorf("the formula is %q", got)
	}
	worked := open(t, d.Cell, cross(), tabs.NewWorked)
	near(t, "the worked prediction", worked.Prediction.Primal, 7+0.5*worked.Prediction.X, 1e-9)

	added := d.then(t, edit.Edit{Action: "add_outlier"}).points()[4]
	if b := added.Inputs.At(0); added.X != 2 || b < 10 || b > 11.2 || !added.Outlier {
		t.Errorf("the outlier is %+v at b = %g", added, b)
	}
}

func TestAViewBelongsToItsInput(t *testing.T) {
	data, cell := cross(), regression()
	data.View = &notebook.View{X: [2]float64{-50, 50}, Y: [2]float64{0, 20}, Input: 1}
	if e := evaluate(t, cell, data); e.View.X[0] < 0 {
		t.Errorf("x took the view of b: %v", e.View)
	}
	if cell.Input = 1; evaluate(t, cell, data).View != *data.View {
		t.Error("b lost its view")
	}
	if evaluate(t, cell, five()).Input != 0 {
		t.Error("the cell shows an input that its points lack")
	}
}

func TestEveryPointNeedsAsManyInputs(t *testing.T) {
	data := cross()
	data.Points[2].Inputs = models.Inputs{}
	if _, err := analysis.Unfitted(regression(), notebook.Sets{"": data}); err == nil || !strings.Contains(err.Error(), "point 3 has 1") {
		t.Errorf("got %v", err)
	}
}

func TestInputsOfUnlikeScalesAreStandardized(t *testing.T) {
	for name, want := range map[string]bool{"penguin_measures": true, "correlated": false} {
		if d := apply(t, edit.Edit{Action: "load", Name: name}, regression(), five()); d.Cell.Params.Bool("standardize") != want {
			t.Errorf("%s is standardized: %t", name, !want)
		}
	}
}

func TestWarningsCallInputsByName(t *testing.T) {
	data := cross()
	for i, p := range data.Points {
		data.Points[i].Inputs = models.NewInputs(2 * p.X)
	}
	if warnings := sentence.Warnings(evaluate(t, regression(), data)); len(warnings) == 0 ||
		slices.ContainsFunc(warnings, func(w string) bool { return !strings.Contains(w, "“b”") }) {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestADraggedPointSwingsOLSAndNotRidge(t *testing.T) {
	d := apply(t, edit.Edit{Action: "load", Name: "correlated"}, regression(), five())
	tilts := func() (free, held float64) {
		fits := d.evaluated(t).Fits
		return fits[0].Weights[0] - fits[0].Weights[1], fits[1].Weights[0] - fits[1].Weights[1]
	}
	freeBefore, heldBefore := tilts()
	aside := func(p notebook.Point) float64 { return math.Abs(p.X - p.Input(1)) }
	furthest := slices.MaxFunc(d.points(), func(a, b notebook.Point) int { return int(1e6 * (aside(a) - aside(b))) })
	d.points()[slices.Index(d.points(), furthest)].Y += 3
	free, held := tilts()
	if swing, stir := math.Abs(free-freeBefore), math.Abs(held-heldBefore); swing < 1 || stir > swing/20 {
		t.Errorf("OLS tilts by %g, and ridge by %g", swing, stir)
	}
}

// On uncorrelated inputs, lasso takes λ / (2·4) off each weight.
func TestEachLassoWeightLeaves(t *testing.T) {
	cell := regression(penalised(models.Lasso, 8), storedFit(models.OLS, nil))
	w := open(t, cell, cross(), tabs.NewWeights)
	if !slices.Equal(w.Names, []string{"a", "b"}) || w.Now[1] != 0 || w.Rival == nil {
		t.Fatalf("got %+v", w)
	}
	near(t, "where a leaves", w.Leaves[0], 24, 1e-9)
	near(t, "where b leaves", w.Leaves[1], 4, 1e-9)
	for _, step := range w.Path {
		near(t, "a on the path", step.Weights[0], max(0, 3-step.Value/8), 1e-9)
	}
	cell.Tasks = []notebook.Task{{Text: "Drop b.", Conditions: []notebook.Condition{{Measure: "nonzero_weights", Is: notebook.AtMost}}}}
	e := evaluate(t, cell, cross())
	near(t, "the weights that are not 0", *e.Solved[0].Now[0], 1, 0)
	if got := sentence.Of(e); got != "Lasso keeps 1 of the 2 inputs: a." {
		t.Errorf("the sentence is %q", got)
	}
}

func TestEachBudgetHasItsOwnNorm(t *testing.T) {
	cell := regression(penalised(models.Lasso, 2), penalised(models.Ridge, 4))
	s := open(t, cell, cross(), tabs.NewWeightSpace)
	if !s.Diamond || len(s.Others) != 1 || s.Others[0].Diamond {
		t.Fatalf("got %+v", s)
	}
	near(t, "the diamond", s.Budget, 2.75+0.25, 1e-9)
	near(t, "the disc", s.Others[0].Budget, 1.5*1.5+0.25*0.25, 1e-9)
	spending := apply(t, edit.Edit{Action: "budget", To: 1.0}, cell, cross())
	near(t, "the λ of a budget of 1", spending.Cell.Fits[0].Params.Number("lambda"), 16, 1e-3)
}

func TestRidgesDualRisesToThePrimal(t *testing.T) {
	s := open(t, regression(penalised(models.Ridge, 4)), cross(), tabs.NewWeightSpace)
	const length = 3*3 + 0.5*0.5
	for i, lambda := range s.Lambdas {
		want := length*4*lambda/(4+lambda) - lambda*length/4
		near(t, "the dual", s.Duals[i], want, 1e-9*max(1, math.Abs(want)))
	}
	near(t, "its peak", slices.Max(s.Duals), s.Error, 1e-9)
	near(t, "where that is", s.Lambdas[slices.Index(s.Duals, slices.Max(s.Duals))], 4, 0)
}

func TestRidgesDualIsTracedOnBothSidesOfAnyPenalty(t *testing.T) {
	for _, own := range []float64{0.001, 4, 1e5} {
		s := open(t, regression(penalised(models.Ridge, own)), cross(), tabs.NewWeightSpace)
		if peak := slices.Index(s.Lambdas, own); peak < 5 || peak >= len(s.Lambdas)-5 {
			t.Errorf("λ = %g is at %d of %d", own, peak, len(s.Lambdas))
		}
	}
}

func TestAFlatFitIsNamedByItsInputs(t *testing.T) {
	three := cross()
	three.InputLabels = append(three.InputLabels, "c")
	for i, p := range three.Points {
		three.Points[i].Inputs = models.NewInputs(p.Inputs.At(0), float64(i*i))
	}
	for want, data := range map[string]notebook.Data{"OLS, line": five(), "OLS, plane": cross(), "OLS, linear": three} {
		if got := evaluate(t, regression(storedFit(models.OLS, nil)), data).Focus.Describe(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheScriptSaysWhichNumbersAreLogarithms(t *testing.T) {
	data := cross()
	data.YLog = true
	script, err := evaluate(t, regression(), data).Python()
	if err != nil || !strings.Contains(script, "y is the base-10 logarithm") || strings.Contains(script, "x is the") {
		t.Errorf("%v\n%s", err, script)
	}
}

func TestFormulasOfSeveralInputsHoldOnLogAxes(t *testing.T) {
	for _, name := range []string{"a", "x"} {
		data, cell := cross(), regression(storedFit(models.OLS, nil))
		data.XLabel, data.XLog, data.YLog = name, true, true
		inList, _ := evaluate(t, cell, data).Focus.Formulas()
		inTab := open(t, cell, data, tabs.NewWeights).Formula
		for _, got := range []string{inList, inTab} {
			if strings.ReplaceAll(got, "\u00a0", " ") != "log₁₀ y = 1 + 3 log₁₀ "+name+" + 0.5 b" {
				t.Errorf("the formula is %q", got)
			}
		}
	}
}

func TestMyLineIsASpotAmongAllLines(t *testing.T) {
	cell := regression(storedFit(models.OLS, nil))
	cell.MyLine = &notebook.Line{X: [2]float64{1, 3}, Y: [2]float64{3, 7}}
	p := open(t, cell, five(), tabs.NewWeightSpace).Lines
	mine, want := p.Spots[len(p.Spots)-1], 0.0
	if mine != (tabs.LineSpot{Slope: 2, Intercept: 1}) {
		t.Fatalf("my line is %+v", mine)
	}
	for _, q := range five().Points {
		residual := q.Y - 1 - 2*q.X
		want += residual * residual
	}
	tilt, lift := 2-p.Slope, 1+2*p.MeanX-p.MeanY
	near(t, "its error", p.Least+p.Spread*tilt*tilt+p.Count*lift*lift, want, 1e-9)
}
