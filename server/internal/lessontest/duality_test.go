package lessontest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/analysis"
)

func TestPrimalAndDual(t *testing.T) {
	l := open(t, "primal-and-dual")

	generous, cover := l.text("generous"), l.figure("cover")
	budget := func(t float64) figure { return cover.edit("tab_weights", analysis.Edit{Action: "budget", To: t}) }
	free := cover.fit("ols")
	generous.says(`weights with $\|w\|^2 = #$`, floats.Dot(free.Weights, free.Weights))
	ample := budget(generous.asks("budget is $t = #$"))
	generous.answers("The fit is exactly OLS", floats.EqualApprox(ample.Focus.Weights, free.Weights, 1e-9))
	generous.claims(`$\lambda = 0$`, ample.param("lambda") == 0)
	tight := budget(1.9)
	generous.claims("Every smaller budget is spent in full", near(tight.Focus.NormSquared, 1.9, 1e-3) && tight.param("lambda") > 0)
	cover.claims("each spot is a pair", cover.weightSpace() != nil && len(cover.Focus.Weights) == 2)
	tight.solves(0, "at most # that leaves ridge an RMSE of at most #")
	l.text("end").claims(`the larger $\lambda$, the smaller $t$`, budget(1).param("lambda") > tight.param("lambda"))

	largest, alphas := l.text("largest"), l.figure("alphas")
	alphas.says(`Here $\lambda = #$`, alphas.param("lambda"))
	alpha := alphas.Focus.Alpha
	largest.claims(`residual divided by $\lambda$`, alphas.every(func(i int) bool { return same(alpha[i], alphas.residual(i)/alphas.param("lambda")) }))
	// The third point is neither the furthest out nor the highest, so the table tells the choices apart.
	largest.answers("The one that the ridge line misses most", alphas.every(func(i int) bool {
		return math.Abs(alpha[i]) <= alpha[2] && math.Abs(alphas.residual(i)) <= alphas.residual(2)
	}))

	routes := l.figure("routes")
	worked, lambda := routes.worked(), routes.param("lambda")
	ridge, a := worked.Design, worked.Alphas()
	routes.says(`$\lambda = #$ the primal gives $w = # / (# + #) = #$`, lambda, ridge.Xty[0], ridge.XtX[0][0], lambda, ridge.W[0])
	routes.says(`four numbers, $\alpha = (#, #, #, #)$`, a...)
	routes.says(`$X^\top\alpha$ is # again`, worked.DualWeights[0])
	spent := ridge.NormSquared
	dual := -lambda*lambda*floats.Dot(a, a) + 2*lambda*floats.Dot(a, ridge.Y) - lambda*floats.Dot(worked.DualWeights, worked.DualWeights) - lambda*spent
	routes.says(`With $t = #$, both $D$ and $\|e\|^2$ are #`, spent, dual)
	l.text("dual").claims(`{-\lambda^2}\|\alpha\|^2 + 2\lambda\alpha^\top y \\ &- \lambda\|X^\top\alpha\|^2 - \lambda t`, same(dual, ridge.Loss))
	moved := routes.drag(0, 0.5, 7).set("lambda", 0.3).worked()
	routes.claims("the two routes always agree", same(moved.DualWeights[0], moved.W[0]))
}
