package tabplots

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/study"
	"marginalia/plots"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
	"marginalia/plots/internal/fitted"
	"marginalia/plots/internal/mark"
)

// CrossValidation returns the error curves, any heat map, and the folds.
func CrossValidation(e *analysis.Evaluation, v *tabs.Validation, within plots.TabSpace) []plots.Figure {
	figures := []plots.Figure{errorCurves(e, v, within.Half())}
	if len(v.Grid) > 1 && len(v.Values) > 1 {
		figures = append(figures, errorMap(e, v, within.Half()))
	}
	folds := single("crossval/folds", "The folds",
		"Each point is drawn as the number of its fold. Every fold is left out once, and predicted from the rest.",
		within.Half(), fitted.Plane(e, foldNumbers(fitted.Dots(e.Sample, nil), v.Fold)))
	folds.Folded = true
	return append(figures, folds)
}

func errorCurves(e *analysis.Evaluation, v *tabs.Validation, size plots.Size) plots.Figure {
	across := dial{v.Varied, e}
	xs := lists.Map(v.Values, across.at)
	c := trainingAndValidation(e, xs, v.Training, v.Validation, slices.Min(v.Validation.Mean), 3)
	c.X, c.Attrs = across.axis(v.Values[0], v.Values[len(v.Values)-1]), across.picks("x")
	best := v.Best.Number(v.Parameter)
	c.Marks = append(c.Marks, across.post(), partialIf(slices.ContainsFunc(v.Warnings, tabs.IsPartial)),
		chart.Spot(across.at(best), v.Validation.Mean[slices.Index(v.Values, best)], canvas.Solid(canvas.Orange), "best"))
	return single("crossval/errors", "Training and validation error",
		"Choose where the validation line is lowest; the bands are one standard deviation across folds. "+
			"Click to adopt a value.", size, c)
}

// trainingAndValidation charts both errors. That of an overfitted curve can be vast, so the frame ends at so many times
// the training error or a usual validation error.
func trainingAndValidation(
	e *analysis.Evaluation, xs []float64, training, validation study.Curve, usual, times float64,
) chart.Chart {
	most := slices.Max(training.Mean)
	top := max(most, min(slices.Max(validation.Mean), times*max(most, usual)))
	return chart.Chart{
		Y: chart.Axis{Range: fromZero(1.15 * top), Label: errorName(e, "mean squared error")},
		Marks: []chart.Mark{
			spreadCurve(xs, training, mark.LineStyles[0], "training"),
			spreadCurve(xs, validation, mark.LineStyles[1], "validation"),
		},
	}
}

func spreadCurve(xs []float64, curve study.Curve, style canvas.Style, label string) chart.Mark {
	low, high := slices.Clone(curve.Mean), slices.Clone(curve.Mean)
	for i, sd := range curve.Spread {
		low[i], high[i] = low[i]-sd, high[i]+sd
	}
	return mark.Together(chart.Band(xs, low, high, canvas.Tint(style.Stroke, 0.13)),
		chart.Line(xs, curve.Mean, style, label))
}

// cellEdges returns where the cells of rising places meet: halfway between them, and as far beyond the ends.
func cellEdges(places []float64) []float64 {
	n := len(places)
	edges := []float64{1.5*places[0] - 0.5*places[1]}
	for i := 1; i < n; i++ {
		edges = append(edges, (places[i-1]+places[i])/2)
	}
	return append(edges, 1.5*places[n-1]-0.5*places[n-2])
}

func errorMap(e *analysis.Evaluation, v *tabs.Validation, size plots.Size) plots.Figure {
	across, up := dial{v.Varied, e}, dial{v.Gamma, e}
	all := slices.Sorted(slices.Values(slices.Concat(v.Grid...)))
	// Shading by rank keeps the valley visible however high its walls are.
	shadeAt := func(share float64) float64 { return 0.04 + 0.8*(1-share)*(1-share) }
	shade := func(i, j int) float64 {
		rank, _ := slices.BinarySearch(all, v.Grid[j][i])
		return shadeAt(float64(rank) / float64(len(all)))
	}
	xs, ys := cellEdges(lists.Map(v.Values, across.at)), cellEdges(lists.Map(v.Gammas, up.at))
	c := chart.Chart{X: across.axis(1, 10), Y: up.axis(1, 10), Attrs: append(across.picks("x"), up.picks("y")...)}
	c.X.Range, c.Y.Range = [2]float64{xs[0], xs[len(xs)-1]}, [2]float64{ys[0], ys[len(ys)-1]}
	c.Marks = []chart.Mark{
		chart.Heat(xs, ys, shade), partialIf(slices.ContainsFunc(v.Warnings, tabs.IsPartial)),
		chart.Spot(across.at(across.value()), up.at(up.value()), canvas.Solid(canvas.Black), "this fit"),
		chart.Spot(across.at(v.BestInGrid.Number(v.Parameter)), up.at(v.BestInGrid.Number(up.Name)),
			canvas.Solid(canvas.Orange), "best"),
	}
	c.Bar = &chart.ColourBar{Shade: shadeAt, Value: func(share float64) string {
		return notation.Number(all[int(share*float64(len(all)-1))], 2)
	}}
	return single("crossval/heatmap", "Validation error against γ as well",
		"The stronger the blue, the lower the error. Click to adopt both values.", size, c)
}

func foldNumbers(dots []mark.Dot, folds []int) chart.Mark {
	return func(f *chart.Frame) {
		for i := 0; i < len(folds); i += 1 + len(folds)/mark.MostSeparate {
			if at := f.At(dots[i].X, dots[i].Y); folds[i] >= 0 && f.Holds(at) {
				ink := mark.ClassInks[folds[i]%len(mark.ClassInks)].ForText()
				f.Text(strconv.Itoa(folds[i]+1), at.Sub(vg.Point{Y: 4.5}),
					canvas.TextStyle{Ink: ink, Size: chart.TextSize, Bold: true, Anchor: canvas.Middle})
			}
		}
	}
}
