package study

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/dataset"
)

// generated returns a request on a built-in set, with its truth.
func generated(t testing.TB, model, name string, size int) Resampling {
	t.Helper()
	source, _ := dataset.Find(name)
	return Resampling{
		Request: models.Request{Model: model, Points: builtIn(t, name, size, 1)},
		Truth:   &Truth{Curve: source.Truth, Noise: source.Noise},
	}
}

func mustResample(t testing.TB, r Resampling) *Resampled {
	t.Helper()
	resampled, err := Resample(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return resampled
}

func mustSplit(t testing.TB, r Resampling, parameter string, values ...float64) *Decomposition {
	t.Helper()
	split, err := BiasVariance(t.Context(), r, parameter, values, nil)
	if err != nil {
		t.Fatal(err)
	}
	return split
}

func coordinates(points []models.Point) (xs, ys []float64) {
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	return xs, ys
}

func wantRatio(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got/want-1) <= tolerance) {
		t.Errorf("%s = %g, want %g", what, got, want)
	}
}

func TestOtherSamplesSpreadAsTheoryHasIt(t *testing.T) {
	r := generated(t, models.OLS, "line", 50)
	r.Samples = 1000
	xs, ys := coordinates(r.Points)
	meanX, varianceX := stat.PopMeanVariance(xs, nil)
	slopes := func() (slopes []float64) {
		for _, fit := range mustResample(t, r).Fits {
			slopes = append(slopes, fit.Weights[0])
		}
		return slopes
	}
	// The tolerances are three standard errors of 1,000 samples.
	mean, variance := stat.MeanVariance(slopes(), nil)
	wantRatio(t, "the mean slope", mean, 0.62, 0.005)
	wantRatio(t, "the slope's variance, σ² / Σ(x − x̄)²", variance, 0.25/(50*varianceX), 0.14)
	var middle float64
	for _, fit := range mustResample(t, r).Fits {
		middle += fit.At(5, 0) / float64(r.Samples)
	}
	wantRatio(t, "the mean fit", middle, 4.7, 0.002)

	// Resampling the points estimates White's variance, Σ(x − x̄)²e² / (Σ(x − x̄)²)².
	r.Truth = nil
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	white := 0.0
	for i, x := range xs {
		white += squared((x - meanX) * (ys[i] - intercept - slope*x) / (50 * varianceX))
	}
	wantRatio(t, "the resampled slope's variance", stat.Variance(slopes(), nil), white, 0.14)
}

func TestSamplesKeepTheirDrawsAndLeaveOutWhatTheFitDoes(t *testing.T) {
	r := generated(t, models.Ridge, "outliers", 0)
	before := mustResample(t, r).Fits
	if len(before) != 20 || before[0].Sample()[4] != r.Points[4] || before[0].Sample()[0] == before[1].Sample()[0] {
		t.Fatalf("%d fits, the first of %v", len(before), before[0].Sample())
	}
	r.Points[0].Test, r.ExcludeOutliers = true, true
	r.Points = append(r.Points, models.Point{X: 3})
	for k, fit := range mustResample(t, r).Fits {
		want := slices.DeleteFunc(before[k].Sample()[1:], func(p models.Point) bool { return p.Outlier })
		if got := fit.Sample(); !slices.Equal(got[:len(got)-1], want) {
			t.Fatalf("sample %d went from %v to %v", k, want, got)
		}
	}
	r.Truth = nil
	fitted, _ := fittedPoints(r.Request)
	for _, fit := range mustResample(t, r).Fits {
		drawn := fit.Sample()
		if len(drawn) != len(fitted) ||
			slices.ContainsFunc(drawn, func(p models.Point) bool { return !slices.Contains(fitted, p) }) {
			t.Fatalf("drew %v from %v", drawn, fitted)
		}
	}
}

