package models_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"marginalia/models"
)

// referenceCase is a request with its answer from testdata/exact.py, in 300-digit arithmetic.
type referenceCase struct {
	Name    string
	Request json.RawMessage
	Want    struct {
		Objective   *float64
		Predictions []float64
		Roles       []models.Role
	}
	Warning   string
	OrWarning string `json:"or_warning"`
	Status    int
}

func TestReferenceCases(t *testing.T) {
	for _, file := range []string{"regression", "svm", "edge"} {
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
	if req.Model == models.SVM {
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
	for i, want := range c.Want.Roles {
		if want != "" && r.Roles[i] != want {
			t.Errorf("role %d = %s, want %s (f = %v)", i, r.Roles[i], want, r.Fitted[i])
		}
	}
}
