package modeltest

import (
	"encoding/json"
	"html"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// withEveryModel runs a check on a cell that has each model in focus, beside all others that classify or its usual fits.
func withEveryModel(t *testing.T, check func(*testing.T, *notebook.Notebook)) {
	for _, spec := range models.Specs() {
		t.Run(spec.Name, func(t *testing.T) {
			t.Parallel()
			if spec.Task == models.Regression {
				check(t, notebookOf(t, notebook.Regression, spec.Name, "linear", "outliers"))
				return
			}
			n := notebookOf(t, notebook.SVM, spec.Name, "rbf", "moons")
			n.Cells[0].Fits = append(n.Cells[0].Fits, notebook.Fit{Model: models.Logistic})
			check(t, n)
		})
	}
}

func evaluated(t *testing.T, cell notebook.Cell, sets notebook.Sets) *analysis.Evaluation {
	t.Helper()
	e, err := analysis.Evaluate(t.Context(), cell, sets)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func edited(t *testing.T, cell notebook.Cell, sets notebook.Sets, change edit.Edit) notebook.Cell {
	t.Helper()
	d, err := change.Apply(t.Context(), cell, sets)
	if err != nil {
		t.Fatal(err)
	}
	return d.Cell
}

var ghostWords = regexp.MustCompile(`with(out)? outliers</text>`)

func TestLabelsAndScoresAreTheSameInEveryLayoutAndExport(t *testing.T) {
	withEveryModel(t, func(t *testing.T, n *notebook.Notebook) {
		cell := &n.Cells[0]
		n.Data["d"].Points[0].Outlier, n.Data["d"].Points[0].Test = true, false
		for _, cell.ExcludeOutliers = range []bool{false, true} {
			ghost := map[bool]string{false: "without outliers</text>", true: "with outliers</text>"}[cell.ExcludeOutliers]
			cell.Layout = notebook.Overlaid
			overlaid := evaluated(t, *cell, n.Data)
			for _, cell.Layout = range []string{notebook.Overlaid, notebook.SideBySide} {
				for place, drawn := range map[string]string{
					"page":   post(t, "/ui/cell", map[string]any{"cell": cell, "data": n.Data}, http.StatusOK),
					"export": post(t, "/ui/export", n, http.StatusOK),
					"file":   post(t, "/api/v1/figure?format=svg", map[string]any{"notebook": n, "cell": "c", "width": 2400}, http.StatusOK),
				} {
					drawn = html.UnescapeString(drawn)
					if got := ghostWords.FindString(drawn); got != ghost {
						t.Errorf("%s, %s: the other fit is called %q, not %q", place, cell.Layout, got, ghost)
					}
					for _, fit := range overlaid.Fits {
						score := overlaid.Scores()[0].Of(fit)
						if cell.Layout == notebook.SideBySide && overlaid.Classified {
							score = overlaid.ScoreLine(fit, false)
						}
						scored := place != "file" || cell.Layout == notebook.SideBySide
						if !strings.Contains(drawn, fit.Label) || scored && !strings.Contains(drawn, score) {
							t.Errorf("%s, %s: %q or its score %s is missing", place, cell.Layout, fit.Label, score)
						}
					}
				}
			}
		}
	})
}

// clicked sets values by their paths, as the page does.
func clicked(t *testing.T, cell notebook.Cell, changes map[string]any) (after notebook.Cell) {
	var state map[string]any
	text, _ := json.Marshal(map[string]any{"cell": cell})
	_ = json.Unmarshal(text, &state)
	for path, value := range changes {
		holder, steps := state, strings.Split(path, ".")
		for i := 0; i < len(steps)-1; i++ {
			if list, is := holder[steps[i]].([]any); is {
				i++
				index, _ := strconv.Atoi(steps[i])
				holder = list[index].(map[string]any)
				continue
			}
			if holder[steps[i]] == nil {
				holder[steps[i]] = map[string]any{}
			}
			holder = holder[steps[i]].(map[string]any)
		}
		if holder[steps[len(steps)-1]] = value; value == nil {
			delete(holder, steps[len(steps)-1])
		}
	}
	text, _ = json.Marshal(state["cell"])
	if err := json.Unmarshal(text, &after); err != nil {
		t.Fatal(err)
	}
	return after
}

func TestAdoptingAValueEqualsSettingIt(t *testing.T) {
	withEveryModel(t, func(t *testing.T, n *notebook.Notebook) {
		cell := n.Cells[0]
		e := evaluated(t, cell, n.Data)
		options := tabs.Sweepable(e, e.Focus)
		for i, p := range options {
			if cell.Study.Sweep = p.Name; p.Choices != nil {
				cell.Study.SweepBy = options[i-1].Name
			}
			sweep, err := tabs.NewSweep(t.Context(), evaluated(t, cell, n.Data), nil)
			if err != nil {
				t.Fatal(err)
			}
			outlined := 0
			for _, tile := range sweep.Tiles {
				checkTile(t, cell, n.Data, tile)
				if tile.Current {
					if outlined++; outlined > 1 || !maps.Equal(tile.Form.Params, e.Focus.Form.Params) {
						t.Errorf("%s is outlined", tile.Caption)
					}
				}
			}
		}
	})
}

func checkTile(t *testing.T, cell notebook.Cell, sets notebook.Sets, tile tabs.Tile) {
	same := func(a, b notebook.Form) bool { return a.Spec == b.Spec && maps.Equal(a.Params, b.Params) }
	set, numbers := cell, maps.Clone(tile.Settings)
	delete(numbers, "kernel")
	if kernel := tile.Settings["kernel"]; kernel != nil && kernel != cell.Params["kernel"] {
		set = edited(t, set, sets, edit.Edit{Action: "set", Name: "kernel", To: kernel})
	}
	set = edited(t, set, sets, edit.Edit{Action: "set", Settings: numbers})
	adopted := evaluated(t, clicked(t, cell, tile.Changes), sets)
	for i, fit := range adopted.Fits {
		if want := set.Form(set.Fits[i]); !fit.OK() || !same(fit.Form, want) {
			t.Errorf("adopting %s gives fit %d %v and %v, but setting it %v", tile.Caption, i, fit.Form.Params, fit.Problem, want.Params)
		}
	}
	kept := edited(t, cell, sets, edit.Edit{Action: "keep", Settings: tile.Settings})
	kept.Params = kept.Params.With("gamma", 77.0).With("degree", 7.0).With("kernel", "poly").With("intercept", false)
	if form := kept.Form(kept.Fits[len(kept.Fits)-1]); !same(adopted.Focus.Form, tile.Form) || !same(form, tile.Form) {
		t.Errorf("%s shows %v, is adopted as %v and kept as %v", tile.Caption, tile.Form.Params, adopted.Focus.Form.Params, form.Params)
	}
}

func TestEveryTabTakesTheLeastStrength(t *testing.T) {
	withEveryModel(t, func(t *testing.T, n *notebook.Notebook) {
		cell := n.Cells[0]
		fit := &cell.Fits[cell.Focus-1]
		strength, has := cell.Parameter(cell.Form(*fit).Spec.Strength)
		if !has || strength.Kind != "number" {
			return
		}
		fit.Set(strength.Name, max(strength.Min, 5e-324))
		for _, cell.Tab = range []string{"equations", "weights", "paths", "kernel", "sweep", "residuals"} {
			if found := nonsense.FindString(post(t, "/ui/panel", map[string]any{"cell": cell, "data": n.Data}, http.StatusOK)); found != "" {
				t.Errorf("%s: %s", cell.Tab, found)
			}
		}
	})
}
