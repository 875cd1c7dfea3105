package lessontest

import (
	"math"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

func (f figure) atStep(step int) figure {
	f.Helper()
	return f.change("tab_sgd", func(c *notebook.Cell) { c.Study.Step = step })
}

func (f figure) descent() *study.Descent {
	f.Helper()
	return look(f, "sgd", (*analysis.Evaluation).Descend)
}

func TestLearningBySGD(t *testing.T) {
	l := open(t, "learning-by-sgd")

	content, rule, cover := l.text("content"), l.text("rule"), l.figure("cover")
	n, start := cover.count(), cover.descent().Current
	cover.says("from $w = #$ and $b = #$, and visits these # points", math.Hypot(start.W[0], start.W[1]), start.B, n)
	quiet := cover.atStep(int(content.asks("step # is such a step"))).descent()
	before, after := quiet.Previous, quiet.Current
	shrunk := 1 - after.Rate/n
	onlyShrinks := after.Margin > 2 && same(after.W[0], shrunk*before.W[0]) && same(after.W[1], shrunk*before.W[1]) && after.B == before.B
	content.answers("It only shrinks w a little, wherever the point is", onlyShrinks)
	rule.claims(`w \leftarrow w - \eta\,w/n`, onlyShrinks)

	const step = 12
	push := cover.atStep(step).descent()
	before, after = push.Previous, push.Current
	pull := cover.param("c") * cover.Focus.Sign(after.Visited)
	rule.claims(`w \leftarrow w - \eta\,(w/n - Cyx) \\ b \leftarrow b + \eta\,Cy`, after.Margin < 1 &&
		same(after.W[0], before.W[0]-after.Rate*(before.W[0]/n-pull*cover.Data.Points[after.Visited].X)) && same(after.B, before.B+after.Rate*pull))
	rule.says(`$\eta = # / (1 + #\,t/n)$`, push.Rate, (push.Rate/after.Rate-1)*n/(step-1))

	late, settle := l.text("late"), l.figure("settle")
	run := settle.descent()
	settle.says("has the objective #", run.Optimum)
	settle.claims("though not at every step", quiet.Current.Objective > quiet.Previous.Objective)
	settle.atStep(run.Steps).solves(0, "within #% of")
	const passes = 10
	pushes := map[int]int{}
	for back := range passes * int(n) {
		if s := settle.atStep(run.Steps - back).descent().Current; s.Pushed {
			pushes[s.Visited]++
		}
	}
	all := func(role models.Role, least, most int) bool {
		return len(settle.having(role)) > 0 && settle.every(func(i int) bool { return settle.Focus.Roles[i] != role || least <= pushes[i] && pushes[i] <= most })
	}
	late.claims("push on every visit", all(models.RoleInside, passes, passes))
	late.claims("Those on its edge push on some visits", all(models.RoleMargin, 1, passes-1))
	late.claims("The rest never do", all(models.RoleOutside, 0, 0))
	late.answers("The support vectors", float64(len(pushes)) == settle.ringed())

	scale := l.figure("scale")
	crawl := scale.descent()
	scale.claims("the same points, moved", same(crawl.Optimum, run.Optimum))
	scale.says("after all # steps the objective is still # times", float64(crawl.Steps), crawl.Current.Objective/crawl.Optimum)
	scale.edit("standardize", analysis.Edit{Action: "set", Name: "standardize", To: true}).solves(0, "within #% of")
}
