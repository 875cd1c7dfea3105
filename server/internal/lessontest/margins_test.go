package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/sentence"
	"marginalia/models/notebook"
)

func (f figure) having(roles ...models.Role) []int {
	return f.where(func(i int) bool { return slices.Contains(roles, f.Focus.Roles[i]) })
}

func (f figure) erase(indices ...int) figure {
	f.Helper()
	f.needs("tools")
	data := f.Data
	data.Points = nil
	for i, p := range f.Data.Points {
		if !slices.Contains(indices, i) {
			data.Points = append(data.Points, p)
		}
	}
	return f.with(f.Cell, data)
}

func (f figure) sameBoundary(other figure) bool {
	return floats.EqualApprox(f.Focus.Weights, other.Focus.Weights, 1e-5) &&
		near(f.Focus.Intercept, other.Focus.Intercept, 1e-5)
}

// withoutNotice requires that the reader who gets here meets no warning, such as that b is not unique.
func (f figure) withoutNotice() figure {
	f.Helper()
	if warnings := sentence.Warnings(f.Evaluation); warnings != nil {
		f.Errorf("%s: %v", f.Cell.ID, warnings)
	}
	return f
}

// placeBoundary drags My boundary to run from (top, 2) to (bottom, −2).
func (f figure) placeBoundary(top, bottom, margin float64) figure {
	f.Helper()
	cell, line := f.Cell, notebook.Line{X: [2]float64{top, bottom}, Y: [2]float64{2, -2}}
	if cell.MyBoundary == nil {
		f.Fatalf("%s has no boundary to drag", cell.ID)
	}
	cell.MyBoundary = &notebook.Boundary{Line: line, Margin: margin}
	return f.with(cell, f.Data)
}

// boundary scores My boundary.
func (f figure) boundary() *analysis.BoundaryScore {
	f.Helper()
	score, err := analysis.ScoreBoundary(f.Context(), f.Evaluation)
	if err != nil {
		f.Fatal(err)
	}
	return score
}

func TestMarginsAndSlack(t *testing.T) {
	l := open(t, "margins-and-slack")
	checkHardMargin(l)
	checkSlack(l)
	checkPriceOfSlack(l)
}

func checkHardMargin(l *lesson) {
	mine, hard := l.figure("mine"), l.figure("hard")
	widest := hard.byDual()
	wider := mine.placeBoundary(-0.6, 0.4, 1)
	l.text("intro").claims("The wider the street, the lower its score", mine.boundary().Violations == 0 &&
		wider.boundary().Penalty < mine.boundary().Penalty && same(wider.boundary().Rival.Objective, widest.dual(1)))
	l.text("intro").claims("each point inside it adds a charge", mine.placeBoundary(-0.6, 0.4, 1.5).boundary().Loss > 0)
	wider.solves(0, "within #% of the widest")

	width := l.text("width")
	width.claims("class A $y = -1$, and class B $y = +1$", slices.Equal(hard.Focus.Classes, []string{"A", "B"}))
	width.claims(`the margin is $2/\|w\|$ wide`, same(*hard.Focus.Metrics.MarginWidth, widest.width()))
	hard.shows(hard, live{"margin_width": widest.width(), "support_vectors": widest.supports()})
	hard.claims("Drag a point that has no ring", hard.drag(2, -4, 2).sameBoundary(hard))
	hard.claims("then one that has", !hard.drag(0, -2, -1).sameBoundary(hard))
	hard.drag(0, -2.5, -1).drag(1, -2.5, 1).drag(7, 2.2, 0).solves(0, "at least # wide")

	stray, fail := l.text("stray"), l.figure("fail")
	stray.claims("squeezes it toward nothing", fail.drag(0, 1, -0.2).byDual().width() < 0.2)
	// Wherever a drag can break the margin, the controls that the notice advises are on show.
	for _, f := range []figure{hard, fail} {
		broken := f.drag(0, 2.6, 0.6)
		stray.answers("It has no solution", broken.Problem() != nil && broken.Problem().Code == models.CodeNotSeparable)
		stray.claims("untick **Hard margin**", broken.set("hard_margin", false).Problem() == nil)
		stray.claims("The other cure, a kernel", broken.set("kernel", "rbf").Problem() == nil)
	}
	strict := textbookSVM(hard.Data.Points, models.Params{"c": 100.0})
	l.text("end").claims("a large $C$ tolerates less", l.figure("price").Focus.Loss/100 < l.figure("cover").Focus.Loss)
	l.text("balance").claims("a large $C$ ends in the hard margin", same(strict.width(), widest.width()))
}

func checkSlack(l *lesson) {
	slack := l.figure("slack")
	m := slack.byDual()
	l.text("soft").claims(`\xi_i = \max(0,\ 1 - y_i f(x_i))`, slack.every(func(i int) bool {
		return same(slack.Focus.Slack[i], m.slack(slack.Data.Points[i]))
	}))
	wrong := tally(m.points, m.mistakes)
	slack.claims("Find one of each case", wrong > 0 && tally(m.points, m.hasSlack) > wrong)
	square := slack.marked("drag me left")
	left := slack.drag(square, -2, 0.9).byDual()
	slack.claims(`watch its $\xi$ pass 1`, !m.mistakes(m.points[square]) && left.mistakes(left.points[square]))

	free, cases := l.text("free"), l.figure("cases")
	edge := cases.marked("erase me")
	before, after := cases.byDual(), cases.erase(edge).byDual()
	free.claims(`It has $\xi = 0$`, same(before.at(before.points[edge]), -1))
	free.shows(cases.erase(edge), live{"margin_width": after.width()})
	free.answers("Yes, that point may hold it too", after.width() > before.width())
	for _, i := range cases.having(models.RoleOutside) {
		free.claims("**Reset**, and erase a point with no ring: nothing moves", cases.erase(i).sameBoundary(cases))
	}
}

func checkPriceOfSlack(l *lesson) {
	cheap, price := l.text("cheap"), l.figure("price")
	cheaply := price.set("c", cheap.asks("down to #")).withoutNotice()
	dear, wide := price.byDual(), cheaply.byDual()
	cheap.shows(cheaply, live{
		"c": cheaply.param("c"), "margin_width": wide.width(), "with_slack": tally(wide.points, wide.hasSlack),
	})
	cheap.answers("It widens, and tolerates more error",
		wide.width() > dear.width() && tally(wide.points, wide.hasSlack) > tally(dear.points, dear.hasSlack))

	small := price.next()
	large := small.focusOn(2)
	small.shows(small, live{"support_vectors:1": wide.supports(), "support_vectors:2": dear.supports()})
	turn := func(f figure) float64 {
		square := f.marked("drag me right")
		moved := f.drag(square, f.View.X[1], f.Data.Points[square].Y).withoutNotice()
		return math.Abs(math.Atan2(moved.byDual().w()) - math.Atan2(f.byDual().w()))
	}
	small.claims("the large $C$ turns much further", turn(large) > 5*turn(small))

	cover := l.figure("cover")
	cheaper := cover.set("c", 0.03)
	l.text("balance").claims("one traded for the other", cheaper.byDual().width() > cover.byDual().width() &&
		floats.Sum(cheaper.Focus.Slack) > floats.Sum(cover.Focus.Slack))
	cheaper.solves(0, "at least # wide that has at most # misclassified")
}
