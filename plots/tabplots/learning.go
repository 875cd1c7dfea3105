package tabplots

import (
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// Learning returns the learning curve.
func Learning(e *analysis.Evaluation, l *study.Learning, within plots.TabSpace) []plots.Figure {
	last := len(l.Sizes) - 1
	// On a few points the error can be vast; let it leave the frame.
	training := slices.Max(l.Training.Mean)
	top := max(training, min(slices.Max(l.Validation.Mean), 4*max(training, l.Validation.Mean[last])))
	c := chart.Chart{
		X: chart.Axis{Range: [2]float64{0, 1.03 * l.Sizes[last]}, Label: "points fitted", Whole: true},
		Y: chart.Axis{Range: [2]float64{0, chart.Around(0, 1.15*top)[1]}, Label: errorName(e, "mean squared error")},
		Marks: []chart.Mark{
			spreadCurve(l.Sizes, l.Training, mark.LineStyles[0], "training"),
			spreadCurve(l.Sizes, l.Validation, mark.LineStyles[1], "validation"),
		},
	}
	figure := single("learning/errors", "Error against the number of points",
		"While a gap is left between the lines, more points can help. Where they have met, only another model can. "+
			"The bands are one standard deviation across folds.", within.Whole(), c)
	figure.Wide = true
	return []plots.Figure{figure}
}
