package notebook

import (
	"math"

	"marginalia/models"
)

// Errors returns a fit's error on the fitted and on the test points: RMSE, or an SVM's share misclassified.
// An error that is undefined is NaN.
func (f *Fit) Errors() (training, test float64) {
	value := func(metric *float64) float64 {
		if metric == nil {
			return math.NaN()
		}
		return *metric
	}
	if f.Name == models.SVM {
		return 1 - value(f.Metrics.Accuracy), 1 - value(f.Metrics.TestAccuracy)
	}
	return value(f.Metrics.RMSE), value(f.Metrics.TestRMSE)
}

// Confusion counts a fitted SVM's test points by true class, then by predicted class, both as Point.Class counts them.
func (e *Evaluation) Confusion() (counts [2][2]int) {
	for i, p := range e.Data.Points {
		if !p.Test {
			continue
		}
		predicted := p.Class
		if (e.Lead.Fitted[i] > 0) != (e.Sign(i) > 0) {
			predicted = 1 - p.Class
		}
		counts[p.Class][predicted]++
	}
	return counts
}
