package lessontest

import (
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

func (f figure) raise(i int, by float64) figure {
	f.Helper()
	return f.drag(i, f.Data.Points[i].X, f.Data.Points[i].Y+by)
}

// spread is Σ(x − x̄)², which is XᵀX for a line.
func (f figure) spread() float64 {
	return f.sum(func(i int) float64 { return math.Pow(f.Data.Points[i].X-f.mean().X, 2) })
}

func (f figure) textbookSlope(model string) float64 {
	f.Helper()
	return f.textbookOf(f.fit(model)).slope()
}

// unmarkedSlope is that of OLS without the marked outliers.
func (f figure) unmarkedSlope() float64 {
	f.Helper()
	ols := f.textbookOf(f.fit("ols"))
	return ols.on(slices.DeleteFunc(ols.points, func(p models.Point) bool { return p.Outlier })).slope()
}

func TestOutliersAndRidge(t *testing.T) {
	l := open(t, "outliers-and-ridge")
	const middle, last, outlier = 4, 8, 9

	stray := l.figure("stray").raise(outlier, 12)
	l.text("intro").claims("The dotted line is the fit without it", same(stray.Ghost.Weights[0], stray.unmarkedSlope()))

	which, pull := l.text("which"), l.figure("pull")
	which.claims("these nine points", pull.count() == 9)
	turn := func(i int) float64 {
		return pull.raise(i, which.asks("points by #")).textbookSlope("ols") - pull.textbookSlope("ols")
	}
	which.says("adds # to the slope. The middle one adds #", turn(last), turn(middle))
	which.answers("The last point", turn(last) > turn(middle))

	lever, leverage := l.text("lever"), l.figure("leverage")
	formula := func(i int) float64 {
		return 1/leverage.count() + math.Pow(leverage.Points[i].X-leverage.mean().X, 2)/leverage.spread()
	}
	lever.says("middle point has # and each end #", formula(middle), formula(0))
	lever.claims("the line at its $x$ rises by its **leverage**", leverage.every(func(i int) bool {
		return same(leverage.raise(i, 1).Focus.Fitted[i]-leverage.Focus.Fitted[i], formula(i))
	}))
	far := leverage.drag(last, 24, 0)
	far.solves(0, "leverage of # or more")
	lever.claims("its small residual hides", math.Abs(far.residual(last)) < math.Abs(far.residual(last-1)))

	checkRidge(l)

	losses := l.figure("losses")
	lower := losses.raise(outlier, -7)
	l.text("loss").claims("OLS follows, and Huber stays put", lower.textbookSlope("ols") < 0 &&
		near(lower.textbookSlope("huber"), losses.textbookSlope("huber"), 1e-4))

	cover := l.figure("cover")
	l.text("limit").says("the slope is #. With it OLS finds #, and Huber #",
		cover.unmarkedSlope(), cover.textbookSlope("ols"), cover.textbookSlope("huber"))
	cover.drag(outlier, 21, -4).solves(0, "slope is # or less")
}

func checkRidge(l *lesson) {
	grow, shrink := l.text("grow"), l.figure("shrink")
	grow.claims("lie on $y = x$", shrink.every(func(i int) bool { return shrink.Points[i].X == shrink.Points[i].Y }))
	grow.says(`$X^\top X = #$`, shrink.spread())
	grow.says(`$w = # / (# + \lambda)$`, shrink.covariation(), shrink.spread())
	halved := shrink.set("lambda", grow.asks(`slope at $\lambda = #$`))
	grow.answers("It falls to one half", same(halved.textbookSlope("ridge"), 0.5))

	tenth := l.figure("tenth").set("lambda", 700.0)
	tenth.solves(0, "between # and #")
	l.text("formula").claims(`the OLS slope times $X^\top X / (X^\top X + \lambda)$`,
		same(tenth.slope("ridge"), tenth.textbookSlope("ols")*tenth.spread()/(tenth.spread()+700)))

	bunched, steady := l.text("bunched"), l.figure("steady")
	bunched.says(`it finds #. Ridge, at $\lambda = #$, finds #`,
		steady.textbookSlope("ols"), steady.param("lambda"), steady.textbookSlope("ridge"))
	swing := func(model string) float64 { return steady.slope(model) - steady.raise(4, -2).textbookSlope(model) }
	bunched.claims("ridge only a sixth as far", same(swing("ols"), 6*swing("ridge")))

	cures := l.text("cures")
	low := l.figure("cure").set("lambda", cures.asks(`at $\lambda = #$`))
	high := low.drag(10, cures.asks("up to (#,"), cures.asks(", #), and"))
	cures.says("drags the OLS slope from # to #", low.unmarkedSlope(), low.textbookSlope("ols"))
	cures.says("It finds #", low.textbookSlope("ridge"))
	cures.says("takes the slope from # to #", high.textbookSlope("ols"), high.textbookSlope("ridge"))
	cures.answers("Even further from 1", low.slope("ridge") < low.slope("ols"))
}
