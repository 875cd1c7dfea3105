package stepwise

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/dataset"
)

func fitted(t *testing.T, name, model string, params models.Params) (*models.Result, []models.Point, []int) {
	t.Helper()
	set, err := dataset.Load(name, 0, 0.4, 3)
	if err != nil {
		t.Fatal(err)
	}
	exact, err := models.Fit(t.Context(), models.Request{Model: model, Params: params, Points: set.Points})
	if err != nil {
		t.Fatal(err)
	}
	used := make([]int, len(set.Points))
	for i := range used {
		used[i] = i
	}
	return exact, set.Points, used
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTheClosedFormTakesTheTextbooksSteps(t *testing.T) {
	const lambda = 7.0
	exact, points, _ := fitted(t, "line", models.Ridge, models.Params{"lambda": lambda})
	usual, _ := Descend(exact, 0)
	for _, share := range []float64{0.1, 0.5, 0.9, 1.02} {
		g, err := Descend(exact, share*usual.Limit)
		if err != nil {
			t.Fatal(err)
		}
		var w, b float64
		for step := range 60 {
			xe, sum, objective := 0.0, 0.0, lambda*w*w
			for _, p := range points {
				e := p.Y - w*p.X - b
				xe, sum, objective = xe+p.X*e, sum+e, objective+e*e
			}
			near(t, "w", g.Coefficients(step)[0], w, 1e-9)
			near(t, "b", g.Coefficients(step)[1], b, 1e-9)
			near(t, "the objective", g.Objective(step), objective, 1e-9)
			w, b = (1-2*g.Rate*lambda)*w+2*g.Rate*xe, b+2*g.Rate*sum
		}
		if grew := g.Objective(g.Steps) > g.Objective(0); grew != (share > 1) || g.Diverges() != grew || g.Arrives == grew {
			t.Errorf("at %g of the limit: grew %v, diverges %v, arrives %v", share, grew, g.Diverges(), g.Arrives)
		}
	}
}

func TestGradientDescentEndsAtTheExactFit(t *testing.T) {
	for _, c := range []struct {
		data, model string
		params      models.Params
	}{
		{"line", models.OLS, nil},
		{"line", models.OLS, models.Params{"intercept": false}},
		{"temperature", models.OLS, nil},
		{"curve", models.OLS, models.Params{"degree": 3.0}},
		{"sparse", models.Ridge, models.Params{"lambda": 3.0, "standardize": true}},
		{"wave", models.Ridge, models.Params{"degree": 5.0, "standardize_powers": true}},
		{"wave", models.KernelRidge, models.Params{"kernel": "poly", "degree": 3.0, "standardize": true}},
	} {
		exact, points, _ := fitted(t, c.data, c.model, c.params)
		g, err := Descend(exact, 0)
		if err != nil || !g.Arrives {
			t.Fatalf("%v does not arrive: %v", c, err)
		}
		for i, p := range points {
			near(t, fmt.Sprint(c), g.Curve(g.Steps)(p), exact.Fitted[i], 1e-6)
		}
	}
}

func TestSMOsDualRisesUnderThePrimalToTheExactFit(t *testing.T) {
	for _, c := range []struct {
		data   string
		params models.Params
	}{
		{"overlapping", models.Params{"c": 0.001}},
		{"moons", models.Params{"c": 10.0}},
		{"moons", models.Params{"kernel": "rbf", "c": 3.0}},
		{"circles", models.Params{"kernel": "poly", "degree": 2.0}},
		{"imbalanced", models.Params{"kernel": "laplacian", "class_weight": "balanced"}},
		{"separable", models.Params{"hard_margin": true}},
		{"breast_cancer", models.Params{"standardize": true}},
	} {
		exact, points, used := fitted(t, c.data, models.SVM, c.params)
		run, err := Optimise(t.Context(), exact, points, used, math.MaxInt, nil)
		if err != nil || !run.Arrives {
			t.Fatalf("%v does not arrive: %v", c, err)
		}
		for k, s := range run.Trace[1:] {
			if rounding := 1e-9 * exact.Objective; s.Dual < run.Trace[k].Dual || s.Dual > exact.Objective+rounding ||
				s.Primal < exact.Objective-rounding {
				t.Fatalf("%v: %+v follows %+v, and the optimum is %v", c, s, run.Trace[k], exact.Objective)
			}
		}
		near(t, "the primal", run.Now.Primal, exact.Objective, 1e-6)
		near(t, "the dual", run.Now.Dual, exact.Objective, 1e-9)
		for i, p := range points {
			if near(t, fmt.Sprint(c), run.Values[i], exact.Fitted[i], 1e-4); p.Inputs.Len() == 0 {
				near(t, "the field", run.Field([]float64{p.X}, []float64{p.Y})[0], run.Values[i], 1e-9)
			}
		}
	}
}

func TestMovesByHandKeepTheConstraintsAndScoreTheTrueDual(t *testing.T) {
	exact, points, used := fitted(t, "moons", models.SVM, models.Params{"kernel": "rbf", "c": 2.0})
	var moves []Move
	for k, alpha := range []float64{0.5, 9, -1, 1.2, 0.3, 1.9} {
		moves = append(moves, Move{First: k % 3, Second: 1 + k, Alpha: &alpha})
		run, err := Optimise(t.Context(), exact, points, used, 4, moves)
		if err != nil {
			t.Fatal(err)
		}
		dual := floats.Sum(run.Alpha)
		for i, p := range points {
			for j, q := range points {
				dual -= run.Alpha[i] * run.Alpha[j] * exact.Signs[i] * exact.Signs[j] * exact.Similarity(p, q) / 2
			}
		}
		near(t, "the dual", run.Now.Dual, dual, 1e-12)
		if near(t, "Σ αy", floats.Dot(run.Alpha, exact.Signs), 0, 1e-12); floats.Min(run.Alpha) < 0 || floats.Max(run.Alpha) > 2 {
			t.Errorf("α leaves its box: %v", run.Alpha)
		}
	}
}
