package cellview

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

var spoilt = regexp.MustCompile(`NaN|\bInf\b|%!`)

// Every regression draws its overlays and its diagnosing tabs on points that leave little to diagnose.
func TestDiagnosisOfAwkwardPoints(t *testing.T) {
	two := func(x, second, y float64) notebook.Point {
		return notebook.Point{X: x, Y: y, Inputs: models.NewInputs(second)}
	}
	sets := map[string][]notebook.Point{
		"none": nil, "one": {{X: 1, Y: 1}}, "two": {{X: 1, Y: 1}, {X: 2, Y: 3}},
		"level":     {{X: 1, Y: 2}, {X: 2, Y: 2}, {X: 3, Y: 2}, {X: 4, Y: 2}},
		"upright":   {{X: 1, Y: 1}, {X: 1, Y: 2}, {X: 1, Y: 4}},
		"pinned":    {{X: 1, Y: 1}, {X: 1, Y: 2}, {X: 1, Y: 4}, {X: 9, Y: 5}, {X: 3, Y: 3, Test: true}},
		"far":       {{X: 1e12, Y: 1e14}, {X: 1e12 + 1, Y: -1e14}, {X: 1e12 + 2, Y: 3}, {X: 1e12 + 5, Y: 3}},
		"collinear": {two(1, 2, 1), two(2, 4, 3), two(3, 6, 2), two(4, 8, 5), two(5, 10, 4)},
	}
	cell := notebook.Cell{ID: "c", Type: notebook.Regression, Data: "d", Show: []string{
		"truth", "samples", "confidence", "prediction",
	}}
	for name, points := range sets {
		for _, spec := range analysis.Addable(cell) {
			cell.Fits = []notebook.Fit{{Model: spec.Name}}
			t.Run(fmt.Sprint(name, " ", spec.Name), func(t *testing.T) {
				page := diagnosingPage(t, cell, notebook.Data{Points: points})
				if at := spoilt.FindStringIndex(page); at != nil {
					t.Errorf("the page has …%s", page[max(0, at[0]-150):at[1]])
				}
			})
		}
	}
}

func diagnosingPage(t *testing.T, cell notebook.Cell, data notebook.Data) string {
	t.Helper()
	var page strings.Builder
	e, err := overlays.Evaluate(t.Context(), cell, notebook.Sets{"d": data})
	if err != nil {
		t.Fatal(err)
	}
	if err := Cell(e, ui.Screen{}).Render(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	for _, tab := range []string{"equations", "variance", "residuals"} {
		panel, err := tabview.Open(t.Context(), e, tab, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := tabview.Body(panel, ui.Screen{}).Render(t.Context(), &page); err != nil {
			t.Fatal(err)
		}
	}
	return page.String()
}
