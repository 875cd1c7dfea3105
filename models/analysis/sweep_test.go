package analysis_test

import (
	"context"
	"slices"
	"testing"

	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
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

func TestSweepTellsWhatItHasAfterEachFit(t *testing.T) {
	var stages []*tabs.Sweep
	whole, err := tabs.NewSweep(t.Context(), evaluate(t, cellOf(notebook.Regression, nil), five()),
		func(s *tabs.Sweep, _, _ int) { stages = append(stages, s) })
	if err != nil || whole.UnderWay || whole.Partial || len(stages) < len(whole.Tiles) {
		t.Fatalf("got %d stages of %+v, %v", len(stages), whole, err)
	}
	fitted := 0
	for _, stage := range stages {
		now := lists.Count(stage.Tiles, func(tile tabs.Tile) bool { return tile.Fit != nil })
		if !stage.UnderWay || now == 0 || now != fitted && now != fitted+1 {
			t.Errorf("%d tiles after %d, in %+v", now, fitted, stage)
		}
		fitted = now
		for i, step := range stage.Path {
			near(t, "the slope", step.Weights[0], 6/(10+step.Value), 1e-12)
			if i > 0 && step.Value <= stage.Path[i-1].Value {
				t.Errorf("λ = %g follows %g", step.Value, stage.Path[i-1].Value)
			}
		}
	}
	if last := stages[len(stages)-1]; fitted != len(whole.Tiles) || len(last.Path) != len(whole.Path) {
		t.Errorf("the last stage has %d tiles and %d values", fitted, len(last.Path))
	}
}
