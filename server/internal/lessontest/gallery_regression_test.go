package lessontest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/dataset"
	"marginalia/plots/overlays"
)

// generatedFrom returns the curve behind a figure's points.
func generatedFrom(f figure) func(models.Point) float64 {
	source, _ := dataset.Find(f.Data.Source.Name)
	return source.Truth
}

// widestGap is the most that two curves differ by, between the first point and the last.
func widestGap(f figure, a, b func(models.Point) float64) (gap float64) {
	xs := make([]float64, len(f.Data.Points))
	for i, p := range f.Data.Points {
		xs[i] = p.X
	}
	for _, x := range floats.Span(make([]float64, 200), slices.Min(xs), slices.Max(xs)) {
		gap = max(gap, math.Abs(a(models.Point{X: x})-b(models.Point{X: x})))
	}
	return gap
}

// heaviest returns the inputs, counted from 1 and in order, that have the three largest magnitudes.
func heaviest(values []float64) []float64 {
	sizes, order := make([]float64, len(values)), make([]int, len(values))
	for j, v := range values {
		sizes[j] = -math.Abs(v)
	}
	floats.Argsort(sizes, order)
	return slices.Sorted(slices.Values([]float64{float64(order[0] + 1), float64(order[1] + 1), float64(order[2] + 1)}))
}

func zeroWeights(weights []float64) int {
	return floats.Count(func(w float64) bool { return w == 0 }, weights)
}

// trueSlopes are those of a truth that is a plane.
func trueSlopes(f figure) []float64 {
	slopes, truth := make([]float64, f.Inputs()), generatedFrom(f)
	at := func(inputs []float64) float64 {
		return truth(models.Point{X: inputs[0], Inputs: models.NewInputs(inputs[1:]...)})
	}
	for j := range slopes {
		step := make([]float64, len(slopes))
		origin := at(step)
		step[j] = 1
		slopes[j] = at(step) - origin
	}
	return slopes
}

func threeInputsMatter(w *passage, f figure) {
	w.says("Only $x_#$, $x_#$ and $x_#$ went into", heaviest(trueSlopes(f))...)
	w.claims("went into making", zeroWeights(trueSlopes(f)) == 7)
}

