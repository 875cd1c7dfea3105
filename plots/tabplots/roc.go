package tabplots

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// ROC returns the curve of the fit in focus beside its rivals', and the confusion matrix at the threshold.
func ROC(_ *analysis.Evaluation, r *tabs.ROC, within plots.TabSpace) []plots.Figure {
	c, size := r.Counts, within.Half()
	counts := [][]int{{c.TrueNegative, c.FalsePositive}, {c.FalseNegative, c.TruePositive}}
	return []plots.Figure{rocCurve(r, size), single("roc/confusion", "Confusion matrix at the threshold",
		"The "+r.Which()+" by their true class and the class predicted.", size, confusion(counts, r.Fit.Classes, size))}
}

func rocCurve(r *tabs.ROC, size plots.Size) plots.Figure {
	area := func(f *chart.Frame) {
		outline := []vg.Point{f.At(1, 0)}
		for _, part := range f.Trace(r.FalsePositive, r.TruePositive) {
			outline = append(outline, part...)
		}
		f.Polylines([][]vg.Point{outline}, canvas.Tint(canvas.Muted, 0.1))
	}
	marks := []chart.Mark{area, chart.Line([]float64{0, 1}, []float64{0, 1}, mark.GuideStyle, "chance")}
	for _, one := range slices.Concat(r.Rivals, []*tabs.ROC{r}) {
		label := "area " + notation.Score(one.Area)
		if r.Rivals != nil {
			label = one.Fit.Short + ": " + label
		}
		marks = append(marks, chart.Line(one.FalsePositive, one.TruePositive, fitted.Style(one.Fit), label))
	}
	alarms, hits := r.Rates()
	marks = append(marks, chart.Spot(alarms, hits, canvas.Solid(canvas.Blue), "f > "+notation.Brief(r.Threshold)))
	shares := [2]float64{-0.03, 1.03}
	return single("roc/curve", "The ROC curve",
		"Lowering the threshold finds more of "+r.Fit.Classes[1]+", and raises more false alarms. "+
			"Measured on the "+r.Which()+".",
		size, chart.Chart{
			X:     chart.Axis{Range: shares, Label: "false positive rate"},
			Y:     chart.Axis{Range: shares, Label: "true positive rate"},
			Marks: marks,
		})
}
