package lessontest

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

func (f figure) curveOf(fit int, x float64) float64 { return f.Fits[fit].At(x, 0) }

// furtherExhibits show the fits that survive far points, the further kernels, and many inputs.
var furtherExhibits = map[string]func(*passage, figure){
	"trimmed-squares": func(w *passage, f figure) {
		w.claims("drags least squares down, and Huber’s loss with it", max(f.slope("ols"), f.slope("huber")) < 0)
		w.shows(f, live{"ols_slope": f.textbookSlope("ols"), "huber_slope": f.textbookSlope("huber"), "lts_slope": f.slope("lts")})
		w.claims("rises with a slope of 1", near(f.slope("lts"), 1, 0.1))
		w.claims("A far cluster", f.every(func(i int) bool { return f.Data.Points[i].X < 8 || f.Focus.Trimmed[i] }))
		w.claims("Keep every point, and it is OLS again", same(f.set("keep", 1.0).slope("lts"), f.slope("ols")))
	},
	"theil-sen": func(w *passage, f figure) {
		source, _ := dataset.Find(f.Data.Source.Name)
		truth := source.Truth(models.Point{X: 1}) - source.Truth(models.Point{})
		w.says("The true slope is #", truth)
		w.shows(f, live{"ols_slope": f.textbookSlope("ols"), "theil_sen_slope": f.slope("theil_sen")})
		w.claims("the median hardly moves", near(f.slope("theil_sen"), truth, 0.2) && f.slope("ols") < truth/2)
		far := slices.IndexFunc(f.Data.Points, func(p notebook.Point) bool { return p.Outlier })
		lower := f.drag(far, f.Data.Points[far].X, 0.1)
		w.claims("only OLS follows", lower.slope("ols") < f.slope("ols") && same(lower.slope("theil_sen"), f.slope("theil_sen")))
	},
	"laplacian-kernel": func(w *passage, f figure) {
		overshoot := func(fit int) float64 { return slices.Max(f.Fits[fit].Fitted) - 7 }
		w.claims("its curve overshoots and ripples", overshoot(0) > 0.3 && overshoot(0) > 2*overshoot(1))
		w.shows(f, live{"rmse:1": *f.Fits[0].Metrics.RMSE, "rmse:2": f.rmse()})
		w.claims("can turn a corner", f.rmse() < *f.Fits[0].Metrics.RMSE/4)
		w.claims("the same γ and λ", f.Fits[0].Params["gamma"] == f.param("gamma") && f.Fits[0].Params["lambda"] == f.param("lambda"))
	},
	"periodic-kernel": func(w *passage, f figure) {
		missed := func(fit *analysis.Fit) float64 { return *fit.Metrics.TestRMSE }
		w.claims("The last quarter of the points is held out",
			4*f.Data.HeldOut() == len(f.Points) && slices.Max(f.Used()) == len(f.Used())-1)
		w.claims("RBF falls back to a level line", near(f.curveOf(0, 55), f.curveOf(0, 60), 0.01))
		w.shows(f, live{"test_rmse:1": missed(f.Fits[0]), "test_rmse:2": missed(f.Focus)})
		w.claims("can forecast them", missed(f.Focus) < missed(f.Fits[0])/3)
		w.claims("the forecast drifts off", missed(f.set("period", 13.0).Focus) > 2*missed(f.Focus))
	},
	"along-w": func(w *passage, f figure) {
		w.says("has # measurements", float64(f.Data.Coordinates()))
		across, half := f.Projection(f.Focus).X, *f.Focus.Metrics.MarginWidth/2
		w.claims("lie on them or violate them", f.every(func(i int) bool {
			return f.Focus.Roles[i].Supports() == (f.Focus.Sign(i)*across[i] < half+1e-6)
		}))
		w.shows(f, live{
			"margin_width":    2 / floats.Norm(f.Focus.FittedWeights, 2),
			"support_vectors": float64(len(f.where(func(i int) bool { return f.Focus.Alpha[i] > 0 }))),
		})
		w.claims("the margin narrows", *f.set("c", 1.0).Focus.Metrics.MarginWidth < 2*half)
	},
}
