package study

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"marginalia/models"
)

type svmCase struct {
	Name    string
	Request struct {
		Params models.Params
		Points []struct{ X, Y, Class float64 }
	}
	Want struct{ Objective float64 }
}

// sharedCase returns a request of the models' own test data, with its certified optimum.
func sharedCase(t testing.TB, name string) (models.Request, float64) {
	t.Helper()
	for _, raw := range load[[]json.RawMessage](t, "../testdata/svm.json") {
		var c svmCase
		if json.Unmarshal(raw, &c) != nil || c.Name != name {
			continue
		}
		req := models.Request{Model: models.SVM, Params: c.Request.Params}
		for _, p := range c.Request.Points {
			req.Points = append(req.Points, models.Point{X: p.X, Y: p.Y, Class: fmt.Sprint(p.Class)})
		}
		return req, c.Want.Objective
	}
	t.Fatalf("no case %q", name)
	return models.Request{}, 0
}

func mustDescend(t testing.TB, req models.Request, exact *models.Result, seed uint64, rate float64, step int) *Descent {
	t.Helper()
	descent, err := Descend(t.Context(), req, exact, seed, rate, step)
	if err != nil {
		t.Fatal(err)
	}
	return descent
}

func TestDescentAgreesWithNumPy(t *testing.T) {
	plan := load[plan](t, "testdata/plan.json")
	req := models.Request{
		Model: models.SVM, Params: models.Params{"c": plan.Descent.C, "standardize": true},
		Points: plan.Points["classes"], ExcludeOutliers: true,
	}
	exact := mustFit(t, req)
	start := mustDescend(t, req, exact, plan.Descent.Seed, 0.1, -5)
	// At w = 0 and b = 0 each of the 41 fitted points has a slack of 1.
	if want := (Step{Visited: -1, Rate: 0.1, W: []float64{0, 0}, Objective: 41 * plan.Descent.C}); !reflect.DeepEqual(start.Current, want) ||
		!reflect.DeepEqual(start.Previous, want) {
		t.Errorf("step 0 = %+v after %+v", start.Current, start.Previous)
	}
	steps := load[reference](t, "testdata/reference.json").Descent
	previous := start.Current
	for i, want := range steps {
		descent := mustDescend(t, req, exact, plan.Descent.Seed, 0.1, i+1)
		s := descent.Current
		if s.Visited != plan.Descent.Visits[i] || s.Pushed != (want[1] < 1) || !reflect.DeepEqual(descent.Previous, previous) {
			t.Fatalf("step %d = %+v after %+v", i+1, s, descent.Previous)
		}
		wantClose(
			t,
			fmt.Sprint("step ", i+1),
			[]float64{s.Rate, s.Margin, s.W[0], s.W[1], s.B, s.Objective},
			want,
			1e-10,
		)
		previous = s
	}
	for _, point := range start.Trace[1:] {
		if point.Step <= len(steps) {
			wantClose(t, "trace", []float64{point.Objective}, steps[point.Step-1][5:], 1e-10)
		}
	}
}

func TestDescentEndsNearTheOptimum(t *testing.T) {
	for _, c := range []struct {
		name   string
		seeds  uint64
		excess float64
	}{{"overlap/linear/C 1", 100, 0.01}, {"overlap/linear/C 0.001", 5, 0.01}, {"overlap/linear/C 1000", 5, 0.01}} {
		req, optimum := sharedCase(t, c.name)
		exact := mustFit(t, req)
		for seed := range c.seeds {
			d := mustDescend(t, req, exact, seed, 0, math.MaxInt)
			if excess := d.Current.Objective/optimum - 1; !(excess > -1e-9 && excess < c.excess) {
				t.Errorf("%s, seed %d: ends %.3g%% above the optimum", c.name, seed, 100*excess)
			}
			if last := d.Trace[len(d.Trace)-1]; len(d.Trace) > 402 || last.Step != d.Steps ||
				last.Objective != d.Current.Objective {
				t.Errorf("%d trace points end with %+v", len(d.Trace), last)
			}
		}
	}
}

