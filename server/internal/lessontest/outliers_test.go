package lessontest

import (
	"math"
	"slices"
	"testing"
)

func (f figure) raise(i int, by float64) figure {
	f.Helper()
	return f.drag(i, f.Data.Points[i].X, f.Data.Points[i].Y+by)
}

// spread is Σ(x − x̄)², which is XᵀX for a line.
func (f figure) spread() float64 {
	return f.sum(func(i int) float64 { return math.Pow(f.Data.Points[i].X-f.mean().X, 2) })
}

func TestOutliersAndRidge(t *testing.T) {
	l := open(t, "outliers-and-ridge")
	const middle, last = 4, 8

	which, pull := l.text("which"), l.figure("pull")
	which.claims("Nine points", pull.count() == 9)
	which.says("from $x = #$ to $x = #$", pull.Data.Points[0].X, pull.Data.Points[last].X)
	turn := func(i int) float64 { return pull.raise(i, which.asks("them by #")).slope("ols") - pull.slope("ols") }
	which.says("# for the last point, and # for the middle", turn(last), turn(middle))
	which.answers("The last point", turn(last) > turn(middle))
	pull.drag(last, 9, -3).solves(0, "falls to # or below")

	leverage := l.figure("leverage")
	h := leverage.Focus.Influence().Leverage
	leverage.says("middle point has # and each end #", h[middle], h[0])
	leverage.claims("the line at its $x$ rises by its **leverage**", same(leverage.raise(last, 1).Focus.Fitted[last]-leverage.Focus.Fitted[last], h[0]))
	far := leverage.drag(last, 24, 0)
	far.solves(0, "leverage of # or more")
	far.claims("its small residual hides", math.Abs(far.residual(last)) < math.Abs(far.residual(last-1)))

	grow, shrink := l.text("grow"), l.figure("shrink")
	grow.claims("Ten points lie exactly on $y = x$", shrink.count() == 10 && same(shrink.slope("ols"), 1) && same(shrink.fit("ols").Loss, 0))
	grow.says(`$X^\top X = #$`, shrink.spread())
	grow.says(`$w = # / (# + \lambda)$`, shrink.spread(), shrink.spread())
	halved := shrink.set("lambda", grow.asks("from 0 to #"))
	grow.answers("It falls to one half", same(halved.slope("ridge"), 0.5))
	shrink.says("Type # in the box", halved.param("lambda"))
	shrink.set("lambda", 700.0).solves(0, "between # and #")

	steady := l.figure("steady")
	steady.says(`it finds #. Ridge, at $\lambda = #$, finds #`, steady.slope("ols"), steady.param("lambda"), steady.slope("ridge"))
	nudged := steady.raise(4, -2)
	steady.claims("OLS swings wildly, while ridge hardly stirs", steady.slope("ols")-nudged.slope("ols") > 10*(steady.slope("ridge")-nudged.slope("ridge")))
	l.text("formula").claims(`the OLS slope times $X^\top X / (X^\top X + \lambda)$`, same(steady.slope("ridge"), steady.slope("ols")*steady.spread()/(steady.spread()+1)))

	cures, cure := l.text("cures"), l.figure("cure")
	low := cure.set("lambda", cure.asks(`Set $\lambda$ to #`))
	high := low.drag(10, 9, 29)
	cures.says("at (#, #) drags the OLS slope from # to #", low.Data.Points[10].X, low.Data.Points[10].Y, low.Ghost.Weights[0], low.slope("ols"))
	cures.says(`at $\lambda = #$`, low.param("lambda"))
	cures.says("It finds #", low.slope("ridge"))
	cures.says("at (#, #) instead, it takes the slope from # to #", 9, 29, high.slope("ols"), high.slope("ridge"))
	cure.says("near (#, #)", 9, 29)
	cures.answers("Even further from 1", low.slope("ridge") < low.slope("ols"))

	cover := l.figure("cover")
	cover.says("the slope is #. With it OLS finds #, and Huber #", cover.Ghost.Weights[0], cover.slope("ols"), cover.slope("huber"))
	cover.claims("Huber stays put", near(cover.raise(9, -4).slope("huber"), cover.slope("huber"), 1e-4))
	cover.claims("the outlier", slices.Equal(cover.where(func(i int) bool { return cover.Data.Points[i].Outlier }), []int{9}))
	cover.drag(9, 21, -4).solves(0, "slope is # or less")
}
