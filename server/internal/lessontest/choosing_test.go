package lessontest

import (
	"math"
	"slices"
	"testing"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestChoosingLambdaAndC(t *testing.T) {
	l := open(t, "choosing-lambda-and-c")

	falling, stiff := l.text("falling"), l.figure("errors")
	slider, _ := stiff.Cell.Parameter("lambda")
	good, loose := stiff.set("lambda", 0.1), stiff.set("lambda", slider.SliderMin)
	stiff.says("Of # penguins, # are fitted", float64(len(stiff.Data.Points)), stiff.count())
	falling.says(`from # g at $\lambda = #$, to # g at $\lambda = #$, and back up to # g at the far left`,
		stiff.testRMSE(), stiff.param("lambda"), good.testRMSE(), good.param("lambda"), loose.testRMSE())
	falling.says("only falls: #, #, #", stiff.rmse(), good.rmse(), loose.rmse())
	var training []float64
	for power := -6; power <= 6; power++ {
		training = append(training, stiff.set("lambda", math.Pow10(power)).rmse())
	}
	falling.answers("Training error keeps falling; test error falls, then rises", slices.IsSorted(training) && good.testRMSE() < min(stiff.testRMSE(), loose.testRMSE()))
	good.solves(0, "down to # g")

	validate := l.figure("validate")
	scores := validate.scores()
	validate.says("over # folds", float64(scores.Folds))
	validate.says(`lowest at $\lambda = #$`, scores.Best.Number("lambda"))
	for seed := range uint32(3) {
		again := validate.change("tab_crossval", func(c *notebook.Cell) { c.Study.FoldSeed = seed + 1 }).scores()
		validate.claims("the curve shifts, but its valley stays where it is",
			!slices.Equal(again.Validation.Mean, scores.Validation.Mean) && again.Best.Number("lambda") == scores.Best.Number("lambda"))
	}

	perfect, strict := l.text("perfect"), l.figure("cover")
	lenient, curve := strict.set("c", 1.0), strict.scores()
	validation := func(f figure) float64 { return curve.Validation.Mean[slices.Index(curve.Values, f.param("c"))] }
	testMistakes := func(f figure) float64 {
		return math.Round((1 - *f.Focus.Metrics.TestAccuracy) * float64(f.Data.HeldOut()))
	}
	perfect.claims("Adelie penguins from Chinstraps", slices.Equal(strict.Focus.Classes, []string{"Adelie", "Chinstrap"}))
	perfect.says("With $C = #$ it gets all # training birds right", strict.param("c"), strict.count())
	perfect.claims("makes no mistakes", strict.accuracy() == 1)
	perfect.says("With $C = #$ it gets # wrong", lenient.param("c"), float64(len(lenient.having(models.RoleMisclassified))))
	perfect.says("misclassifies #% of those in the folds left out. At $C = #$ that is #%", 100*validation(strict), lenient.param("c"), 100*validation(lenient))
	perfect.says("# wrong against #, of #", testMistakes(strict), testMistakes(lenient), float64(strict.Data.HeldOut()))
	perfect.answers("The smaller C, mistakes and all", curve.Best.Number("c") == lenient.param("c"))
	strict.claims(`The heat map there varies $\gamma$ too`, len(curve.Grid) > 0)
	lenient.solves(0, "down to # or less")
	if now := *lenient.Solved[0].Now[0]; now != validation(lenient) {
		t.Errorf("the task reads a validation error of %g, and the tab %g", now, validation(lenient))
	}
}
