package models_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"marginalia/models"
)

func middle(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func TestTheilSenIsTheMedianOfAllSlopes(t *testing.T) {
	for _, n := range []int{2, 3, 10, 57, 400, 601} {
		for what, change := range map[string]func(*models.Point){
			"plain":      func(*models.Point) {},
			"ties":       func(p *models.Point) { p.X, p.Y = math.Round(p.X), math.Round(p.Y) },
			"collinear":  func(p *models.Point) { p.X = math.Round(8 * p.X); p.Y = 3 * p.X },
			"timestamps": func(p *models.Point) { p.X = 1.7e9 + 1e3*p.X },
		} {
			points := changed(wave(n, 5), change)
			var slopes, levels []float64
			for i, p := range points {
				for _, q := range points[:i] {
					if p.X != q.X {
						slopes = append(slopes, (p.Y-q.Y)/(p.X-q.X))
					}
				}
			}
			slope, r := middle(slopes), mustFit(t, models.TheilSen, nil, points)
			for _, p := range points {
				levels = append(levels, p.Y-slope*(p.X-points[0].X))
			}
			if got, _ := r.Slope(); got != slope {
				t.Errorf("%s, %d points: slope %v, want %v", what, n, got, slope)
			}
			near(t, what, r.Fitted[0], middle(levels), 1e-12)
		}
	}
}

func split(points []models.Point, trimmed []bool) (kept []models.Point) {
	for i, p := range points {
		if !trimmed[i] {
			kept = append(kept, p)
		}
	}
	return kept
}

func TestTrimmedSquaresBeatsEveryOtherChoice(t *testing.T) {
	const n, size = 10, 7
	for seed := range uint64(12) {
		points := wave(n, seed)
		if seed%2 == 1 {
			points = changed(points, func(p *models.Point) { p.X, p.Y = 2000+math.Round(p.X/2), math.Round(p.Y) })
		}
		params := []models.Params{{}, {"degree": 2}, {"intercept": false}}[seed%3]
		r, least := mustFit(t, models.LTS, params.With("keep", 0.7), points), math.Inf(1)
		for _, choice := range combin.Combinations(n, size) {
			var some []models.Point
			for _, i := range choice {
				some = append(some, points[i])
			}
			least = min(least, mustFit(t, models.OLS, params, some).Objective)
		}
		near(t, fmt.Sprint("seed ", seed), r.Objective, least, 1e-9)
		kept := split(points, r.Trimmed)
		if len(kept) != size || !r.Converged {
			t.Fatalf("seed %d: %d are kept, with warnings %v", seed, len(kept), r.Warnings)
		}
		near(t, "the kept points' squares", mustFit(t, models.OLS, params, kept).Objective, least, 1e-9)
	}
}

func TestTrimmedSquaresIgnoresFarPoints(t *testing.T) {
	for _, c := range []struct{ n, inputs int }{{100, 1}, {3000, 1}, {400, 12}} {
		points := plane(c.n, c.inputs, 1)
		clean := mustFit(t, models.OLS, nil, points[c.n/5:])
		for i := range c.n / 5 {
			points[i].X, points[i].Y = points[i].X+50, -300
		}
		r := mustFit(t, models.LTS, nil, points)
		if slices.Contains(r.Trimmed[:c.n/5], false) || r.Objective > clean.Objective {
			t.Errorf("%v: a far point is kept, or %v is above %v", c, r.Objective, clean.Objective)
		}
		if proved := c.n == 100; r.Converged != proved || r.Warned("not_convex") == proved {
			t.Errorf("%v: converged = %v with warnings %v", c, r.Converged, r.Warnings)
		}
		slices.Reverse(points)
		if again := mustFit(t, models.LTS, nil, points); again.Objective != r.Objective {
			t.Errorf("%v: in reverse the objective is %v, not %v", c, again.Objective, r.Objective)
		}
	}
}

func TestStandardizedPowersAreStandardizedInputs(t *testing.T) {
	points := changed(wave(40, 1), func(p *models.Point) { p.Inputs = models.NewInputs(100*math.Cos(p.X), 7) })
	columns := changed(points, func(p *models.Point) { p.Inputs = models.NewInputs(p.X*p.X, p.X*p.X*p.X, p.Input(1), 7) })
	for _, model := range []string{models.Ridge, models.Lasso} {
		for _, intercept := range []bool{false, true} {
			params := models.Params{"lambda": 0.7, "intercept": intercept}
			want := mustFit(t, model, params.With("standardize", true), columns)
			got := mustFit(t, model, params.With("standardize_powers", true).With("degree", 3), points)
			near(t, "objective", got.Objective, want.Objective, 1e-9)
			allNear(t, "fitted", got.Fitted, want.Fitted, 1e-9)
			allNear(t, "weights", got.Weights, want.Weights, 1e-9)
			allNear(t, "fitted weights", got.FittedWeights, want.FittedWeights, 1e-9)
			w, b := got.FeatureWeights()
			near(t, "w·features", floats.Dot(w, got.FeaturesAt(points[3]))+b, want.Fitted[3], 1e-9)
		}
	}
}
