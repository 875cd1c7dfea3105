package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

// A Decision is a classifier's f at a point, and whether that point is of the +1 class.
type Decision struct {
	Value    float64
	Positive bool
}

// Decisions returns those of a fit of two classes, or of one of a fit's Machines, at its fitted points
// and at its held-out points of either class, in rising order. Its error is a *models.Error.
func Decisions(req models.Request, fit *models.Result) (fitted, heldOut []Decision, err error) {
	if len(fit.Classes) != 2 {
		return nil, nil, invalid("A threshold on f needs a fit of two classes.")
	}
	for i, point := range req.Points {
		y := fit.Signs[i]
		switch decision := (Decision{fit.Fitted[i], y > 0}); {
		case y != 0 && point.Test:
			heldOut = append(heldOut, decision)
		case y != 0 && isFitted(req, point):
			fitted = append(fitted, decision)
		}
	}
	noBoundary := fit.Warned("no_boundary")
	return withTies(fitted, noBoundary), withTies(heldOut, noBoundary), nil
}

// withTies sorts decisions, and makes equal those that differ only by the solver's rounding, such as two points on a
// margin. If w is 0, that is all of them.
func withTies(decisions []Decision, allTied bool) []Decision {
	const solverNoise, lastDigits = 1e-7, 1e-13
	if len(decisions) == 0 {
		return nil
	}
	slices.SortFunc(decisions, func(a, b Decision) int { return cmp.Compare(a.Value, b.Value) })
	spread := decisions[len(decisions)-1].Value - decisions[0].Value
	tied := func(a, b float64) bool {
		// At a small C all of f varies by little, and so does its noise.
		return math.Abs(a-b) <= solverNoise*min(spread, max(1, math.Abs(a)))+lastDigits*math.Abs(a)
	}
	for i := range decisions {
		switch value := &decisions[i].Value; {
		case i > 0 && (allTied || tied(*value, decisions[i-1].Value)):
			*value = decisions[i-1].Value
		case tied(*value, math.Round(*value)):
			*value = math.Round(*value) // so that a threshold on the boundary or a margin meets it exactly
		}
	}
	return decisions
}

// A ROCCurve runs from (0, 0) to (1, 1) as the threshold falls.
type ROCCurve struct {
	// Calling a point positive where f > Thresholds[i] gives the rates FalsePositive[i] and TruePositive[i].
	Thresholds, FalsePositive, TruePositive []float64
	// Area is the chance that a positive point has a larger f than a negative one. A tie counts a half.
	Area float64
}

// ROC returns the curve of some decisions, or a *models.Error unless they are of both classes.
func ROC(decisions []Decision) (*ROCCurve, error) {
	values, positive := make([]float64, len(decisions)), make([]bool, len(decisions))
	for i, d := range decisions {
		values[i], positive[i] = d.Value, d.Positive
	}
	if !slices.Contains(positive, true) || !slices.Contains(positive, false) {
		return nil, models.Errorf(models.CodeOneClass, "The ROC curve needs points of both classes.")
	}
	stat.SortWeightedLabeled(values, positive, nil)
	hits, alarms, atLeast := stat.ROC(nil, values, positive, nil)
	// Being at least one value is being above the next.
	above := slices.Concat(atLeast[1:], []float64{math.Nextafter(values[0], math.Inf(-1))})
	return &ROCCurve{above, alarms, hits, integrate.Trapezoidal(alarms, hits)}, nil
}

// Counts is a confusion matrix of two classes.
type Counts struct {
	TruePositive, FalsePositive, TrueNegative, FalseNegative int
}

// Confusion counts the outcomes of calling a point positive where f > threshold.
func Confusion(decisions []Decision, threshold float64) (counts Counts) {
	for _, d := range decisions {
		switch called := d.Value > threshold; {
		case called && d.Positive:
			counts.TruePositive++
		case called:
			counts.FalsePositive++
		case d.Positive:
			counts.FalseNegative++
		default:
			counts.TrueNegative++
		}
	}
	return counts
}
