package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

// spreadPoints returns points whose target, or class, depends on their first three normal inputs.
func spreadPoints(n, inputs, classes int, seed uint64) []models.Point {
	random, points := newRandom(seed), make([]models.Point, n)
	for i := range points {
		row := make([]float64, inputs)
		for j := range row {
			row[j] = random.NormFloat64()
		}
		target := row[0] - row[1%inputs]/2 + math.Sin(2*row[2%inputs]) + random.NormFloat64()/2
		if classes == 0 {
			points[i] = models.Regression.Point(row...)
			points[i].Y = target
			continue
		}
		points[i] = models.Classification.Point(row...)
		points[i].Class = fmt.Sprint(int((1 + math.Erf(target/2)) / 2 * float64(classes)))
	}
	return points
}

// awkwardSets change plain points in the ways that cost digits, or leave weights undetermined.
var awkwardSets = map[string]func(i int, row []float64, y float64) float64{
	"plain":      func(_ int, _ []float64, y float64) float64 { return y },
	"years":      func(_ int, row []float64, y float64) float64 { row[0] = 2000 + 10*row[0]; return y },
	"timestamps": func(_ int, row []float64, y float64) float64 { row[len(row)-1] += 1.7e9; return y + 1e6 },
	"scales": func(_ int, row []float64, y float64) float64 {
		row[0], row[len(row)-1] = row[0]*1e-6, row[len(row)-1]*1e3
		return y
	},
	"nearly collinear": func(_ int, row []float64, y float64) float64 {
		row[len(row)-1] = row[0] + 1e-6*row[len(row)-1]
		return y
	},
	"collinear": func(_ int, row []float64, y float64) float64 { row[len(row)-1] = 2 * row[0]; return y },
	"factorial": func(i int, row []float64, _ float64) float64 {
		for j := range row {
			row[j] = float64(i>>j%2*2 - 1)
		}
		return row[0] + row[len(row)-1] + float64(i%3)
	},
	"exact": func(_ int, row []float64, _ float64) float64 { return 1 + 2*row[0] },
	"far point": func(i int, row []float64, y float64) float64 {
		if i == 0 {
			row[0] = 300
		}
		return y
	},
}

func awkwardPoints(name string, inputs int, task models.Task) []models.Point {
	classes := map[models.Task]int{models.Classification: 3}[task]
	points := spreadPoints(40, inputs, classes, 3)
	for i, p := range points {
		row := task.Inputs(p)
		y := awkwardSets[name](i, row, p.Y)
		if points[i] = task.Point(row...); task == models.Regression {
			points[i].Y = y
		}
		points[i].Class = p.Class
	}
	return points
}

// eachShortcut visits every model that has a shortcut, with each kernel, on each awkward set.
func eachShortcut(has func(models.Shortcuts) bool, variants []models.Params, visit func(string, models.Request)) {
	for _, spec := range models.Specs() {
		kernels := spec.Kernels()
		if kernels == nil {
			kernels = []string{""}
		}
		for _, kernel := range kernels {
			for name := range awkwardSets {
				for v := 0; v < 2*len(variants) && has(spec.Shortcuts); v++ {
					inputs, params := len(spec.Task.Inputs(models.Point{}))+v%2*3, models.Params{}
					for key, value := range variants[v/2].With("kernel", kernel) {
						if _, takes := spec.Parameter(key, kernel); takes {
							params[key] = value
						}
					}
					req := models.Request{Model: spec.Name, Params: params, Points: awkwardPoints(name, inputs, spec.Task)}
					visit(fmt.Sprintf("%s %v on %s, %d inputs", spec.Name, params, name, inputs), req)
				}
			}
		}
	}
}

