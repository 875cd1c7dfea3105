package study

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"marginalia/models"
)

// plan is the input of testdata/reference.py. Its folds and visits also pin what a seed means,
// which saved notebooks rely on.
type plan struct {
	Points          map[string][]models.Point
	CrossValidation map[string]struct {
		Points  string
		Request map[string]any
		Fold    []int
	} `json:"cross_validation"`
	Descent struct {
		C      float64
		Seed   uint64
		Visits []int
	}
}

// reference is its output.
type reference struct {
	CrossValidation map[string]Scores `json:"cross_validation"`
	Descent         [][]float64
}

func load[T any](t testing.TB, path string) (value T) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func samplePoints(t testing.TB, name string) []models.Point {
	t.Helper()
	return load[plan](t, "testdata/plan.json").Points[name]
}

func mustFit(t testing.TB, req models.Request) *models.Result {
	t.Helper()
	fit, err := models.Fit(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

// wantClose compares to within tolerance, relative to a wanted value that is above 1.
func wantClose(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= tolerance*max(1, math.Abs(want[i]))) {
			t.Errorf("%s[%d] = %v, want %v", what, i, got[i], want[i])
			return
		}
	}
}

func wantRefusal(t *testing.T, err error, code, mention string) {
	t.Helper()
	if refusal, ok := errors.AsType[*models.Error](
		err,
	); !ok || refusal.Code != code ||
		!strings.Contains(refusal.Message, mention) {
		t.Errorf("error = %#v, want %s mentioning %q", err, code, mention)
	}
}
