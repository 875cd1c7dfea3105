package cellview

import (
	"testing"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/views/tabview"
)

func TestAnAuthorCanHideASideChart(t *testing.T) {
	sets := notebook.Sets{"d": {Points: []notebook.Point{{X: 1, Y: 2}, {X: 2, Y: 3}, {X: 4, Y: 6}}}}
	for chart, tab := range map[string]string{"losses": "equations", "dual": "weights"} {
		count := func(controls ...string) int {
			cell := notebook.Cell{
				ID: "c", Type: notebook.Regression, Data: "d", Fits: []notebook.Fit{{Model: "ridge"}}, Controls: controls,
			}
			e, err := analysis.Evaluate(t.Context(), cell, sets)
			if err != nil {
				t.Fatal(err)
			}
			panel, err := tabview.Open(t.Context(), e, tab, nil)
			if err != nil {
				t.Fatal(err)
			}
			return len(panel.Figures(plots.TabSpace{}))
		}
		if all, left := count(chart), count("tools"); left != all-1 {
			t.Errorf("hiding %s leaves %d of %d figures", chart, left, all)
		}
	}
}
