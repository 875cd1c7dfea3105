package lessontest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notebook"
)

func TestEpsilonTube(t *testing.T) {
	l := open(t, "epsilon-tube")
	checkWhoHoldsTheTube(l)
	checkTubeSettings(l)
}

func (f figure) tubeSlope() float64 {
	f.Helper()
	slope, _ := f.byDual().w()
	return slope
}

// pastTube counts the points whose |e| − ε passes a test.
func (f figure) pastTube(test func(excess float64) bool) float64 {
	f.Helper()
	m := f.byDual()
	return tally(m.points, func(p notebook.Point) bool { return test(math.Abs(p.Y-m.at(p)) - f.param("epsilon")) })
}

func withinTube(excess float64) bool { return excess < -onEdge }

func checkWhoHoldsTheTube(l *lesson) {
	tube := l.figure("cover")
	l.text("intro").claims("watch the tube take in the points",
		tube.set("epsilon", 1.0).pastTube(withinTube) > tube.pastTube(withinTube))
	l.text("intro").shows(tube, live{"epsilon": tube.param("epsilon")})

	holders, full := l.text("holders"), l.figure("erase")
	bare := full
	for len(bare.having(models.RoleWithin)) > 0 {
		bare = bare.erase(bare.having(models.RoleWithin)[0])
		holders.answers("It stays exactly where it is", bare.sameBoundary(full))
		holders.shows(bare, live{"slope": full.tubeSlope(), "support_vectors": full.byDual().supports()})
	}

	far, outlier := l.text("far"), l.figure("outlier")
	point := outlier.marked("drag me up")
	raised := outlier.drag(point, outlier.Data.Points[point].X, far.asks("straight up, to #"))
	leastSquares := func(f figure) float64 {
		var xs, ys []float64
		for _, p := range f.Data.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
		_, slope := stat.LinearRegression(xs, ys, nil, false)
		far.claims("OLS’s slope", same(slope, f.slope("ols")))
		return slope
	}
	far.claims("follows it", leastSquares(raised) > leastSquares(outlier))
	far.shows(raised, live{"slope:1": outlier.tubeSlope(), "slope:2": leastSquares(raised)})
	far.answers("Only OLS", raised.sameBoundary(outlier))
	for _, f := range []figure{outlier, raised} {
		far.claims(`pulls with $\alpha = C$`, same(f.byDual().weight[point], f.param("c")))
	}
}

func checkTubeSettings(l *lesson) {
	loss, price := l.text("loss"), l.figure("price")
	loss.shows(price, live{
		"with_slack": price.pastTube(func(excess float64) bool { return excess > onEdge }), "slope": price.tubeSlope(),
	})
	cheap := price.set("c", loss.asks("Lower $C$ to #")).withoutNotice()
	loss.claims("the slope falls", cheap.tubeSlope() < 0.6*price.tubeSlope())

	wide := l.text("wide")
	flat := l.figure("flat").set("epsilon", wide.asks(`widen $\varepsilon$ to #`))
	wide.claims("can hold every point", flat.pastTube(withinTube) == flat.count())
	wide.answers("A flat line", same(flat.tubeSlope(), 0))

	sparse, few := l.text("sparse"), l.figure("few")
	sparse.says("needs all # points", few.focusOn(2).byDual().supports())
	sparse.says("needs all # points", few.count())
	sparse.shows(few, live{"epsilon:1": few.param("epsilon"), "support_vectors:1": few.byDual().supports()})
	for _, epsilon := range []float64{0.3, 0.35} {
		few.set("epsilon", epsilon).solves(0, "at most # support vectors, with an RMSE of at most #")
	}
}
