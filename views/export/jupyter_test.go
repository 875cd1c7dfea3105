package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/static"
)

type ranFigure struct {
	Printed string
	// Values holds f at the fitted points for the fits of the figure's last table, by their names.
	Values map[string][]float64
	Drawn  int
}

type ranNotebook struct {
	Figures []ranFigure
	Error   string
}

func missing(t *testing.T, message string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(message)
	}
	t.Skip(message)
}

// runInJupyter runs them all in one interpreter, since importing scikit-learn takes a while.
func runInJupyter(t *testing.T, books []*notebook.Notebook) (ran []ranNotebook) {
	t.Helper()
	python := os.Getenv("MARGINALIA_PYTHON")
	if python == "" {
		missing(t, "set MARGINALIA_PYTHON to a Python with scikit-learn, pandas, matplotlib and nbformat")
	}
	var files []string
	for _, n := range books {
		files = append(files, string(must(Jupyter(t.Context(), n, nil))(t)))
	}
	command := exec.CommandContext(t.Context(), python, "testdata/run_notebooks.py")
	command.Stdin, command.Stderr = bytes.NewReader(must(json.Marshal(files))(t)), t.Output()
	if err := json.Unmarshal(must(command.Output())(t), &ran); err != nil || len(ran) != len(books) {
		t.Fatalf("%d of %d notebooks ran: %v", len(ran), len(books), err)
	}
	return ran
}

// disagreement compares a figure's cell with the page's fits, and is empty if they agree.
func disagreement(ran ranFigure, e *analysis.Evaluation) string {
	if ran.Drawn == 0 && len(e.Points) > 0 {
		return "nothing is plotted"
	}
	for _, fit := range e.Succeeded() {
		fit = fit.Whole()
		_, line, found := strings.Cut("\n"+ran.Printed, "\n"+fit.Label+": ")
		if line, _, _ = strings.Cut(line, "\n"); !found {
			return fit.Label + " is not printed"
		}
		var values []float64
		for _, i := range fit.Sample.Used() {
			values = append(values, fit.Fitted[i])
		}
		if !slices.IsSorted(fit.Classes) {
			floats.Scale(-1, values)
		}
		spread := floats.Max(values) - floats.Min(values)
		if got, has := ran.Values[fit.Label]; has && len(got) != len(values) {
			return fit.Label + " is fitted to other points"
		} else if has && floats.Distance(got, values, math.Inf(1)) > 1e-3*spread+1e-9 {
			return fmt.Sprintf("%s is off by %g in %g", fit.Label, floats.Distance(got, values, math.Inf(1)), spread)
		}
		slope, _ := fit.LineSlope()
		m := fit.Metrics
		wanted := map[string]*float64{
			"RMSE": m.RMSE, "R²": m.R2, "test RMSE": m.TestRMSE, "slope": &slope, "accuracy": m.Accuracy,
			"test accuracy": m.TestAccuracy, "margin width": m.MarginWidth,
		}
		for score := range strings.SplitSeq(line, ", ") {
			at := strings.LastIndex(score, " ")
			got, err := strconv.ParseFloat(score[at+1:], 64)
			if want := wanted[score[:at]]; err != nil || want != nil && math.Abs(got-*want) > 1e-3*math.Abs(*want)+1e-6 {
				return fmt.Sprintf("%s has %s, and the page %g", fit.Label, score, *want)
			}
		}
	}
	return ""
}

// checkInJupyter wants each figure of each notebook, at each of its steps, to have a cell that gives its numbers.
func checkInJupyter(t *testing.T, books []*notebook.Notebook) {
	t.Helper()
	for i, ran := range runInJupyter(t, books) {
		n := books[i]
		if ran.Error != "" {
			t.Errorf("%s: %s", n.Title, ran.Error)
			continue
		}
		for _, cell := range n.Cells {
			if !cell.HasFigure() {
				continue
			}
			for _, f := range must(framesOf(cell, n.Data))(t) {
				e := must(f.evaluate(t.Context()))(t)
				var faults []string
				for _, figure := range ran.Figures {
					faults = append(faults, disagreement(figure, e))
				}
				if !slices.Contains(faults, "") {
					t.Errorf("%s, cell %s: %q", n.Title, cell.ID, slices.Compact(faults))
				}
			}
		}
	}
}

