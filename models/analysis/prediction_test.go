package analysis_test

import (
	"math"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func TestAWeightsTestAgreesWithSciPy(t *testing.T) {
	var data notebook.Data
	for i, y := range []float64{2, 1, 4, 3, 7, 5} {
		data.Points = append(data.Points, notebook.Point{X: float64(i + 1), Y: y})
	}
	cell := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil))
	slope := evaluate(t, cell, data).Focus.Estimates()[1]
	// From scipy.stats.linregress.
	near(t, "t", slope.T, 2.592701420614248, 1e-10)
	near(t, "p", slope.P, 0.06051140336275664, 1e-10)
	near(t, "the low end", slope.Low, -0.06479505297804633, 1e-10)
	near(t, "the high end", slope.High, 1.8933664815494748, 1e-10)

	if exact := evaluate(t, cell, cross()).Focus.Estimates()[1]; !math.IsNaN(exact.P) {
		t.Errorf("an exact fit has the test %+v", exact)
	}
}

func TestTheWorkedPredictionTakesEveryInput(t *testing.T) {
	cell := cellOf(notebook.Regression, nil, storedFit(models.OLS, nil))
	cell.Study.Probe = new(2.5)
	near(t, "with b at its mean", open(t, cell, cross(), tabs.NewWorked).Prediction.Primal, 1+3*2.5+0.5*10, 1e-12)
	cell.Study.ProbeInputs = map[string]float64{"x2": 4}
	near(t, "with b typed", open(t, cell, cross(), tabs.NewWorked).Prediction.Primal, 1+3*2.5+0.5*4, 1e-12)
}
