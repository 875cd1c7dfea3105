package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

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
func (e *Evaluation) Scores() (scores []Score) {
	add := func(wanted bool, title, help string, write func(float64) string, of func(*Fit) float64) {
		if wanted {
			scores = append(scores, Score{title, help, func(f *Fit) string { return write(of(f.Whole())) }})
		}
	}
	unmarked := e.Cell.Draws(UnmarkedScores) && e.FitsOutliers()
	tested := slices.ContainsFunc(e.Fits, func(f *Fit) bool { return f.Data.HeldOut() > 0 })
	if e.Classified {
		add(true, "accuracy", "The share of fitted points that it gets right", notation.Percent,
			func(f *Fit) float64 { return OrNaN(f.Metrics.Accuracy) })
		add(unmarked, "unmarked", "Accuracy on the points not marked as outliers", notation.Percent, (*Fit).Unmarked)
		add(tested, "test", "Accuracy on the held-out points", notation.Percent,
			func(f *Fit) float64 { return OrNaN(f.Metrics.TestAccuracy) })
		return scores
	}
	miss := func(rmse float64) string { return notation.Steady(e.Tidy(rmse), 3) }
	add(true, "RMSE", "The root mean square error on the fitted points", miss,
		func(f *Fit) float64 { return OrNaN(f.Metrics.RMSE) })
	add(true, "R²", "The share of y’s variance that the fit explains", notation.Score,
		func(f *Fit) float64 { return OrNaN(f.Metrics.R2) })
	add(unmarked, "R² unmarked", "R² on the points not marked as outliers", notation.Score, (*Fit).Unmarked)
	add(tested, "test RMSE", "The error on the held-out points", miss,
		func(f *Fit) float64 { return OrNaN(f.Metrics.TestRMSE) })
	return scores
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
func (e *Evaluation) ScoreLine(f *Fit, wide bool) (text string) {
	switch f = f.Whole(); {
	case !f.OK():
		return ""
	case f.Sample.Classified:
		right, of := f.RightCount()
		text = notation.Thousands(right) + " of " + notation.Thousands(of) + " right"
	default:
		text = "RMSE " + notation.Steady(e.Tidy(*f.Metrics.RMSE), 3)
	}
	switch m := f.Metrics; {
	case m.TestRMSE != nil:
		return text + " · test " + notation.Steady(e.Tidy(*m.TestRMSE), 3)
	case wide && m.SupportVectors != nil:
		return notation.Plural(*m.SupportVectors, "support vector") + " · " + text
	case wide && !f.Sample.Classified:
		return text + " · R² " + notation.Score(OrNaN(m.R2))
	}
	return text
}

// Tidy returns 0 for a difference in y that is only rounding noise.
func (e *Evaluation) Tidy(difference float64) float64 {
	return unlessNoise(difference, e.View.Height())
}

// unlessNoise gives 0 for a value that is only the rounding of numbers of some scale.
func unlessNoise(value, scale float64) float64 {
	const noise = 1e-12
	if math.Abs(value) < noise*scale {
		return 0
	}
	return value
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
