package lessontest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func TestSVMDualAndKernels(t *testing.T) {
	l := open(t, "svm-dual-and-kernels")
	checkPushes(l)
	checkTheDual(l)
	checkCurvedBoundaries(l)
}

func checkPushes(l *lesson) {
	intro, forces := l.text("intro"), l.figure("forces")
	intro.claims("the pushes cancel", same(floats.Sum(forces.byDual().weight), 0))
	for i, to := range map[int][2]float64{0: {-0.5, -1}, 1: {-0.5, 1}, 5: {0.5, 0}} {
		intro.claims("watch its force grow", forces.drag(i, to[0], to[1]).byDual().alpha(i) > forces.byDual().alpha(i))
	}

	push, ceiling := l.text("push"), l.figure("ceiling")
	point := ceiling.marked("drag me right")
	push.shows(ceiling, live{"c": ceiling.param("c")})
	for _, x := range []float64{1.5, 2.5, 3.5, 4.8} {
		deep := ceiling.drag(point, x, -1)
		push.answers("It rises to a ceiling", same(deep.byDual().alpha(point), 1) && same(deep.Focus.Alpha[point], 1))
	}
	push.claims(`It stops at $\alpha = C`, same(ceiling.drag(point, 4.8, -1).set("c", 7.0).byDual().alpha(point), 7))

	for _, c := range []float64{0.01, 0.1, 1, 10} {
		bound := l.figure("bound").set("c", c)
		m := bound.byDual()
		bound.claims(`every point with slack has $\alpha = C$`, bound.every(func(i int) bool {
			return !m.hasSlack(m.points[i]) || same(bound.Focus.Alpha[i], c)
		}))
		l.text("roles").claims(`beyond the margin | $\alpha = 0$`, bound.every(func(i int) bool {
			return side(m.points[i])*m.at(m.points[i]) < 1+onEdge || bound.Focus.Alpha[i] == 0
		}))
	}
}

func checkTheDual(l *lesson) {
	balance := l.figure("balance")
	m := balance.byDual()
	balance.shows(balance, live{"class_push": m.alpha(0) + m.alpha(1)})
	balance.shows(balance, live{"class_push": m.alpha(5)})
	for _, f := range []figure{balance, balance.drag(0, 0, -1)} {
		push := func(i int) float64 { return f.Focus.Alpha[i] * side(f.Data.Points[i]) }
		across, _ := f.byDual().w()
		l.text("stationary").claims(`w = \textstyle\sum_i \alpha_i y_i x_i`,
			same(across, f.sum(func(i int) float64 { return push(i) * f.Data.Points[i].X })))
		l.text("stationary").claims("the two classes push equally hard", same(f.sum(push), 0))
	}

	floor := l.figure("floor")
	m = floor.byDual()
	l.text("dual").says("With no pushes it is #", m.dual(0))
	l.text("dual").shows(floor, live{"objective": m.dual(1)})
	touching, _ := floor.placeBoundary(-0.625, 0.375, m.width()/2).boundary().Objective()
	floor.shows(floor, live{"objective": touching})
	for _, margin := range []float64{0.5, 1, 1.1, 1.5, 3} {
		score, _ := floor.placeBoundary(-0.6, 0.4, margin).boundary().Objective()
		floor.claims("but never pass it", score > m.dual(1) && same(touching, m.dual(1)))
	}
	floor.placeBoundary(-0.6, 0.4, 1.05).solves(0, "within #% of the floor")

	few := l.figure("few")
	few.shows(few, live{"points": few.count(), "support_vectors": few.byDual().supports()})
	bare := few.erase(few.having(models.RoleOutside)...)
	few.claims("the boundary stays where it is", bare.sameBoundary(few))
	bare.solves(0, "down to # points, with the margin still between # and # wide")
}

func checkCurvedBoundaries(l *lesson) {
	wrong := func(f figure) float64 { m := f.byDual(); return tally(m.points, m.mistakes) }
	flat, lifted, cover := l.text("flat"), l.figure("lift"), l.figure("cover")
	flat.claims("No line separates", *cover.set("kernel", "linear").Focus.Metrics.Accuracy < 1)
	const planeHeight = 2.5
	misplaced := func(p notebook.Point) bool { return side(p)*(p.X*p.X+p.Y*p.Y-planeHeight) < 0 }
	lift := look(lifted, "lift", tabs.NewLift)
	flat.claims("and a plane does", lift.Name == "squares" && lift.Right == len(lifted.Used()) &&
		tally(lifted.Data.Points, misplaced) == 0)

	features := func(p notebook.Point) []float64 {
		return []float64{1, math.Sqrt2 * p.X, math.Sqrt2 * p.Y, p.X * p.X, p.Y * p.Y, math.Sqrt2 * p.X * p.Y}
	}
	u, v := cover.Data.Points[1], cover.Data.Points[12]
	l.text("swap").claims("a dot product of six features",
		same(floats.Dot(features(u), features(v)), cover.byDual().kernel(u, v)))
	cover.shows(cover, live{"accuracy": 100})
	cover.claims("points right", wrong(cover) == 0)

	corners, xor := l.text("corners"), l.figure("xor")
	corners.says("Degree #: a line\nDegree #\nDegree #\nDegree #", 1, 2, 3, 4)
	corners.answers("Degree 2", wrong(xor) > 0 && wrong(xor.set("degree", 2.0)) == 0)
	corners.claims("its sign alone tells the classes apart",
		tally(xor.Data.Points, func(p notebook.Point) bool { return side(p)*p.X*p.Y > 0 }) == 0)
	xor.set("degree", 2.0).solves(0, "Get every point right")
}
