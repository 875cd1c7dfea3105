package models_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"marginalia/models"
)

var smoothers = []struct {
	model  string
	params models.Params
}{
	{models.Ridge, models.Params{"degree": 1}},
	{models.Ridge, models.Params{"degree": 4, "standardize": true}},
	{models.KernelRidge, models.Params{"kernel": "linear"}},
	{models.KernelRidge, models.Params{"kernel": "poly", "degree": 4, "gamma": 0.05, "coef0": 2}},
	{models.KernelRidge, models.Params{"kernel": "poly", "degree": 3, "coef0": 0, "standardize": true}},
	{models.KernelRidge, models.Params{"kernel": "rbf", "gamma": 0.02}},
	{models.KernelRidge, models.Params{"kernel": "rbf", "gamma": 2}},
	{models.KernelRidge, models.Params{"kernel": "rbf", "gamma": 900}},
}

// dualSolution solves (K + λI)α + b = y and Σα = 0 densely, and returns α, b and diag H.
func dualSolution(t *testing.T, r *models.Result, points []models.Point) (alpha []float64, b float64, leverage []float64) {
	n, lambda := len(points), r.Params.Number("lambda")
	system, y := mat.NewDense(n+1, n+1, nil), mat.NewVecDense(n+1, nil)
	for i, p := range points {
		for j, q := range points {
			system.Set(i, j, r.Similarity(p, q))
		}
		system.Set(i, i, system.At(i, i)+lambda)
		y.SetVec(i, p.Y)
		if r.Params.Bool("intercept") {
			system.Set(i, n, 1)
			system.Set(n, i, 1)
		} else {
			system.Set(n, n, 1)
		}
	}
	var inverse mat.Dense
	var solution mat.VecDense
	if inverse.Inverse(system) != nil || solution.SolveVec(system, y) != nil {
		t.Fatal("the dual system is singular")
	}
	if r.Params["kernel"] == nil {
		// At a small λ the rounding of K itself shows in α. A step of refinement through the features avoids it.
		w, miss := make([]float64, len(r.Features(0))), mat.NewVecDense(n+1, nil)
		for i, p := range points {
			floats.AddScaled(w, solution.AtVec(i), r.FeaturesAt(p))
		}
		for i, p := range points {
			miss.SetVec(i, p.Y-floats.Dot(w, r.FeaturesAt(p))-lambda*solution.AtVec(i)-solution.AtVec(n))
		}
		var correction mat.VecDense
		correction.MulVec(&inverse, miss)
		solution.AddVec(&solution, &correction)
	}
	for i := range n {
		leverage = append(leverage, 1-lambda*inverse.At(i, i))
	}
	return solution.RawVector().Data[:n], solution.AtVec(n), leverage
}

func TestPrimalAndDualRidgeAgree(t *testing.T) {
	points := append(wave(50, 1), wave(50, 1)[:5]...)
	for _, s := range smoothers {
		for _, lambda := range []float64{1e-5, 0.3, 1e4} {
			for _, intercept := range []bool{true, false} {
				t.Run(fmt.Sprint(s, lambda, intercept), func(t *testing.T) {
					r := mustFit(t, s.model, s.params.With("lambda", lambda).With("intercept", intercept), points)
					alpha, b, leverage := dualSolution(t, r, points)
					allNear(t, "leverage", r.Influence().Leverage, leverage, 1e-6)
					var objective float64
					for i, p := range points {
						near(t, "λα", lambda*r.Alpha[i], lambda*alpha[i], 1e-6)
						objective += lambda * alpha[i] * p.Y
					}
					near(t, "objective", r.Objective, objective, 1e-6)
					for x := -1.0; x < 11; x += 0.07 {
						f := b
						for i, p := range points {
							f += alpha[i] * r.Similarity(p, models.Point{X: x})
						}
						near(t, "f", r.At(x, 0), f, 1e-5)
					}
				})
			}
		}
	}
}

func TestNormFallsAsPenaltyRises(t *testing.T) {
	for seed, s := range smoothers {
		last := math.Inf(1)
		for lambda := 1e-6; lambda <= 1e12; lambda *= 100 {
			r := mustFit(t, s.model, s.params.With("lambda", lambda), wave(40, uint64(seed)))
			if !(r.NormSquared < last) {
				t.Errorf("%v: ‖w‖² rose from %v to %v at λ = %g", s, last, r.NormSquared, lambda)
			}
			last = r.NormSquared
		}
	}
}

