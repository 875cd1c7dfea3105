package study

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

const agrees = "This agrees with Marginalia."

// factorial is a 2×2 design, in which both inputs tie.
func factorial(task models.Task) (points []models.Point) {
	for i, y := range []float64{-4, 0, 0, 4} {
		a, b := float64(i%2*2-1), float64(i/2*2-1)
		if task == models.Regression {
			points = append(points, models.Point{X: a, Y: y, Inputs: models.NewInputs(b)})
		} else {
			points = append(points, models.Point{X: a, Y: b, Class: fmt.Sprint(y > 0)},
				models.Point{X: a, Y: b, Class: fmt.Sprint(y >= 0)})
		}
	}
	return points
}

// awkwardRequests has a model on ties, and in units from 1e-8 to 1e9 with the settings that the page would choose.
func awkwardRequests(t *testing.T, spec *models.Spec) (requests []models.Request) {
	variants := []models.Params{{}}
	if _, has := spec.Parameter("degree", ""); has {
		variants = append(variants, models.Params{"degree": 3})
	}
	for _, kernel := range spec.Kernels() {
		if k := models.LookupKernel(kernel); !k.Straight && !k.Indefinite {
			variants = append(variants, models.Params{"kernel": kernel})
		}
	}
	base, units := samplePoints(t, "wave"), [][2]float64{{1e-8, 1}, {1, 1e-8}, {1e-8, 1e-8}, {6e3, 1}, {1e9, 1}, {1, 1e9}, {1e9, 1e9}}
	if spec.Task == models.Classification {
		base, units = samplePoints(t, "classes"), [][2]float64{{1e-8, 1e-8}, {1e-3, 1e-3}, {6e3, 6e3}, {6e3, 1}, {1e9, 1e9}}
	}
	ties := factorial(spec.Task)
	for i := 0; spec.OneInput && i < len(ties); i++ {
		ties[i].Inputs = models.Inputs{}
	}
	requests = append(requests, models.Request{Model: spec.Name, Points: ties})
	for _, params := range variants {
		for _, unit := range units {
			points := slices.Clone(base)
			for i, p := range points {
				points[i].X, points[i].Y = p.X*unit[0], p.Y*unit[1]
			}
			req := models.Request{Model: spec.Name, Params: params, Points: points}
			for name, value := range models.Suggest(req) {
				p, _ := spec.Parameter(name, "")
				req.Params = req.Params.With(name, min(max(value.(float64), p.Min), p.Max))
			}
			requests = append(requests, req)
		}
	}
	return requests
}

func TestScriptsAgreeOnTiesAndInAnyUnits(t *testing.T) {
	var requests []models.Request
	for _, spec := range models.Specs() {
		if spec.Python != nil {
			requests = append(requests, awkwardRequests(t, spec)...)
		}
	}
	var stamps, wide []models.Point
	for i, p := range samplePoints(t, "wave") {
		start, lasted := 1.7e9+float64(i)*1e6, 20+10*math.Sin(float64(3*i))
		stamps = append(stamps, models.Point{X: start, Y: lasted/2 + p.Y/10, Inputs: models.NewInputs(start + lasted)})
		wide = append(wide, models.Point{X: 6e3 * p.X, Y: p.X + p.Y})
	}
	requests = append(requests, models.Request{Model: models.OLS, Points: stamps}, models.Request{Model: models.SVR, Points: wide})

	var fits []Scripted
	var scripts []string
	for _, req := range requests {
		req.Predict = req.Points
		fit := scripted(t, fmt.Sprintf("%s %v at %.0g, %.0g", req.Model, req.Params, req.Points[1].X, req.Points[1].Y), req)
		fits, scripts = append(fits, fit), append(scripts, mustScript(t, fit))
	}
	for i, got := range runScripts(t, scripts) {
		if got.Error != "" {
			t.Errorf("%s: %s", fits[i].Name, got.Error)
			continue
		}
		want, size := fits[i].Result.Predictions, 1.0
		if fits[i].Result.Spec().Task == models.Regression {
			size = 0
			for _, p := range fits[i].Request.Points {
				size = max(size, math.Abs(p.Y))
			}
		}
		miss := floats.Distance(got.Fits[0].Numbers["predictions"], want, math.Inf(1))
		if miss > 1e-3*max(size, floats.Norm(want, math.Inf(1))) || got.Fits[0].Verdict != agrees {
			t.Errorf("%s: the predictions miss by %.2g, and the script says %q", fits[i].Name, miss, got.Fits[0].Verdict)
		}
	}
}

func TestALassoScriptSharesATieEvenly(t *testing.T) {
	// Each weight is (Σ xy − λ/2) / Σ x² = (8 − 2) / 4.
	req := models.Request{Model: models.Lasso, Params: models.Params{"lambda": 4}, Points: factorial(models.Regression)}
	got := runScripts(t, []string{mustScript(t, scripted(t, "", req))})[0]
	if got.Error != "" {
		t.Fatal(got.Error)
	}
	wantClose(t, "weights", got.Fits[0].Numbers["weights"], []float64{1.5, 1.5}, 1e-9)
}

func TestAScriptSaysWhenItDiffers(t *testing.T) {
	req := models.Request{Model: models.Ridge, Params: models.Params{"lambda": 3}, Points: samplePoints(t, "wave")}
	changed := strings.Replace(mustScript(t, scripted(t, "", req)), "alpha=3", "alpha=300", 1)
	got := runScripts(t, []string{changed})[0]
	if got.Error != "" || !strings.HasPrefix(got.Fits[0].Verdict, "WARNING! This differs from Marginalia") {
		t.Errorf("with another penalty the script gave %+v", got)
	}
}
