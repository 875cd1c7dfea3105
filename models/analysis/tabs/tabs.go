// Package tabs computes the numbers of the tabs under a figure, one file a tab. The fit in focus must have a
// result, except for Table, Pairs, Test points, Sweep and Compare, and tabview sees to that.
package tabs

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/study"
)

// SoFar is passed what slow work has after each of its parts, or nil while that cannot be drawn. It may be nil itself.
type SoFar[T any] func(numbers *T, done, total int)

func (f SoFar[T]) tell(numbers *T, done, total int) {
	if f != nil {
		f(numbers, done, total)
	}
}

// choose returns the parameter of that name, or else the first.
func choose(options []models.Parameter, name string) (models.Parameter, error) {
	if len(options) == 0 {
		return models.Parameter{}, &analysis.Obstacle{Message: "This fit has no setting to vary."}
	}
	return options[max(0, slices.IndexFunc(options, func(p models.Parameter) bool { return p.Name == name }))], nil
}

// IsPartial reports whether a warning says that a study is not whole.
func IsPartial(w models.Warning) bool { return w.Code == study.WarnPartial }

// needsLinear is an obstacle that the linear kernel lifts.
func needsLinear(message string) error {
	return &analysis.Obstacle{Message: message, Remedy: models.Params{"kernel": "linear"}, Offer: "Use the linear kernel"}
}

// Adoption returns the changes, by path, that give the fit in focus these settings.
func Adoption(e *analysis.Evaluation, settings models.Params) map[string]any {
	after, _ := analysis.WithSettings(e.Cell, settings)
	return analysis.Changes(e.Cell, after, settings)
}

func fittedPlaces(e *analysis.Evaluation) (xs, ys []float64) {
	for _, i := range e.Used() {
		xs, ys = append(xs, e.Points[i].X), append(ys, e.Points[i].Y)
	}
	return xs, ys
}

// logSpaced returns n values from low to high, evenly spaced in their logarithms.
func logSpaced(low, high float64, n int) []float64 {
	return lists.Make(n, func(i int) float64 {
		return notation.Round(low*math.Pow(high/low, float64(i)/float64(n-1)), 3)
	})
}
