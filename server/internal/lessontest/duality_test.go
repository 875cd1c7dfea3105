package lessontest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/analysis/edit"
)

// allow moves the Budget slider of the Weight space tab.
func (f figure) allow(t float64) figure {
	f.Helper()
	if most := f.weightSpace().Generous(); t > most {
		f.Fatalf("%s: the budget's slider ends at %g, before %g", f.Cell.ID, most, t)
	}
	return f.edit("tab_weights", edit.Edit{Action: "budget", To: t})
}

// alphasAreResiduals reports whether e = λα at every point.
func (f figure) alphasAreResiduals() bool {
	f.Helper()
	ridge := f.textbook()
	return f.every(func(i int) bool { return same(f.param("lambda")*f.Focus.Alpha[i], ridge.miss(f.Points[i])) })
}

func TestPrimalAndDual(t *testing.T) {
	l := open(t, "primal-and-dual")

	cover := l.figure("cover")
	tight := cover.allow(1.9)
	l.text("intro").claims("$w_1 x + w_2 x^2 + b$", len(cover.weightSpace().Free) == 2)
	l.text("intro").shows(tight, live{"lambda:2": tight.param("lambda")})
	tight.solves(0, "at most # that leaves an RMSE of at most #")
	l.text("end").claims(`the larger $\lambda$, the smaller $t$`, cover.allow(1).param("lambda") > tight.param("lambda"))

	generous, start := l.text("generous"), l.figure("ample")
	free, budget := start.textbookOf(start.fit("ols")), generous.asks("budget of $t = #$")
	ample := start.allow(budget)
	generous.shows(ample, live{"norm:1": free.norm()})
	generous.answers("The fit is exactly OLS", floats.EqualApprox(ample.textbook().w, free.w, 1e-9))
	generous.claims(`$\lambda = 0$`, ample.param("lambda") == 0)
	generous.claims("OLS lies inside the disc", ample.weightSpace().Budget == budget && budget > 1.25*free.norm())
	for _, t := range []float64{0.1, 1, 3.1} {
		spent := ample.allow(t)
		generous.claims("is spent in full", near(spent.textbook().norm(), t, 1e-3) && spent.param("lambda") > 0)
	}

	price := l.figure("price")
	cheap, dear := price.textbook(), price.set("lambda", 30.0).textbook()
	l.text("lagrangian").claims("the fit buys less slope", dear.slope() < cheap.slope())
	l.text("lagrangian").claims("the squares grow in total", dear.squaredError() > cheap.squaredError())
	l.text("lagrangian").shows(price, live{"slope:2": cheap.slope(), "squared_error:2": cheap.squaredError()})

	largest, alphas := l.text("largest"), l.figure("alphas")
	alphas.needs("tab_points")
	largest.shows(alphas, live{"lambda": alphas.param("lambda")})
	largest.claims("its residual divided by", alphas.alphasAreResiduals())
	// The third point is neither the furthest out nor the highest, so the table tells the choices apart.
	largest.answers("The one that the line misses most", alphas.every(func(i int) bool {
		return math.Abs(alphas.Focus.Alpha[i]) <= alphas.Focus.Alpha[2] && math.Abs(alphas.residual(i)) <= alphas.residual(2)
	}))

	stationary, blend := l.text("stationary"), l.figure("blend")
	stationary.claims(`e = \lambda\alpha`, blend.alphasAreResiduals())
	stationary.claims(`w = X^\top\alpha`, same(blend.textbook().slope(),
		blend.sum(func(i int) float64 { return blend.Focus.Alpha[i] * blend.Points[i].X })))
	for range 20 {
		blend = blend.raise(2, -blend.residual(2))
	}
	stationary.claims(`its $\alpha$ falls to 0`, same(blend.Focus.Alpha[2], 0))

	dual, floor := l.text("dual"), l.figure("floor")
	peak := func(f figure) float64 {
		chart := f.weightSpace()
		at := chart.Lambdas[floats.MaxIdx(chart.Duals)]
		dual.claims(`It peaks at the $\lambda$ that makes $\|w\|^2 = t$`, same(at, f.param("lambda")))
		dual.claims(`there $D = \|e\|^2$`, same(slices.Max(chart.Duals), f.textbook().squaredError()))
		return at
	}
	dual.claims(`the peak moves to a larger $\lambda$`, peak(floor.allow(0.3)) > peak(floor))

	checkRoutes(l)
}

func checkRoutes(l *lesson) {
	agree, routes := l.text("agree"), l.figure("routes")
	ridge, lambda := routes.textbook(), routes.param("lambda")
	agree.shows(routes, live{
		"lambda": lambda, "xty": routes.covariation(), "xtx": routes.spread(), "slope": ridge.slope(),
	})
	alpha := ridge.each(ridge.miss)
	floats.Scale(1/lambda, alpha)
	agree.claims("four numbers", len(alpha) == 4 && floats.EqualApprox(alpha, routes.worked().Alphas(), 1e-9))
	w := routes.sum(func(i int) float64 { return alpha[i] * (routes.Points[i].X - routes.mean().X) })
	agree.shows(routes, live{"slope": w})
	alongY := routes.sum(func(i int) float64 { return alpha[i] * (routes.Points[i].Y - routes.mean().Y) })
	dual := -lambda*lambda*floats.Dot(alpha, alpha) + 2*lambda*alongY - lambda*w*w - lambda*ridge.norm()
	agree.shows(routes, live{"norm": ridge.norm(), "squared_error": dual})
	l.text("dual").claims(`{-\lambda^2}\|\alpha\|^2 + 2\lambda\alpha^\top y \\ &- \lambda\|X^\top\alpha\|^2 - \lambda t`,
		same(dual, ridge.squaredError()))
	moved := routes.drag(0, 0.5, 7).set("lambda", 0.3).worked()
	agree.claims("the two routes always agree", same(moved.DualWeights[0], moved.W[0]))
}
