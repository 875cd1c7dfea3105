package models_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

// referenceCase is a request with its answer from testdata/exact.py, in 300-digit arithmetic.
type referenceCase struct {
	Name    string
	Request json.RawMessage
	Want    struct {
		Objective      *float64
		Predictions    []float64
		Roles          []models.Role
		Labels         []json.Number
		Nonzero        *int
		Intervals      []models.Interval
		StandardErrors []float64 `json:"standard_errors"`
	}
	Warning   string
	OrWarning string `json:"or_warning"`
	Status    int
}

func TestReferenceCases(t *testing.T) {
	files := []string{
		"regression", "svm", "edge", "lasso", "inputs", "intervals", "svr", "classes", "logistic",
		"wide", "kernels", "robust",
	}
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join("testdata", file+".json"))
		if err != nil {
			t.Fatal(err)
		}
		var cases []referenceCase
		if err := json.Unmarshal(content, &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(file+"/"+c.Name, c.run)
		}
	}
}

func (c referenceCase) run(t *testing.T) {
	req, err := models.ParseRequest(c.Request)
	if err != nil {
		t.Fatal(err)
	}
	r, err := models.Fit(t.Context(), req)
	if c.Status != 0 {
		refusal, ok := errors.AsType[*models.Error](err)
		if !ok || refusal.Code == models.CodeInvalid || refusal.Code == models.CodeTooLarge {
			t.Fatalf("got %v, want a refusal with status %d", err, c.Status)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	if c.Warning != "" && !r.Warned(c.Warning) {
		t.Errorf("warnings %v lack %s", r.Warnings, c.Warning)
	}
	if r.Warned(c.OrWarning) {
		return
	}
	if r.Converged == r.Warned("not_convex") {
		t.Errorf("converged = %v with warnings %v", r.Converged, r.Warnings)
	}
	if want := c.Want.Objective; want != nil && !(math.Abs(r.Objective-*want) <= max(1e-6**want, 1e-12)) {
		t.Errorf("objective = %v, want %v", r.Objective, *want)
	}
	tolerance, size := 1e-6, 1.0
	if r.DualityGap != nil {
		tolerance = 1e-4
	}
	for _, want := range c.Want.Predictions {
		size = max(size, math.Abs(want))
	}
	for i, want := range c.Want.Predictions {
		if !(math.Abs(r.Predictions[i]-want) <= tolerance*size) {
			t.Errorf("prediction %d = %v, want %v", i, r.Predictions[i], want)
		}
	}
	c.checkUncertainty(t, r)
	if want := c.Want.Nonzero; want != nil && countNonzero(r.FittedWeights) != *want {
		t.Errorf("fitted weights = %v, want %d that are not 0", r.FittedWeights, *want)
	}
	for i, want := range c.Want.Labels {
		if want != "" && r.Labels[i] != want.String() {
			t.Errorf("label %d = %s, want %s", i, r.Labels[i], want)
		}
	}
	for i, want := range c.Want.Roles {
		if want != "" && r.Roles[i] != want {
			t.Errorf("role %d = %s, want %s (f = %v)", i, r.Roles[i], want, r.Fitted[i])
		}
	}
}

func (c referenceCase) checkUncertainty(t *testing.T, r *models.Result) {
	ends := func(intervals []models.Interval) (all []float64) {
		for _, at := range intervals {
			all = append(all, at.Confidence[0], at.Confidence[1], at.Prediction[0], at.Prediction[1])
		}
		return all
	}
	got, want := ends(r.Intervals), ends(c.Want.Intervals)
	if len(got) != len(want) || floats.Distance(got, want, math.Inf(1)) > 1e-6*max(1, floats.Norm(want, math.Inf(1))) {
		t.Errorf("intervals = %v, want %v", got, want)
	}
	same := func(got, want float64) bool { return math.Abs(got-want) <= 1e-6*want }
	if want := c.Want.StandardErrors; want != nil && !slices.EqualFunc(r.StandardErrors, want, same) {
		t.Errorf("standard errors = %v, want %v", r.StandardErrors, want)
	}
}

func countNonzero(weights []float64) int {
	return floats.Count(func(w float64) bool { return w != 0 }, weights)
}
