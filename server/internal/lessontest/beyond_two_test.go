package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
)

func TestBeyondTwoDimensions(t *testing.T) {
	l := open(t, "beyond-two-dimensions")
	checkThreeViews(l)
	checkTheSliceAndTheWeights(l)
	checkTooMuchRoom(l)
}

func checkThreeViews(l *lesson) {
	cover := l.figure("cover")
	l.text("intro").claims("three measurements each", cover.Data.Coordinates() == 3)
	l.text("intro").shows(cover, live{"points": cover.count()})
	sliced := cover.next()
	along := sliced.next()
	cover.claims("the boundary is a plane", cover.InThreeD())
	cover.claims("through the mean flipper length", sliced.Sliced() && sliced.Data.CoordinateName(2) == "Flipper length (mm)")
	cover.claims("seen edge on", along.SeenAlong() && !along.InThreeD())
	cover.claims("of that plane", same(sliced.Focus.Objective, cover.Focus.Objective) && same(along.Focus.Objective, cover.Focus.Objective))
	cover.shows(along, live{"margin_width": 2 / floats.Norm(along.Focus.FittedWeights, 2)})
}

func checkTheSliceAndTheWeights(l *lesson) {
	question, f := l.text("slice"), l.figure("sliced")
	question.says("have # inputs", float64(f.Data.Coordinates()))
	onSlice := f.PointAt()
	seemWrong := f.where(func(i int) bool { return f.Focus.Sign(i)*f.Focus.Predict(onSlice(f.Place(i))) < 0 })
	wrong := f.where(func(i int) bool { return !f.Focus.Right(i) })
	question.shows(f, live{"accuracy": 100 - 100*float64(len(wrong))/f.count()})
	question.answers("Far fewer than those", len(seemWrong) >= 10 && 5*len(wrong) <= len(seemWrong))

	which, weighed := l.text("which"), l.figure("weights")
	w := slices.Clone(look(weighed, "paths", tabs.NewWeights).Now)
	least := min(w[1], w[2])
	noise := slices.Delete(w, 1, 3)
	which.claims("$x_2$ and $x_#$, and those get the largest weights", least > 2*floats.Norm(noise, math.Inf(1)))
	which.claims("their weights are not 0", !slices.Contains(noise, 0))
	which.claims("finds the same two", look(weighed, "pairs", tabs.NewPairs).Best[0].Pair == [2]int{1, 2})
}

func checkTooMuchRoom(l *lesson) {
	room, f := l.text("room"), l.figure("roomy")
	room.says("there are # inputs", float64(f.Data.Coordinates()))
	room.says("fitted to # points", f.count())
	room.claims("gets them all right, with an empty margin", f.every(func(i int) bool {
		return f.Focus.Roles[i] == models.RoleMargin || f.Focus.Roles[i] == models.RoleOutside
	}))
	room.shows(f, live{"test_accuracy": 100 * *f.Focus.Metrics.TestAccuracy})
	room.answers("Much worse", *f.Focus.Metrics.TestAccuracy <= 0.7)

	cured := l.figure("cured")
	l.text("cure").shows(cured, live{"test_accuracy": 100 * *cured.Focus.Metrics.TestAccuracy})
	cured.edit("sample:size", edit.Edit{Action: "generate", Name: "size", To: 300.0}).solves(0, "accuracy of #%")
	cured.edit("sample:knob", edit.Edit{Action: "generate", Name: "knob", To: 3.0}).solves(0, "accuracy of #%")
}
