package models_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

func wantRefusal(t *testing.T, err error, code, phrase string) {
	t.Helper()
	if refusal, ok := errors.AsType[*models.Error](err); !ok || refusal.Code != code || !strings.Contains(refusal.Message, phrase) {
		t.Errorf("got %#v, want %s with %q", err, code, phrase)
	}
}

func classifies(req models.Request) bool {
	spec, err := models.Lookup(req.Model)
	return err == nil && spec.Task == models.Classification
}

// forEachModel runs a test on every model with every kernel that it declares.
func forEachModel(t *testing.T, test func(t *testing.T, req models.Request)) {
	for _, model := range models.Models() {
		variants := []models.Params{{}}
		if first := models.Parameters(model, "")[0]; first.Name == "kernel" {
			variants = nil
			for _, kernel := range first.Choices {
				variants = append(variants, models.Params{"kernel": kernel})
			}
		}
		for _, params := range variants {
			t.Run(model+"/"+params.Text("kernel"), func(t *testing.T) {
				test(t, models.Request{Model: model, Params: params, Points: cloud("moons", 30, 1), Predict: []models.Point{{X: 0.5, Y: 0.5}}})
			})
		}
	}
}

// conform requires a result that is finite throughout and honest about convergence, or a refusal
// with one of the given codes.
func conform(t *testing.T, what string, req models.Request, refusals ...string) {
	t.Helper()
	r, err := models.Fit(t.Context(), req)
	if err != nil {
		if refusal, ok := errors.AsType[*models.Error](err); !ok || !slices.Contains(refusals, refusal.Code) {
			t.Errorf("%s, %v: %v", what, req.Params, err)
		}
		return
	}
	equation, _ := r.Equation()
	weights, bias := r.FeatureWeights()
	p := req.Points[0]
	if _, err := json.Marshal([]any{r, r.Fitted, r.Influence(), equation, weights, bias, r.Field([]float64{p.X}, []float64{p.Y})}); err != nil {
		t.Errorf("%s, %v: %v", what, req.Params, err)
	}
	if r.Converged == (r.Warned("not_converged") || r.Warned("not_convex")) {
		t.Errorf("%s, %v: converged = %v with warnings %v", what, req.Params, r.Converged, r.Warnings)
	}
}

func TestConformanceOnDegenerateData(t *testing.T) {
	forEachModel(t, func(t *testing.T, req models.Request) {
		points := req.Points
		for what, data := range map[string][]models.Point{
			"two points":  points[:2],
			"duplicates":  slices.Repeat(points[:3], 20),
			"one spot":    changed(points, func(p *models.Point) { p.X, p.Y = 0.1, 0.7 }),
			"the origin":  changed(points, func(p *models.Point) { p.X, p.Y = 0, 0 }),
			"constant x":  changed(points, func(p *models.Point) { p.X = 0.1 }),
			"constant y":  changed(points, func(p *models.Point) { p.Y = 0.7 }),
			"huge":        changed(points, func(p *models.Point) { p.X, p.Y = p.X*3e14, p.Y*3e14 }),
			"far away":    changed(points, func(p *models.Point) { p.X, p.Y = p.X+9e14, p.Y-9e14 }),
			"tiny":        changed(points, func(p *models.Point) { p.X, p.Y = p.X*1e-15, p.Y*1e-15 }),
			"one far off": append(slices.Clone(points), models.Point{X: 1e15, Y: -1e15, Class: "a"}),
		} {
			req.Points = data
			for _, standardize := range []bool{false, true} {
				req.Params["standardize"] = standardize
				conform(t, what, req)
			}
			if _, err := models.SuggestOutliers(t.Context(), req); err != nil && !classifies(req) {
				t.Errorf("%s: %v", what, err)
			}
		}
	})
}

func TestConformanceOnExtremeValues(t *testing.T) {
	forEachModel(t, func(t *testing.T, req models.Request) {
		points, base := req.Points, req.Params
		for _, scale := range []float64{1e-320, 1e-160, 1e-20, 1, 3e14} {
			req.Points = changed(points, func(p *models.Point) { p.X, p.Y = p.X*scale, p.Y*scale })
			for _, p := range models.Parameters(req.Model, base.Text("kernel")) {
				values := map[string][]any{"number": {p.Min, p.Max}, "integer": {p.Min, p.Max}, "bool": {false, true}}[p.Kind]
				for _, value := range values {
					req.Params = base.With(p.Name, value)
					conform(t, fmt.Sprint("scale ", scale), req, models.CodeOutOfReach, models.CodeNotSeparable)
				}
			}
		}
	})
}

func TestConformanceOnRefusals(t *testing.T) {
	forEachModel(t, func(t *testing.T, req models.Request) {
		fit := func(points []models.Point) error {
			_, err := models.Fit(t.Context(), models.Request{Model: req.Model, Params: req.Params, Points: points, ExcludeOutliers: true})
			return err
		}
		wantRefusal(t, fit(nil), models.CodeTooFewPoints, "Add")
		wantRefusal(t, fit(changed(req.Points, func(p *models.Point) { p.Outlier = true })), models.CodeTooFewPoints, "left out")
		wantRefusal(t, fit(make([]models.Point, models.MaxPoints+1)), models.CodeTooLarge, "25000")
		for _, bad := range []float64{math.NaN(), math.Inf(1), 2e15} {
			wantRefusal(t, fit([]models.Point{{}, {Y: bad}}), models.CodeInvalid, "points[1]")
		}
		if classifies(req) {
			wantRefusal(t, fit(req.Points[:1]), models.CodeOneClass, "Add a point of the other class")
			wantRefusal(t, fit(blobs(7, 2, 1)), models.CodeTooManyClasses, "up to 6 classes")
			wantRefusal(t, fit([]models.Point{{Class: "a"}, {}}), models.CodeInvalid, "points[1]")
		} else {
			near(t, "the fit to one point", mustFit(t, req.Model, req.Params, req.Points[:1]).At(7, 0), req.Points[0].Y, 1e-12)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := models.Fit(ctx, req); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled fit gave %v", err)
		}
	})
}

func TestConformanceOnLeftOutPoints(t *testing.T) {
	forEachModel(t, func(t *testing.T, req models.Request) {
		req.Params["standardize"] = true
		want := mustFit(t, req.Model, req.Params, req.Points)
		req.Points = append([]models.Point{{X: 9, Y: 9, Class: "a", Outlier: true}, {X: -3, Y: 4, Class: "b", Test: true}}, req.Points...)
		req.ExcludeOutliers = true
		got, err := models.Fit(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got.Params, want.Params) || !slices.Equal(got.Fitted[2:], want.Fitted) || got.Fitted[0] != want.At(9, 9) {
			t.Errorf("left-out points changed the fit: %v, want %v", got.Fitted, want.Fitted)
		}
		if got.Alpha != nil && (got.Alpha[0] != 0 || got.Alpha[1] != 0) || got.Roles != nil && got.Roles[1] != models.RoleExcluded {
			t.Errorf("left-out points have α %v and roles %v", got.Alpha, got.Roles)
		}
		if !classifies(req) {
			near(t, "test RMSE", *got.Metrics.TestRMSE, math.Abs(4-want.At(-3, 0)), 1e-12)
		} else if (*got.Metrics.TestAccuracy == 1) != (want.At(-3, 4) > 0) {
			t.Errorf("test accuracy %v with f = %v", *got.Metrics.TestAccuracy, want.At(-3, 4))
		}
	})
}
