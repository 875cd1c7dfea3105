package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"marginalia/models"
)

// sloped draws y = slope × x + noise, with standard normal x and noise.
func sloped(n int, slope float64, seed uint64) []models.Point {
	random, points := newStream(seed, 99), make([]models.Point, n)
	for i := range points {
		x := random.NormFloat64()
		points[i] = models.Point{X: x, Y: slope*x + random.NormFloat64()}
	}
	return points
}

// mixedPoints have three inputs, some points that are left out, and with classes a third of them in one.
func mixedPoints(classes bool) []models.Point {
	random, points := newStream(3, 99), sloped(54, 2, 3)
	for i := range points {
		p := &points[i]
		p.Inputs = models.NewInputs(3*random.NormFloat64(), random.NormFloat64())
		p.Y += math.Sin(p.Inputs.At(0))
		p.Test, p.Outlier = i%19 == 0, i%17 == 1
		if p.Class = "common"; p.X+0.7*random.NormFloat64() > 0.5 {
			p.Class = "rare"
		}
		if !classes {
			p.Class = ""
		}
	}
	return points
}

func mustCompare(t *testing.T, c Comparison) *Standings {
	t.Helper()
	s, err := Compare(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestComparisonsEqualScikitLearn(t *testing.T) {
	regressions := []Contender{
		{Model: models.OLS},
		{Model: models.Ridge, Params: models.Params{"lambda": 30.0, "standardize": true}},
		{Model: models.Lasso, Params: models.Params{"lambda": 20.0}},
		{Model: models.KernelRidge, Params: models.Params{"kernel": "rbf", "gamma": 0.1, "lambda": 0.3, "intercept": false}},
	}
	classifiers := []Contender{
		{Model: models.Logistic, Params: models.Params{"c": 0.5, "kernel": "linear", "standardize": true}},
		{Model: models.SVM, Params: models.Params{"c": 10.0, "kernel": "rbf", "gamma": 1.0}},
	}
	type pair struct {
		Asked Comparison
		Got   *Standings
	}
	var cases []pair
	for _, c := range []Comparison{
		{Points: mixedPoints(false), Fits: regressions, ExcludeOutliers: true},
		{Points: mixedPoints(true), Fits: classifiers, Seed: 4},
		{Points: mixedPoints(true), Fits: classifiers, Score: MeanRecall, Folds: 3, Repeats: 2},
		{Points: mixedPoints(false), Fits: regressions, Tune: true, Folds: 4, Repeats: 1},
		{Points: mixedPoints(true), Fits: classifiers, Tune: true, Folds: 3, Repeats: 2, ExcludeOutliers: true},
	} {
		cases = append(cases, pair{c, mustCompare(t, c)})
	}
	for i, want := range askPython[Standings](t, "testdata/compare.py", cases) {
		got := cases[i].Got
		if got.Best != want.Best {
			t.Errorf("case %d: best = %d, want %d", i, got.Best, want.Best)
		}
		for j, fit := range got.Fits {
			numbers := func(s Standing) []float64 {
				return append([]float64{s.Mean, s.StandardError, s.Difference, s.Interval[0], s.Interval[1]}, s.Errors...)
			}
			wantClose(t, fmt.Sprintf("case %d, %s", i, fit.Name), numbers(fit), numbers(want.Fits[j]), 1e-6)
		}
	}
}

// Fitted to m points, a line's expected error is (1 + 1/m)(m − 2)/(m − 3), and the mean's is (1 + 1/m)(1 + slope²).
// So they are equally good where slope² = 1/(m − 3).
func TestEqualFitsAreSeldomCalledWorseAndPoorOnesMostly(t *testing.T) {
	const runs, n, m = 300, 60, 48
	fits := []Contender{{Model: models.OLS}, {Model: models.Ridge, Params: models.Params{"lambda": 1e9}}}
	share := func(slope float64, worse func(*Standings) bool) (share float64) {
		for seed := range uint64(runs) {
			if worse(mustCompare(t, Comparison{Points: sloped(n, slope, seed), Fits: fits, Seed: seed})) {
				share += 1.0 / runs
			}
		}
		return share
	}
	equal := share(math.Sqrt(1.0/(m-3)), func(s *Standings) bool { return s.Fits[1-s.Best].Worse() })
	poor := share(1, func(s *Standings) bool { return s.Fits[1].Worse() })
	if t.Logf("called worse: %.3f of equal fits, %.3f of poor ones", equal, poor); equal > 0.05 || poor < 0.8 {
		t.Fail()
	}
}

func TestTuningNeverSeesTheFoldThatScoresIt(t *testing.T) {
	for _, folds := range []int{2, 5, 8} {
		c := Comparison{
			Points: sloped(40, 0.4, 1), Fits: []Contender{{Model: models.Ridge}, {Model: models.OLS}},
			Tune: true, Folds: folds, Repeats: 1,
		}
		before := mustCompare(t, c)
		for i, fold := range before.Fold[0] {
			if fold == 0 {
				c.Points[i].Y = -30 * c.Points[i].X
			}
		}
		after := mustCompare(t, c)
		was, is := before.Fits[0].Chosen, after.Fits[0].Chosen
		if !reflect.DeepEqual(was[0], is[0]) || reflect.DeepEqual(was, is) {
			t.Errorf("%d folds: changing the first should change only the others' choices: %v, then %v", folds, was, is)
		}
	}
}

func TestTheSameFitInAnotherFormIsNotWorse(t *testing.T) {
	exact := sloped(30, 1, 1)
	for i := range exact {
		exact[i].Y = 3*exact[i].X + 1
	}
	for _, c := range []Comparison{
		{Points: sloped(30, 1, 1), Fits: []Contender{
			{Model: models.Ridge}, {Model: models.KernelRidge, Params: models.Params{"kernel": "linear"}},
		}},
		{Points: exact, Fits: []Contender{{Model: models.OLS}, {Model: models.OLS, Params: models.Params{"degree": 2.0}}}},
	} {
		if s := mustCompare(t, c); s.Fits[1-s.Best].Interval != [2]float64{} {
			t.Errorf("%s %v", s.Verdict, s.Fits[1-s.Best].Interval)
		}
	}
}

func TestFoldsAreSharedWithCrossValidationAndDealtAnew(t *testing.T) {
	c := Comparison{Points: mixedPoints(true), ExcludeOutliers: true, Seed: 7}
	c.Fits = []Contender{{Model: models.SVM}, {Model: models.Logistic}}
	s := mustCompare(t, c)
	scores, err := CrossValidate(t.Context(), CrossValidation{Request: c.request(0), Seed: 7, Values: []float64{1}}, nil)
	if err != nil || !slices.Equal(s.Fold[0], scores.Fold) || slices.Equal(s.Fold[1], s.Fold[2]) {
		t.Errorf("folds %v, error %v", s.Fold, err)
	}
	for i, p := range c.Points {
		if (s.Fold[4][i] == -1) != (p.Test || p.Outlier) {
			t.Errorf("%+v is in fold %d", p, s.Fold[4][i])
		}
	}
}

// expiring passes its deadline when it is told to.
type expiring struct {
	context.Context
	over chan struct{}
}

func (e expiring) Done() <-chan struct{} { return e.over }

func (e expiring) Err() error {
	select {
	case <-e.over:
		return context.DeadlineExceeded
	default:
		return nil
	}
}

func TestAComparisonCutShortRanksWholeRepeatsOnly(t *testing.T) {
	c := Comparison{Points: sloped(30, 1, 1), Fits: []Contender{{Model: models.OLS}, {Model: models.Huber}}, Repeats: 100}
	whole, late := mustCompare(t, c), expiring{t.Context(), make(chan struct{})}
	s, err := Compare(late, c, func(s *Standings) {
		if len(s.Fits[0].Errors) == 7 && s.Partial && s.Verdict == "" {
			close(late.over)
			time.Sleep(20 * time.Millisecond) // for the news to reach the contexts below it
		}
	})
	if err != nil || !s.Warned(WarnRepeatsLowered) || len(s.Fold) != s.Repeats ||
		!slices.Equal(s.Fits[1].Errors, whole.Fits[1].Errors[:5*s.Repeats]) {
		t.Errorf("standings %+v, error %v", s, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Compare(ctx, c, func(*Standings) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, the error is %v", err)
	}
}

func TestComparisonsAreRefusedWithTheirCause(t *testing.T) {
	const line = `"points":[{"x":0,"y":0},{"x":1,"y":1},{"x":2,"y":3}],`
	const two = `"fits":[{"model":"ols"},{"model":"ridge"}]`
	const crossed = `"points":[{"x":0,"y":0,"class":1},{"x":0,"y":0,"class":1},{"x":0,"y":0,"class":2},{"x":0,"y":0,"class":2}],`
	for _, c := range [][3]string{
		{line + `"fits":[{"model":"ols"}]`, models.CodeInvalid, "from 2 to 8"},
		{line + `"fits":[{"model":"ols"},{"model":"svm"}]`, models.CodeInvalid, "predict different things"},
		{line + `"fits":[{"model":"ols"},{"model":"ridge","lambda":1}]`, models.CodeInvalid, `"fits" must be`},
		{line + `"fits":[{"model":"ridge","params":{"lambda":[1]}},{"model":"ridge","params":{"lambda":[1]}}]`, models.CodeInvalid, "lambda"},
		{line + two + `,"repeats":-1`, models.CodeInvalid, "repeats"},
		{line + two + `,"folds":100,"repeats":100`, models.CodeTooLarge, "limit is 500"},
		{line + two + `,"score":"mean_recall"`, models.CodeInvalid, "mean_squared_error"},
		{line + two + `,"model":"ols"`, models.CodeInvalid, "Unknown field"},
		{two, models.CodeTooFewPoints, "no points"},
		{crossed + `"fits":[{"model":"svm"},{"model":"svm","params":{"hard_margin":true}}]`, models.CodeNotSeparable, "fails on fold 1"},
	} {
		asked, err := ParseComparison([]byte("{" + c[0] + "}"))
		if err == nil {
			_, err = Compare(t.Context(), asked, nil)
		}
		wantRefusal(t, err, c[1], c[2])
	}
}

// With normal inputs and noise of variance 1, a line on m points has an expected training error of 1 − 2/m, and on
// new points (1 + 1/m)(m − 2)/(m − 3).
func TestTheLearningCurveMeetsTheory(t *testing.T) {
	const runs = 150
	var sizes, training, validation [10]float64
	for seed := range uint64(runs) {
		l, err := Learn(t.Context(), models.Request{Model: models.OLS, Points: sloped(250, 1, seed)}, 5, seed, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, size := range l.Sizes {
			sizes[i] = size
			training[i] += l.Training.Mean[i] / runs
			validation[i] += l.Validation.Mean[i] / runs
		}
	}
	for i, m := range sizes {
		wantClose(t, fmt.Sprint("errors on ", m), []float64{training[i], validation[i]},
			[]float64{1 - 2/m, (1 + 1/m) * (m - 2) / (m - 3)}, 0.06)
	}
}
