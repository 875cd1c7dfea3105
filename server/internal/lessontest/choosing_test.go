package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func (f figure) testPoints() []notebook.Point {
	return slices.DeleteFunc(slices.Clone(f.Data.Points), func(p notebook.Point) bool { return !p.Test })
}

// textbookValidation is the mean error over the given folds, with one parameter at a value.
func (f figure) textbookValidation(folds []int, name string, value float64) (mean float64) {
	count := slices.Max(folds) + 1
	for fold := range count {
		var fitted, left []notebook.Point
		for i, p := range f.Data.Points {
			if folds[i] == fold {
				left = append(left, p)
			} else if !p.Test {
				fitted = append(fitted, p)
			}
		}
		m := f.textbookOn(fitted, f.Focus.Form.Params.With(name, value))
		if f.Classified {
			mean += tally(left, m.mistakes) / float64(len(left)*count)
		} else {
			mean += math.Pow(m.rmse(left), 2) / float64(count)
		}
	}
	return mean
}

// bestLambda is the textbook's choice on the tab's folds, which the tab must make too.
func (f figure) bestLambda() float64 {
	f.Helper()
	scores := f.scores()
	var errors []float64
	for _, lambda := range scores.Values {
		errors = append(errors, f.textbookValidation(scores.Fold, "lambda", lambda))
	}
	best := scores.Values[floats.MinIdx(errors)]
	if shown := scores.Best.Number("lambda"); shown != best {
		f.Errorf("%s: the tab chooses λ = %g, and the textbook %g", f.Cell.ID, shown, best)
	}
	return best
}

func TestChoosingLambdaAndC(t *testing.T) {
	l := open(t, "choosing-lambda-and-c")
	checkTwoErrors(l)
	checkChoiceOfLambda(l)
	checkChoiceOfC(l)
	checkTheDifference(l)
}

// standings are the Compare tab's.
func (f figure) standings() *tabs.Comparison {
	return look(f, "compare", tabs.NewComparison)
}

func checkTheDifference(l *lesson) {
	question, both := l.text("real"), l.figure("compare")
	s := both.standings()
	perCentWrong := func(fit int) (mean float64) {
		f := both.focusOn(fit)
		for _, folds := range s.Fold {
			mean += 100 * f.textbookValidation(folds, "c", f.param("c")) / float64(s.Repeats)
		}
		return mean
	}
	question.says("dealt # times over. Do these # birds", float64(s.Repeats), both.count())
	question.claims("misclassifies fewer", perCentWrong(1) < perCentWrong(2))
	question.answers("No: the gap could be chance", s.Best == 0 && !s.Fits[1].Worse())
}

func checkTwoErrors(l *lesson) {
	eye, falling, stiff := l.figure("eye"), l.text("falling"), l.figure("errors")
	l.text("intro").says("Of # penguins, # are fitted", float64(len(eye.Data.Points)), eye.count())
	slider, _ := stiff.Cell.Parameter("lambda")
	var training, test []float64
	for lambda := stiff.param("lambda"); lambda > slider.SliderMin/2; lambda /= 10 {
		m := stiff.set("lambda", max(lambda, slider.SliderMin)).byDual()
		training, test = append(training, m.rmse(m.points)), append(test, m.rmse(stiff.testPoints()))
	}
	good, last := stiff.set("lambda", 0.1), len(test)-1
	m := good.byDual()
	lowest := m.rmse(stiff.testPoints())
	falling.shows(good, live{"lambda": 0.1, "rmse": m.rmse(m.points), "test_rmse": lowest})
	falling.claims("falls and then climbs again", lowest < test[0] && lowest < test[last])
	slices.Reverse(training)
	falling.answers("Only the training error keeps falling", slices.IsSorted(training) && lowest < test[last])
	good.solves(0, "down to # g")
}

func checkChoiceOfLambda(l *lesson) {
	folds, validate := l.text("folds"), l.figure("validate")
	folds.says("into # **folds**", float64(validate.scores().Folds))
	folds.claims("to where that is lowest", validate.bestLambda() != validate.param("lambda"))
	folds.shows(validate, live{"lambda": validate.param("lambda")})

	const shuffles = 10
	luck, shuffle := l.text("luck"), l.figure("shuffle")
	var best, test []float64
	for seed := range uint32(shuffles + 1) {
		lambda := shuffle.change("tab_crossval", func(c *notebook.Cell) { c.Study.FoldSeed += seed }).bestLambda()
		best = append(best, lambda)
		test = append(test, shuffle.set("lambda", lambda).byDual().rmse(shuffle.testPoints()))
	}
	luck.read("**Shuffle the folds** ten times")
	luck.answers("It moves with the deal", slices.Min(best) < slices.Max(best))
	luck.claims("several powers of ten", slices.Max(best) >= 1000*slices.Min(best))
	luck.claims("hardly changes", slices.Max(test) < 1.05*slices.Min(test))
	luck.shows(shuffle, live{"test_rmse": shuffle.byDual().rmse(shuffle.testPoints())})
}

func checkChoiceOfC(l *lesson) {
	perfect, strict := l.text("perfect"), l.figure("cover")
	lenient, curve := strict.set("c", 1.0), strict.scores()
	wrong := func(f figure) float64 { m := f.byDual(); return tally(m.points, m.mistakes) }
	validation := func(f figure) float64 {
		mean := f.textbookValidation(curve.Fold, "c", f.param("c"))
		if shown := curve.Validation.Mean[slices.Index(curve.Values, f.param("c"))]; !same(shown, mean) {
			f.Errorf("the tab has a validation error of %g, and the textbook %g", shown, mean)
		}
		return mean
	}
	perfect.claims("Adelie penguins from Chinstraps",
		slices.Equal(strict.Focus.Classes, []string{"Adelie", "Chinstrap"}))
	for _, f := range []figure{strict, lenient} {
		perfect.shows(f, live{"c": f.param("c"), "misclassified": wrong(f), "points": f.count(), "validation_error": validation(f)})
	}
	perfect.claims("with no mistakes", wrong(strict) == 0)
	perfect.claims("A smaller $C$ makes more mistakes", wrong(lenient) > 0)
	perfect.claims("misclassifies more of those left out", validation(strict) > validation(lenient))
	perfect.answers("The smaller C, mistakes and all", curve.Best.Number("c") == lenient.param("c"))
	lenient.solves(0, "down to # or less")
	if now := *lenient.Solved[0].Now[0]; !same(now, validation(lenient)) {
		l.Errorf("the task reads a validation error of %g, and the tab %g", now, validation(lenient))
	}

	small := l.figure("verdict")
	large, birds := small.focusOn(2), small.testPoints()
	l.text("last").says("Of #, the fit with $C = #$ gets", float64(len(birds)), small.param("c"))
	l.text("last").says("the one with $C = #$ gets", large.param("c"))
	l.text("last").shows(small, live{
		"test_misclassified:1": tally(birds, small.byDual().mistakes), "test_misclassified:2": tally(birds, large.byDual().mistakes),
	})
}
