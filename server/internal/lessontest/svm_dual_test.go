package lessontest

import (
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
)

func (f figure) accuracy() float64 { return *f.Focus.Metrics.Accuracy }

func TestSVMDualAndKernels(t *testing.T) {
	l := open(t, "svm-dual-and-kernels")

	push, ceiling := l.text("push"), l.figure("ceiling")
	push.says("With $C = #$", ceiling.param("c"))
	ceiling.says(`at (#, #) has $\alpha = #$`, ceiling.Data.Points[0].X, ceiling.Data.Points[0].Y, ceiling.Focus.Alpha[0])
	deep, deeper := ceiling.drag(0, 2.5, -0.5), ceiling.drag(0, 4.8, -1)
	push.answers("It rises to a ceiling, and stays there", ceiling.Focus.Alpha[0] < 1 && same(deep.Focus.Alpha[0], 1) && same(deeper.Focus.Alpha[0], 1))
	push.claims(`It stops at $\alpha = C$`, same(deeper.set("c", 7.0).Focus.Alpha[0], 7))

	alpha, w := deep.Focus.Alpha, deep.Focus.Weights
	stationary, roles := l.text("stationary"), l.text("roles")
	stationary.claims(`w = \textstyle\sum_i \alpha_i y_i x_i`, same(w[0], deep.sum(func(i int) float64 { return alpha[i] * deep.Focus.Sign(i) * deep.Data.Points[i].X })))
	stationary.claims("the two classes push equally hard", same(deep.sum(func(i int) float64 { return alpha[i] * deep.Focus.Sign(i) }), 0))
	l.text("dual").claims(`$\sum_i \alpha_i - \tfrac12\|w\|^2$`, same(deep.sum(func(i int) float64 { return alpha[i] })-deep.Focus.NormSquared/2, deep.Focus.Objective))
	roles.claims(`room to spare | $\alpha_i = 0$`, deep.every(func(i int) bool { return deep.Focus.Roles[i] != models.RoleOutside || alpha[i] == 0 }))
	roles.claims(`$\mu_i = 0$ | $\alpha_i = C$`, deep.every(func(i int) bool { return deep.Focus.Slack[i] < 1e-6 || same(alpha[i], 1) }))

	few := l.figure("few")
	few.says(`Of these # points, # have $\alpha > 0$`, few.count(), float64(len(few.where(func(i int) bool { return few.Focus.Alpha[i] > 0 }))))
	few.says("meeting at #", few.Focus.Objective)
	few.says("meeting at #", few.worked().Dual)
	bare := few.erase(few.having(models.RoleOutside)...)
	few.claims("the boundary stays where it is", bare.sameBoundary(few))
	bare.solves(0, "down to # points, with the margin still between # and # wide")

	cover := l.figure("cover")
	kernel := cover.kernel()
	l.text("swap").claims(`$(u \cdot v + 1)^2$ has six features`, len(kernel.Pair.PhiU) == 6 && same(kernel.Pair.WithFeatures, kernel.Pair.Direct))
	cover.claims("No line separates", cover.set("kernel", "linear").accuracy() < 1)
	lift := look(cover, "lift", (*analysis.Evaluation).Lift)
	cover.claims("a plane does", lift.Name == "squares" && lift.Right == len(cover.Used()))
	cover.says("of degree # has", cover.param("degree"))
	cover.says("gets all # points right", cover.count()*cover.accuracy())
	cover.says("gets all # points right", cover.count())

	corners, xor := l.text("corners"), l.figure("xor")
	corners.says("Degree #: a line\nDegree #\nDegree #\nDegree #", 1, 2, 3, 4)
	corners.answers("Degree 2", xor.accuracy() < 1 && xor.set("degree", 2.0).accuracy() == 1)
	corners.claims("its sign alone tells the classes apart", xor.every(func(i int) bool { return xor.Focus.Sign(i)*xor.Data.Points[i].X*xor.Data.Points[i].Y < 0 }))
	xor.set("degree", 2.0).solves(0, "Get every point right")
}
