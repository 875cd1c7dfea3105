package tabplots

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/mark"
)

// Testing returns each fit's errors, and a classifier's confusion matrix.
func Testing(e *analysis.Evaluation, t *tabs.Testing, within plots.TabSpace) (figures []plots.Figure) {
	if len(t.Fits) > 3 {
		figures = append(figures, errorBars(e, t.Fits, within.Whole()))
		figures[0].Wide = true
	} else if len(t.Fits) > 0 {
		figures = append(figures, errorBars(e, t.Fits, within.Half()))
	}
	if t.Confusion != nil {
		figures = append(figures, single("test/confusion", "Confusion matrix",
			"Test points by their true class and the class predicted: the diagonal is right, the rest wrong.",
			within.Half(), confusion(t.Confusion, e.Data.Classes, within.Half())))
	}
	return figures
}

func errorBars(e *analysis.Evaluation, fits []*analysis.Fit, size plots.Size) plots.Figure {
	c := chart.Chart{
		X: chart.Axis{Range: [2]float64{-0.6, float64(len(fits)) - 0.4}}, Y: chart.Axis{Label: errorName(e, "RMSE")},
	}
	var heights []float64
	names := lists.Map(fits, func(fit *analysis.Fit) string { return fit.Short })
	for at, name := range mark.Shortened(names, (size.Width-90)/float64(len(fits))) {
		fit := fits[at]
		c.X.Ticks = append(c.X.Ticks, chart.Tick{Value: float64(at), Label: name})
		training, test := fit.Errors()
		heights = append(heights, 1.2*training, 1.2*test)
		c.Marks = append(c.Marks,
			bar(float64(at)-0.2, training, canvas.Blue, "training"),
			bar(float64(at)+0.2, test, canvas.Green, "test"))
	}
	c.Y.Range = fromZero(heights...)
	return single("test/errors", "Training error beside test error",
		"The test points took no part in the fit, so their error says how it does on new data.", size, c)
}

func bar(x, height float64, ink *canvas.Ink, name string) chart.Mark {
	return func(f *chart.Frame) {
		f.Shape(f.Box(nil, f.At(x-0.17, 0), f.At(x+0.17, height)), canvas.Tint(ink, 0.8))
		style := canvas.TextStyle{Ink: ink.ForText(), Size: chart.TextSize, Anchor: canvas.Middle}
		top := f.Nearest(f.At(x, height))
		f.Text(name, top.Add(vg.Point{Y: 19}), style)
		style.Bold = true
		f.Text(notation.Brief(height), top.Add(vg.Point{Y: 5}), style)
	}
}

func confusion(counts [][]int, names []string, size plots.Size) chart.Chart {
	n, most := float64(len(names)), float64(max(1, slices.Max(slices.Concat(counts...))))
	c := chart.Chart{
		X: chart.Axis{Range: [2]float64{0, n}, Label: "predicted class"},
		Y: chart.Axis{Range: [2]float64{0, n}, Label: "true class"},
	}
	for class, name := range mark.Shortened(names, min(90, (size.Width-130)/n)) {
		c.X.Ticks = append(c.X.Ticks, chart.Tick{Value: float64(class) + 0.5, Label: name})
		c.Y.Ticks = append(c.Y.Ticks, chart.Tick{Value: n - 0.5 - float64(class), Label: name})
	}
	digits := canvas.TextStyle{Ink: canvas.Black, Size: vg.Length(min(26, 90/n)), Bold: true, Anchor: canvas.Middle}
	c.Marks = []chart.Mark{func(f *chart.Frame) {
		for actual, row := range counts {
			for predicted, count := range row {
				left, bottom, ink := float64(predicted), n-1-float64(actual), canvas.Red
				if actual == predicted {
					ink = canvas.Green
				}
				box := f.Box(nil, f.At(left+0.01, bottom+0.02), f.At(left+0.99, bottom+0.98))
				f.Shape(box, canvas.Tint(canvas.Paper, 1))
				f.Shape(box, canvas.Tint(ink, 0.05+0.3*float64(count)/most))
				f.Text(strconv.Itoa(count), f.At(left+0.5, bottom+0.5).Sub(vg.Point{Y: digits.Size / 3}), digits)
			}
		}
	}}
	return c
}
