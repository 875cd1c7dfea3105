package cellview

import (
	"regexp"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/views/ui"
)

// timidAndBold renders two SVMs on twelve points of A and two of B, far apart. The first, at a tiny C, predicts A
// everywhere; the second, which is in focus, separates them.
func timidAndBold(t *testing.T, layout string) string {
	t.Helper()
	data := notebook.Data{Points: []notebook.Point{{X: 6, Class: 1}, {X: 6, Y: 2, Class: 1}}}
	for i := range 12 {
		data.Points = append(data.Points, notebook.Point{X: float64(i % 4), Y: float64(i % 3)})
	}
	cell := notebook.Cell{ID: "c", Type: notebook.SVM, Layout: layout, Focus: 2, Show: []string{"levels"}}
	for _, c := range []float64{1e-3, 100} {
		cell.Fits = append(cell.Fits, notebook.Fit{
			Model: models.SVM, Settings: notebook.Settings{Params: models.Params{"c": c}},
		})
	}
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := Cell(e, ui.Screen{}).Render(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestEachPaneGivesItsOwnRecall(t *testing.T) {
	found := regexp.MustCompile(`(?s)data-recall="B".*?<b>(.*?)</b>`).FindAllStringSubmatch(
		timidAndBold(t, notebook.SideBySide), -1)
	if len(found) != 2 || found[0][1] != "0%" || found[1][1] != "100%" {
		t.Errorf("B's recalls are %q, not 0%% and 100%%", found)
	}
}

func TestOverlaidBoundariesAreNotTakenForEachOther(t *testing.T) {
	page := timidAndBold(t, notebook.Overlaid)
	if !strings.Contains(page, "C = 0.001: no boundary in view") {
		t.Error("nothing says why the first fit has no line")
	}
	ink := func(label string) string {
		found := regexp.MustCompile(`<text[^>]* fill="([^"]*)"[^>]*>` + label + "<").FindStringSubmatch(page)
		if found == nil {
			t.Fatalf("no label %q", label)
		}
		return found[1]
	}
	if level, name := ink("f = 0"), ink("C = 100"); level != name {
		t.Errorf("f = 0 is in %s, and the boundary that it names in %s", level, name)
	}
}
