package overlays_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
)

// A toy mark, which this file alone knows of: a level line, whose height is kept where a classifier keeps its probe's.
func init() {
	level := &analysis.HandMark{
		Name: "my_level", Title: "My level", Help: "Find the mean.", In: notebook.Regression, Scored: "my level’s error",
		Placed: func(cell notebook.Cell) bool { return cell.Study.ProbeY != nil },
		Remove: func(cell *notebook.Cell) { cell.Study.ProbeY = nil },
		Start: func(_ context.Context, cell *notebook.Cell, _ notebook.Sets) error {
			cell.Study.ProbeY = new(3.0)
			return nil
		},
		Judge: func(_ context.Context, e *analysis.Evaluation) (*analysis.Sketch, error) {
			y := *e.Cell.Study.ProbeY
			miss := func(y float64) float64 {
				return e.SquaredError(notebook.Line{X: [2]float64{0, 1}, Y: [2]float64{y, y}})
			}
			return &analysis.Sketch{
				Curve:   func(float64) float64 { return y },
				Handles: []analysis.Handle{{X: 3, Y: y, Axis: "y", Path: "cell.study.probe_y"}},
				Excess:  new(100 * (miss(y)/miss(e.Focus.MeanPoint().Y) - 1)),
				Verdict: analysis.Verdict{Text: []string{"My level", fmt.Sprint(" misses by ", miss(y))}},
			}, nil
		},
	}
	// All was filled from HandMarks before this ran.
	analysis.HandMarks, overlays.All = append(analysis.HandMarks, level), append(overlays.All, overlays.ByHand(level)...)
}

func TestAToyMarkWorksFromItsDeclaration(t *testing.T) {
	cell := cellOf(notebook.Regression, nil)
	cell.Tasks = []notebook.Task{{Conditions: []notebook.Condition{{Measure: "my_level_excess", Is: notebook.AtMost, Value: 5}}}}
	if off := page(t, cell); !strings.Contains(off, `data-edit="my_level"`) || strings.Contains(off, "misses by") {
		t.Error("switched off, the toy belongs in the menu alone")
	}
	after := func(change edit.Edit) notebook.Cell {
		edited, err := change.Apply(t.Context(), cell, points)
		if err != nil {
			t.Fatal(err)
		}
		return edited.Cell
	}
	cell = after(edit.Edit{Action: "my_level", To: true})
	// Σ(y − 3)² = 11, and Σ(y − ȳ)² = 6.
	for _, want := range []string{
		">My level</text>", `data-handle="cell.study.probe_y"`, "misses by 11", "my level’s error at most 5% above the best (now 83.3%)",
	} {
		if !strings.Contains(page(t, cell), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if svg := string(plots.Main(evaluate(t, cell), plots.Size{}).SVG()); !strings.Contains(svg, "My level") ||
		strings.Contains(svg, "data-handle") {
		t.Error("a file should have the line, and no handle")
	}
	if cell.Study.ProbeY = new(4.0); !evaluate(t, cell).Solved[0].Solved {
		t.Error("the mean does not solve the task")
	}
	if y := after(edit.Edit{Action: "load", Name: "line"}).Study.ProbeY; y != nil && *y == 4 {
		t.Error("the toy keeps its place on new points")
	}
	if after(edit.Edit{Action: "my_level", To: false}).Study.ProbeY != nil {
		t.Error("the toy cannot be switched off")
	}
}
