package overlays_test

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/overlays"
	"marginalia/plots/sheet"
	"marginalia/views"
	"marginalia/views/cellview"
	"marginalia/views/ui"
)

// addToy declares an overlay that draws the mean of y.
func addToy(t *testing.T) {
	mean := &overlays.Work[float64]{
		What: "means",
		Run: func(_ context.Context, _ *analysis.Evaluation, fit *analysis.Fit) (float64, error) {
			return fit.MeanPoint().Y, nil
		},
	}
	before := overlays.All
	t.Cleanup(func() { overlays.All = before })
	overlays.All = append(slices.Clone(before), &overlays.Overlay{
		Name: "toy", Title: "The toy", Help: "A level line.", In: notebook.Regression, Computes: mean,
		Draws: func(_ *analysis.Evaluation, p *overlays.Pane) {
			y := mean.Of(p.Lead)
			p.Lines = append(p.Lines, chart.Level(y, canvas.Stroke(canvas.Red, 1), "toy at "+strconv.Itoa(int(y))))
		},
		Says: func(_ *analysis.Evaluation, w *overlays.Words) { w.Notes = append(w.Notes, "The toy is level.") },
	})
}

// The mean of these points' y is 4.
var points = notebook.Sets{"": {Points: []notebook.Point{
	{X: 1, Y: 2}, {X: 2, Y: 4}, {X: 3, Y: 5, Class: 1}, {X: 4, Y: 4}, {X: 5, Y: 5, Class: 1},
}}}

func cellOf(cellType string, params models.Params, show ...string) notebook.Cell {
	return notebook.Cell{ID: "c", Type: cellType, Settings: notebook.Settings{Params: params}, Show: show}
}

func evaluate(t *testing.T, cell notebook.Cell) *analysis.Evaluation {
	t.Helper()
	e, err := overlays.Evaluate(t.Context(), cell, points)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func page(t *testing.T, cell notebook.Cell) string {
	t.Helper()
	var html strings.Builder
	if err := cellview.Cell(evaluate(t, cell), ui.Screen{}).Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestAToyWorksInTheMenuTheFigureAndExports(t *testing.T) {
	addToy(t)
	cell := cellOf(notebook.Regression, nil)
	if off := page(t, cell); !strings.Contains(off, `value="toy"`) || strings.Contains(off, "toy at") {
		t.Error("switched off, the toy belongs in the menu alone")
	}
	if strings.Contains(page(t, cellOf(notebook.SVM, nil, "toy")), "toy") {
		t.Error("an SVM cell has the toy")
	}
	plain, _ := sheet.Encode(plots.Main(evaluate(t, cell), plots.Size{}), "png")
	cell.Show = []string{"toy"}
	if png, err := sheet.Encode(plots.Main(evaluate(t, cell), plots.Size{}), "png"); err != nil || bytes.Equal(png, plain) {
		t.Errorf("the PNG lacks the toy: %v", err)
	}
	for layout, panes := range map[string]int{notebook.Overlaid: 1, notebook.SideBySide: 2} {
		cell.Layout = layout
		svg := plots.Main(evaluate(t, cell), plots.Size{}).SVG()
		book := &notebook.Notebook{Version: notebook.Version, Cells: []notebook.Cell{cell}, Data: points}
		exported, err := views.ExportHTML(t.Context(), book)
		if err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]string{"page": page(t, cell), "SVG": string(svg), "export": string(exported)} {
			if strings.Count(text, ">toy at 4<") != panes || name != "SVG" && !strings.Contains(text, "The toy is level.") {
				t.Errorf("%s, the %s lacks the toy", layout, name)
			}
		}
	}
}

func TestWhatIsNotDeclaredIsRefused(t *testing.T) {
	for _, name := range []string{"toy", "tube", "my_line"} {
		if !strings.Contains(page(t, cellOf(notebook.Regression, nil, name)), "no such overlay") {
			t.Errorf("%s passes without a word", name)
		}
	}
	if strings.Contains(page(t, cellOf(notebook.Regression, nil, "truth", "w", notebook.ThreeD)), "no such overlay") {
		t.Error("a declared name is refused")
	}
}

func TestTheSingleChangeMakesAnOverlayApply(t *testing.T) {
	changes := 0
	for _, spec := range models.Specs() {
		for _, kernel := range []string{"linear", "rbf"} {
			cell := cellOf(notebook.Regression, models.Params{"kernel": kernel})
			if cell.Fits = []notebook.Fit{{Model: spec.Name}}; spec.Task == models.Classification {
				cell.Type = notebook.SVM
			}
			for _, o := range overlays.All {
				need, lacks := o.Lacks(evaluate(t, cell))
				if !lacks {
					continue
				}
				changed := cell
				changed.Fits = []notebook.Fit{{Model: cmp.Or(need.Model, spec.Name), Settings: notebook.Settings{Params: need.Settings}}}
				if e := evaluate(t, changed); !o.Applies(e, e.Focus) {
					t.Errorf("%s, %s: %s still does not apply with %s", spec.Name, kernel, o.Name, need.Words)
				}
				changes++
			}
		}
	}
	if need, _ := overlays.W.Lacks(evaluate(t, cellOf(notebook.SVM, models.Params{"kernel": "rbf"}))); changes == 0 ||
		need.Words != "the linear kernel" {
		t.Errorf("w needs %q, and there are %d changes in all", need.Words, changes)
	}
}

func TestMissingBandsSayWhy(t *testing.T) {
	for why, model := range map[string]string{"no formula": models.Huber, "pass through every point": models.OLS} {
		cell := cellOf(notebook.Regression, models.Params{"kernel": "poly", "degree": 4}, "prediction", "confidence")
		cell.Fits = []notebook.Fit{{Model: model}}
		e := evaluate(t, cell)
		notices := overlays.Say(e).Notices
		if overlays.Bands.Of(e.Focus) != nil || len(notices) != 1 || !strings.Contains(notices[0], why) {
			t.Errorf("want no bands and %q, got %q", why, notices)
		}
	}
}

func TestEveryPaneHasItsSamples(t *testing.T) {
	cell := cellOf(notebook.Regression, nil, "samples")
	cell.Focus = 1
	if overlays.OtherSamples.Of(evaluate(t, cell).Fits[1]) != nil {
		t.Error("overlaid, a fit out of focus has samples")
	}
	cell.Layout = notebook.SideBySide
	for _, fit := range evaluate(t, cell).Fits {
		if others := overlays.OtherSamples.Of(fit); len(others.Curves) != 20 || others.Truth != nil {
			t.Errorf("%s is not resampled 20 times", fit.Label)
		}
	}
}

func TestAProbeFarFromTheDataSaysSo(t *testing.T) {
	cell := cellOf(notebook.SVM, nil, "probe")
	cell.Study.Probe, cell.Study.ProbeY = new(40.0), new(0.0)
	if !strings.Contains(page(t, cell), "far outside the data") {
		t.Error("it says nothing")
	}
}
