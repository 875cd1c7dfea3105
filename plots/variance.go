package plots

import (
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/study"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

var testCaptions = map[study.TestBasis]string{
	study.TestOnHeldOut: "The error on the fitted points, and on the held-out ones.",
	study.TestOnTruth:   "The samples’ mean error on their own points, and on new ones.",
	study.TestOnFolds:   "No points are held out, so the test error is cross-validation’s.",
}

// Tradeoff returns the parts of the error across a parameter, and beside them the training and test error.
func Tradeoff(e *analysis.Evaluation, t *analysis.Tradeoff, room Room) []Figure {
	across := dial{t.Varied, e}
	xs := each(t.Values, across.at)
	// An overfitted curve's error can be vast; let it leave the frame.
	top := max(slices.Max(t.Training), min(slices.Max(t.Test), 3*max(t.Test[t.Best], slices.Max(t.Training)/2)))
	figure := func(name, title, caption string, top float64, marks ...chart.Mark) Figure {
		return single("variance/"+name, title, caption+" Click to adopt a value.", room.half(), chart.Chart{
			X:     across.axis(t.Values[0], t.Values[len(t.Values)-1]),
			Y:     chart.Axis{Range: [2]float64{0, chart.Around(0, 1.05*top)[1]}, Label: "mean squared error"},
			Attrs: across.picks("x"), Marks: append(marks, across.post()),
		})
	}
	errors := figure("errors", "Training and test error", testCaptions[t.Basis], top,
		chart.Line(xs, t.Training, lineStyles[0], "training"), chart.Line(xs, t.Test, lineStyles[1], "test"),
		chart.Spot(xs[t.Best], t.Test[t.Best], solid(canvas.Orange), "best"))
	variance := chart.Line(xs, t.Variance, stroke(canvas.Purple, 2.5, 9, 5), "variance")
	if t.Truth == nil {
		return []Figure{figure("parts", "Variance", "How far the fit moves when the points are resampled.",
			min(top, slices.Max(t.Variance)), variance), errors}
	}
	sum := make([]float64, len(xs))
	for i := range sum {
		sum[i] = t.BiasSquared[i] + t.Variance[i] + t.Noise
	}
	return []Figure{figure("parts", "Bias², variance and noise",
		"Bias is how far the mean fit is from the truth, and variance how far the fits are from their mean.",
		max(top, 1.5*slices.Min(sum)),
		chart.Level(t.Noise, stroke(canvas.Muted, 2, 1, 5), "noise"), chart.Line(xs, sum, stroke(canvas.Black, 1.6), "their sum"),
		chart.Line(xs, t.BiasSquared, stroke(canvas.Green, 2.5), "bias²"), variance), errors}
}
