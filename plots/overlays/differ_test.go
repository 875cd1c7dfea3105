package overlays

import (
	"slices"
	"testing"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// The shading is sampled machine by machine, so it must agree with what each fit predicts at a place.
func TestTheShadingIsWhereTheClassifiersDisagree(t *testing.T) {
	for _, source := range []string{"moons", "three_rings"} {
		data, err := notebook.Drawn("", notebook.Source{Name: source, Size: 60, Noise: 0.2, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		e, err := analysis.Evaluate(t.Context(), notebook.Cell{ID: "c", Type: notebook.SVM, Data: "d", Fits: []notebook.Fit{
			{Model: "logistic"}, {Model: "svm", Settings: notebook.Settings{Params: map[string]any{"kernel": "rbf", "c": 50}}},
		}}, notebook.Sets{"d": data})
		if err != nil {
			t.Fatal(err)
		}
		one, other := e.Fits[0], e.Fits[1]
		lit := slices.Concat(onlyRight(one, other), onlyRight(other, one))
		for i, p := range e.Points {
			shaded := disagreement(one, other).On([]float64{p.X}, []float64{p.Y})[0] > 0
			if shaded != (one.Predicted[i] != other.Predicted[i]) || slices.Contains(lit, i) && !shaded {
				t.Errorf("%s: point %d is shaded: %v", source, i, shaded)
			}
		}
		if len(lit) == 0 {
			t.Errorf("%s: no point is lit", source)
		}
	}
}
