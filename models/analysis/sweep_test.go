package analysis_test

import (
	"context"
	"slices"
	"testing"

	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// A ridge's tiles have a closed form, and so are fitted even after the deadline. The rest of the path is not.
func TestSweepKeepsWhatItHasAtTheDeadline(t *testing.T) {
	cell := cellOf(notebook.Regression, nil)
	cell.Study.Values = map[string][]float64{"lambda": {0.01, 1, 100}}
	whole := open(t, cell, five(), tabs.NewSweep)
	late, release := context.WithTimeout(t.Context(), 0)
	defer release()
	part, err := tabs.NewSweep(late, evaluate(t, cell, five()), nil)
	if err != nil || whole.Partial || !part.Partial {
		t.Fatalf("got %+v, %v; want only the late sweep marked as partial", part, err)
	}
	if len(part.Tiles) != 3 || len(part.Path) == 0 || len(part.Path) >= len(whole.Path) {
		t.Fatalf("%d tiles, and %d of the path's %d values", len(part.Tiles), len(part.Path), len(whole.Path))
	}
	for _, step := range part.Path {
		near(t, "the slope", step.Weights[0], 6/(10+step.Value), 1e-12)
		if !slices.Contains(part.Across.Values, any(step.Value)) {
			t.Errorf("λ = %g was fitted after the deadline", step.Value)
		}
	}
}
