package tabplots

import (
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/chart"
)

// Learning returns the learning curve.
func Learning(e *analysis.Evaluation, l *study.Learning, within plots.TabSpace) []plots.Figure {
	last := len(l.Sizes) - 1
	c := trainingAndValidation(e, l.Sizes, l.Training, l.Validation, l.Validation.Mean[last], 4)
	c.X = chart.Axis{Range: [2]float64{0, 1.03 * l.Sizes[last]}, Label: "points fitted", Whole: true}
	c.Marks = append(c.Marks, partialIf(slices.ContainsFunc(l.Warnings, tabs.IsPartial)))
	figure := single("learning/errors", "Error against the number of points",
		"While a gap is left between the lines, more points can help. Where they have met, only another model can. "+
			"The bands are one standard deviation across folds.", within.Whole(), c)
	figure.Wide = true
	return []plots.Figure{figure}
}
