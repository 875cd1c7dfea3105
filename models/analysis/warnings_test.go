package analysis_test

import (
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis/sentence"
	"marginalia/models/notebook"
)

// With every α at C, w = 6C. The outer points, at ±2, stay inside the margin while |b| ≤ 1 − 12C.
func TestAWarningThatDiffersOnlyInItsNumbersIsGivenOnce(t *testing.T) {
	at := func(c float64) notebook.Fit { return storedFit(models.SVM, models.Params{"c": c}) }
	warnings := sentence.Warnings(evaluate(t, cellOf(notebook.SVM, nil, at(0.01), at(0.05), at(100)), gap()))
	if len(warnings) != 1 || !strings.Contains(warnings[0], "width 1.76 and 0.8 respectively") {
		t.Fatalf("got %q", warnings)
	}
	names, _, _ := strings.Cut(warnings[0], ":")
	if !strings.Contains(names, "0.01") || !strings.Contains(names, "0.05") || strings.Contains(names, "100") {
		t.Errorf("it is said of %q", names)
	}
}
