package cellview

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
	"marginalia/plots/sheet"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// pointsOf draws points whose further inputs are made from x.
func pointsOf(count int, further func(x float64, random *rand.Rand) []float64) (data notebook.Data) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		x := 10 * random.Float64()
		data.Points = append(data.Points, notebook.Point{X: x, Y: x + random.NormFloat64(), Inputs: models.NewInputs(further(x, random)...)})
	}
	return data
}

var notANumber = regexp.MustCompile(`.{0,40}(NaN|[+-]Inf|%!).{0,20}`)

func TestEveryTabTakesSeveralInputs(t *testing.T) {
	for name, data := range map[string]notebook.Data{
		"two":       pointsOf(12, func(_ float64, r *rand.Rand) []float64 { return []float64{r.Float64()} }),
		"collinear": pointsOf(8, func(x float64, _ *rand.Rand) []float64 { return []float64{2 * x} }),
		"constant":  pointsOf(8, func(float64, *rand.Rand) []float64 { return []float64{7} }),
		"too many":  pointsOf(3, func(_ float64, r *rand.Rand) []float64 { return []float64{r.Float64(), r.Float64(), r.Float64()} }),
		"one point": pointsOf(1, func(float64, *rand.Rand) []float64 { return []float64{7} }),
		"none":      {InputLabels: []string{"b"}},
	} {
		cell := notebook.Cell{ID: "c", Type: notebook.Regression, Input: 1}
		for _, spec := range analysis.Addable(cell) {
			for i, kernel := range notebook.Kernels(spec.Name) {
				t.Run(fmt.Sprint(name, "/", spec.Name, "/", kernel), func(t *testing.T) {
					cell.Fits, cell.Params = []notebook.Fit{{Model: spec.Name}}, models.Params{"kernel": kernel, "degree": 2.0, "standardize": true}
					cell.Show = [][]string{{notebook.ThreeD}, {"confidence"}}[i%2]
					renderEverything(t, cell, data)
				})
			}
		}
	}
}

func renderEverything(t *testing.T, cell notebook.Cell, data notebook.Data) {
	t.Helper()
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	e, err := overlays.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	must(err)
	var page bytes.Buffer
	must(Cell(e, ui.Screen{Editing: true}).Render(t.Context(), &page))
	must(columns.WriteCSV(e, io.Discard))
	for _, name := range tabview.OfferedTabs(e) {
		if !tabview.IsSlow(name) {
			panel, err := tabview.Open(t.Context(), e, name, nil)
			must(err)
			must(tabview.Body(panel, ui.Screen{}).Render(t.Context(), &page))
		}
	}
	if found := notANumber.Find(page.Bytes()); found != nil {
		t.Errorf("the page has %s", found)
	}
}

func TestFiguresOfWeightsAndOfTwoInputsExport(t *testing.T) {
	two := pointsOf(12, func(_ float64, r *rand.Rand) []float64 { return []float64{r.Float64()} })
	fits := []notebook.Fit{{Model: models.Ridge}, {Model: models.Lasso}}
	n := &notebook.Notebook{
		Data: notebook.Sets{"two": two, "one": pointsOf(12, func(float64, *rand.Rand) []float64 { return nil })},
		Cells: []notebook.Cell{
			{ID: "box", Data: "two", Fits: fits, Focus: 2, Show: []string{notebook.ThreeD}},
			{ID: "line", Data: "one", Fits: fits},
			{ID: "curve", Data: "one", Fits: fits, Settings: notebook.Settings{Params: models.Params{"kernel": "poly", "degree": 9.0}}},
		},
	}
	for i := range n.Cells {
		n.Cells[i].Type = notebook.Regression
	}
	for id, panels := range map[string][]string{
		"box":   {"main", "weights/space", "paths/lines", "paths/bars", "sweep/weights"},
		"line":  {"weights/space", "weights/line", "weights/dual"},
		"curve": {"paths/lines", "sweep/weights"},
	} {
		for _, panel := range panels {
			figure, err := tabview.CellFigure(t.Context(), n, id, panel, plots.Size{})
			if err == nil {
				_, err = sheet.Encode(figure, "pdf")
			}
			if err != nil || figure.Name != panel {
				t.Errorf("%s of %s: %v", panel, id, err)
			}
		}
	}
}

func TestAStandardizedInputAtItsMeanIsZero(t *testing.T) {
	data := pointsOf(30, func(_ float64, r *rand.Rand) []float64 { return []float64{7 + r.Float64(), 90 * r.Float64()} })
	cell := notebook.Cell{ID: "c", Type: notebook.Regression, Fits: []notebook.Fit{{Model: models.OLS}}}
	cell.Params = models.Params{"standardize": true}
	e, err := overlays.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	worked, err := tabs.NewWorked(t.Context(), e, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := worked.Prediction.Features; got[0] == 0 || got[1] != 0 || got[2] != 0 {
		t.Errorf("the features are %v", got)
	}
}
