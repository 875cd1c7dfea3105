package study

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"marginalia/models"
)

type scriptOutput struct {
	Numbers map[string][]float64 // by the label they were printed with
	Classes []string
	Error   string
}

// runScripts runs them all in one interpreter, since importing scikit-learn takes a while.
func runScripts(t *testing.T, scripts []string) (outputs []scriptOutput) {
	t.Helper()
	python := os.Getenv("MARGINALIA_PYTHON")
	if python == "" {
		if os.Getenv("CI") == "true" {
			t.Fatal("MARGINALIA_PYTHON is not set")
		}
		t.Skip("set MARGINALIA_PYTHON to a Python with scikit-learn to run the exported scripts")
	}
	input, err := json.Marshal(scripts)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), python, "testdata/run_scripts.py")
	command.Stdin, command.Stderr = bytes.NewReader(input), t.Output()
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &outputs)
	}
	if err != nil || len(outputs) != len(scripts) {
		t.Fatalf("%d of %d scripts ran: %v", len(outputs), len(scripts), err)
	}
	return outputs
}

func scriptRequests(t *testing.T) (requests []models.Request) {
	wave, classes := samplePoints(t, "wave"), samplePoints(t, "classes")
	add := func(model string, params models.Params, points []models.Point) {
		requests = append(requests, models.Request{
			Model: model, Params: params, Points: points, ExcludeOutliers: len(requests)%3 > 0, Predict: points,
		})
	}
	changed := func(points []models.Point, change func(*models.Point)) []models.Point {
		points = slices.Clone(points)
		for i := range points {
			change(&points[i])
		}
		return points
	}
	centred := changed(classes, func(p *models.Point) { p.X, p.Y = p.X/2-5, p.Y+3 })

	for _, standardize := range []bool{false, true} {
		for _, intercept := range []bool{false, true} {
			p := models.Params{"standardize": standardize, "intercept": intercept}
			for _, degree := range []int{1, 4} {
				add(models.OLS, p.With("degree", degree), wave)
				add(models.Ridge, p.With("degree", degree).With("lambda", 3), wave)
				add(models.Huber, p.With("degree", degree), wave)
				add(models.Huber, p.With("degree", degree).With("lambda", 3).With("delta", 0.5), wave)
			}
			for _, kernel := range []string{"linear", "poly", "rbf"} {
				add(models.KernelRidge, p.With("kernel", kernel).With("lambda", 0.05), wave)
			}
			add(models.KernelRidge, p.With("kernel", "poly").With("coef0", 0).With("gamma", 2), wave)
			add(models.KernelRidge, p.With("kernel", "poly").With("coef0", 3).With("degree", 6), wave)
		}
		for _, c := range []float64{0.1, 10} {
			p := models.Params{"standardize": standardize, "c": c}
			add(models.SVM, p, classes)
			add(models.SVM, p.With("kernel", "rbf"), classes)
			add(models.SVM, p.With("kernel", "poly"), centred)
			add(models.SVM, p.With("kernel", "poly").With("degree", 2).With("gamma", 0.7).With("coef0", 2), centred)
		}
	}
	add(models.SVM, models.Params{"hard_margin": true}, twoClasses(5, 5))
	add(models.SVM, models.Params{"hard_margin": true, "kernel": "rbf", "gamma": 2}, classes)
	add(models.OLS, models.Params{"degree": 15}, wave)
	add(models.KernelRidge, models.Params{"kernel": "rbf", "gamma": 1, "lambda": 1e-6}, wave)

	years := changed(wave, func(p *models.Point) { p.X += 2000 })
	add(models.OLS, models.Params{"degree": 5}, years)
	add(models.Huber, models.Params{"degree": 3}, years)
	add(models.KernelRidge, models.Params{"kernel": "rbf"}, years)

	// Too few distinct x for the degree, with a prediction away from them.
	for _, model := range []string{models.OLS, models.Huber} {
		for _, xs := range [][3]float64{{0, 0, 0}, {0.1, 0.1, 0.1}, {0, 2, 2}} {
			for _, intercept := range []bool{false, true} {
				add(model, models.Params{"degree": 3, "intercept": intercept}, []models.Point{{X: xs[0], Y: 1}, {X: xs[1], Y: 2}, {X: xs[2], Y: 4}})
				requests[len(requests)-1].Predict = []models.Point{{X: 5}}
			}
		}
	}

	add(models.SVM, nil, changed(classes, func(p *models.Point) {
		p.Class += "\"'''\"\"\"\\\r\nraise SystemExit # é😀\u2028\u202e\x00{{.}}"
	}))
	return requests
}

func TestPythonReproducesTheFit(t *testing.T) {
	requests := scriptRequests(t)
	var fits []*models.Result
	var scripts []string
	for _, req := range requests {
		fit := mustFit(t, req)
		fits, scripts = append(fits, fit), append(scripts, Python(req, fit))
	}
	for i, got := range runScripts(t, scripts) {
		fit := fits[i]
		t.Run(fmt.Sprint(fit.Model, requests[i].Params), func(t *testing.T) {
			if got.Error != "" {
				t.Fatalf("%s in\n%s", got.Error, scripts[i])
			}
			const tolerance = 1e-3
			wantClose(t, "predictions", got.Numbers["predictions"], fit.Predictions, tolerance)
			if intercept := got.Numbers["intercept"]; intercept != nil || fit.Intercept != 0 {
				wantClose(t, "intercept", intercept, []float64{fit.Intercept}, tolerance)
			}
			if fit.Weights != nil {
				// NumPy drops a polynomial's trailing zeros.
				weights := slices.Concat(got.Numbers["weights"], make([]float64, len(fit.Weights)))
				wantClose(t, "weights", weights[:len(fit.Weights)], fit.Weights, tolerance)
			}
			m := fit.Metrics
			for label, want := range map[string]*float64{"RMSE": m.RMSE, "accuracy": m.Accuracy, "test RMSE": m.TestRMSE, "test accuracy": m.TestAccuracy} {
				if want != nil {
					wantClose(t, label, got.Numbers[label], []float64{*want}, tolerance)
				}
			}
			if !slices.Equal(got.Classes, fit.Classes) {
				t.Errorf("classes = %q, want %q", got.Classes, fit.Classes)
			}
		})
	}
}

func TestPythonRunsWithTheSigmoidKernel(t *testing.T) {
	req := models.Request{Model: models.SVM, Params: models.Params{"kernel": "sigmoid", "coef0": -1, "standardize": true}, Points: twoClasses(5, 5)}
	got := runScripts(t, []string{Python(req, mustFit(t, req))})[0]
	if got.Error != "" || !slices.Equal(got.Numbers["accuracy"], []float64{1}) {
		t.Errorf("two distant clusters gave %+v", got)
	}
}