func TestDescentStaysFiniteAtAnyScale(t *testing.T) {
	for _, scale := range []float64{0, 1e-200, 1e-9, 1, 1e12} {
		for _, c := range []float64{1e-6, 1, 1e9} {
			req := models.Request{Model: models.SVM, Params: models.Params{"c": c}, Points: twoClasses(3, 2)}
			for i := range req.Points {
				req.Points[i].X *= scale
				req.Points[i].Y *= scale
			}
			d := mustDescend(t, req, mustFit(t, req), 1, 0, math.MaxInt)
			if s := d.Current; math.IsNaN(0*(s.W[0]+s.W[1]+s.B+s.Margin+s.Objective)) || !(d.Rate > 0) {
				t.Errorf("scale %g, C = %g: %+v", scale, c, s)
			}
		}
	}
}

func TestDescentRefusals(t *testing.T) {
	for _, c := range []struct {
		params        models.Params
		rate          float64
		code, mention string
	}{
		{models.Params{"kernel": "rbf"}, 0, models.CodeInvalid, "linear"},
		{models.Params{"hard_margin": true}, 0, models.CodeInvalid, "hard margin"},
		{nil, -1, models.CodeInvalid, "step size"},
		{nil, math.NaN(), models.CodeInvalid, "step size"},
		{nil, 1e6, models.CodeOutOfReach, "smaller"},
	} {
		req := models.Request{Model: models.SVM, Params: c.params, Points: twoClasses(5, 5)}
		_, err := Descend(t.Context(), req, mustFit(t, req), 1, c.rate, 0)
		wantRefusal(t, err, c.code, c.mention)
	}

	req := models.Request{Model: models.SVM, Points: twoClasses(5, 5)}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Descend(ctx, req, mustFit(t, req), 1, 0, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestDescentWeighsClassesAndTakesOnePairOfSeveral(t *testing.T) {
	req := models.Request{
		Model:  models.SVM,
		Params: models.Params{"class_weight": "balanced"},
		Points: builtIn(t, "imbalanced", 0, 1),
	}
	d := mustDescend(t, req, mustFit(t, req), 1, 0.1, 1)
	// Of 56 points, 7 are of class B. The first step moves b from 0 by η y times the price n / (2 × the class's size).
	want := map[string]float64{"A": -0.1 * 56 / (2 * 49), "B": 0.1 * 56 / (2 * 7)}[req.Points[d.Current.Visited].Class]
	wantClose(t, "b", []float64{d.Current.B}, []float64{want}, 1e-12)
	wantRatio(t, "the last objective", d.Trace[len(d.Trace)-1].Objective, d.Optimum, 0.01)

	req.Points = append(req.Points, models.Point{X: 3, Y: 3, Class: "C"})
	whole := mustFit(t, req)
	_, err := Descend(t.Context(), req, whole, 1, 0, 0)
	wantRefusal(t, err, models.CodeTooManyClasses, "there are 3")
	d = mustDescend(t, req, whole.Machines[0], 1, 0, math.MaxInt)
	wantRatio(t, "a pair's last objective", d.Current.Objective, whole.Machines[0].Objective, 0.01)
}

func TestARunThatFallsShortSaysWhy(t *testing.T) {
	penguins, separable := builtIn(t, "penguins", 0, 0), builtIn(t, "separable", 0, 1)
	for _, c := range []struct {
		points   []models.Point
		params   models.Params
		rate     float64
		mention  string
		unscaled bool
	}{
		{penguins, models.Params{"c": 3}, 0, "2.1 times the optimum, because the points lie far from the origin", true},
		{penguins, models.Params{"c": 3, "standardize": true}, 0, "", false},
		{builtIn(t, "penguins_gentoo", 0, 0), nil, 0, "different scales", true},
		{separable, nil, 0, "", false},
		{separable, nil, 1e-6, "step size of 1e-06", false},
		{twoClasses(5, 5), models.Params{"c": 1e4, "standardize": true}, 0, "too long", false},
	} {
		req := models.Request{Model: models.SVM, Params: c.params, Points: c.points}
		d := mustDescend(t, req, mustFit(t, req), 1, c.rate, 0)
		short := d.Trace[len(d.Trace)-1].Objective > 1.05*d.Optimum
		if !strings.Contains(d.Shortfall, c.mention) || (d.Shortfall != "") != short || short != (c.mention != "") ||
			d.Unscaled != c.unscaled {
			t.Errorf("want %q, got %q and unscaled %v", c.mention, d.Shortfall, d.Unscaled)
		}
	}
}

func BenchmarkDescend(b *testing.B) {
	req, _ := sharedCase(b, "overlap/linear/C 1")
	exact := mustFit(b, req)
	for b.Loop() {
		mustDescend(b, req, exact, 1, 0, 100)
	}
}