func TestOutlinesEqualPlainFits(t *testing.T) {
	outlined := map[string]int{}
	variants := []models.Params{
		{}, {"intercept": false, "degree": 2.0}, {"degree": 4.0, "standardize": true, "period": 3.0},
		{"degree": 9.0, "standardize_powers": true, "gamma": 0.1},
	}
	has := func(s models.Shortcuts) bool { return s.Outline != nil }
	eachShortcut(has, variants, func(name string, req models.Request) {
		req.Points, req.Predict = req.Points[:32], req.Points[32:]
		settings := []models.Params{req.Params}
		if req.Model != models.OLS {
			settings = nil
			for _, lambda := range []float64{1, 1e-7, 1e9, 1e-3, 30} {
				settings = append(settings, req.Params.With("lambda", lambda))
			}
		}
		targets, size := [][]float64{nil, nil}, 0.0
		for i, p := range req.Points {
			targets[0], targets[1] = append(targets[0], p.Y), append(targets[1], p.Y+math.Sin(float64(i)))
			size = max(size, math.Abs(p.Y-req.Points[0].Y), 1e-6*math.Abs(p.Y))
		}
		for i, row := range models.Outlines(t.Context(), req, settings, targets...) {
			for k, o := range row {
				plain := req
				plain.Params, plain.Points = settings[i], append([]models.Point{}, req.Points...)
				for j, y := range targets[k] {
					plain.Points[j].Y = y
				}
				fit, err := models.Fit(t.Context(), plain)
				if err != nil {
					t.Fatalf("%s, %v: outlined, but refused: %v", name, settings[i], err)
				}
				outlined[req.Model]++
				// By its matrix, kernel ridge is known only to what λ leaves of the digits, whoever factors it.
				tolerance := 1e-9
				if req.Model == models.KernelRidge {
					tolerance += 1e-14 / settings[i].Number("lambda")
				}
				want := append(slices.Clone(fit.Predictions), *fit.Metrics.RMSE)
				for j, got := range append(o.Predictions, o.RMSE) {
					if !(math.Abs(got-want[j]) <= tolerance*(size+math.Abs(want[j]-req.Points[0].Y))) {
						t.Errorf("%s, %v: number %d is %v, want %v", name, settings[i]["lambda"], j, got, want[j])
						break
					}
				}
				for _, w := range fit.Warnings {
					if w.Code != models.WarnWeightsLeftOut {
						t.Errorf("%s, %v: the outline hides the warning %s", name, settings[i]["lambda"], w.Code)
					}
				}
			}
		}
	})
	for _, spec := range models.Specs() {
		if has(spec.Shortcuts) && outlined[spec.Name] < 50 {
			t.Errorf("%s took its shortcut only %d times", spec.Name, outlined[spec.Name])
		}
	}
}

func TestWarmStartsEqualPlainFits(t *testing.T) {
	has := func(s models.Shortcuts) bool { return s.Start != nil }
	eachShortcut(has, []models.Params{{"standardize": true}}, func(name string, req models.Request) {
		warm := refits{request: req}
		for i, c := range []float64{0.01, 0.1, 3, 100, 1e4, 10} {
			req.Params = req.Params.With("c", c)
			warm.settings = append(warm.settings, req.Params)
			got, err := warm.fit(t.Context(), i)
			want, refusal := models.Fit(t.Context(), req)
			if (err == nil) != (refusal == nil) {
				t.Fatalf("%s, C = %g: %v, want %v", name, c, err, refusal)
			}
			if err != nil || !want.Converged {
				continue
			}
			if !got.Converged || math.Abs(got.Objective-want.Objective) > 1e-6*want.Objective {
				t.Errorf("%s, C = %g: the objective is %v, want %v", name, c, got.Objective, want.Objective)
			}
			for k, machine := range got.Parts() {
				for j, f := range want.Parts()[k].Fitted {
					if math.Abs(machine.Fitted[j]-f) > 1e-6*(1+math.Abs(f)) {
						t.Errorf("%s, C = %g: f is %v at point %d, want %v", name, c, machine.Fitted[j], j, f)
						break
					}
				}
			}
		}
	})
}

func BenchmarkStudies(b *testing.B) {
	nine := []float64{1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1e3, 1e4}
	rbf := models.Params{"kernel": "rbf", "gamma": 0.2}
	for _, c := range []struct {
		model              string
		params             models.Params
		n, inputs, classes int
	}{
		{models.Ridge, nil, 1500, 20, 0}, {models.Lasso, nil, 150, 20, 0}, {models.KernelRidge, rbf, 150, 5, 0},
		{models.KernelRidge, rbf, 1500, 5, 0}, {models.SVR, rbf, 150, 5, 0}, {models.SVR, nil, 150, 20, 0},
		{models.Logistic, rbf, 150, 2, 6}, {models.SVM, rbf, 150, 2, 6}, {models.SVM, nil, 450, 10, 2},
		{models.SVM, rbf, 450, 10, 2}, {models.SVM, rbf, 15000, 2, 2},
	} {
		req := models.Request{Model: c.model, Params: c.params, Points: spreadPoints(c.n, c.inputs, c.classes, 1)}
		b.Run(fmt.Sprintf("%s,%s,%dx%d", c.model, c.params.Text("kernel"), c.n, c.inputs), func(b *testing.B) {
			for b.Loop() {
				if _, err := CrossValidate(context.Background(), CrossValidation{Request: req, Values: nine}, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
