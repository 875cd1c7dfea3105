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
	const last, outlier = 8, 9

	bare := l.figure("stray")
	bare.claims("Where would you draw the line?", len(bare.Fits) == 0)
	fitted := bare.next()
	stray := fitted.next()
	stray.claims("An **outlier**", fitted.Data.Outliers() == 0 && stray.Data.Points[stray.marked("an outlier")].Outlier)
	for _, f := range []figure{stray, stray.raise(outlier, 12)} {
		stray.shows(f, live{"slope": f.textbookSlope("ols"), "dotted_slope": fitted.textbookSlope("ols")})
	}

	which, pull := l.text("which"), l.figure("pull")
	turn := func(note string) float64 {
		raised := pull.raise(pull.marked(note), which.asks("last one by #"))
		which.shows(raised, live{"slope": raised.textbookSlope("ols")})
		return raised.textbookSlope("ols") - pull.textbookSlope("ols")
	}
	which.claims("the middle one only lifts it", same(turn("middle"), 0))
	which.answers("The last point", turn("last") > 0.1)

	lever, leverage := l.text("lever"), l.figure("leverage")
	formula := func(i int) float64 {
		return 1/leverage.count() + math.Pow(leverage.Points[i].X-leverage.mean().X, 2)/leverage.spread()
	}
	lever.shows(leverage, live{"leverage": formula(0)})
	lever.claims("the line at its $x$ rises by its **leverage**", leverage.every(func(i int) bool {
		return same(leverage.raise(i, 1).Focus.Fitted[i]-leverage.Focus.Fitted[i], formula(i))
	}))
	far := leverage.drag(last, 24, 0)
	far.solves(0, "leverage of # or more")
	lever.claims("its small residual hides", math.Abs(far.residual(last)) < math.Abs(far.residual(last-1)))

	checkRidge(l)

	losses := l.figure("losses")
	lower := losses.raise(outlier, -7)
	l.text("loss").claims("Huber stays put", lower.textbookSlope("ols") < 0 &&
		near(lower.textbookSlope("huber"), losses.textbookSlope("huber"), 1e-4))
	l.text("loss").shows(lower, live{"slope:1": lower.textbookSlope("ols"), "slope:2": lower.textbookSlope("huber")})

	cover := l.figure("cover")
	l.text("limit").shows(cover, live{
		"dotted_slope": cover.unmarkedSlope(), "slope:1": cover.textbookSlope("ols"), "slope:2": cover.textbookSlope("huber"),
	})
	cover.drag(outlier, 21, -4).solves(0, "slope is # or less")
}

func checkRidge(l *lesson) {
	grow, shrink := l.text("grow"), l.figure("shrink")
	grow.claims("lie on $y = x$", shrink.every(func(i int) bool { return shrink.Points[i].X == shrink.Points[i].Y }))
	halved := shrink.set("lambda", grow.asks(`slope at $\lambda = #$`))
	grow.shows(halved, live{"xtx": shrink.spread(), "xty": shrink.covariation(), "lambda": shrink.spread(), "slope": 0.5})
	grow.answers("It falls to one half", same(halved.textbookSlope("ridge"), 0.5))

	tenth := l.figure("tenth").set("lambda", 700.0)
	tenth.solves(0, "between # and #")
	l.text("formula").claims(`the OLS slope times $X^\top X / (X^\top X + \lambda)$`,
		same(tenth.slope("ridge"), tenth.textbookSlope("ols")*tenth.spread()/(tenth.spread()+700)))

	bunched, steady := l.text("bunched"), l.figure("steady")
	bunched.shows(steady, live{
		"slope:1": steady.textbookSlope("ols"), "lambda:2": steady.param("lambda"), "slope:2": steady.textbookSlope("ridge"),
	})
	swing := func(model string) float64 { return steady.slope(model) - steady.raise(4, -2).textbookSlope(model) }
	bunched.claims("ridge far less", swing("ols") > 5*swing("ridge"))

	cures := l.text("cures")
	low := l.figure("cure").next()
	high := low.next()
	cures.says(`at $\lambda = #$`, low.param("lambda"))
	for _, f := range []figure{low, high} {
		cures.shows(f, live{"dotted_slope": f.unmarkedSlope(), "slope:1": f.textbookSlope("ols")})
		f.shows(f, live{"lambda:2": f.param("lambda"), "slope:2": f.textbookSlope("ridge")})
	}
	high.claims("it looks like a cure", math.Abs(high.slope("ridge")-1) < math.Abs(high.slope("ols")-1)/2)
	cures.answers("Even further from 1", low.slope("ridge") < low.slope("ols"))
}
