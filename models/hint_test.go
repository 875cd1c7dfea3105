package models_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"marginalia/models"
)

func TestHintsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, req := range []models.Request{
		{Model: models.SVM, Params: models.Params{"c": 1}, Points: cloud("moons", 80, 1)},
		{Model: models.SVM, Params: models.Params{"c": 1e5}, Points: cloud("grid", 80, 1)},
		{Model: models.SVM, Params: models.Params{"c": 1e-5}, Points: cloud("overlapping", 80, 1)},
		{Model: models.SVM, Params: models.Params{"hard_margin": true}, Points: cloud("separable", 80, 1)},
		{Model: models.SVM, Params: models.Params{"class_weight": "balanced"}, Points: blobs(3, 20, 1)},
		{Model: models.SVR, Params: models.Params{"c": 10}, Points: bumpy(60, 1, false)},
	} {
		for _, kernel := range []string{"linear", "poly", "rbf"} {
			req.Params, req.Hint = req.Params.With("kernel", kernel), nil
			last := mustFit(t, req.Model, req.Params, req.Points)
			spoilt := func(value func() float64) [][]float64 {
				hint := last.Hint()
				for _, alphas := range hint {
					for i := range alphas {
						alphas[i] = value()
					}
				}
				return hint
			}
			req.Points = slices.Clone(req.Points)
			req.Points[3].X += 0.3
			want := mustFit(t, req.Model, req.Params, req.Points)
			for what, hint := range map[string][][]float64{
				"stale": last.Hint(), "exact": want.Hint(), "short": {{1, 2}}, "many": make([][]float64, 3),
				"random": spoilt(random.NormFloat64), "NaN": spoilt(math.NaN),
				"huge": spoilt(func() float64 { return math.MaxFloat64 }),
				"tiny": spoilt(func() float64 { return 1e-300 }),
			} {
				req.Hint = hint
				got, err := models.Fit(t.Context(), req)
				if err != nil || !got.Converged || !slices.Equal(got.Roles, want.Roles) {
					t.Fatalf("%v with a %s hint: %+v, %v", req.Params, what, got, err)
				}
				for k, part := range got.Parts() {
					allNear(t, what+" f", part.Fitted, want.Parts()[k].Fitted, 1e-6)
				}
			}
		}
	}
}
