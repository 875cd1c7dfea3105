package lessontest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
)

// holdLine drags My line's handles straight up or down.
func (f figure) holdLine(left, right float64) figure {
	f.Helper()
	cell := f.Cell
	cell.MyLine = &notebook.Line{X: cell.MyLine.X, Y: [2]float64{left, right}}
	return f.with(cell, f.Data)
}

// covariation is Σ(x − x̄)(y − ȳ), which is Xᵀy for a line.
func (f figure) covariation() float64 {
	mean := f.mean()
	return f.sum(func(i int) float64 { return (f.Points[i].X - mean.X) * (f.Points[i].Y - mean.Y) })
}

func TestLeastSquares(t *testing.T) {
	l := open(t, "least-squares")
	l.figure("guess").holdLine(2.5, 7.3).solves(0, "within #% of")

	balance, sides := l.text("balance"), l.figure("sides")
	raised := sides.drag(3, 3.6, 17)
	above := raised.where(func(i int) bool { return raised.residual(i) > 0 })
	before, after := sides.textbook(), raised.textbook()
	balance.answers("Its residuals add up to zero",
		same(floats.Sum(before.each(before.miss)), 0) && same(floats.Sum(after.each(after.miss)), 0))
	balance.claims("one point far above can balance many just below", len(above) <= len(raised.Used())/3)

	cover := l.figure("cover")
	l.text("squares").claims(`RMSE, $\sqrt{\|e\|^2/n}$`, same(cover.rmse(), cover.textbook().rmse()))
	l.text("squares").shows(cover, live{"rmse": cover.textbook().rmse(), "squared_error": cover.textbook().squaredError()})
	tidied := cover
	for _, i := range []int{1, 2, 3, 4, 7} {
		tidied = tidied.drag(i, cover.Data.Points[i].X, cover.Focus.Fitted[i])
	}
	tidied.solves(0, "RMSE is # or less")

	bowl := l.figure("map")
	lines := bowl.holdLine(1, 7).weightSpace().Lines
	l.text("bowl").claims("watch its spot", same(lines.Spots[1].Slope, 1) && same(lines.Spots[1].Intercept, 0))
	l.text("bowl").claims("OLS is there", same(lines.Slope, bowl.textbook().slope()))

	intercept, pivot := l.text("intercept"), l.figure("pivot")
	mean, handles := pivot.mean(), pivot.Cell.MyLine
	intercept.shows(pivot, live{"mean_x": mean.X, "mean_y": mean.Y})
	intercept.claims("where the left handle starts", handles.X[0] == mean.X && handles.Y[0] == mean.Y)
	intercept.claims("passes through the mean point", same(before.at(sides.mean()), sides.mean().Y))
	pivot.holdLine(mean.Y, 7.5).solves(0, "within #% of")

	normal, worked := l.text("normal"), l.figure("worked")
	for _, f := range []figure{worked, worked.drag(0, 0.5, 7)} {
		ols, shown, probe := f.textbook(), f.worked(), f.Probe()
		normal.shows(f, live{
			"xtx": f.spread(), "xty": f.covariation(), "slope": ols.slope(), "intercept": ols.b,
			"probe": probe, "prediction": ols.at(models.Point{X: probe}),
		})
		normal.shows(f, live{"xtx": shown.XtX[0][0], "xty": shown.Xty[0], "slope": shown.W[0], "intercept": shown.B})
	}

	sure := l.text("sure")
	band := l.figure("band").next()
	var widths []float64
	for _, interval := range overlays.Bands.Of(band.Focus).Intervals {
		widths = append(widths, interval.Confidence[1]-interval.Confidence[0])
	}
	sure.shows(band, live{"mean_x": band.mean().X})
	sure.answers("At the mean of x", near(overlays.Bands.Of(band.Focus).X[floats.MinIdx(widths)], band.mean().X, 0.1))

	checkQuartet(l)
}

func checkQuartet(l *lesson) {
	quartet, pictures, panes := l.text("quartet"), l.text("pictures"), l.figure("anscombe")
	var sets []textbook
	for _, fit := range panes.Fits {
		set := panes.textbookOf(fit)
		level := textbook{params: models.Params{"degree": 0.0}}.on(set.points)
		quartet.says("sets of # points", float64(len(set.points)))
		quartet.shows(l.figure("first"), live{
			"slope": set.slope(), "intercept": set.b, "r2": 1 - set.squaredError()/level.squaredError(),
		})
		sets = append(sets, set)
	}
	quartet.claims("This is the first", floats.Equal(l.figure("first").textbook().w, sets[0].w))

	curve := textbook{params: models.Params{"degree": 2.0}}.on(sets[1].points).rmse() < 0.01
	third := panes.Cell
	third.Focus = 3
	mended := panes.of(third, panes.Sets).drag(panes.marked("stray"), 13, 8.7)
	mended.solves(0, "RMSE is # or less")
	stray := mended.textbook().rmse() < 0.1
	column := floats.Sum(sets[3].each(func(p models.Point) float64 { return min(1, math.Abs(p.X-8)) })) == 1
	pictures.claims("Set II is a curve", curve)
	pictures.claims("In set III one stray point tilts a nearly perfect line", stray)
	pictures.claims("In set IV every point but one has the same $x$", column)
	pictures.claims("that one decides the slope", sets[3].points[panes.marked("drag me")].X != 8)
	pictures.shows(panes, live{"slope:4": sets[3].slope()})
	quartet.answers("Only one", len(sets) == 4 && curve && stray && column)
}
