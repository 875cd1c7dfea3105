package modeltest

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/notebook"
)

// The toy kernel is Cauchy's, 1 / (1 + ‖u − v‖² / reach²). This file is all that there is of it, and
// TestEveryModelInEveryTabAndExport takes it through every tab and export.
func init() {
	models.RegisterKernel(models.KernelSpec{
		Name: "cauchy", Title: "Cauchy", Formula: `1 / (1 + \|u - v\|^2 / \text{reach}^2)`,
		Parameters: []models.Parameter{{
			Name: "reach", Label: "Reach", Kind: "number", Default: 1.0, Min: 0.01, Max: 100,
			SliderMin: 0.1, SliderMax: 10, Log: true, Low: "near", High: "far", Smoother: +1,
		}},
		New: func(p models.Params, _ int) models.Kernel {
			reach := p.Number("reach")
			return models.KernelFunc(func(u, v []float64) float64 {
				return 1 / (1 + math.Pow(floats.Distance(u, v, 2)/reach, 2))
			})
		},
		Python:  `1 / (1 + cdist(U, V, "sqeuclidean") / reach**2)`,
		Imports: []string{"from scipy.spatial.distance import cdist"},
	})
}

// Two points that are 2 apart, at a reach of 2, have k = 1/2 between them. By symmetry b = 0 and the α are ±a,
// so f is a/2 at the second point, and a·(1/2 − 1/5) at 2 beyond it.
func TestAToyKernelGivesItsOwnNumbers(t *testing.T) {
	const line = `"points": [{"x": 0, "y": -1}, {"x": 2, "y": 1}], "predict": [{"x": 4}]`
	const space = `"predict": [{"x": 1, "y": 1, "inputs": [4]}], "points": [
		{"x": 1, "y": 1, "inputs": [0], "class": "a"}, {"x": 1, "y": 1, "inputs": [2], "class": "b"}]`
	for _, c := range []struct {
		model, params, points string
		a                     float64
	}{
		{models.KernelRidge, `"lambda": 1`, line, 2.0 / 3},   // a/2 + λa = 1
		{models.SVR, `"c": 9, "epsilon": 0.25`, line, 1.5},   // a/2 = 1 − ε
		{models.SVM, `"c": 9`, space, 2},                     // a/2 = 1
		{models.Logistic, `"c": 7.43656365691809`, space, 2}, // a = C / (1 + exp(a/2)), and C = 2(1 + e)
	} {
		var answer models.Result
		request := fmt.Sprintf(`{"model": %q, "params": {"kernel": "cauchy", "reach": 2, %s}, %s}`,
			c.model, c.params, c.points)
		if err := json.Unmarshal([]byte(post(t, "/api/v1/fit", request, http.StatusOK)), &answer); err != nil {
			t.Fatal(err)
		}
		if math.Abs(answer.Predictions[0]-0.3*c.a) > 1e-6 || !answer.Converged {
			t.Errorf("%s predicts %v, want %v; warnings %v", c.model, answer.Predictions, 0.3*c.a, answer.Warnings)
		}
	}
}

func TestAToyKernelGetsWhatItsDeclarationImplies(t *testing.T) {
	n := notebookOf(t, notebook.SVM, models.SVM, "cauchy", "moons")
	n.Cells[0].Tab = "kernel"
	for route, parts := range map[string][]string{
		"/ui/cell":  {">Cauchy<", `data-bind="cell.params.reach"`, `data-fit="svm"`},
		"/ui/panel": {`1 / (1 + \|u - v\|^2 / 1^2) = `, "kernel/gram"},
	} {
		body := post(t, route, map[string]any{"cell": n.Cells[0], "data": n.Data}, http.StatusOK)
		for _, part := range parts {
			if !strings.Contains(body, part) {
				t.Errorf("%s lacks %q", route, part)
			}
		}
	}
}

func TestAToyKernelsScriptsRun(t *testing.T) {
	python := os.Getenv("MARGINALIA_PYTHON")
	if python == "" && os.Getenv("CI") != "true" {
		t.Skip("set MARGINALIA_PYTHON to a Python with scikit-learn to run the exported scripts")
	}
	var scripts string
	for _, n := range []*notebook.Notebook{
		notebookOf(t, notebook.SVM, models.Logistic, "cauchy", "moons"),  // with the cell's SVM
		notebookOf(t, notebook.Regression, models.SVR, "cauchy", "wave"), // with OLS and kernel ridge
	} {
		scripts += post(t, "/ui/python", map[string]any{"cell": n.Cells[0], "data": n.Data}, http.StatusOK)
	}
	command := exec.CommandContext(t.Context(), python, "-")
	command.Stdin = strings.NewReader(scripts)
	output, err := command.CombinedOutput()
	if err != nil || strings.Count(scripts, "def similarity") != 4 || strings.Count(string(output), "This agrees") != 5 {
		t.Errorf("%v: %s", err, output)
	}
}