func TestPolynomialKernelEqualsItsFeatures(t *testing.T) {
	points := wave(30, 1)
	for _, coef0 := range []float64{0, 0.5} {
		for _, intercept := range []bool{true, false} {
			r := mustFit(t, models.KernelRidge, models.Params{"kernel": "poly", "degree": 5, "gamma": 0.1, "coef0": coef0, "intercept": intercept}, points)
			w, b := r.FeatureWeights()
			for _, p := range points {
				near(t, "φ·φ", floats.Dot(r.Features(p.X), r.Features(3)), math.Pow(0.1*p.X*3+coef0, 5), 1e-13)
				near(t, "w·φ + b", floats.Dot(w, r.Features(p.X))+b, r.At(p.X, 0), 1e-11)
			}
		}
	}
}

func TestRegressionShiftsWithTheDataInAnyOrder(t *testing.T) {
	points := changed(wave(40, 1), func(p *models.Point) { p.X = math.Round(p.X*1024) / 1024 })
	moved := changed(points, func(p *models.Point) { p.X, p.Y = p.X+1.7e9, p.Y+1e6 })
	slices.Reverse(moved)
	for model, params := range map[string]models.Params{
		models.OLS: {"degree": 15}, models.Ridge: {}, models.Huber: {"degree": 3}, models.KernelRidge: {"kernel": "rbf"},
	} {
		before, after := mustFit(t, model, params, points), mustFit(t, model, params, moved)
		for _, p := range points {
			near(t, model, after.At(p.X+1.7e9, 0)-1e6, before.At(p.X, 0), 1e-8)
		}
	}
}

func TestTooFewDistinctValuesLowerTheDegree(t *testing.T) {
	points := []models.Point{{X: 2020, Y: 1}, {X: 2020, Y: 3}, {X: 2022, Y: 6}}
	for _, model := range []string{models.OLS, models.Ridge, models.Huber} {
		params := map[string]models.Params{models.Ridge: {"lambda": 0}, models.Huber: {"delta": 5}}[model].With("degree", 3)
		r := mustFit(t, model, params, points)
		allNear(t, "weights", r.Weights, []float64{2, 0, 0}, 1e-12)
		if !r.Warned("not_unique") {
			t.Errorf("%s: warnings %v", model, r.Warnings)
		}
	}
	if r := mustFit(t, models.OLS, nil, line(0.7, 0.7, 0.7)); r.Metrics.R2 != nil || r.Weights[0] != 0 || r.Intercept != 0.7 {
		t.Errorf("constant y gave %+v", r)
	}
}

// Cook's distance is defined by how far all fitted values move when one point is removed.
func TestCooksDistance(t *testing.T) {
	points, params := wave(20, 1), models.Params{"degree": 2}
	r := mustFit(t, models.OLS, params, points)
	influence := r.Influence()
	near(t, "degrees of freedom", influence.Freedom, 3, 1e-12)
	for i := range points {
		others := slices.Clone(points)
		others[i].Test = true
		moved := floats.Distance(mustFit(t, models.OLS, params, others).Fitted, r.Fitted, 2)
		near(t, "Cook's distance", influence.Cooks[i], moved*moved/(3*r.Loss/17), 1e-10)
	}
	allNear(t, "distances of a perfect fit", mustFit(t, models.OLS, nil, line(0.1, 0.2, 0.3)).Influence().Cooks, []float64{-1, -1, -1}, 0)
}