func TestRidgeTradesBiasForVarianceByItsFormula(t *testing.T) {
	r := generated(t, models.Ridge, "line", 0)
	r.Samples, r.Predict = 1000, r.Points
	xs, _ := coordinates(r.Points)
	const n, noise, slope = 18, 0.25, 0.62
	squares := n * stat.PopVariance(xs, nil)
	split := mustSplit(t, r, "", 1, 100, 1e4)
	for i, lambda := range split.Values {
		kept := squares / (squares + lambda) // the share of the slope
		bias, variance := squared((1-kept)*slope)*squares/n, noise*(1+kept*kept)/n
		wantRatio(t, "bias²", split.BiasSquared[i], bias, 1e-9)
		// Three standard errors of 500 pairs.
		wantRatio(t, "variance", split.Variance[i], variance, 0.19)
		wantRatio(t, "training error", split.Training[i], bias+noise*(n-2+squared(1-kept))/n, 0.05)
		wantRatio(t, "test error", split.Test[i], bias+variance+noise, 0.02)
	}
	if split.Parameter != "lambda" || split.Basis != TestOnTruth || split.Noise != noise || len(split.Values) != 3 {
		t.Errorf("%+v", split)
	}
}

func TestTheTestErrorIsAU(t *testing.T) {
	split := mustSplit(t, generated(t, models.OLS, "sine", 0), "degree", 1, 3, 9)
	test, training := split.Test, split.Training
	if test[1] > test[0]/2 || test[1] > test[2]/2 || training[0] < training[1] || training[2] > 1e-20 {
		t.Errorf("test errors %v, training errors %v", test, training)
	}
	// The mean of a whole period misses the sine by about its mean square.
	if whole := mustSplit(t, generated(t, models.OLS, "sine", 0), ""); whole.Values[0] != 0 ||
		math.Abs(whole.BiasSquared[0]-0.5) > 0.06 {
		t.Errorf("at degree %g, bias² is %g", whole.Values[0], whole.BiasSquared[0])
	}
	if split.BiasSquared[2] > 1e-6 || split.Variance[2] < 1 {
		t.Errorf("degree 9 has bias² %g and variance %g", split.BiasSquared[2], split.Variance[2])
	}
}

func TestWithoutATruthNoBiasIsClaimed(t *testing.T) {
	r := Resampling{Request: models.Request{Model: models.OLS, Points: []models.Point{{X: 0, Y: 1}, {X: 1, Y: 4}}}}
	// Each point is predicted by the other's y.
	if split := mustSplit(t, r, "", 1); split.BiasSquared != nil || split.Noise != 0 || split.Basis != TestOnFolds ||
		math.Abs(split.Test[0]-9) > 1e-9 || len(split.Warnings) != 1 {
		t.Errorf("%+v", split)
	}
	// The line 1 + 3x misses (2, 5) by 2.
	r.Points = append(r.Points, models.Point{X: 2, Y: 5, Test: true})
	split := mustSplit(t, r, "", 1)
	wantClose(t, string(split.Basis), []float64{split.Training[0], split.Test[0]}, []float64{0, 4}, 1e-9)
}

func TestResamplingRefusals(t *testing.T) {
	line := models.Request{Model: models.OLS, Points: builtIn(t, "line", 0, 1)}
	late, stop := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer stop()
	for _, c := range []struct {
		r             Resampling
		late          bool
		code, mention string
	}{
		{Resampling{Request: models.Request{Model: models.SVM, Points: twoClasses(3, 3)}}, false, models.CodeInvalid, "regression"},
		{Resampling{Request: models.Request{Model: models.OLS}}, false, models.CodeTooFewPoints, "no points"},
		{Resampling{Request: line, Samples: 1}, false, models.CodeInvalid, "from 2"},
		{Resampling{Request: line, Truth: &Truth{}}, false, models.CodeInvalid, "curve"},
		{Resampling{Request: line}, true, models.CodeOutOfReach, "Time ran out"},
	} {
		ctx := t.Context()
		if c.late {
			ctx = late
		}
		_, err := Resample(ctx, c.r)
		wantRefusal(t, err, c.code, c.mention)
		_, err = BiasVariance(ctx, c.r, "", nil, nil)
		wantRefusal(t, err, c.code, c.mention)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := BiasVariance(
		ctx,
		Resampling{Request: line},
		"",
		nil,
		func(*Decomposition, int, int) { cancel() },
	); !errors.Is(
		err,
		context.Canceled,
	) {
		t.Errorf("cancelled: %v", err)
	}
}

func BenchmarkResample(b *testing.B) {
	r := generated(b, "", "wave", 50)
	for _, req := range everyFit(r.Points, nil) {
		if r.Request = req; req.Points == nil {
			continue
		}
		b.Run(req.Model+"/"+req.Params.Text("kernel"), func(b *testing.B) {
			for b.Loop() {
				mustResample(b, r)
			}
		})
	}
}