var regressionExhibits = map[string]func(*passage, figure){
	"bands": func(w *passage, f figure) {
		span := func(band [2]float64) float64 { return band[1] - band[0] }
		level := w.asks("lies, at #%") / 100
		bandsAt := func(f figure, points ...models.Point) []models.Interval {
			request := f.Focus.Request
			request.Predict, request.Interval = points, level
			result, err := models.Fit(f.Context(), request)
			if err != nil {
				f.Fatal(err)
			}
			return result.Intervals
		}
		drawn := overlays.Bands.Of(f.Focus)
		w.says("about #% of new points", 100*level)
		w.claims("The inner band", same(span(drawn.Intervals[0].Confidence), span(bandsAt(f, models.Point{X: drawn.X[0]})[0].Confidence)))
		middle := bandsAt(f, f.mean())[0]
		w.claims("narrowest at the mean", !slices.ContainsFunc(drawn.Intervals, func(b models.Interval) bool {
			return span(b.Confidence) < span(middle.Confidence)-1e-9
		}))
		own := bandsAt(f, f.Points...)
		held := f.where(func(i int) bool { return math.Abs(f.residual(i)) <= span(own[i].Prediction)/2 })
		w.claims("it should hold about", near(float64(len(held))/f.count(), level, 0.05))
		w.shows(f, live{"points": f.count()})
		more := bandsAt(f.edit("sample:size", edit.Edit{Action: "generate", Name: "size", To: 300.0}), f.mean())[0]
		w.claims("the inner band closes in", span(more.Confidence) < span(middle.Confidence)/2)
		w.claims("the outer one stays wide", span(more.Prediction) > 0.8*span(middle.Prediction))
	},
	"plane": func(w *passage, f figure) {
		w.claims("fits a plane", f.InThreeD())
		for _, slope := range trueSlopes(f) {
			w.says("a slope of # along each", slope)
		}
		w.shows(f, live{"weight_1": f.textbook().w[0], "weight_2": f.textbook().w[1]})
	},
	"residual-plots": func(w *passage, f figure) {
		w.shows(f, live{"r2": *f.Focus.Metrics.R2})
		bent := func(f figure) bool {
			return f.every(func(i int) bool {
				off := math.Abs(f.Data.Points[i].X - f.mean().X)
				return (off < 3.8 || f.residual(i) > 0) && (off > 1.5 || f.residual(i) < 0)
			})
		}
		f.claims("above zero at both ends, and below it in the middle", bent(f))
		curved := f.next()
		f.claims("the bend is gone", !bent(curved) && curved.rmse() < 1.2*f.Data.Source.Noise)
	},
	"polynomials": func(w *passage, f figure) {
		cubic, wild := f.Fits[2], f.Fits[3]
		w.says("Degree # follows it", cubic.Params.Number("degree"))
		w.shows(f, live{"rmse:3": *cubic.Metrics.RMSE})
		w.says("Degree # has ten coefficients for ten points", f.count()-1)
		w.claims("its error on them is nil", near(*wild.Metrics.RMSE, 0, 1e-8))
		w.claims("strays furthest", !slices.ContainsFunc(f.Fits, func(fit *analysis.Fit) bool {
			return widestGap(f, fit.Predict, generatedFrom(f)) > widestGap(f, wild.Predict, generatedFrom(f))
		}))
	},
	"training-and-test": func(w *passage, f figure) {
		u := look(f, "variance", tabs.NewTradeoff)
		w.claims("Training error only falls", slices.IsSortedFunc(u.Training, func(a, b float64) int { return int(math.Copysign(1, b-a)) }))
		w.claims("and then climbs", u.Test[len(u.Test)-1] > 2*u.Test[u.Best])
		w.says("least at degree #", u.Values[floats.MinIdx(u.Test)])
	},
	"bias-and-variance": func(w *passage, f figure) {
		stiff, free := f.Fits[0], f.Fits[2]
		w.shows(f, live{"lambda:1": stiff.Params.Number("lambda"), "lambda:3": free.Params.Number("lambda")})
		w.claims("all miss the truth", overlays.OtherSamples.Of(stiff).Miss > 3*overlays.OtherSamples.Of(stiff).Wander)
		w.claims("close to it, but they scatter", overlays.OtherSamples.Of(free).Wander > 3*overlays.OtherSamples.Of(free).Miss)
	},
	"ridge-path": func(w *passage, f figure) {
		threeInputsMatter(w, f)
		w.claims("the three largest weights", slices.Equal(heaviest(f.Focus.Weights), heaviest(trueSlopes(f))))
		path := look(f, "paths", tabs.NewWeights).Path
		checkRidgePath(w, "One weight can grow", path)
		w.claims("stay in the model", !slices.ContainsFunc(path, func(s tabs.PathStep) bool { return zeroWeights(s.Weights) > 0 }))
	},
	"lasso-path": func(w *passage, f figure) {
		threeInputsMatter(w, f)
		leaves := look(f, "paths", tabs.NewWeights).Leaves
		w.claims("the last to leave", slices.Equal(heaviest(leaves), heaviest(trueSlopes(f))))
		w.shows(f, live{"lambda": f.param("lambda"), "nonzero_weights": 3})
	},
	"disc-and-diamond": func(w *passage, f figure) {
		w.claims("both weights stay", zeroWeights(f.fit("ridge").Weights) == 0)
		w.claims("one weight is exactly zero", zeroWeights(f.fit("lasso").Weights) == 1)
	},
	"anscombe": func(w *passage, f figure) {
		for i := range f.Fits {
			w.shows(f, live{ofFit("slope", i): 0.5, ofFit("r2", i): 2.0 / 3}) // as Anscombe published them
		}
		w.claims("Four sets", len(f.Sets) == 4)
	},
	"robust-fits": func(w *passage, f figure) {
		strays := f.where(func(i int) bool { return f.Data.Points[i].Outlier })
		w.says("true slope is #", trueSlopes(f)...)
		w.shows(f, live{
			"outliers": float64(len(strays)), "slope:1": f.textbookSlope("ols"), "slope:2": f.textbookSlope("huber"),
		})
		lower := f.drag(strays[0], f.Data.Points[strays[0]].X, 0)
		w.claims("only OLS follows", f.slope("ols")-lower.slope("ols") > 0.01 && near(lower.slope("huber"), f.slope("huber"), 1e-4))
	},
	"kernel-ridge-and-svr": func(w *passage, f figure) {
		ringed := func(f figure) float64 { return float64(*f.fit("svr").Metrics.SupportVectors) }
		w.claims("Nearly the same curve", widestGap(f, f.fit("ridge").Predict, f.fit("svr").Predict) < f.param("epsilon"))
		w.shows(f, live{
			"points":            float64(len(f.fit("ridge").Alpha) - zeroWeights(f.fit("ridge").Alpha)),
			"support_vectors:2": ringed(f), "epsilon:2": f.param("epsilon"),
		})
		w.claims("fewer remain", ringed(f.set("epsilon", 1.2)) < ringed(f))
	},
	"bumps": func(w *passage, f figure) {
		w.shows(f, live{"points": f.count(), "gamma": f.param("gamma")})
		at := models.Point{X: 3}
		sum := f.sum(func(i int) float64 {
			off := at.X - f.Data.Points[i].X
			return f.Focus.Alpha[i] * math.Exp(-f.param("gamma")*off*off)
		})
		w.claims("Their sum, with the intercept, is the curve", same(sum+f.Focus.Intercept, f.Focus.Predict(at)))
	},
}
