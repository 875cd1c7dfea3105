package analysis

import (
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

// The expected values here are worked by hand, from the sums given with five and gap.

func TestWorkedRidge(t *testing.T) {
	cell := cellOf(Regression, models.Params{"lambda": 10.0})
	cell.Study.Probe = new(7.0)
	w := open(t, cell, five(), TabEquations).Worked
	near(t, "XᵀX", w.OLS.XtX[0][0], 10, 1e-12)
	near(t, "Xᵀy", w.OLS.Xty[0], 6, 1e-12)
	near(t, "OLS b", w.OLS.B, 2.2, 1e-12)
	near(t, "XXᵀ, first and last", w.Ridge.Gram(0, 4), -4, 1e-12)
	near(t, "α = e/λ", w.Ridge.Alphas()[0], (2-3.4)/10, 1e-12)
	near(t, "Xᵀα", w.DualWeights[0], 0.3, 1e-12)
	near(t, "primal f(7)", w.Prediction.Primal, 5.2, 1e-12)
	near(t, "dual f(7)", w.Prediction.Dual, 5.2, 1e-12)
}

func TestWorkedSystemsHold(t *testing.T) {
	for _, params := range []models.Params{
		{"kernel": "rbf"}, {"kernel": "rbf", "intercept": false, "standardize": true},
		{"kernel": "poly"}, {"kernel": "poly", "intercept": false}, {"kernel": "poly", "powers": true, "standardize": true},
	} {
		w := open(t, cellOf(Regression, params.With("lambda", 2.0)), five(), TabEquations).Worked
		ridge := w.Ridge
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
	data := Data{}
	for i := range 30 {
		data.Points = append(data.Points, Point{X: float64(i), Y: math.Sin(float64(i))})
	}
	cell := cellOf(Regression, models.Params{"kernel": "poly", "degree": 15.0, "gamma": 1.0})
	if !open(t, cell, data, TabEquations).Worked.Prediction.DigitsLost || !open(t, cell, data, TabKernel).Kernel.DigitsLost {
		t.Error("kernel values of 1e40 cannot sum to a number near 1")
	}
}

func TestWorkedSVM(t *testing.T) {
	p := open(t, cellOf(SVM, models.Params{"c": 10.0}), gap(), TabEquations)
	near(t, "Σα of a class", p.Worked.AlphaSums[0], 0.5, 1e-7)
	near(t, "Σαy", p.Worked.Balance(), 0, 0)
	near(t, "dual", p.Lead.Dual, 0.5, 1e-7)
}

func TestSweepOfALine(t *testing.T) {
	s := open(t, cellOf(Regression, nil), five(), TabSweep).Sweep
	if len(s.Tiles) != 6 || len(s.Path) != 37 {
		t.Fatalf("%d tiles, %d steps", len(s.Tiles), len(s.Path))
	}
	for _, tile := range s.Tiles {
		near(t, tile.Caption, tile.Weights[0], 6/(10+tile.Value.(float64)), 1e-12)
	}
	for _, step := range s.Path {
		near(t, "weight", step.Weights[0], 6/(10+step.Strength), 1e-12)
		near(t, "degrees of freedom", step.Freedom, 1+10/(10+step.Strength), 1e-9)
	}
}

func TestSweepOfAMargin(t *testing.T) {
	for _, step := range open(t, cellOf(SVM, nil), gap(), TabSweep).Sweep.Path {
		// The objective is w²/2 + 2C(1 − w)₊ + 2C(1 − 2w)₊.
		c := step.Strength
		w := min(6*c, max(0.5, min(2*c, 1)))
		near(t, "margin width × w", step.MarginWidth*w, 2, 1e-5)
		near(t, "½‖w‖²", step.Penalty, w*w/2, 1e-6)
		near(t, "C Σξ", step.Loss, 2*c*(1-w+max(0, 1-2*w)), 1e-6)
		if want := map[bool]int{true: 4, false: 2}[w <= 0.5]; step.SupportVectors != want {
			t.Errorf("C = %v: %d support vectors, want %d", c, step.SupportVectors, want)
		}
	}
}

func TestWeightSpace(t *testing.T) {
	line := open(t, cellOf(Regression, models.Params{"lambda": 10.0}), five(), TabWeights).Weights
	near(t, "OLS", line.Free[0], 0.6, 1e-12)
	near(t, "least error", line.Least, 2.4, 1e-12)
	near(t, "t", line.Budget, 0.09, 1e-12)
	near(t, "error on the parabola", line.Error, 2.4+10*0.3*0.3, 1e-12)

	// With γ = ½ and coef0 = 1, the kernel's features are 1, x and x²/2.
	for second, powers := range map[float64]bool{1: true, 0.5: false} {
		s := open(t, cellOf(Regression, models.Params{"kernel": "poly", "degree": 2.0, "gamma": 0.5, "powers": powers, "lambda": 3.0}), five(), TabWeights).Weights
		// For x and x², XᵀX = [10 60; 60 374] and Xᵀy = (6, 32).
		a, b, d, g, h := 10.0+3, 60*second, 374*second*second+3, 6.0, 32*second
		near(t, "w₁", s.Ridge[0], (d*g-b*h)/(a*d-b*b), 1e-9)
		near(t, "w₂", s.Ridge[1], (a*h-b*g)/(a*d-b*b), 1e-9)
		near(t, "curvature", s.Curvature[0][1], b, 1e-9)
		u, v := s.Ridge[0]-s.Free[0], s.Ridge[1]-s.Free[1]
		near(t, "the contour through ridge", s.Least+10*u*u+2*b*u*v+(d-3)*v*v, s.Error, 1e-6)
		if !slices.Equal(s.Powers, []int{1, 2}) {
			t.Errorf("powers %v", s.Powers)
		}
	}
}

func TestKernelOfARegression(t *testing.T) {
	data := five()
	slices.Reverse(data.Points)
	p := open(t, cellOf(Regression, models.Params{"kernel": "rbf", "gamma": 0.5}), data, TabKernel)
	k := p.Kernel
	sum := k.Offset
	for a, i := range k.Rows {
		near(t, "k", k.Gram[0][a], math.Exp(-0.5*float64(a*a)), 1e-12)
		sum += k.Bump(i, 2.5)
	}
	near(t, "the bumps' sum", sum, p.Lead.At(2.5, 0), 1e-9)
}

func TestLiftAndPair(t *testing.T) {
	rings := Data{Points: []Point{{X: 1}, {Y: -1}, {X: -1}, {X: 1, Y: 2, Class: 1}, {X: -2, Y: 1, Class: 1}, {X: 2, Y: -1, Class: 1}}}
	cell := cellOf(SVM, models.Params{"kernel": "rbf"})
	cell.Study.Selected, cell.Study.Other = 4, 1
	k := open(t, cell, rings, TabKernel).Kernel
	near(t, "the plane between heights 1 and 5", k.Lift.Level, 3, 1e-6)
	near(t, "points on their side", float64(k.Lift.Right), 6, 0)
	near(t, "((1, 2)·(1, 0) + 1)²", k.Pair.Direct, 4, 1e-12)
	near(t, "φ·φ", k.Pair.WithFeatures, 4, 1e-12)
}

func TestHeldOutPoints(t *testing.T) {
	data := gap()
	data.Classes = []string{"z", "a"} // so that the first class is +1
	data.Points = append(data.Points, Point{X: -3, Test: true}, Point{X: 3, Test: true}, Point{X: 4, Test: true}, Point{X: 5, Class: 1, Test: true})
	e := evaluate(t, cellOf(SVM, nil), data)
	if got := e.Confusion(); got != [2][2]int{{1, 2}, {0, 1}} {
		t.Errorf("confusion %v", got)
	}
	training, test := e.Lead.Errors()
	near(t, "training error", training, 0, 0)
	near(t, "test error", test, 0.5, 0)

	line := five()
	line.Points = append(line.Points, Point{X: 10, Y: 5.2, Test: true})
	_, test = evaluate(t, cellOf(Regression, nil), line).Lead.Errors()
	near(t, "test RMSE", test, 3, 1e-12)
}

func TestRemediesClearObstacles(t *testing.T) {
	for _, c := range []struct {
		cell Cell
		data Data
		tab  string
	}{
		{cellOf(Regression, models.Params{"kernel": "rbf"}), five(), TabWeights},
		{cellOf(Regression, models.Params{"lambda": 0.0}), five(), TabKernel},
		{cellOf(SVM, models.Params{"kernel": "rbf"}), gap(), TabSGD},
		{cellOf(SVM, models.Params{"hard_margin": true}), gap(), TabCrossval},
		{cellOf(SVM, models.Params{"hard_margin": true}), gap(), TabSweep},
	} {
		p, err := evaluate(t, c.cell, c.data).Open(t.Context(), c.tab, nil)
		if err != nil || p.Obstacle == "" || p.Remedy == nil {
			t.Fatalf("%s: %+v, %v", c.tab, p, err)
		}
		for name, value := range p.Remedy {
			c.cell.Params[name] = value
		}
		open(t, c.cell, c.data, c.tab)
	}
}
