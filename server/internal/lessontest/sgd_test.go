package lessontest

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

func (f figure) atStep(step int) figure {
	f.Helper()
	return f.change("tab_sgd", func(c *notebook.Cell) { c.Study.Step = step })
}

func (f figure) descent() *study.Descent {
	f.Helper()
	return look(f, "sgd", tabs.NewSolving).SGD
}

// primalAt is ½‖w‖² + C Σξ for a step's boundary.
func (f figure) primalAt(s study.Step) float64 {
	return floats.Dot(s.W, s.W)/2 + f.param("c")*f.sum(func(i int) float64 {
		p := f.Data.Points[i]
		return max(0, 1-side(p)*(s.W[0]*p.X+s.W[1]*p.Y+s.B))
	})
}

// replay follows the lesson's rule from zero, taking only the order of the visits from the figure.
// It returns y·f before each step, counted from 1.
func replay(l *lesson, f figure, steps int) map[int]float64 {
	decay, n, margins := l.text("decay"), f.count(), map[int]float64{}
	first, fading := decay.asks(`\eta = # /`), decay.asks(`(1 + #\,t/n)`)
	w, b := []float64{0, 0}, 0.0
	for t := range steps {
		shown := f.atStep(t + 1).descent().Current
		p, eta := f.Data.Points[shown.Visited], first/(1+fading*float64(t)/n)
		margins[t+1] = side(p) * (w[0]*p.X + w[1]*p.Y + b)
		floats.Scale(1-eta/n, w)
		if pull := eta * f.param("c") * side(p); margins[t+1] < 1 {
			floats.AddScaled(w, pull, []float64{p.X, p.Y})
			b += pull
		}
		l.text("rule").claims(`w \leftarrow w - \eta\,(w/n - Cyx) \\ b \leftarrow b + \eta\,Cy`,
			floats.EqualApprox(w, shown.W, 1e-9) && same(b, shown.B))
	}
	return margins
}

func TestLearningBySGD(t *testing.T) {
	l := open(t, "learning-by-sgd")

	cover, quiet, content := l.figure("cover"), l.figure("quiet"), l.text("content")
	n := len(cover.Used())
	l.text("intro").says("visits these # points", cover.count())
	margins, next := replay(l, cover, 2*n), quiet.Cell.Study.Step+1
	content.says("At step #,", float64(next))
	content.answers("Only shrink w a little", margins[next] > 2)
	l.text("rule").claims("$y f(x) < 1$, as at the next **Step**", margins[l.figure("pushed").Cell.Study.Step+1] < 1)

	decay, settle := l.text("decay"), l.figure("settle")
	exact, run := settle.byDual(), settle.atStep(next).descent()
	decay.shows(settle, live{"objective": exact.dual(1)})
	decay.claims("though not at every step", settle.primalAt(run.Current) > settle.primalAt(run.Previous))
	settle.atStep(run.Steps).solves(0, "within #% of")

	late, tremble := l.text("late"), l.figure("tremble")
	start, pushes := tremble.Cell.Study.Step, map[int]int{}
	late.claims("Near the end of the run", start > run.Steps*9/10)
	for step := start + 1; step <= run.Steps; step++ {
		if s := tremble.atStep(step).descent().Current; s.Pushed {
			pushes[s.Visited]++
		}
	}
	passes := (run.Steps - start) / n
	for i, p := range exact.points {
		switch {
		case exact.hasSlack(p):
			late.claims("Points with slack push on every visit", pushes[i] == passes)
		case exact.alpha(i) > textbookGap:
			late.claims("Those on the edge push on some visits", pushes[i] > 0 && pushes[i] < passes)
		default:
			late.claims("The rest never do", pushes[i] == 0)
		}
	}
	late.answers("The support vectors", float64(len(pushes)) == exact.supports())

	crawl, scale := l.text("crawl"), l.figure("scale")
	far, optimum := scale.descent(), scale.byDual().dual(1)
	crawl.claims("the same points, moved", same(optimum, exact.dual(1)))
	crawl.claims("Even the whole run falls short", scale.Cell.Study.Step == far.Steps)
	crawl.shows(scale, live{"sgd_excess": 100 * (scale.primalAt(far.Current)/optimum - 1)})
	scale.set("standardize", true).solves(0, "within #% of")
}