// At the optimum the clipped residuals balance the penalty: Xᵀψ(e) = λw and Σψ(e) = 0.
func TestHuberIsStationary(t *testing.T) {
	for seed := range 40 {
		points := wave(5+7*seed, uint64(seed))
		points[0].Y += math.Pow10(seed % 13)
		if seed%4 == 0 {
			points = changed(points, func(p *models.Point) { p.X, p.Y = math.Round(p.X), math.Round(p.Y) })
		}
		for _, delta := range []any{nil, 1e-4, 0.3, 1e3} {
			lambda := float64(seed % 3)
			r := mustFit(t, models.Huber, models.Params{"degree": 1 + seed%7, "lambda": lambda, "delta": delta, "standardize": true}, points)
			w, _ := r.FeatureWeights()
			gradient, sizes, d := append(floats.ScaleTo(w, -lambda, w), 0), []float64{}, r.Params.Number("delta")
			for i, p := range points {
				e := p.Y - r.Fitted[i]
				floats.AddScaled(gradient, min(max(e, -d), d), append(r.Features(p.X), 1))
				sizes = append(sizes, math.Abs(e))
			}
			if size := floats.Norm(gradient, 2); !r.Converged || size > 1e-6*d*float64(len(points))+1e-13*floats.Norm(r.Fitted, 1) {
				t.Errorf("seed %d, δ = %v (%v): gradient %v, warnings %v", seed, delta, d, size, r.Warnings)
			}
			if slices.Sort(sizes); delta == nil {
				near(t, fmt.Sprint("δ of seed ", seed), d, 1.345*(sizes[len(sizes)/2]+sizes[(len(sizes)-1)/2])/2/0.6745, 1e-7)
			}
		}
	}
}

func TestHuberIgnoresAnOutlierBesideAnExactLine(t *testing.T) {
	r := mustFit(t, models.Huber, nil, append(line(0, 1, 2, 3, 4, 5, 6, 7, 8, 9), models.Point{X: 9, Y: -11}))
	near(t, "slope", r.Weights[0], 1, 1e-7)
	if !r.Converged {
		t.Errorf("warnings %v", r.Warnings)
	}
}

func TestEquationReproducesTheCurve(t *testing.T) {
	for _, axis := range [][2]float64{{0, 1}, {1990, 3}, {1.7e9, 86400}, {1e-3, 1e-7}, {-5e14, 1}} {
		points := changed(wave(60, 1), func(p *models.Point) { p.X = axis[0] + axis[1]*p.X })
		for _, degree := range []int{1, 2, 5, 15} {
			for model, params := range map[string]models.Params{models.OLS: {}, models.KernelRidge: {"kernel": "poly", "coef0": 0, "standardize": true}} {
				r := mustFit(t, model, params.With("degree", degree), points)
				e, _ := r.Equation()
				for i, p := range points {
					var f float64
					for j, c := range e.Coefficients {
						f += c * math.Pow((p.X-e.Centre)/e.Scale, float64(j))
					}
					if math.Abs(f-r.Fitted[i]) > 1e-3*(slices.Max(r.Fitted)-slices.Min(r.Fitted)) {
						t.Fatalf("%s, degree %d on %v: %v gives %v, want %v", model, degree, axis, e, f, r.Fitted[i])
					}
				}
			}
		}
	}
	e, _ := mustFit(t, models.OLS, nil, line(0, 0.1, 0.2, 0.3)).Equation()
	if e.Centre != 0 || e.Scale != 1 || !slices.Equal(e.Coefficients, []float64{0, 0.1}) {
		t.Errorf("y = 0.1x is shown as %v", e)
	}
}

func TestSuggestOutliers(t *testing.T) {
	for _, req := range []models.Request{
		{Model: models.OLS, Params: models.Params{"degree": 6}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "rbf"}},
	} {
		var missed, invented int
		for seed := range 20 {
			req.Points = wave(60, uint64(seed))
			req.Points[3].Y += 6
			req.Points[17].Y -= 6
			found, err := models.SuggestOutliers(t.Context(), req)
			if err != nil {
				t.Fatal(err)
			}
			others := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return i == 3 || i == 17 })
			missed, invented = missed+2-(len(found)-len(others)), invented+len(others)
		}
		if missed > 2 || invented > 10 {
			t.Errorf("%v: missed %d of 40 outliers, and invented %d among 1,160 points", req.Params, missed, invented)
		}
	}
	exact := line(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
	for _, extra := range [][]models.Point{nil, {{X: 40, Y: -3}}} {
		found, _ := models.SuggestOutliers(t.Context(), models.Request{Model: models.OLS, Points: append(exact, extra...)})
		if len(found) != len(extra) || len(found) == 1 && found[0] != 10 {
			t.Errorf("an exact line with %v gave %v", extra, found)
		}
	}
}
