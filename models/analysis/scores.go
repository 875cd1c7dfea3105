package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/notation"
)

// Score is a column of the list of fits.
type Score struct {
	Title, Help string
	// Of writes the score of a fit that has a result.
	Of func(*Fit) string
}

// UnmarkedScores is the name, under Show, of the score on the points that are not marked as outliers.
const UnmarkedScores = "unmarked"

// FitsOutliers reports whether points that are marked as outliers are among those fitted.
func (e *Evaluation) FitsOutliers() bool {
	return !e.Excluding && slices.ContainsFunc(e.Fits, func(f *Fit) bool { return f.Data.Outliers() > 0 })
}

// Scores lists what the cell's fits are compared by.
func (e *Evaluation) Scores() []Score {
	usual, unmarked, test := e.regressionScores()
	if e.Classified {
		usual, unmarked, test = classifierScores()
	}
	if e.Cell.Draws(UnmarkedScores) && e.FitsOutliers() {
		usual = append(usual, unmarked)
	}
	if slices.ContainsFunc(e.Fits, func(f *Fit) bool { return f.Data.HeldOut() > 0 }) {
		usual = append(usual, test)
	}
	return usual
}

func (e *Evaluation) regressionScores() (usual []Score, unmarked, test Score) {
	miss := func(rmse *float64) string { return notation.Steady(e.Tidy(OrNaN(rmse)), 3) }
	return []Score{
			{"RMSE", "The root mean square error on the fitted points", func(f *Fit) string { return miss(f.Metrics.RMSE) }},
			{"R²", "The share of y’s variance that the fit explains", func(f *Fit) string {
				return notation.Score(OrNaN(f.Metrics.R2))
			}},
		},
		Score{"R² unmarked", "R² on the points not marked as outliers", func(f *Fit) string {
			return notation.Score(f.Unmarked())
		}},
		Score{"test RMSE", "The error on the held-out points", func(f *Fit) string { return miss(f.Metrics.TestRMSE) }}
}

func classifierScores() (usual []Score, unmarked, test Score) {
	share := func(of func(*Fit) *float64) func(*Fit) string {
		return func(f *Fit) string { return notation.Percent(OrNaN(of(f.Whole()))) }
	}
	return []Score{
			{"accuracy", "The share of fitted points that it gets right",
				share(func(f *Fit) *float64 { return f.Metrics.Accuracy })},
		},
		Score{"unmarked", "Accuracy on the points not marked as outliers",
			share(func(f *Fit) *float64 { return new(f.Unmarked()) })},
		Score{"test", "Accuracy on the held-out points", share(func(f *Fit) *float64 { return f.Metrics.TestAccuracy })}
}

// OrNaN returns a score, or NaN where there is none.
func OrNaN(value *float64) float64 {
	if value == nil {
		return math.NaN()
	}
	return *value
}

// Unmarked returns R², or accuracy, on the fitted points that are not marked as outliers. It may be NaN.
func (f *Fit) Unmarked() float64 {
	var ys, fitted []float64
	right := 0.0
	for i, p := range f.Sample.Points {
		if p.Outlier || p.Test {
			continue
		}
		ys, fitted = append(ys, p.Y), append(fitted, f.Fitted[i])
		if f.Sample.Classified && f.Right(i) {
			right++
		}
	}
	switch {
	case f.Sample.Classified:
		return right / float64(len(ys))
	case len(ys) == 0 || slices.Min(ys) == slices.Max(ys):
		return math.NaN()
	}
	return stat.RSquaredFrom(fitted, ys, nil)
}

// RightCount counts the fitted points that a classifier gets right, and all fitted points.
func (f *Fit) RightCount() (right, of int) {
	of = len(f.Sample.Used())
	return int(math.Round(*f.Metrics.Accuracy * float64(of))), of
}

// ScoreLine gives a fit's scores in a few words, for a pane or a tile. If that is wide, it gives more.
func (e *Evaluation) ScoreLine(f *Fit, wide bool) string {
	switch f = f.Whole(); {
	case !f.OK():
		return ""
	case f.Sample.Classified:
		right, of := f.RightCount()
		text := notation.Thousands(right) + " of " + notation.Thousands(of) + " right"
		if wide && f.Metrics.SupportVectors != nil {
			text = notation.Plural(*f.Metrics.SupportVectors, "support vector") + " · " + text
		}
		return text
	}
	text := "RMSE " + notation.Steady(e.Tidy(*f.Metrics.RMSE), 3)
	if test := f.Metrics.TestRMSE; test != nil {
		return text + " · test " + notation.Steady(e.Tidy(*test), 3)
	}
	if wide && f.Has(models.OffersSupportVectors) {
		return notation.Plural(*f.Metrics.SupportVectors, "support vector") + " · " + text
	}
	if wide {
		text += " · R² " + notation.Score(OrNaN(f.Metrics.R2))
	}
	return text
}

// Tidy returns 0 for a difference in y that is only rounding noise.
func (e *Evaluation) Tidy(difference float64) float64 {
	const noise = 1e-12
	if math.Abs(difference) < noise*e.View.Height() {
		return 0
	}
	return difference
}

// Errors returns a fit's error on the fitted and on the test points: RMSE, or a classifier's share misclassified.
// An error that is undefined is NaN.
func (f *Fit) Errors() (training, test float64) {
	if f = f.Whole(); f.Sample.Classified {
		return 1 - OrNaN(f.Metrics.Accuracy), 1 - OrNaN(f.Metrics.TestAccuracy)
	}
	return OrNaN(f.Metrics.RMSE), OrNaN(f.Metrics.TestRMSE)
}

// Uneven reports whether one fitted class so outnumbers another that accuracy may hide the smaller.
func (f *Fit) Uneven() bool {
	const leastRatio, leastLead = 2, 5
	if !f.OK() || !f.Sample.Classified {
		return false
	}
	most, least := 0, math.MaxInt
	for _, class := range f.Whole().Recall {
		most, least = max(most, class.Points), min(least, class.Points)
	}
	return most >= leastRatio*least && most >= least+leastLead
}
