package models_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// wantLassoOptimal checks that 2Xᵀe is λ·sign(w) where w is not 0, and within ±λ where it is.
func wantLassoOptimal(t *testing.T, r *models.Result, points []models.Point) {
	t.Helper()
	weights, bias := r.FeatureWeights()
	pulls, sizes := make([]float64, len(weights)), make([]float64, len(weights))
	var total float64
	for _, p := range points {
		features := r.FeaturesAt(p)
		e := p.Y - floats.Dot(weights, features) - bias
		total += e
		for j, v := range features {
			pulls[j], sizes[j] = pulls[j]+2*e*v, sizes[j]+math.Abs(p.Y*v)
		}
	}
	if r.Params.Bool("intercept") {
		near(t, "Σe", total, 0, 1e-8)
	}
	for j, w := range weights {
		lambda := r.Params.Number("lambda")
		miss := math.Abs(pulls[j]) - lambda
		if w != 0 {
			miss = math.Abs(pulls[j] - math.Copysign(lambda, w))
		}
		if !r.Converged || !(miss <= 1e-9*sizes[j]) {
			t.Fatalf("%v on %d points: weight %d is %v, with pull %v", r.Params, len(points), j, w, pulls[j])
		}
	}
}

func TestLassoIsOptimal(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		points := plane(2+random.IntN(30), 1+random.IntN(12), seed)
		switch seed % 4 {
		case 1:
			points = extended(points, func(p models.Point) float64 { return -p.X })
		case 2: // few values make many ties
			points = changed(points, func(p *models.Point) {
				inputs := p.Inputs.Values()
				for j, v := range inputs {
					inputs[j] = math.Copysign(1, v)
				}
				*p = with(math.Round(p.X), math.Round(p.Y/3), inputs...)
			})
		}
		params := models.Params{
			"degree": 1 + random.IntN(4), "lambda": math.Pow(10, 5*random.Float64()-3),
			"intercept": random.IntN(4) > 0, "standardize": random.IntN(2) > 0,
		}
		wantLassoOptimal(t, mustFit(t, models.Lasso, params, points), points)
	}
}

// Orthogonal inputs have wⱼ = max(0, |xⱼ·y| − λ/2) / ‖xⱼ‖², with its sign.
func TestLassoPathOfOrthogonalInputs(t *testing.T) {
	points := []models.Point{with(1, 2, 1), with(1, 4, -1), with(-1, -4, 1), with(-1, -2, -1)}
	path, err := mustFit(t, models.Lasso, nil, points).Path(t.Context())
	if err != nil || len(path) != 3 {
		t.Fatal(path, err)
	}
	for k, want := range [][]float64{{24, 40, 0, 0}, {8, 8, 2, 0}, {0, 0, 3, -1}} {
		allNear(t, "knot", append([]float64{path[k].Lambda, path[k].Loss}, path[k].Weights...), want, 1e-13)
	}
	_, err = mustFit(t, models.Ridge, nil, points).Path(t.Context())
	wantRefusal(t, err, models.CodeInvalid, "no path")
}

func TestLassoAgreesWithItsPath(t *testing.T) {
	points, params := plane(30, 5, 1), models.Params{"degree": 4, "standardize": true}
	path, err := mustFit(t, models.Lasso, params, points).Path(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, knot := range path {
		for _, lambda := range []float64{knot.Lambda, 1.01 * knot.Lambda} {
			r, want := mustFit(t, models.Lasso, params.With("lambda", lambda), points), path.At(lambda)
			allNear(t, "weights", r.FittedWeights, want, 1e-10)
			if countNonzero(r.FittedWeights) != countNonzero(want) ||
				countNonzero(r.Weights[4:]) != countNonzero(want[4:]) {
				t.Errorf("λ = %v: got %v and %v, want the zeros of %v", lambda, r.FittedWeights, r.Weights, want)
			}
		}
	}
}

func TestSuggestedLassoKeepsTheInputsThatMatter(t *testing.T) {
	points := plane(200, 10, 1)
	r := mustFit(t, models.Lasso, models.Suggest(models.Request{Model: models.Lasso, Points: points}), points)
	if w := r.Weights; slices.Contains([]float64{w[0], w[9]}, 0) || countNonzero(w) > 3 {
		t.Errorf("λ = %v gives %v", r.Params["lambda"], w)
	}
	points = line(0, 3, 6, 9)
	r = mustFit(t, models.Lasso, models.Suggest(models.Request{Model: models.Lasso, Points: points}), points)
	near(t, "slope", r.Weights[0], 2, 1e-12)
}
