package lessontest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

func (f figure) testRMSE() float64 { return *f.Focus.Metrics.TestRMSE }

func TestKernelRidge(t *testing.T) {
	l := open(t, "kernel-ridge")

	powers := l.figure("powers")
	powers.set("degree", 3.0).solves(0, "RMSE to # or less, with a degree of at most #")
	if powers.set("degree", 2.0).Solved[0].Solved || powers.set("degree", 4.0).Solved[0].Solved {
		t.Error("only a cubic should solve the task")
	}
	cubic := powers.set("degree", 3.0).Focus
	l.text("intro").says("(x, x^2, x^#)", float64(len(cubic.Weights)))
	powers.claims(`the features $x, x^2, \dots, x^d$`, floats.EqualApprox(cubic.Features(2), []float64{2, 4, 8}, 1e-12))

	both := l.figure("both")
	fit, at := both.Focus, both.worked().Prediction
	both.claims("the kernel $(uv + 1)^2$", same(fit.Similarity(models.Point{X: 2}, models.Point{X: 3}), 49))
	l.text("polynomial").claims(`$\varphi(x) = (1, \sqrt2\,x, x^2)$`, floats.EqualApprox(fit.Features(3), []float64{1, 3 * math.Sqrt2, 9}, 1e-12))
	both.says("predict at $x = #$", at.X)
	both.claims("three weights on the features, and the other uses four kernel values", len(at.Features) == 3 && len(at.Similarities) == 4)
	both.says("Both give #", at.Primal)
	both.says("Both give #", at.Dual)

	cover := l.figure("cover")
	bumps := cover.kernel()
	cover.claims(`one bump of height $\alpha_i$`, cover.every(func(i int) bool { return same(bumps.Bump(i, cover.Data.Points[i].X), bumps.Fit.Alpha[i]) }))
	cover.claims("the curve is their sum plus $b$", same(cover.sum(func(i int) float64 { return bumps.Bump(i, 3) })+bumps.Offset, bumps.Fit.At(3, 0)))
	l.text("trick").claims(`(K + \lambda I)\,\alpha + b = y, \qquad \sum_i \alpha_i = 0`, same(floats.Sum(bumps.Fit.Alpha), 0) &&
		cover.every(func(i int) bool { return same(cover.residual(i), cover.param("lambda")*bumps.Fit.Alpha[i]) }))

	narrow, tune := l.text("narrow"), l.figure("tune")
	spiky := tune.set("gamma", narrow.asks(`With $\gamma = #$`))
	narrow.says("falls to # on the fitted points, but is # on new ones", spiky.rmse(), spiky.testRMSE())
	narrow.answers("It lies flat, with a spike at each point", spiky.every(func(i int) bool {
		return near(spiky.Focus.At(spiky.Data.Points[i].X+0.15, 0), spiky.Focus.Intercept, 0.01) && near(spiky.residual(i), 0, 0.05)
	}))
	tune.says(`At $\gamma = #$`, tune.param("gamma"))
	tune.claims("misses both kinds of point", tune.rmse() > 1 && tune.testRMSE() > 1)
	tune.set("gamma", 0.1).solves(0, "down to # or less")
}
