package lessontest

import (
	"math"
	"testing"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

func TestLeastSquares(t *testing.T) {
	l := open(t, "least-squares")

	guess := l.figure("guess")
	byEye := guess.Cell
	byEye.MyLine = &notebook.Line{X: byEye.MyLine.X, Y: [2]float64{2.5, 7.3}}
	guess.with(byEye, guess.Data).solves(0, "within #% of")

	cover := l.figure("cover")
	raised := cover.drag(3, 3.6, 9)
	above := raised.where(func(i int) bool { return raised.residual(i) > 0 })
	l.text("balance").answers("Its residuals add up to zero", same(cover.sum(cover.residual), 0) && same(raised.sum(raised.residual), 0))
	l.text("balance").claims("The counts need not match", len(above) <= len(raised.Used())/3)
	cover.claims(`RMSE, $\sqrt{\|e\|^2/n}$`, same(cover.rmse(), math.Sqrt(cover.Focus.Loss/cover.count())))
	tidied := cover
	for _, i := range []int{1, 2, 3, 4, 7} {
		tidied = tidied.drag(i, cover.Data.Points[i].X, cover.Focus.Fitted[i])
	}
	tidied.solves(0, "RMSE is # or less")

	worked := l.figure("worked")
	mean, ols := worked.mean(), worked.worked()
	l.text("intercept").claims("passes through the mean point", same(ols.At(mean.X, 0), mean.Y))
	worked.claims("these four points", worked.count() == 4)
	worked.says("is (#, #)", mean.X, mean.Y)
	worked.says(`$X^\top X = #$ and $X^\top y = #$, so $w = #$ and $b = #$`, ols.XtX[0][0], ols.Xty[0], ols.W[0], ols.B)
	worked.says("$x = #$ the line predicts #", worked.Probe(), ols.At(worked.Probe(), 0))

	quartet, sets := l.text("quartet"), []figure{l.figure("anscombe")}
	for _, name := range []string{"anscombe2", "anscombe3", "anscombe4"} {
		sets = append(sets, sets[0].edit("data", analysis.Edit{Action: "load", Name: name}))
	}
	for _, set := range sets {
		quartet.says("sets of # points", set.count())
		quartet.says("slope of # and an intercept of #. Each has $R^2 = #$", set.slope("ols"), set.Focus.Intercept, *set.Focus.Metrics.R2)
	}
	parabola := sets[1].Cell
	parabola.Params = parabola.Params.With("kernel", "poly").With("degree", 2.0)
	curve := sets[1].with(parabola, sets[1].Data).rmse() < 0.01
	stray := sets[2].drag(2, 13, 8.5).rmse() < 0.01
	column := len(sets[3].where(func(i int) bool { return sets[3].Data.Points[i].X != 8 })) == 1
	quartet.claims("Set II is a curve", curve)
	quartet.claims("In set III one stray point tilts a nearly perfect line", stray)
	quartet.claims("In set IV every point but one has the same $x$", column)
	quartet.answers("Only one", curve && stray && column)
}
