package study

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"marginalia/models"
	"marginalia/models/budget"
)

func TestTheLearningCurveKeepsItsFirstSizesAtTheDeadline(t *testing.T) {
	req, ctx := models.Request{Model: models.SVR, Points: spreadPoints(200, 2, 0, 1)}, newTimer()
	part, err := Learn(ctx, req, 50, 1, func(_ *Learning, done, _ int) {
		if done == 3 {
			ctx.ring()
		}
	})
	whole, wholeErr := Learn(t.Context(), req, 50, 1, nil)
	if err != nil || wholeErr != nil {
		t.Fatal(err, wholeErr)
	}
	count := len(part.Sizes)
	if count < 3 || count == len(whole.Sizes) || len(part.Warnings) != 1 || part.Warnings[0].Code != WarnPartial ||
		!slices.Equal(part.Validation.Mean, whole.Validation.Mean[:count]) {
		t.Errorf("%+v, want the start of %+v, marked", part, whole)
	}
}

func TestOtherSamplesKeepTheFirstAtTheDeadline(t *testing.T) {
	r, ctx := generated(t, models.OLS, "line", 20), newTimer()
	r.Samples = maxSamples
	whole := mustResample(t, r)
	var drawn atomic.Int64
	curve := r.Truth.Curve
	r.Truth.Curve = func(p models.Point) float64 {
		if drawn.Add(1) >= 20*500 {
			ctx.ring()
		}
		return curve(p)
	}
	part, err := Resample(ctx, r)
	if err != nil || len(part.Fits) == r.Samples || len(part.Warnings) != 1 || part.Warnings[0].Code != WarnPartial {
		t.Fatalf("%v, %v", part, err)
	}
	for k, fit := range part.Fits {
		if fit.Objective != whole.Fits[k].Objective {
			t.Errorf("sample %d has the objective %v, want %v", k, fit.Objective, whole.Fits[k].Objective)
		}
	}
}

// stalling registers a flat fit, at which time runs out once a condition holds. Its fits are made one at a time.
func stalling(t *testing.T, stalls func(*models.Result) bool) (Resampling, timer) {
	cores, clock := budget.Cores, newTimer()
	t.Cleanup(func() { budget.Cores = cores })
	budget.Cores = 1
	name := fmt.Sprint("stalling", len(models.Specs()))
	models.Register(models.Spec{
		Name: name, Task: models.Regression, Strength: "effort",
		Parameters: []models.Parameter{{Name: "effort", Kind: "number", Default: 1.0, Max: 9, SliderMax: 9}},
		Fit: func(ctx context.Context, r *models.Result) error {
			if clock.Err() == nil && stalls(r) {
				clock.ring()
				<-ctx.Done()
			}
			level := r.Sample()[0].Y
			r.Adopt(func(models.Point) float64 { return level })
			return nil
		},
	})
	return generated(t, name, "line", 20), clock
}

func TestBiasAndVarianceKeepTheirFirstValuesWhereNoSampleIsFinished(t *testing.T) {
	r, ctx := stalling(t, func(fit *models.Result) bool { return fit.Params.Number("effort") == 3 })
	part, err := BiasVariance(ctx, r, "effort", []float64{1, 2, 3, 4}, nil)
	if err != nil || part.Samples != 2 || !slices.Equal(part.Values, []float64{1, 2}) ||
		part.Warnings[0].Code != WarnPartial || part.Warnings[1].Code != WarnBestAtEdge {
		t.Errorf("%+v, %v", part, err)
	}
}

func TestBiasAndVarianceKeepTheErrorsOfTheirFirstFolds(t *testing.T) {
	var fits int
	r, ctx := stalling(t, func(*models.Result) bool { fits++; return fits == 3 })
	r.Truth = nil
	s := newSplitter(r, Varied(r.Model, nil)[0], []float64{1})
	if _ = s.measureErrors(ctx); len(s.spreads) != 1 || !(s.spreads[0].test > 0) || s.foldsDone != 2 || s.folds != 5 {
		t.Errorf("%+v", s)
	}
}
