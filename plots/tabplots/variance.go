package tabplots

import (
	"math"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

var testCaptions = map[study.TestBasis]string{
	study.TestOnHeldOut: "The error on the fitted points, and on the held-out ones.",
	study.TestOnTruth:   "The samples’ mean error on their own points, and on new ones.",
	study.TestOnFolds:   "No points are held out, so the test error is cross-validated.",
}

// Tradeoff returns the parts of the error across a parameter, and beside them the training and test error.
func Tradeoff(e *analysis.Evaluation, t *tabs.Tradeoff, within plots.TabSpace) []plots.Figure {
	across := dial{t.Varied, e}
	xs := lists.Map(t.Values, across.at)
	figure := func(name, title, caption string, c chart.Chart) plots.Figure {
		c.X, c.Y.Label = across.axis(t.Values[t.From], t.Values[t.To]), "mean squared error"
		c.Attrs = across.picks("x")
		c.Marks = append(c.Marks, across.post(), partialIf(slices.ContainsFunc(t.Warnings, tabs.IsPartial)))
		return single("variance/"+name, title, caption+" Click to adopt a value.", within.Half(), c)
	}
	title, caption := "Variance", "How far the fit moves when the points are resampled."
	if t.Truth != nil {
		title = "Bias², variance and noise"
		caption = "Bias is how far the mean fit is from the truth, and variance how far the fits are from their mean."
	}
	return []plots.Figure{
		figure("parts", title, caption, errorParts(t, xs)),
		figure("errors", "Training and test error", testCaptions[t.Basis], trainingAndTest(t, xs)),
	}
}

// errorParts has a plain axis, on which the parts add up. Large errors leave the frame, so that the valley can be seen.
func errorParts(t *tabs.Tradeoff, xs []float64) chart.Chart {
	const valleyWalls, leastShare = 3.5, 0.02
	variance := chart.Line(xs, t.Variance, canvas.Stroke(canvas.Purple, 2.8, 9, 5), "variance")
	sum, marks := t.Variance, []chart.Mark{variance}
	valley := t.Test[t.Best]
	if t.Truth != nil {
		sum = lists.Make(len(xs), func(i int) float64 { return t.BiasSquared[i] + t.Variance[i] + t.Noise })
		valley, marks = slices.Min(sum), []chart.Mark{
			chart.Line(xs, t.BiasSquared, canvas.Stroke(canvas.Green, 2.8), "bias²"), variance,
			chart.Level(t.Noise, canvas.Stroke(canvas.Muted, 2, 1, 5), "noise"),
			chart.Line(xs, sum, canvas.Stroke(canvas.Black, 1.6), "their sum"),
		}
	}
	top := min(slices.Max(sum), max(valleyWalls*valley, leastShare*slices.Max(t.Training)))
	return chart.Chart{Y: chart.Axis{Range: fromZero(1.05 * top)}, Marks: marks}
}

// trainingAndTest has a logarithmic axis where the errors differ so much that a plain one would flatten the U.
func trainingAndTest(t *tabs.Tradeoff, xs []float64) chart.Chart {
	// The frame reaches at most so many times above the largest training error, and below the least test error.
	const plainSpan, above, below = 6, 10, 20
	best, most := t.Test[t.Best], slices.Max(t.Training)
	top := max(most, min(slices.Max(t.Test), above*max(most, best)))
	y, height := chart.Axis{Range: fromZero(1.05 * top)}, func(v float64) float64 { return v }
	if best > 0 && top > plainSpan*best {
		// An error of 0 is only rounding, however small.
		const rounding = 1e-8
		floor := max(min(slices.Min(t.Training), best), best/below, rounding*top)
		height = func(v float64) float64 { return math.Log10(max(v, rounding*floor)) }
		// It holds two powers of ten, so that it has two ticks.
		y = chart.Axis{Range: chart.Around(height(floor), height(top)), Scale: notation.Log}
		y.Range[0] = min(y.Range[0], math.Floor(y.Range[1])-1)
	}
	return chart.Chart{Y: y, Marks: []chart.Mark{
		chart.Line(xs, lists.Map(t.Training, height), mark.LineStyles[0], "training"),
		chart.Line(xs, lists.Map(t.Test, height), mark.LineStyles[1], "test"),
		chart.Spot(xs[t.Best], height(best), canvas.Solid(canvas.Orange), "best"),
	}}
}
