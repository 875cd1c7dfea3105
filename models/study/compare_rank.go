package study

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"marginalia/models"
	"marginalia/models/internal/words"
	"marginalia/models/notation"
	"marginalia/models/report"
)

// corrected returns the mean of values on the folds, and Nadeau and Bengio's standard error, which allows for
// training sets that overlap: √((1/J + 1/(k − 1)) s²).
func corrected(values []float64, k int) (mean, standardError float64) {
	if len(values) < 2 {
		return values[0], 0
	}
	mean, variance := stat.MeanVariance(values, nil)
	return mean, math.Sqrt(max(0, variance) * (1/float64(len(values)) + 1/float64(k-1)))
}

func (s *Standings) summarise() {
	for i := range s.Fits {
		s.Fits[i].Mean, s.Fits[i].StandardError = corrected(s.Fits[i].Errors, s.Folds)
		if s.Fits[i].Mean < s.Fits[s.Best].Mean {
			s.Best = i
		}
	}
}

// noiseFloor is the squared error that rounding alone gives an exact fit.
func noiseFloor(points []models.Point, classifies bool) (floor float64) {
	const rounding = 1e-14
	if classifies {
		return 0
	}
	for _, p := range points {
		floor = max(floor, squared(rounding*p.Y))
	}
	return floor
}

// rank sets each fit against the best, fold by fold. Errors that differ by rounding alone count as equal.
func (s *Standings) rank(floor float64) {
	s.summarise()
	best := s.Fits[s.Best].Errors
	t := distuv.StudentsT{Sigma: 1, Nu: float64(len(best) - 1)}.Quantile(1 - 0.025/float64(len(s.Fits)-1))
	for i := range s.Fits {
		fit, differences := &s.Fits[i], make([]float64, len(best))
		for j, miss := range fit.Errors {
			if math.Abs(miss-best[j]) > errorTie*miss+floor {
				differences[j] = miss - best[j]
			}
		}
		mean, standardError := corrected(differences, s.Folds)
		fit.Difference, fit.Interval = mean, [2]float64{mean - t*standardError, mean + t*standardError}
	}
	if s.Verdict = s.verdict(); s.WasTuned() {
		s.Verdict = "With each fit tuned, " + s.Verdict
	}
}

// Worse reports whether the fit is clearly worse than the best.
func (s Standing) Worse() bool { return s.Interval[0] > 0 }

// Judgement says in a word or two how fit i stands.
func (s *Standings) Judgement(i int) string {
	switch {
	case i == s.Best:
		return "least error"
	case s.Fits[i].Worse():
		return "worse"
	}
	return "cannot tell"
}

func (s *Standings) verdict() string {
	best := s.Fits[s.Best]
	var near, worse []string
	closest := best
	for i, fit := range s.Fits {
		if fit.Worse() {
			worse = append(worse, fit.Name)
		} else if i != s.Best {
			near = append(near, fit.Name)
		}
		if fit.training < closest.training {
			closest = fit
		}
	}
	points := "these " + notation.Thousands(s.Points) + " points"
	var text string
	switch {
	case near == nil:
		text = fmt.Sprintf("%s predicts new points clearly better than %s", best.Name, words.List(worse))
		if closest.Worse() && len(worse) == 1 {
			return text + ", which is the better only on the points that it was fitted to."
		} else if closest.Worse() {
			return text + ", though " + closest.Name + " is the best on the points that it was fitted to."
		}
		return text + "."
	case len(near) == 1:
		text = fmt.Sprintf("%s and %s cannot be told apart on %s", best.Name, near[0], points)
	default:
		text = fmt.Sprintf("%s has the least error, but on %s it cannot be told apart from %s",
			best.Name, points, words.List(near))
	}
	switch {
	case worse == nil:
		return text + "."
	case len(worse) > 1:
		return text + "; " + words.List(worse) + " are clearly worse."
	case closest.Worse():
		return text + "; " + worse[0] + " is the best on the points that it was fitted to, but clearly worse on new ones."
	}
	return text + "; " + worse[0] + " is clearly worse."
}

// ErrorName says what the errors are.
func (s *Standings) ErrorName() string {
	return map[string]string{
		MeanSquaredError: "mean squared error", Misclassified: "share misclassified", MeanRecall: "1 − mean recall",
	}[s.Score]
}

// Table lists the scores.
func (s *Standings) Table() report.Table {
	table := report.Table{
		Name: "scores",
		Head: []string{"fit", s.ErrorName(), "standard error", "difference", "low", "high", "verdict"},
	}
	for i, fit := range s.Fits {
		table.Rows = append(table.Rows, []any{
			fit.Name, fit.Mean, fit.StandardError, fit.Difference, fit.Interval[0], fit.Interval[1], s.Judgement(i),
		})
	}
	return table
}

// WasTuned reports whether any fit had something to tune.
func (s *Standings) WasTuned() bool {
	return slices.ContainsFunc(s.Fits, func(fit Standing) bool { return fit.Tuned != nil })
}
