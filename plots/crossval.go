package plots

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

func crossValidation(p *notebook.Panel, size Size) []Figure {
	figures := []Figure{errorCurves(p, size)}
	if len(p.Scores.Grid) > 0 {
		figures = append(figures, errorMap(p, size))
	}
	return append(figures, folds(p, size))
}

func errorName(cell notebook.Cell) string {
	if cell.Type == notebook.SVM {
		return "share misclassified"
	}
	return "mean squared error"
}

func errorCurves(p *notebook.Panel, size Size) Figure {
	s := p.Scores
	xs := each(s.Values, math.Log10)
	// An overfitted curve's error can be vast; let it leave the frame.
	top := min(slices.Max(s.Validation.Mean), 3*max(slices.Max(s.Training.Mean), slices.Min(s.Validation.Mean)))
	c := chart.Chart{
		X:     strengthAxis(p.Cell, s.Values[0], s.Values[len(s.Values)-1]),
		Y:     chart.Axis{Range: [2]float64{0, chart.Around(0, 1.15*max(top, slices.Max(s.Training.Mean)))[1]}, Label: errorName(p.Cell)},
		Attrs: picksStrength(p.Cell),
	}
	spread := func(curve study.Curve, style canvas.Style, label string) []chart.Mark {
		low, high := slices.Clone(curve.Mean), slices.Clone(curve.Mean)
		for i, sd := range curve.Spread {
			low[i], high[i] = low[i]-sd, high[i]+sd
		}
		return []chart.Mark{chart.Band(xs, low, high, tint(style.Stroke, 0.13)), chart.Line(xs, curve.Mean, style, label)}
	}
	best := s.Best.Number(s.Parameter)
	c.Marks = slices.Concat(spread(s.Training, fitStyles[models.OLS], "training"), spread(s.Validation, fitStyles[models.Ridge], "validation"), []chart.Mark{
		strengthNow(p.Cell), chart.Spot(math.Log10(best), s.Validation.Mean[slices.Index(s.Values, best)], solid(canvas.Orange), "best"),
	})
	return single("crossval/errors", "Training and validation error",
		"Choose where the validation line is lowest; the bands are one standard deviation across folds. Click to adopt a value.", size, c)
}

// cellsOf returns the range in which evenly log-spaced values each have a cell.
func cellsOf(values []float64) [2]float64 {
	low, high := math.Log10(values[0]), math.Log10(values[len(values)-1])
	half := (high - low) / float64(len(values)-1) / 2
	return [2]float64{low - half, high + half}
}

func errorMap(p *notebook.Panel, size Size) Figure {
	s := p.Scores
	all := slices.Sorted(slices.Values(slices.Concat(s.Grid...)))
	// Shading by rank keeps the valley visible however high its walls are.
	shade := func(i, j int) float64 {
		rank, _ := slices.BinarySearch(all, s.Grid[j][i])
		goodness := 1 - float64(rank)/float64(len(all))
		return 0.04 + 0.8*goodness*goodness
	}
	x := strengthAxis(p.Cell, 1, 10)
	x.Range = cellsOf(s.Values)
	place := func(params models.Params, ink *canvas.Ink, label string) chart.Mark {
		return chart.Spot(math.Log10(params.Number(s.Parameter)), math.Log10(params.Number("gamma")), solid(ink), label)
	}
	return single("crossval/heatmap", "Validation error against γ as well",
		fmt.Sprintf("The stronger the blue, the lower the error, down to %s. Click to adopt both values.", notebook.Number(all[0], 3)), size, chart.Chart{
			X: x, Y: chart.Axis{Range: cellsOf(s.Gammas), Log: true, Label: "Kernel γ"},
			Attrs: append(picksStrength(p.Cell), "data-pick-y", "cell.params.gamma"),
			Marks: []chart.Mark{chart.Heat(len(s.Values), len(s.Gammas), shade), place(p.Cell.Params, canvas.Black, "now"), place(s.BestInGrid, canvas.Orange, "best")},
		})
}

func folds(p *notebook.Panel, size Size) Figure {
	inks := []*canvas.Ink{canvas.Blue, canvas.OrangeText, canvas.GreenText, canvas.Purple, canvas.AmberText, canvas.Black}
	numbers := func(f *chart.Frame) {
		for i := 0; i < len(p.Scores.Fold); i += 1 + len(p.Scores.Fold)/mostSeparateMarks {
			point, fold := p.Data.Points[i], p.Scores.Fold[i]
			if at := f.At(point.X, point.Y); fold >= 0 && f.Holds(at) {
				f.Text(strconv.Itoa(fold+1), at.Sub(vg.Point{Y: 4.5}), canvas.TextStyle{Ink: inks[fold%len(inks)], Size: chart.TextSize, Bold: true, Anchor: canvas.Middle})
			}
		}
	}
	return single("crossval/folds", "The folds", "Each point is drawn as the number of its fold. Every fold is left out once, and predicted from the rest.", size, plane(p.Evaluation, numbers))
}
