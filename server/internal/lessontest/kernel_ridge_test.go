package lessontest

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
)

func (f figure) testRMSE() float64 { return *f.Focus.Metrics.TestRMSE }

func TestKernelRidge(t *testing.T) {
	l := open(t, "kernel-ridge")

	powers := l.figure("powers")
	cubic := powers.set("degree", 3.0)
	l.text("intro").shows(cubic, live{"degree": 3})
	cubic.solves(0, "RMSE to # or less, with a degree of at most #")
	if powers.set("degree", 2.0).Solved[0].Solved || powers.set("degree", 4.0).Solved[0].Solved {
		t.Error("only a cubic should solve the task")
	}
	l.text("intro").claims(`(x, x^2, \dots, x^d)`, floats.EqualApprox(cubic.Focus.Weights, cubic.textbook().w, 1e-9))

	trick, gram := l.text("trick"), l.figure("gram")
	trick.claims(`(K + \lambda I)\,\alpha + b = y`, floats.EqualApprox(gram.Focus.Alpha, gram.textbook().w, 1e-9))
	table := gram.kernel().Gram
	trick.claims("its row and column of $K$ change", !reflect.DeepEqual(table, gram.drag(3, 2.5, 5).kernel().Gram))
	trick.claims("$K$ stays as it is", reflect.DeepEqual(table, gram.raise(3, 1).kernel().Gram))

	polynomial, features := l.text("polynomial"), l.figure("features")
	polynomial.claims(`$\varphi(x) = (1, \sqrt2\,x, x^2)$`,
		floats.EqualApprox(features.Focus.Features(3), []float64{1, 3 * math.Sqrt2, 9}, 1e-12))
	higher := features.set("degree", 6.0)
	polynomial.claims("holds every power from 0 to $d$", len(higher.Focus.Features(3)) == 7)
	features.claims(`still just four $\alpha$`, len(higher.Focus.Alpha) == 4 && higher.alphasAreResiduals())

	both := features.next()
	at := both.worked().Prediction
	polynomial.claims("$k(u, v) = (uv + 1)^2$", same(both.Focus.Similarity(models.Point{X: 2}, models.Point{X: 3}), 49))
	both.claims("Weights on the features and kernel values", len(at.Features) == 3 && len(at.Similarities) == 4)
	for _, prediction := range []float64{at.Primal, at.Dual, both.textbook().at(models.Point{X: at.X})} {
		both.shows(both, live{"probe": at.X, "prediction": prediction})
	}
	moved := both.drag(1, 0.3, 6).worked().Prediction
	both.claims("Try to make them differ", same(moved.Primal, moved.Dual))

	cover := l.figure("cover")
	bumps, sum := cover.kernel(), cover.textbook()
	l.text("bumps").claims(`one bump of height $\alpha_i$`,
		cover.every(func(i int) bool { return same(bumps.Bump(i, cover.Points[i].X), sum.w[i]) }))
	l.text("bumps").claims("the curve is their sum plus $b$",
		same(cover.sum(func(i int) float64 { return bumps.Bump(i, 3) })+bumps.Offset, sum.at(models.Point{X: 3})))

	narrow := l.text("narrow")
	spikes := l.figure("spikes").set("gamma", narrow.asks(`With $\gamma = #$`))
	spiky := spikes.textbook()
	narrow.answers("It lies flat, with a spike at each point", spikes.every(func(i int) bool {
		p := spikes.Points[i]
		return near(spiky.at(models.Point{X: p.X + 0.15}), spiky.b, 0.01) && near(spiky.miss(p), 0, 0.05)
	}))

	judge, tune := l.text("judge"), l.figure("tune")
	loose := tune.next()
	for _, f := range []figure{tune, loose} {
		m := f.textbook()
		judge.shows(f, live{"gamma": f.param("gamma"), "rmse": m.rmse(), "test_rmse": m.testRMSE(f.Points)})
	}
	tune.claims("misses both kinds of point", tune.rmse() > 1 && tune.testRMSE() > 1)
	tune.claims("hits only the fitted points", loose.rmse() < 0.05 && loose.testRMSE() > 1)
	tune.set("gamma", 0.1).solves(0, "test RMSE of # or less")
}
