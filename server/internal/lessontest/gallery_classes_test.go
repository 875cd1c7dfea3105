package lessontest

import (
	"math"
	"slices"
	"strconv"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func perCentRight(fit *analysis.Fit) float64 { return 100 * *fit.Metrics.Accuracy }

// ofFit mentions a measure of the fit at an index.
func ofFit(measure string, i int) notebook.Mention {
	return notebook.Mention(measure + ":" + strconv.Itoa(i+1))
}

// withoutAnUnringedPoint erases the one nearest to the margin of the fit in focus.
func withoutAnUnringedPoint(f figure) figure {
	outside := f.where(func(i int) bool { return f.Focus.Roles[i] == models.RoleOutside })
	nearest := slices.MinFunc(outside, func(i, j int) int {
		return int(math.Copysign(1, math.Abs(f.Focus.Fitted[i])-math.Abs(f.Focus.Fitted[j])))
	})
	data := f.Data
	data.Points = slices.Delete(slices.Clone(data.Points), nearest, nearest+1)
	return f.with(f.Cell, data)
}

func lineMoves(a, b *analysis.Fit) bool {
	return math.Hypot(a.Weights[0]-b.Weights[0], a.Weights[1]-b.Weights[1])+math.Abs(a.Intercept-b.Intercept) > 1e-4
}

var classifierExhibits = map[string]func(*passage, figure){
	"widest-street": func(w *passage, f figure) {
		width := 2 / math.Hypot(f.Focus.Weights[0], f.Focus.Weights[1])
		w.shows(f, live{"margin_width": width, "support_vectors": f.byDual().supports()})
		free := slices.Index(f.Focus.Roles, models.RoleOutside)
		p := f.Data.Points[free]
		w.claims("nothing moves", !lineMoves(f.Focus, f.drag(free, p.X+0.05, p.Y).Focus))
	},
	"small-and-large-c": func(w *passage, f figure) {
		for i := range f.Fits {
			pane := f.focusOn(i + 1)
			m := pane.byDual()
			w.shows(f, live{
				ofFit("c", i): pane.param("c"), ofFit("margin_width", i): m.width(), ofFit("support_vectors", i): m.supports(),
			})
		}
		w.claims("the narrower the margin", f.focusOn(2).byDual().width() < f.byDual().width())
	},
	"c-and-gamma": func(w *passage, f figure) {
		tiles := f.sweep().Tiles
		w.claims("almost a straight line", perCentRight(tiles[0].Fit) < 80)
		w.claims("draws islands", perCentRight(tiles[len(tiles)-1].Fit) == 100)
		w.shows(f, live{"gamma": f.param("gamma"), "c": f.param("c"), "accuracy": f.byDual().percentRight()})
	},
	"three-classes": func(w *passage, f figure) {
		for i, fit := range f.Fits {
			w.shows(f, live{ofFit("accuracy", i): perCentRight(fit)})
			w.claims("The kernels agree where there are flowers", perCentRight(fit) >= 90)
			w.claims("the three machines", len(fit.Machines) == 3)
		}
	},
	"balanced-classes": func(w *passage, f figure) {
		w.claims("A rare class", tally(f.Data.Points, isSick) < f.count()/4)
		roc := look(f, "roc", tabs.NewROC)
		for i, area := range []float64{roc.Rivals[0].Area, roc.Area} {
			found, alarms := f.focusOn(i + 1).byDual().screening(0)
			w.shows(f, live{ofFit("found", i): found, ofFit("false_alarms", i): alarms, ofFit("roc_area", i): area})
		}
		w.claims("mostly moves the threshold", near(roc.Rivals[0].Area, roc.Area, 0.01))
	},
	"lift": func(w *passage, f figure) {
		lift := look(f, "lift", tabs.NewLift)
		w.claims("its squared distance", same(lift.At(3, 4), 25))
		w.claims("a plane does", float64(lift.Right) == f.count())
		hard := f.Cell
		hard.Params = models.Params{"kernel": "linear", "hard_margin": true}
		w.claims("No line separates", f.of(hard, f.Sets).Problem() != nil)
	},
	"compare": func(w *passage, f figure) {
		w.shows(f, live{"accuracy:1": perCentRight(f.Fits[0]), "accuracy:3": perCentRight(f.Fits[2])})
		s := f.standings()
		w.claims("can be the worst on new ones",
			perCentRight(f.Fits[2]) > perCentRight(f.Fits[0]) && s.Fits[2].Worse() && !s.Fits[0].Worse())
		tuned := f.change("tab_compare", func(c *notebook.Cell) { c.Study.Tune, c.Study.Folds = true, 3 }).standings()
		w.claims("the RBF fit catches up", !tuned.Fits[2].Worse() && tuned.Fits[2].Mean < s.Fits[2].Mean)
	},
	"spirals": func(w *passage, f figure) {
		w.shows(f, live{"points": f.count(), "accuracy": 100})
		w.shows(f.next(), live{"accuracy": f.next().byDual().percentRight()})
		f.claims("can only cut across the arms", perCentRight(f.next().Focus) < 75)
	},
	"logistic-and-svm": func(w *passage, f figure) {
		w.shows(f, live{"support_vectors:1": f.byDual().supports()})
		a, b := f.fit("svm").Weights, f.fit("logistic").Weights
		w.claims("nearly the same line", near(math.Atan2(a[1], a[0]), math.Atan2(b[1], b[0]), 10*math.Pi/180))
		fewer := withoutAnUnringedPoint(f)
		w.claims("only the logistic fit changes", !lineMoves(f.Fits[0], fewer.Fits[0]) && lineMoves(f.Fits[1], fewer.Fits[1]))
	},
}
