package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
)

func (f figure) width() float64 { return *f.Focus.Metrics.MarginWidth }

func (f figure) having(roles ...models.Role) []int {
	return f.where(func(i int) bool { return slices.Contains(roles, f.Focus.Roles[i]) })
}

func (f figure) ringed() float64 { return f.count() - float64(len(f.having(models.RoleOutside))) }

func (f figure) withSlack() float64 {
	return float64(len(f.having(models.RoleInside, models.RoleMisclassified)))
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
	return floats.EqualApprox(f.Focus.Weights, other.Focus.Weights, 1e-5) && near(f.Focus.Intercept, other.Focus.Intercept, 1e-5)
}

func TestMarginsAndSlack(t *testing.T) {
	l := open(t, "margins-and-slack")

	hard := l.figure("hard")
	l.text("intro").claims("$y_i = -1$ for class A, or $y_i = +1$ for class B", slices.Equal(hard.Focus.Classes, []string{"A", "B"}))
	l.text("width").claims(`the margin is $2/\|w\|$ wide`, same(hard.width(), 2/math.Hypot(hard.Focus.Weights[0], hard.Focus.Weights[1])))
	hard.says("is # wide, and # ringed points touch it", hard.width(), hard.ringed())
	hard.claims("Drag a point that has no ring", hard.drag(2, -4, 2).sameBoundary(hard))
	hard.drag(0, -2.5, -1).drag(1, -2.5, 1).drag(7, 2.2, 0).solves(0, "at least # wide")

	stray, fail := l.text("stray"), l.figure("fail")
	broken := fail.drag(0, 2.6, 0.6)
	stray.answers("It has no solution", broken.Problem() != nil && broken.Problem().Code == models.CodeNotSeparable)
	stray.claims("squeezed toward nothing", fail.drag(0, 1, -0.2).width() < 0.2)
	fail.claims("untick **Hard margin**", broken.set("hard_margin", false).Problem() == nil)

	free, cases := l.text("free"), l.figure("cases")
	l.text("soft").claims(`$\xi_i = \max(0,\ 1 - y_i f(x_i))$`, cases.every(func(i int) bool {
		return same(cases.Focus.Slack[i], max(0, 1-cases.Focus.Sign(i)*cases.Focus.Fitted[i]))
	}))
	cases.claims("Find one of each case", len(cases.Focus.CountRoles()) == 4)
	edge := cases.Data.Points[0]
	cases.says(`at (#, #), which has $\xi = #$`, edge.X, edge.Y, cases.Focus.Slack[0])
	free.says("at (#, #) widens the margin from # to #", edge.X, edge.Y, cases.width(), cases.erase(0).width())
	free.answers("Yes: it may be holding the boundary too", cases.Focus.Roles[0] == models.RoleMargin && !cases.erase(0).sameBoundary(cases))
	cases.claims("try a point with no ring", cases.erase(cases.having(models.RoleOutside)[0]).sameBoundary(cases))

	cheap, compare := l.text("cheap"), l.figure("compare")
	compare.says("This is $C = #$", compare.param("c"))
	cheap.says("lower $C$ from #", compare.param("c"))
	tile := compare.sweep().Tiles[0]
	wide := compare.edit("tab_sweep", analysis.Edit{Action: "set", Settings: tile.Settings})
	compare.says("the one for $C = #$", wide.param("c"))
	cheap.says("from 100 to #", wide.param("c"))
	cheap.says(`from # to # wide, and the points with $\xi > 0$ go from # to #`, compare.width(), wide.width(), compare.withSlack(), wide.withSlack())
	cheap.answers("More error is tolerated: a wider margin, with more points in it", wide.width() > compare.width() && wide.withSlack() > compare.withSlack())
	strict := hard.Cell
	strict.Params = strict.Params.With("hard_margin", false).With("c", 1000.0)
	cheap.claims("it ends in the hard margin", hard.with(strict, hard.Data).sameBoundary(hard))

	cover := l.figure("cover")
	cheaper := cover.set("c", 0.03)
	cover.claims("one traded for the other", cheaper.width() > cover.width() && floats.Sum(cheaper.Focus.Slack) > floats.Sum(cover.Focus.Slack))
	cheaper.solves(0, "at least # wide that has at most # misclassified")
}
