package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

// slopeAlong is how far a flat function rises for a unit of input j, with the others held still.
func slopeAlong(f func(models.Point) float64, p models.Point, j int) float64 {
	return f(p.WithInput(j, p.Input(j)+1)) - f(p)
}

func (t textbook) input(j int) []float64 {
	return t.each(func(p models.Point) float64 { return p.Input(j) })
}

func TestManyInputs(t *testing.T) {
	l := open(t, "many-inputs")

	cover := l.figure("cover")
	l.text("intro").claims("Drag the box", cover.InThreeD())
	l.text("intro").claims("watch it tilt", cover.raise(1, 2).textbook().slope() != cover.textbook().slope())

	const flipper, depth = 0, 2
	company := l.text("company")
	penguins := l.figure("penguins").next()
	birds := penguins.textbook()
	masses := birds.each(func(p models.Point) float64 { return p.Y })
	_, alone := stat.LinearRegression(birds.input(depth), masses, nil, false)
	together := slopeAlong(birds.at, birds.points[0], depth)
	company.claims("bill depth", penguins.Data.InputName(depth) == "Bill depth (mm)")
	company.says("a slope of # g per mm", alone)
	penguins.shows(penguins, live{"slope": together})
	company.answers("No fall at all", together > 0)
	company.claims("deep bills tend to have short flippers",
		stat.Correlation(birds.input(depth), birds.input(flipper), nil) < -0.5)

	twins, fence := l.text("twins"), l.figure("fence")
	twins.claims("nearly a copy", stat.Correlation(fence.textbook().input(0), fence.textbook().input(1), nil) > 0.98)
	for j := range 2 {
		twins.says("both true weights are #", slopeAlong(fence.Truth().Curve, fence.Points[0], j))
	}
	var firsts, sums []float64
	for range 3 {
		w := fence.textbook().w
		twins.shows(fence, live{"weight_1": w[0], "weight_2": w[1]})
		firsts, sums = append(firsts, w[0]), append(sums, floats.Sum(w))
		fence = fence.edit("sample:seed", edit.Edit{Action: "generate", Name: "seed"})
	}
	twins.says("stays near the true #", stat.Mean(sums, nil))
	twins.answers("The sum of the weights", stat.StdDev(sums, nil) < stat.StdDev(firsts, nil)/5)

	disc := l.figure("disc")
	free, shared := disc.textbookOf(disc.fit("ols")), disc.allow(0.31)
	shared.solves(0, "to # or less, with an RMSE of at most #")
	gap := func(t textbook) float64 { return math.Abs(t.w[0] - t.w[1]) }
	l.text("valley").claims("the fit is hardly worse", shared.textbook().rmse() < 1.15*free.rmse())
	l.text("valley").claims("where the weights are alike", gap(shared.textbook()) < gap(free)/5)
	l.text("valley").shows(shared, live{"weight_1:2": shared.textbook().w[0], "weight_2:2": shared.textbook().w[1]})

	diamond := l.figure("diamond").allow(0.75)
	diamond.solves(0, "just # weight is left, with an RMSE of at most #")
	l.text("corner").claims("a weight is exactly 0", len(diamond.textbook().kept()) == 1)
	l.text("corner").claims("Both inputs matter equally", same(
		slopeAlong(diamond.Truth().Curve, diamond.Points[0], 0), slopeAlong(diamond.Truth().Curve, diamond.Points[0], 1)))

	checkTenInputs(l)
}

func checkTenInputs(l *lesson) {
	drops := l.text("drops")
	shrunk := l.figure("shrunk").set("lambda", drops.asks(`at $\lambda = #$`))
	var matter []float64
	for j := range shrunk.Inputs() {
		if slopeAlong(shrunk.Truth().Curve, shrunk.Points[0], j) != 0 {
			matter = append(matter, float64(j+1))
		}
	}
	drops.claims("Of these ten inputs, only three matter", shrunk.Inputs() == 10 && len(matter) == 3)
	drops.answers("None", len(shrunk.textbook().kept()) == 10)
	drops.shows(shrunk, live{"nonzero_weights": 10})

	checkRidgePath(drops, "some weights grow", look(shrunk, "paths", tabs.NewWeights).Path)

	three := l.figure("paths").set("lambda", 80.0)
	three.solves(0, "at most # inputs, with an RMSE of at most #")
	l.text("leave").shows(three, live{"nonzero_weights": 3})
	l.text("leave").says("the true ones: $x_#$, $x_#$ and $x_#$", matter...)
	l.text("leave").claims("The last three to go", slices.Equal(three.textbook().kept(), matter))

	choose, validate := l.text("choose"), l.figure("validate")
	strict := validate.textbook()
	choose.claims("also shrinks the useful ones", slices.Equal(strict.kept(), matter) &&
		!slices.ContainsFunc(matter, func(input float64) bool {
			j := int(input) - 1
			return strict.w[j]/slopeAlong(validate.Truth().Curve, validate.Points[0], j) > 0.8
		}))
	scores := validate.scores()
	var errors []float64
	for _, lambda := range scores.Values {
		errors = append(errors, validate.set("lambda", lambda).textbook().validationError(scores.Fold))
	}
	best := validate.set("lambda", scores.Values[floats.MinIdx(errors)])
	choose.claims("Press **Use best**", floats.EqualApprox(errors, scores.Validation.Mean, 1e-6))
	choose.claims("it keeps more than the true three", len(best.textbook().kept()) > len(matter))
	choose.shows(best, live{"nonzero_weights": float64(len(best.textbook().kept()))})
	shuffled := validate.change("tab_crossval", func(c *notebook.Cell) { c.Study.FoldSeed++ }).scores()
	best = validate.set("lambda", shuffled.Values[floats.MinIdx(shuffled.Validation.Mean)])
	choose.claims("it keeps more than the true three", len(best.textbook().kept()) > len(matter))
	var spreads []float64
	for j := range validate.Inputs() {
		spreads = append(spreads, stat.StdDev(strict.input(j), nil))
	}
	choose.claims("like scales. These have them", slices.Max(spreads) < 1.5*slices.Min(spreads))
}

// validationError is the mean over the folds of the mean squared error on each, given each point's fold.
func (t textbook) validationError(fold []int) (mean float64) {
	folds := slices.Max(fold) + 1
	for k := range folds {
		points := slices.Clone(t.points)
		for i := range points {
			points[i].Test = fold[i] == k
		}
		rest := t.on(slices.DeleteFunc(slices.Clone(points), func(p models.Point) bool { return p.Test }))
		mean += math.Pow(rest.testRMSE(points), 2) / float64(folds)
	}
	return mean
}

func checkRidgePath(w *passage, growth string, path []tabs.PathStep) {
	shorter, grows := true, false
	for i, step := range path[1:] {
		shorter = shorter && floats.Norm(step.Weights, 2) <= floats.Norm(path[i].Weights, 2)
		for j, weight := range step.Weights {
			grows = grows || math.Abs(weight) > 1.1*math.Abs(path[0].Weights[j])
		}
	}
	w.claims("shrinks ‖w‖", shorter)
	w.claims(growth, grows)
}
