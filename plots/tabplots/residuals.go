package tabplots

import (
	"math"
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

const (
	// threeAbreast is the least width at which three figures stand side by side. The page's style sheet has it too.
	threeAbreast = 900
	// namedCount is how many of the notable points are numbered in each chart.
	namedCount = 3
)

// Residuals returns the residuals against the fitted values, the normal quantiles and, if there is any, leverage.
func Residuals(e *analysis.Evaluation, d *tabs.Diagnosis, within plots.TabSpace) []plots.Figure {
	size := within.Half()
	if width := within.Whole().Width; width >= threeAbreast {
		size.Width = math.Floor((width - 2*plots.PanelGap) / 3)
	}
	scaledName := "residual"
	if d.Standardized {
		scaledName = "standardized residual"
	}
	zero := chart.Level(0, mark.GuideStyle, "")

	byValue := residualChart(d, func(r tabs.Residual) (x, y float64) { return r.Fitted, r.Value }, zero)
	byValue.X.Label, byValue.X.Scale, byValue.Y.Label = "fitted value", e.Data.YScale(), "residual"

	normal := residualChart(d, func(r tabs.Residual) (x, y float64) { return r.Quantile, r.Scaled },
		chart.Curve(func(q float64) float64 { return d.Centre + d.Spread*q }, mark.GuideStyle, ""))
	normal.X.Label, normal.Y.Label = "normal quantile", scaledName

	figures := []plots.Figure{
		single("residuals/fitted", "Against fitted values",
			"A shapeless cloud is good. A bend is a pattern that the fit has missed, and a funnel is uneven noise.",
			size, byValue),
		single("residuals/normal", "Normal quantiles",
			"Normal noise keeps to the dashed line. Ends that peel away steeply are heavy tails, or outliers.", size,
			normal),
	}
	if math.IsNaN(d.Points[0].Leverage) {
		return figures
	}
	guides, caption := []chart.Mark{zero},
		"A point far to the right steers the fit. Cook’s distance needs a fit without a penalty."
	if d.Standardized {
		guides = append(guides, cookContour(d, tabs.NotableCook, 1.2), cookContour(d, 1, 1.8))
		caption = d.Influence()
	} else if d.Fit.Penalty == 0 {
		caption = "A point far to the right steers the fit."
	}
	leverage := residualChart(d, func(r tabs.Residual) (x, y float64) { return r.Leverage, r.Scaled }, guides...)
	leverage.X.Label, leverage.X.Range[0], leverage.Y.Label = "leverage", 0, scaledName
	return append(figures, single("residuals/leverage", "Against leverage", caption, size, leverage))
}

// residualChart places the points over some guides, and numbers the most notable.
func residualChart(d *tabs.Diagnosis, place func(tabs.Residual) (x, y float64), guides ...chart.Mark) chart.Chart {
	var dots []mark.Dot
	var xs []float64
	reach := 0.0
	for _, r := range d.Points {
		if x, y := place(r); !math.IsNaN(x + y) {
			dots = append(dots, mark.Dot{X: x, Y: y, Glyph: fitted.Glyph(d.Fit.Sample, r.Index), Index: r.Index})
			xs, reach = append(xs, x), max(reach, math.Abs(y))
		}
	}
	names := func(f *chart.Frame) {
		for _, r := range d.Notable[:min(namedCount, len(d.Notable))] {
			if at := f.At(place(r)); f.Holds(at) && r.Value != 0 {
				f.Name(at, 0, d.Fit.Sample.Data.PointLabel(r.Index), canvas.Muted)
			}
		}
	}
	return chart.Chart{
		X: chart.Axis{Range: chart.Around(xs...)}, Y: chart.Axis{Range: chart.Around(-reach, reach)},
		Marks: append(slices.Clone(guides), mark.Linked(dots), names),
	}
}

func cookContour(d *tabs.Diagnosis, distance float64, width vg.Length) chart.Mark {
	return func(f *chart.Frame) {
		above := f.Graph(func(h float64) float64 { return d.AtCook(distance, h) }, 2)
		below := f.Graph(func(h float64) float64 { return -d.AtCook(distance, h) }, 2)
		style := canvas.Stroke(canvas.Red, width, 6, 4)
		f.Lines(append(below, above...), style, "D = "+notation.Brief(distance), "data-cook", notation.Brief(distance))
	}
}
