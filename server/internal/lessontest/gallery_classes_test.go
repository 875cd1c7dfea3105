package lessontest

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func perCentRight(fit *analysis.Fit) float64 { return 100 * *fit.Metrics.Accuracy }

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
		w.says("= #$ wide, and rests on # support", width, float64(*f.Focus.Metrics.SupportVectors))
		free := slices.Index(f.Focus.Roles, models.RoleOutside)
		p := f.Data.Points[free]
		w.claims("nothing moves", !lineMoves(f.Focus, f.drag(free, p.X+0.05, p.Y).Focus))
	},
	"small-and-large-c": func(w *passage, f figure) {
		for i, phrase := range []string{
			"$C = #$ that is cheap: the margin is # wide, and # points", "$C = #$ it is dear: the margin narrows to #, and rests on #",
		} {
			fit := f.Fits[i]
			w.says(phrase, fit.Params.Number("c"), *fit.Metrics.MarginWidth, float64(*fit.Metrics.SupportVectors))
		}
	},
	"c-and-gamma": func(w *passage, f figure) {
		tiles := f.sweep().Tiles
		w.says("and gets #% of the points", perCentRight(tiles[0].Fit))
		w.says("gets #%, by drawing", perCentRight(tiles[len(tiles)-1].Fit))
	},
	"three-classes": func(w *passage, f figure) {
		least := w.asks("at least #%")
		for _, fit := range f.Fits {
			w.claims("of them right", perCentRight(fit) >= least)
			w.claims("the three machines", len(fit.Machines) == 3)
		}
	},
	"balanced-classes": func(w *passage, f figure) {
		rare := 0
		if recalls := f.Focus.Recall; recalls[1].Points < recalls[0].Points {
			rare = 1
		}
		plain, balanced := f.Fits[0].Recall, f.Fits[1].Recall
		w.says("finds #% of the rare class. With balanced weights it finds #%", 100*plain[rare].Recall, 100*balanced[rare].Recall)
		w.claims("more false alarms", balanced[1-rare].Recall < plain[1-rare].Recall)
		roc := look(f, "roc", tabs.NewROC)
		w.says("are both #", roc.Rivals[0].Area)
		w.says("are both #", roc.Area)
	},
	"lift": func(w *passage, f figure) {
		lift := look(f, "lift", tabs.NewLift)
		w.claims("its squared distance", same(lift.At(3, 4), 25))
		w.says("has all # on the right side", f.count())
		w.claims("a plane does", float64(lift.Right) == f.count())
		w.claims("No line separates", f.set("kernel", "linear").set("hard_margin", true).Problem() != nil)
	},
	"compare": func(w *passage, f figure) {
		w.read("{{accuracy:#}} of its own")
		s := f.standings()
		w.claims("can be the worst on new ones",
			perCentRight(f.Fits[2]) > perCentRight(f.Fits[0]) && s.Fits[2].Worse() && !s.Fits[0].Worse())
		tuned := f.change("tab_compare", func(c *notebook.Cell) { c.Study.Tune, c.Study.Folds = true, 3 }).standings()
		w.claims("the RBF fit catches up", !tuned.Fits[2].Worse() && tuned.Fits[2].Mean < s.Fits[2].Mean)
	},
	"spirals": func(w *passage, f figure) {
		w.says("all # points right", f.count())
		w.claims("It gets all", perCentRight(f.Focus) == 100)
		w.says("it gets #%", perCentRight(f.set("kernel", "linear").Focus))
	},
	"logistic-and-svm": func(w *passage, f figure) {
		w.says("its # support vectors", float64(*f.fit("svm").Metrics.SupportVectors))
		a, b := f.fit("svm").Weights, f.fit("logistic").Weights
		w.claims("nearly the same line", near(math.Atan2(a[1], a[0]), math.Atan2(b[1], b[0]), 10*math.Pi/180))
		fewer := withoutAnUnringedPoint(f)
		w.claims("only the logistic fit changes", !lineMoves(f.Fits[0], fewer.Fits[0]) && lineMoves(f.Fits[1], fewer.Fits[1]))
	},
}
