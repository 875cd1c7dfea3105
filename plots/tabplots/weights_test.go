package tabplots

import (
	"fmt"
	"math"
	"regexp"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
	"marginalia/plots"
)

func penalisedOn(t *testing.T, source, model string, lambda float64) *analysis.Evaluation {
	t.Helper()
	set, err := dataset.LoadWithKnob(source, 0, 0.6, 1, new(0.5))
	if err != nil {
		t.Fatal(err)
	}
	data, err := notebook.NewData("", set)
	if err != nil {
		t.Fatal(err)
	}
	fit := notebook.Fit{Model: model, Settings: notebook.Settings{Params: models.Params{"lambda": lambda}}}
	cell := notebook.Cell{ID: "c", Type: notebook.Regression, Fits: []notebook.Fit{fit}}
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestWeightSpaceHoldsTheWholeBudgetOnStillAxes(t *testing.T) {
	for model, norm := range map[string]func(a, b float64) float64{
		"ridge": math.Hypot, "lasso": func(a, b float64) float64 { return math.Abs(a) + math.Abs(b) },
	} {
		frames := map[string]bool{}
		for _, lambda := range []float64{0.01, 10, 100} {
			e := penalisedOn(t, "correlated", model, lambda)
			space, err := tabs.NewWeightSpace(t.Context(), e, nil)
			if err != nil {
				t.Fatal(err)
			}
			frame := string(regexp.MustCompile(`data-frame="([^"]*)"`).FindSubmatch(WeightSpace(e, space, plots.TabSpace{})[0].Inline())[1])
			var left, right, bottom, top float64
			if _, err := fmt.Sscan(frame, &left, &right, &bottom, &top); err != nil {
				t.Fatal(err)
			}
			if reach := norm(e.Focus.Weights[0], e.Focus.Weights[1]); min(-left, right, -bottom, top) < reach {
				t.Errorf("%s at λ = %g reaches %g, in the frame %s", model, lambda, reach, frame)
			}
			frames[fmt.Sprintf("%.6g %.6g", bottom, top)] = true
		}
		if len(frames) > 1 {
			t.Errorf("%s's axes move: %v", model, frames)
		}
	}
}
