package study

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

type scriptOutput struct {
	Fits []struct {
		Name    string
		Numbers map[string][]float64 // by the label they were printed with
		Verdict string
	}
	Classes []string
	Error   string
}

// runScripts runs them all in one interpreter, since importing scikit-learn takes a while.
func runScripts(t *testing.T, scripts []string) []scriptOutput {
	t.Helper()
	return askPython[scriptOutput](t, "testdata/run_scripts.py", scripts)
}

// askPython gives a program a list as JSON, and reads as many answers.
func askPython[Answer, Question any](t *testing.T, program string, questions []Question) (answers []Answer) {
	t.Helper()
	python := os.Getenv("MARGINALIA_PYTHON")
	if python == "" {
		if os.Getenv("CI") == "true" {
			t.Fatal("MARGINALIA_PYTHON is not set")
		}
		t.Skip("set MARGINALIA_PYTHON to a Python with scikit-learn to run this test")
	}
	input, err := json.Marshal(questions)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), python, program)
	command.Stdin, command.Stderr = bytes.NewReader(input), t.Output()
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &answers)
	}
	if err != nil || len(answers) != len(questions) {
		t.Fatalf("%s gave %d of %d answers: %v", program, len(answers), len(questions), err)
	}
	return answers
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
	wide := changed(centred, func(p *models.Point) { p.Inputs = models.NewInputs(math.Sin(5*p.X), 3*math.Cos(p.X*p.Y)) })

	several := changed(
		wave,
		func(p *models.Point) { p.Inputs = models.NewInputs(3+math.Sin(5*p.X), p.Y+math.Cos(9*p.X)) },
	)

	for _, standardize := range []bool{false, true} {
		for _, intercept := range []bool{false, true} {
			p := models.Params{"standardize": standardize, "intercept": intercept}
			add(models.OLS, p.With("degree", 0), wave)
			add(models.OLS, p.With("degree", 0), several)
			add(models.Lasso, p.With("lambda", 0), wave)
			for _, model := range []string{models.OLS, models.Ridge, models.Huber, models.Lasso} {
				add(model, p, several)
				add(model, p.With("degree", 3), several)
			}
			for _, degree := range []int{1, 4} {
				add(models.Lasso, p.With("degree", degree).With("lambda", 3), wave)
				add(models.OLS, p.With("degree", degree), wave)
				add(models.Ridge, p.With("degree", degree).With("lambda", 3), wave)
				add(models.Huber, p.With("degree", degree), wave)
				add(models.Huber, p.With("degree", degree).With("lambda", 3).With("delta", 0.5), wave)
			}
			for _, kernel := range []string{"linear", "poly", "rbf"} {
				add(models.KernelRidge, p.With("kernel", kernel).With("lambda", 0.05), wave)
				add(models.KernelRidge, p.With("kernel", kernel).With("lambda", 0.05), several)
			}
			add(models.KernelRidge, p.With("kernel", "laplacian"), several)
			add(models.KernelRidge, p.With("kernel", "periodic").With("period", 5), wave)
			add(models.LTS, p.With("degree", 2), several)
			for _, model := range []string{models.Ridge, models.Lasso} {
				add(model, p.With("degree", 3).With("standardize_powers", true), several)
			}
			add(models.KernelRidge, p.With("kernel", "poly").With("coef0", 0).With("gamma", 2), wave)
			add(models.KernelRidge, p.With("kernel", "poly").With("coef0", 3).With("degree", 6), wave)
		}
		for _, c := range []float64{0.1, 10} {
			p := models.Params{"standardize": standardize, "c": c}
			for _, kernel := range []string{"linear", "poly", "rbf"} {
				p := p.With("kernel", kernel)
				add(models.Logistic, p, centred)
				add(models.Logistic, p.With("class_weight", "balanced"), centred[5:])
				add(models.SVM, p.With("class_weight", "balanced"), centred[5:])
				add(models.SVR, p.With("epsilon", 0.3), changed(wave, func(p *models.Point) { p.X -= 4 }))
				add(models.SVR, p.With("degree", 2), changed(several, func(p *models.Point) { p.X -= 4 }))
			}
			for _, kernel := range []string{"linear", "poly", "rbf", "laplacian"} {
				add(models.SVM, p.With("kernel", kernel), wide)
				add(models.Logistic, p.With("kernel", kernel), wide)
			}
			add(models.SVR, p.With("kernel", "periodic"), wave)
			add(models.SVM, p, classes)
			add(models.SVM, p.With("kernel", "rbf"), classes)
			add(models.SVM, p.With("kernel", "poly"), centred)
			add(models.SVM, p.With("kernel", "poly").With("degree", 2).With("gamma", 0.7).With("coef0", 2), centred)
		}
	}
	add(models.SVM, models.Params{"hard_margin": true}, twoClasses(5, 5))
	add(models.SVM, models.Params{"hard_margin": true, "kernel": "rbf", "gamma": 2}, classes)
	uneven := slices.Concat(twoClasses(6, 4), []models.Point{{X: 50, Y: 60, Class: "c"}, {X: 55, Y: 66, Class: "c"}})
	for _, multiclass := range []string{"ovo", "ovr"} {
		p := models.Params{"multiclass": multiclass, "standardize": true}
		add(models.SVM, p.With("hard_margin", true), uneven)
		add(models.SVM, p.With("class_weight", "balanced"), uneven)
		add(models.SVM, p.With("class_weight", "balanced").With("c", 0.01), uneven)
		add(models.Logistic, p.With("class_weight", "balanced").With("kernel", "rbf"), uneven)
	}
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, kernel := range []string{"linear", "poly", "rbf"} {
			add(model, models.Params{"kernel": kernel, "multiclass": "ovo"}, builtIn(t, "iris", 0, 0))
			// No line cuts versicolor from the rest, so that hinge is least at f = −1, which ties with others' margins.
			if model != models.SVM || kernel != "linear" {
				add(model, models.Params{"kernel": kernel, "multiclass": "ovr"}, builtIn(t, "iris", 0, 0))
			}
		}
	}
	add(models.OLS, models.Params{"degree": 15}, wave)
	add(models.TheilSen, nil, wave)
	add(models.LTS, models.Params{"keep": 1}, wave)
	add(models.KernelRidge, models.Params{"kernel": "rbf", "gamma": 1, "lambda": 1e-6}, wave)

	years := changed(wave, func(p *models.Point) { p.X += 2000 })
	add(models.OLS, models.Params{"degree": 5}, years)
	add(models.Huber, models.Params{"degree": 3}, years)
	add(models.KernelRidge, models.Params{"kernel": "rbf"}, years)

	// The third input adds nothing to the others, and the fourth is constant.
	redundant := changed(several, func(p *models.Point) {
		p.Inputs = models.NewInputs(p.Input(1), 2*p.X-p.Input(1), 0.1, p.Input(2))
	})
	for _, model := range []string{models.OLS, models.Ridge, models.Huber} {
		add(model, nil, redundant)
		add(model, models.Params{"degree": 2, "standardize": true}, redundant)
		add(model, nil, redundant[:3])
	}

	// Too few distinct x for the degree, with a prediction away from them.
	for _, model := range []string{models.OLS, models.Huber} {
		for _, xs := range [][3]float64{{0, 0, 0}, {0.1, 0.1, 0.1}, {0, 2, 2}} {
			for _, intercept := range []bool{false, true} {
				add(
					model,
					models.Params{"degree": 3, "intercept": intercept},
					[]models.Point{{X: xs[0], Y: 1}, {X: xs[1], Y: 2}, {X: xs[2], Y: 4}},
				)
				requests[len(requests)-1].Predict = []models.Point{{X: 5}}
			}
		}
	}

	add(models.SVM, nil, changed(classes, func(p *models.Point) {
		p.Class += "\"'''\"\"\"\\\r\nraise SystemExit # é😀\u2028\u202e\x00{{.}}"
	}))
	return requests
}

