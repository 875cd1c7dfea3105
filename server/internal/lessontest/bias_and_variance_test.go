package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/plots/overlays"
)

func trueSine(p models.Point) float64 { return math.Sin(2 * math.Pi * p.X) }

// expectedError gives a fit's bias² and variance across the range of x, with no sampling. The fit is linear in y, so
// its mean is its fit to the truth, and its variance is σ² times the summed squares of its fits to each unit vector.
func (t textbook) expectedError(noise float64) (biasSquared, variance float64) {
	const steps = 100
	xs := t.each(func(p models.Point) float64 { return p.X })
	across := floats.Span(make([]float64, steps), slices.Min(xs), slices.Max(xs))
	meanSquare := func(of func(models.Point) float64) (mean float64) {
		for _, x := range across {
			mean += math.Pow(of(models.Point{X: x}), 2) / steps
		}
		return mean
	}
	for unit := range t.points {
		variance += meanSquare(t.withHeights(func(i int, _ models.Point) float64 {
			if i == unit {
				return noise
			}
			return 0
		}).at)
	}
	mean := t.withHeights(func(_ int, p models.Point) float64 { return trueSine(p) })
	return meanSquare(func(p models.Point) float64 { return mean.at(p) - trueSine(p) }), variance
}

func TestBiasAndVariance(t *testing.T) {
	l := open(t, "bias-and-variance")

	intro, chase := l.text("intro"), l.figure("chase")
	noise := chase.Data.Source.Noise
	intro.says("These # points", chase.count())
	intro.claims("a sine plus noise", same(chase.Truth().Curve(models.Point{X: 0.3}), trueSine(models.Point{X: 0.3})))
	chase.set("degree", 9.0).solves(0, "RMSE of # or less")

	again, cover := l.text("again"), l.figure("cover")
	var degrees, bias, variance [3]float64
	for i, fit := range cover.Fits {
		degrees[i] = fit.Params.Number("degree")
		bias[i], variance[i] = cover.textbookOf(fit).expectedError(noise)
	}
	again.says("Degree # is steady, and steadily wrong. Degree # has little of either fault. Degree # has", degrees[:]...)
	again.says("mean of # wobbles", float64(len(overlays.OtherSamples.Of(cover.Fits[2]).Curves)))
	again.claims("steady, and steadily wrong", bias[0] > 10*variance[0])
	again.claims("almost no bias, but is so wild", bias[2] < 1e-4 && variance[2] > 1)
	again.claims("little of either fault", bias[1]+variance[1] < noise*noise/2)

	unbiased, contest := l.text("unbiased"), l.figure("contest")
	highest := unbiased.asks("Degree # can")
	free := contest.next()
	line, wild := contest.textbook(), free.textbook()
	unbiased.claims("with almost no bias",
		highest == degrees[2] && floats.Equal(wild.w, cover.textbookOf(cover.Fits[2]).w))
	contest.shows(contest, live{"degree": 1, "test_rmse": line.testRMSE(contest.Points)})
	contest.shows(free, live{"degree": highest, "test_rmse": wild.testRMSE(contest.Points)})
	contest.says("Degree # hits every fitted point", highest)
	contest.claims("hits every fitted point", wild.rmse() < 1e-6)
	unbiased.says("Degree #, by far", highest)
	unbiased.answers("The line, by far", wild.testRMSE(contest.Points) > 2*line.testRMSE(contest.Points))

	parts, split := l.text("parts"), l.figure("split")
	chart := look(split, "variance", tabs.NewTradeoff)
	var totals []float64
	for _, degree := range chart.Values {
		bias, variance := split.set("degree", degree).textbook().expectedError(noise)
		totals = append(totals, bias+variance)
	}
	parts.says("lowest at degree #", chart.Values[floats.MinIdx(totals)])
	parts.says("lowest at degree #", chart.Values[chart.Best])
	parts.says("here $#^2$", math.Sqrt(chart.Noise))
	parts.claims("Training error only falls", slices.IsSortedFunc(chart.Training, func(a, b float64) int {
		return int(math.Copysign(1, b-a))
	}))

	checkCures(l, noise)
}

func checkCures(l *lesson, noise float64) {
	more, few := l.text("more"), l.figure("crowd")
	many := few.edit("sample:size", edit.Edit{Action: "generate", Name: "size", To: more.asks("will # points")})
	biasBefore, before := few.textbook().expectedError(noise)
	biasAfter, after := many.textbook().expectedError(noise)
	more.answers("Less variance", after < before/5 && biasAfter >= biasBefore)
	more.claims("The lines close up", near(math.Sqrt(after/before), 1.0/3, 0.05) &&
		near(overlays.OtherSamples.Of(many.Focus).Wander/overlays.OtherSamples.Of(few.Focus).Wander, 1.0/3, 0.1))
	for _, miss := range []float64{math.Sqrt(biasAfter), overlays.OtherSamples.Of(few.Focus).Miss, overlays.OtherSamples.Of(many.Focus).Miss} {
		more.claims("misses the sine as before", near(miss, math.Sqrt(biasBefore), 0.1))
	}

	tame, penalty := l.text("tame"), l.figure("penalty")
	tame.says("This is degree #", penalty.param("degree"))
	_, loose := penalty.textbook().expectedError(noise)
	slight, steady := penalty.set("lambda", 0.1).textbook().expectedError(noise)
	heavy, _ := penalty.set("lambda", 100.0).textbook().expectedError(noise)
	tame.claims("the faint curves close up", steady < loose/10 && slight < 0.02)
	tame.claims("then their mean leaves the truth", heavy > 0.2)

	tune := l.figure("tune")
	tune.says("Keep degree #", tune.param("degree"))
	tune.set("lambda", 0.3).solves(0, "test RMSE to # or less")
}
