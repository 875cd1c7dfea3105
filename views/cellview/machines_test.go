package cellview

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/models/table/reader"
	"marginalia/plots"
	"marginalia/plots/overlays"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// unevenClasses has classes of 9, 4, 3 and 1 points, some marked or held out, and a class of none.
func unevenClasses() notebook.Data {
	data := notebook.Data{Classes: []string{"d", "none", "c", "b", "a"}}
	for i, class := range []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 3, 3, 3, 4} {
		data.Points = append(data.Points, notebook.Point{
			X: float64(class) + float64(i%4)/2, Y: float64(class%2 + i%3), Class: class, Outlier: i == 3, Test: i%5 == 4,
		})
	}
	return data
}

func TestEveryTabAndOverlayTakesSeveralClassesAndEachMachine(t *testing.T) {
	var everything []string
	for _, o := range overlays.All {
		if o.Hand == nil && o.Unasked == nil {
			everything = append(everything, o.Name)
		}
	}
	for _, model := range []string{models.SVM, models.Logistic} {
		for scheme, machine := range map[string][]int{models.OneAgainstOne: {2, 3}, models.OneAgainstRest: {3}} {
			for _, machine := range [][]int{nil, machine} {
				cell := notebook.Cell{
					ID: "c", Type: notebook.SVM, Fits: []notebook.Fit{{Model: model}}, Machine: machine, Show: everything,
					Settings:   notebook.Settings{Params: models.Params{"multiclass": scheme, "class_weight": models.Balanced}},
					MyBoundary: &notebook.Boundary{Line: notebook.Line{X: [2]float64{2, 3}, Y: [2]float64{0, 3}}, Margin: 1},
				}
				for _, measure := range analysis.Measures(cell) {
					if len(cell.Tasks) == 0 || len(cell.Tasks[0].Conditions) == notebook.MaxConditions {
						cell.Tasks = slices.Insert(cell.Tasks, 0, notebook.Task{})
					}
					cell.Tasks[0].Conditions = append(cell.Tasks[0].Conditions, notebook.Condition{Measure: measure.Name, Is: notebook.AtMost})
				}
				t.Run(fmt.Sprint(model, scheme, machine), func(t *testing.T) { renderWithEachTab(t, cell) })
			}
		}
	}
}

func renderWithEachTab(t *testing.T, cell notebook.Cell) {
	t.Helper()
	e, err := overlays.Evaluate(t.Context(), cell, notebook.Sets{"": unevenClasses()})
	if err != nil {
		t.Fatal(err)
	}
	if e.Focus.IsMachine() != (cell.Machine != nil) {
		t.Fatalf("the fit is of %v", e.Focus.Classes)
	}
	plots.Thumbnail(e, plots.Size{}).Inline()
	for _, e.Cell.Tab = range tabview.OfferedTabs(e) {
		p, err := tabview.Open(t.Context(), e, e.Cell.Tab, nil)
		if err != nil {
			t.Fatal(err)
		}
		var page strings.Builder
		if err := cmp.Or(Cell(e, ui.Screen{}).Render(t.Context(), &page), tabview.Body(p, ui.Screen{}).Render(t.Context(), &page)); err != nil {
			t.Fatal(err)
		}
		if text := page.String(); strings.Contains(text, "NaN") || !strings.Contains(text, `data-recall="a"`) {
			t.Errorf("with tab %s, a number is missing", e.Cell.Tab)
		}
	}
	if err := columns.WriteCSV(e, io.Discard); err != nil {
		t.Error(err)
	}
}

// iris is the UCI file where there is one, and else the built-in set.
func iris(t *testing.T) notebook.Data {
	t.Helper()
	set, err := dataset.Load("iris", 0, 0, 0)
	if file, missing := os.ReadFile(filepath.Join(os.Getenv("MARGINALIA_FILES"), "iris.data")); missing == nil {
		var read *reader.Import
		if read, err = reader.Read(t.Context(), file, reader.Options{WantClass: true}); err == nil {
			set = read.Set
		}
	}
	data, unstored := notebook.NewData("Iris", set)
	if err := cmp.Or(err, unstored); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestIrisInThreeKernelsAgreesWithItsScript(t *testing.T) {
	cell := notebook.Cell{ID: "c", Type: notebook.SVM, Layout: notebook.SideBySide}
	for _, kernel := range []string{"linear", "poly", "rbf"} {
		cell.Fits = append(cell.Fits, notebook.Fit{Model: models.SVM, Settings: notebook.Settings{Params: models.Params{"kernel": kernel}}})
	}
	e, err := overlays.Evaluate(t.Context(), cell, notebook.Sets{"": iris(t)})
	if err != nil {
		t.Fatal(err)
	}
	if regions := strings.Count(string(plots.Main(e, plots.Size{}).Inline()), "data-region="); regions != 9 || len(e.Points) != 150 {
		t.Errorf("%d regions of %d points, want three in each of three panes, of 150", regions, len(e.Points))
	}
	python := os.Getenv("MARGINALIA_PYTHON")
	if python == "" && os.Getenv("CI") != "true" {
		t.Skip("set MARGINALIA_PYTHON to a Python with scikit-learn to run the exported script")
	}
	script, err := e.Python()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), python, "-")
	command.Stderr = t.Output()
	command.Stdin = strings.NewReader(script + `
print("labels:", [[int(c) for c in predict(X)] for predict in (predict_svm, predict_svm_2, predict_svm_3)])`)
	printed, err := command.Output()
	_, list, _ := strings.Cut(string(printed), "labels:")
	var labels [3][]int
	if err := cmp.Or(err, json.Unmarshal([]byte(list), &labels)); err != nil {
		t.Fatal(err)
	}
	for k, fit := range e.Fits {
		if !fit.Converged || !slices.Equal(fit.Predicted, labels[k]) {
			t.Errorf("%s predicts %v, and scikit-learn %v", fit.Label, fit.Predicted, labels[k])
		}
	}
}
