package study

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"marginalia/models"
)

// A timer is a context whose deadline passes when a test says so.
type timer struct {
	context.Context
	done chan struct{}
	ring func()
}

func newTimer() timer {
	done := make(chan struct{})
	return timer{context.Background(), done, sync.OnceFunc(func() {
		close(done)
		time.Sleep(20 * time.Millisecond) // for the news to reach the contexts below it
	})}
}

func (t timer) Done() <-chan struct{} { return t.done }

func (t timer) Err() error {
	select {
	case <-t.done:
		return context.DeadlineExceeded
	default:
		return nil
	}
}

func TestCrossValidationKeepsWhatItHasAtTheDeadline(t *testing.T) {
	cv := CrossValidation{
		Request: models.Request{Model: models.SVM, Params: models.Params{"kernel": "rbf"}, Points: spreadPoints(60, 2, 2, 1)},
		Values:  []float64{0.01, 0.1, 1, 10, 100, 1000}, Gammas: []float64{0.1, 1, 10},
	}
	var stages []*Scores
	watched := cv
	watched.SoFar = func(s *Scores) { stages = append(stages, s) }
	whole, err := CrossValidate(t.Context(), watched, nil)
	if err != nil || warned(whole, WarnPartial) || len(stages) < 2 {
		t.Fatalf("%v, after %d stages: %v", whole, len(stages), err)
	}
	for _, stop := range []int{17, 64} {
		ctx := newTimer()
		part, err := CrossValidate(ctx, cv, func(done, _ int) {
			if done == stop {
				ctx.ring()
			}
		})
		if err != nil || len(part.Values)+len(part.Grid) >= len(whole.Values)+len(whole.Grid) {
			t.Fatalf("stopped after %d fits: %v, %v", stop, part, err)
		}
		stages = append(stages, part)
	}
	for _, s := range stages {
		if !warned(s, WarnPartial) || !slices.Equal(s.Validation.Mean, whole.Validation.Mean[:len(s.Values)]) {
			t.Errorf("%v with %v, want the start of %v, marked", s.Validation.Mean, s.Warnings, whole.Validation.Mean)
		}
	}
}

func TestLongStudiesShowMarkedStagesThatEndInTheWhole(t *testing.T) {
	req := models.Request{Model: models.SVR, Points: spreadPoints(30, 1, 0, 1)}
	var splits []*Decomposition
	split, err := BiasVariance(t.Context(), Resampling{Request: req, Samples: 6}, "c", []float64{0.1, 1},
		func(d *Decomposition, _, _ int) { splits = append(splits, d) })
	if err != nil || len(splits) != 3 || !slices.Equal(splits[2].Variance, split.Variance) {
		t.Fatalf("%d stages, want one for each pair of samples, and the last as %v: %v", len(splits), split, err)
	}
	for k, d := range splits {
		if d.Samples != 2*k+2 || d.Warnings[0].Code != WarnPartial {
			t.Errorf("stage %d has %d samples and %v", k, d.Samples, d.Warnings)
		}
	}
	var curves []*Learning
	curve, err := Learn(t.Context(), req, 5, 1, func(l *Learning, _, _ int) { curves = append(curves, l) })
	if err != nil || curves[0] != nil || len(curve.Warnings) > 0 {
		t.Fatalf("one size is drawn as %v, and the whole as %v: %v", curves[0], curve, err)
	}
	for k, l := range curves[1:] {
		if l.Warnings[0].Code != WarnPartial || !slices.Equal(l.Validation.Mean, curve.Validation.Mean[:k+2]) {
			t.Errorf("%+v, want the start of %+v, marked", l, curve)
		}
	}
}

func TestBiasAndVarianceKeepTheirSamplesAtTheDeadline(t *testing.T) {
	r := Resampling{Request: models.Request{Model: models.SVR, Points: spreadPoints(30, 1, 0, 1)}, Samples: 1000}
	ctx, values := newTimer(), []float64{0.1, 1}
	part, err := BiasVariance(ctx, r, "c", values, func(*Decomposition, int, int) { ctx.ring() })
	if err != nil || part.Samples == r.Samples || part.Warnings[0].Code != WarnPartial {
		t.Fatalf("%v, %v", part, err)
	}
	r.Samples = part.Samples
	want, err := BiasVariance(t.Context(), r, "c", values, nil)
	if err != nil || !slices.Equal(part.Variance, want.Variance) {
		t.Errorf("the variance is %v, want %v: %v", part.Variance, want, err)
	}
}
