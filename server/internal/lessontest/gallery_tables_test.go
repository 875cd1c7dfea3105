package lessontest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models/analysis/edit"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
)

// sums returns Σ(x − x̄)(y − ȳ) and Σ(x − x̄)² over one group, or with no name over all points.
func (f figure) sums(group string) (xy, xx float64) {
	var xs, ys []float64
	for _, p := range f.Data.Points {
		if group == "" || f.Data.Groups[p.Group-1] == group {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	n := float64(len(xs) - 1)
	return n * stat.Covariance(xs, ys, nil), n * stat.Variance(xs, nil)
}

var tableExhibits = map[string]func(*passage, figure){
	"reversal": func(w *passage, f figure) {
		slope := func(group string) float64 { xy, xx := f.sums(group); return xy / xx }
		w.says("all # penguins", f.count())
		w.says("is # mm shallower", -slope(""))
		w.says("by # mm in Adelie, # mm in Chinstrap and # mm in Gentoo",
			slope("Adelie"), slope("Chinstrap"), slope("Gentoo"))
		groups, err := overlays.GroupFits.Run(f.Context(), f.Evaluation, f.Focus)
		if err != nil {
			f.Fatal(err)
		}
		var withinXY, withinXX float64
		for _, fit := range groups {
			w.claims("rise within every group", same(fit.Weights[0], slope(fit.Label)) && fit.Weights[0] > 0)
			xy, xx := f.sums(fit.Label)
			withinXY, withinXX = withinXY+xy, withinXX+xx
		}
		with := f.edit("columns", edit.Edit{Action: "choose", Name: "input", To: "species"})
		w.says("slope becomes #", withinXY/withinXX)
		w.claims("Add species", same(with.Focus.Weights[0], withinXY/withinXX))
	},
	"one-axis": func(w *passage, f figure) {
		w.says("These # points", f.count())
		w.claims("on a parabola", !slices.ContainsFunc(f.Data.Points, func(p notebook.Point) bool {
			return math.Abs(p.Y-p.X*p.X) > 1e-12
		}))
		w.says("all # on the right side", float64(len(f.where(f.Focus.Right))))
		flat := f.edit("columns", edit.Edit{Action: "choose", Name: "y", To: ""})
		w.says("only # right", float64(len(flat.where(flat.Focus.Right))))
		back := flat.edit("columns", edit.Edit{Action: "choose", Name: "y", To: "x^2"})
		w.claims("come apart", back.every(back.Focus.Right))
	},
}
