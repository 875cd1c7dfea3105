package analysis_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// The numbers are those that the first release gave: each curve's objective and three of its values, and each task's.
func TestVersion1GivesTheSameNumbers(t *testing.T) {
	var released map[string]struct {
		Fits  [][4]float64
		Tasks []*float64
	}
	if text, err := os.ReadFile("testdata/version1-numbers.json"); err != nil || json.Unmarshal(text, &released) != nil {
		t.Fatal("the released numbers do not open", err)
	}
	files, _ := filepath.Glob("testdata/version1/*.json")
	for _, name := range append(files, "../notebook/testdata/version1.json") {
		n := decodeFile(t, name)
		for _, cell := range n.Cells {
			key := filepath.Base(name) + " " + cell.ID
			want, isFigure := released[key]
			if !isFigure {
				continue
			}
			delete(released, key)
			// A task must mean the same whichever fit the reader goes on to look at.
			for focus := range max(1, len(cell.Fits)) {
				cell.Focus = min(focus+1, len(cell.Fits))
				e, err := analysis.Evaluate(t.Context(), cell, n.Data)
				if err != nil {
					t.Fatal(key, err)
				}
				sameCurves(t, key, e, want.Fits)
				sameTasks(t, key, e, want.Tasks)
			}
		}
	}
	if len(released) > 0 {
		t.Errorf("%d cells were not checked", len(released))
	}
}

func decodeFile(t *testing.T, name string) *notebook.Notebook {
	t.Helper()
	file, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	n, err := notebook.Decode(file)
	if err != nil {
		t.Fatal(name, err)
	}
	return n
}

func sameCurves(t *testing.T, key string, e *analysis.Evaluation, want [][4]float64) {
	t.Helper()
	fits := e.Succeeded()
	if len(fits) != len(want) {
		t.Fatalf("%s has %d curves, and had %d", key, len(fits), len(want))
	}
	for i, fit := range fits {
		near(t, key+" objective", fit.Objective, want[i][0], 1e-6*max(1, want[i][0]))
		for j, share := range []float64{0.2, 0.5, 0.8} {
			was := want[i][j+1]
			near(t, key+" "+fit.Label, fit.At(analysis.Along(e.View.X, share), analysis.Along(e.View.Y, share)), was, 1e-6*max(1, math.Abs(was)))
		}
	}
}

func sameTasks(t *testing.T, key string, e *analysis.Evaluation, want []*float64) {
	t.Helper()
	var got []*float64
	for _, state := range e.Solved {
		got = append(got, state.Now...)
	}
	for i, was := range want {
		if (was == nil) != (got[i] == nil) {
			t.Errorf("%s: condition %d has the value %v, and had %v", key, i, got[i], was)
		} else if was != nil {
			near(t, key+" task", *got[i], *was, 1e-6*max(1, math.Abs(*was)))
		}
	}
}

func TestVersion2Fixture(t *testing.T) {
	n := decodeFile(t, "../notebook/testdata/version2.json")
	e, err := analysis.Evaluate(t.Context(), n.Cells[1], n.Data)
	if err != nil {
		t.Fatal(err)
	}
	// Σ(x − x̄)² = 10, and Σ(x − x̄)(y − ȳ) is 6, or 20 on the third fit's own points.
	for i, slope := range []float64{0.6, 6.0 / 20, 2} {
		near(t, e.Fits[i].Label, e.Fits[i].Weights[0], slope, 1e-12)
	}
	if !e.SideBySide() || e.Focus != e.Fits[1] || !e.Solved[0].Solved {
		t.Errorf("layout %s, focus %s, tasks %v", e.Cell.Layout, e.Focus.Label, e.Solved)
	}
}