func shipped(t *testing.T) (books []*notebook.Notebook) {
	t.Helper()
	for _, exhibit := range must(static.Gallery())(t) {
		books = append(books, exhibit.Notebook)
	}
	for _, file := range static.In("lessons/") {
		books = append(books, must(notebook.Decode(static.Files()[file]))(t))
	}
	return books
}

// everyModel has a notebook for each model and kernel, in turn with other units, settings and names.
func everyModel(t *testing.T) (books []*notebook.Notebook) {
	t.Helper()
	units := [][2]float64{{1, 0}, {1e-4, 0}, {1e5, 0}, {1, 2000}, {30, 100}}
	settings := []models.Params{
		{}, {"standardize": true}, {"intercept": false, "class_weight": "balanced"}, {"multiclass": "ovr", "powers": true},
		{"standardize": true, "powers": true, "standardize_powers": true}, {"standardize": false}, {"c": 1e4, "lambda": 1e-4},
	}
	for _, kind := range []string{notebook.Regression, notebook.SVM} {
		for _, spec := range analysis.Addable(notebook.Cell{Type: kind}) {
			for _, kernel := range append([]string{"linear", "linear"}, notebook.Kernels(spec.Name)...) {
				turn := len(books)
				unit, params := units[turn%len(units)], models.Params{"kernel": kernel}
				cell := notebook.Cell{ID: "a", Type: kind, Data: "d", ExcludeOutliers: true}
				cell.Fits = []notebook.Fit{{Model: spec.Name}}
				for name, value := range settings[turn%len(settings)] {
					if _, has := cell.Parameter(name); has {
						params[name] = value
					}
				}
				cell.Params = params
				data := notebook.Data{XLabel: "cost \"$\\\n", YLabel: "$y^$", Name: "a\nimport no"}
				data.Classes = [][]string{{"9", "10"}, {"a", "b", "c"}, {"a", "'"}, {"8", "9", "10"}}[turn%4]
				for i := range 30 {
					u, class := float64(i)/5, i%len(data.Classes)
					p := notebook.Point{X: unit[0]*u + unit[1], Y: math.Sin(u) + math.Cos(37*u), Test: i%7 == 3, Outlier: i == 4}
					if cell.Classifies() {
						p.Y, p.Class = unit[0]*(p.Y+1.5*float64(class)), class
					}
					if turn%3 == 0 && !spec.OneInput && !models.LookupKernel(kernel).Series {
						p.Inputs = models.NewInputs(math.Sin(11 * u))
					}
					data.Points = append(data.Points, p)
				}
				n := &notebook.Notebook{
					Format: notebook.Format, Version: notebook.Version, Title: fmt.Sprint(spec.Name, params, unit),
					Cells: []notebook.Cell{cell}, Data: notebook.Sets{"d": data},
				}
				if err := n.Normalize(); err != nil {
					t.Fatal(n.Title, err)
				}
				if kernel != "sigmoid" { // it has no one optimum
					books = append(books, n)
				}
			}
		}
	}
	return books
}

func TestJupyterGivesThePagesNumbers(t *testing.T) {
	checkInJupyter(t, append(shipped(t), everyModel(t)...))
}

func TestJupyterHasTheWordsAndTheNames(t *testing.T) {
	n := decoded(t, `[{"id": "w", "type": "question", "beside": true, "choices": ["Yes", "No"], "correct": 2,
		"text": "It is {{ols_slope}}, or \\(m = \\live{ols_slope}\\), for $5 or $6 <b> `+"`{{rmse}}`"+`"},`+lineCell+`]`)
	var file struct{ Cells []struct{ Source []string } }
	if err := json.Unmarshal(must(Jupyter(t.Context(), n, nil))(t), &file); err != nil {
		t.Fatal(err)
	}
	var all string
	for _, cell := range file.Cells {
		all += strings.Join(cell.Source, "") + "\n"
	}
	for _, want := range []string{
		`It is 1.50, or $m = {1.50}$, for <span>\$</span>5 or <span>\$</span>6 &lt;b> ` + "`{{rmse}}`",
		"</summary>\n\n**B.** No", `"Dose": [1, 2, 3]`, `X, y = data[["Dose"]], data["Effect"]`,
		`"OLS": LinearRegression(),`, `Ridge(alpha=2)`,
	} {
		if !strings.Contains(all, want) {
			t.Errorf("it lacks %s:\n%s", want, all)
		}
	}
}