func scripted(t *testing.T, name string, req models.Request) Scripted {
	t.Helper()
	return Scripted{Name: name, Request: req, Result: mustFit(t, req)}
}

func mustScript(t *testing.T, fits ...Scripted) string {
	t.Helper()
	script, err := Script(fits)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

// wantPrinted compares what a script printed with the fit that it reproduces.
func wantPrinted(t *testing.T, got map[string][]float64, fit *models.Result) {
	t.Helper()
	const tolerance = 1e-3
	wantClose(t, "predictions", got["predictions"], fit.Predictions, tolerance)
	if len(fit.Classes) > 2 {
		var labels []string
		for _, number := range got["class numbers"] {
			labels = append(labels, fit.Classes[int(number)])
		}
		if !slices.Equal(labels, fit.Labels) {
			t.Errorf("labels = %v, want %v", labels, fit.Labels)
		}
	}
	if intercept := got["intercept"]; intercept != nil || fit.Intercept != 0 {
		wantClose(t, "intercept", intercept, []float64{fit.Intercept}, tolerance)
	}
	if fit.Weights != nil {
		wantClose(t, "weights", got["weights"], fit.Weights, tolerance)
	}
	m := fit.Metrics
	for label, want := range map[string]*float64{
		"RMSE": m.RMSE, "accuracy": m.Accuracy, "test RMSE": m.TestRMSE, "test accuracy": m.TestAccuracy,
	} {
		if want != nil {
			wantClose(t, label, got[label], []float64{*want}, tolerance)
		}
	}
}

func TestPythonReproducesTheFit(t *testing.T) {
	var fits []Scripted
	var scripts []string
	for _, req := range scriptRequests(t) {
		fit := scripted(t, fmt.Sprint(req.Model, req.Params, req.Points[0].Inputs.Len()), req)
		fits, scripts = append(fits, fit), append(scripts, mustScript(t, fit))
	}
	// All of them in one script too, where they are grouped by their points.
	outputs := runScripts(t, append(scripts, mustScript(t, numbered(fits)...)))
	for i, fit := range fits {
		t.Run(fit.Name, func(t *testing.T) {
			got := outputs[i]
			if got.Error != "" {
				t.Fatalf("%s in\n%s", got.Error, scripts[i])
			}
			wantPrinted(t, got.Fits[0].Numbers, fit.Result)
			if got.Fits[0].Verdict != agrees {
				t.Errorf("the script says %q", got.Fits[0].Verdict)
			}
			if !slices.Equal(got.Classes, fit.Result.Classes) {
				t.Errorf("classes = %q, want %q", got.Classes, fit.Result.Classes)
			}
		})
	}
	together := outputs[len(fits)]
	if len(together.Fits) != len(fits) {
		t.Fatalf("one script printed %d of %d fits: %s", len(together.Fits), len(fits), together.Error)
	}
	for _, got := range together.Fits {
		i, _ := strconv.Atoi(strings.TrimPrefix(got.Name, awkwardName))
		if !maps.EqualFunc(got.Numbers, outputs[i].Fits[0].Numbers, func(a, b []float64) bool {
			return floats.EqualApprox(a, b, 1e-9)
		}) {
			t.Errorf("among others, %s printed %v as %q", fits[i].Name, got.Numbers, got.Name)
		}
	}
}

const awkwardName = `λ = 1 """ %s \ #`

func numbered(fits []Scripted) []Scripted {
	fits = slices.Clone(fits)
	for i := range fits {
		fits[i].Name = awkwardName + strconv.Itoa(i)
	}
	return fits
}

func TestPythonRunsWithTheSigmoidKernel(t *testing.T) {
	params := models.Params{"kernel": "sigmoid", "coef0": -1, "standardize": true}
	fit := scripted(t, "", models.Request{Model: models.SVM, Params: params, Points: twoClasses(5, 5)})
	got := runScripts(t, []string{mustScript(t, fit)})[0]
	if got.Error != "" || !slices.Equal(got.Fits[0].Numbers["accuracy"], []float64{1}) {
		t.Errorf("two distant clusters gave %+v", got)
	}
}

func TestAScriptHoldsSharedPointsOnceAndNamesWhatItLeavesOut(t *testing.T) {
	line, wave := builtIn(t, "line", 0, 1), builtIn(t, "wave", 0, 1)
	undeclared := scripted(t, "Mean\nprint()", models.Request{Model: meanModel, Points: line})
	script := mustScript(t, undeclared, Scripted{Name: "Empty"},
		scripted(t, "OLS", models.Request{Model: models.OLS, Points: line}),
		scripted(t, "Wave", models.Request{Model: models.OLS, Points: wave}),
		scripted(t, "Ridge", models.Request{Model: models.Ridge, Points: line}))
	for text, want := range map[string]int{
		"points = np.array": 2, "\ndef fit_": 3, "predict_ols_2 = ": 1, "import LinearRegression, Ridge\n": 1,
		`# "Mean\nprint()" is left out`: 1, `# "Empty" is left out`: 1,
	} {
		if got := strings.Count(script, text); got != want {
			t.Errorf("%q comes %d times, want %d, in\n%s", text, got, want, script)
		}
	}
	_, err := Script([]Scripted{undeclared})
	wantRefusal(t, err, models.CodeInvalid, "no Python recipe")
}

// meanModel declares nothing but how to fit.
const meanModel = "mean"

func init() {
	models.Register(models.Spec{
		Name: meanModel, Title: "Mean", Task: models.Regression,
		Fit: func(_ context.Context, r *models.Result) error {
			sum := 0.0
			for _, p := range r.Sample() {
				sum += p.Y
			}
			mean := sum / float64(len(r.Sample()))
			r.Adopt(func(models.Point) float64 { return mean })
			return nil
		},
	})
}
