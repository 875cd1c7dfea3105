package models_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

func sixPoints(scale float64) []models.Point {
	return changed([]models.Point{
		{X: 1, Y: 1, Class: "a"}, {X: 2, Y: 1, Class: "a"}, {X: 1, Y: 2, Class: "a"},
		{X: 4, Y: 4, Class: "b"}, {X: 5, Y: 4, Class: "b"}, {X: 4, Y: 5, Class: "b"},
	}, func(p *models.Point) { p.X, p.Y = p.X*scale, p.Y*scale })
}

// Every α is C, so w = Σ y·x = (9, 9) × scale; logistic regression's pulls are half that.
func TestTinyInputsKeepTheirBoundary(t *testing.T) {
	for _, scale := range []float64{1e-6, 1e-8, 1e-15, 1e-40} {
		for model, want := range map[string]float64{models.SVM: 9, models.Logistic: 4.5} {
			r := mustFit(t, model, nil, sixPoints(scale))
			allNear(t, "w", []float64{r.Weights[0] / scale, r.Weights[1] / scale}, []float64{want, want}, 1e-9)
			near(t, "‖w‖²", r.NormSquared/scale/scale, 2*want*want, 1e-9)
			if r.Warned("no_boundary") || !r.Converged || *r.Metrics.Accuracy != 1 {
				t.Errorf("%s at %g: f = %v, warnings %v", model, scale, r.Fitted, r.Warnings)
			}
		}
		// With one point of b, w joins it to the nearest point of a's hull, (1.5, 1.5).
		r := mustFit(t, models.SVM, nil, sixPoints(scale)[:4])
		allNear(t, "w", []float64{r.Weights[0] / scale, r.Weights[1] / scale}, []float64{2.5, 2.5}, 1e-9)
	}
	for _, kernel := range convexKernels[1:] {
		for _, model := range []string{models.SVM, models.Logistic} {
			if r := mustFit(t, model, kernel, sixPoints(1e-10)); r.Warned("no_boundary") {
				t.Errorf("%s %v: %v", model, kernel, r.Warnings)
			}
		}
	}
}

// The classes differ only in y, by 2 × thin, so the margin is at least that wide.
func TestHardMarginOnBadlyScaledInputs(t *testing.T) {
	for _, n := range []int{6, 40, 300} {
		for _, scales := range [][2]float64{{1e4, 1e-3}, {1e9, 1}, {1e6, 1e-6}, {1, 1e-12}, {1e13, 1e-3}} {
			wide, thin := scales[0], scales[1]
			points := changed(cloud("random", n, 1), func(p *models.Point) {
				if p.X, p.Y = wide*(p.X+3), thin*(1+math.Abs(p.Y)); p.Class == "a" {
					p.Y = -p.Y
				}
			})
			r := mustFit(t, models.SVM, models.Params{"hard_margin": true}, points)
			if *r.Metrics.MarginWidth < 2*thin || slices.Max(r.Slack) > 0 || *r.Metrics.Accuracy != 1 {
				t.Errorf("%d points at %v: width %v, slack %v", n, scales, *r.Metrics.MarginWidth, slices.Max(r.Slack))
			}
		}
	}
}

func TestRefusalSaysWhetherStandardizingHelps(t *testing.T) {
	params := models.Params{"hard_margin": true, "kernel": "rbf", "gamma": 1}
	for remedy, req := range map[string]models.Request{
		"standardize": {Model: models.SVM, Params: params, Points: sixPoints(1e-12)},
		"":            {Model: models.SVM, Params: params.With("kernel", "linear"), Points: cloud("xor", 40, 1)},
	} {
		_, err := models.Fit(t.Context(), req)
		if refusal, ok := errors.AsType[*models.Error](err); !ok || refusal.Remedy != remedy {
			t.Errorf("got %#v, want the remedy %q", err, remedy)
		}
	}
	mustFit(t, models.SVM, params.With("standardize", true), sixPoints(1e-12))
}

func TestLineStaysTrueOnTimestamps(t *testing.T) {
	for _, model := range []string{models.SVM, models.Logistic} {
		for _, offset := range []float64{0, 2020, 1.6e9, 1.6e12, 9e14} {
			for _, standardize := range []bool{false, true} {
				points := changed(cloud("overlapping", 40, 1), func(p *models.Point) { p.X += offset })
				r := mustFit(t, model, models.Params{"standardize": standardize}, points)
				short, _ := r.ShortLine()
				allowed := 1e-3 * (slices.Max(r.Fitted) - slices.Min(r.Fitted))
				for i, p := range points {
					forms := []float64{short.At(p.X, p.Y), r.Line.At(p.X, p.Y)}
					if r.Weights != nil {
						forms = append(forms, r.Weights[0]*p.X+r.Weights[1]*p.Y+r.Intercept)
					}
					for _, f := range forms {
						if !(math.Abs(f-r.Fitted[i]) <= allowed) {
							t.Fatalf("%s at %g: the forms give %v where f = %v", model, offset, forms, r.Fitted[i])
						}
					}
				}
				lost := offset == 9e14
				if (r.Weights == nil) != lost || r.Warned(models.WarnWeightsLeftOut) != lost || short.Centre[1] != 0 {
					t.Errorf("%s at %g: weights %v, line %v, warnings %v", model, offset, r.Weights, short, r.Warnings)
				}
			}
		}
	}
}

// These are solved in stages and on a band of the points, whether afresh or from the fit at a smaller C.
func TestLargeSVMIsCertified(t *testing.T) {
	tried := []string{"moons"}
	if *wide {
		tried = shapes
	}
	for _, shape := range tried {
		req := models.Request{Model: models.SVM, Points: cloud(shape, 4000, 1)}
		var last *models.Result
		for _, c := range []float64{1, 100, 1e3, 1e5} {
			req.Params = models.Params{"kernel": "rbf", "gamma": 0.5, "c": c}
			req.Hint = last.HintFor(req.Params)
			warm, err := models.Fit(t.Context(), req)
			if err != nil {
				t.Fatal(err)
			}
			last = mustFit(t, req.Model, req.Params, req.Points)
			if _, err := audit(last, req.Points); err != nil {
				t.Errorf("%s, C = %g: %v", shape, c, err)
			}
			allNear(t, shape+": f from a hint", warm.Fitted, last.Fitted, 1e-6)
		}
	}
}
