package study

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/lists"
)

// A trial holds the errors of one setting, an entry for each fold.
type trial struct {
	params           models.Params
	training, unseen []float64
	// loss is a classifier's mean loss on unseen points. Unlike a count of mistakes it sees how near they came.
	loss        []float64
	unconverged int
	// failure is why some fold could not be fitted. The errors are then incomplete.
	failure error
}

var errOverflow = models.Errorf(models.CodeOutOfReach,
	"The errors on held-out points are too large to compute. Lower the degree, or standardize.")

// A score is a trial's entry for one fold.
type score struct {
	training, unseen, loss float64
	unconverged            bool
	failure                error
}

func (s *score) failed() bool { return s != nil && s.failure != nil }

func (t *trial) add(s *score) {
	if t.failure = cmp.Or(t.failure, s.failure); t.failure == nil && !(withinReach(s.training) && withinReach(s.unseen)) {
		t.failure = errOverflow
	}
	if t.failure != nil {
		return
	}
	t.training, t.unseen, t.loss = append(t.training, s.training), append(t.unseen, s.unseen), append(t.loss, s.loss)
	if s.unconverged {
		t.unconverged++
	}
}

// scoreFit scores a fit of points, of which one fold is marked Test.
func scoreFit(fit *models.Result, points []models.Point, byRecall bool) *score {
	s := &score{unconverged: fit.Warned(WarnNotConverged)}
	switch m := fit.Metrics; {
	case m.TestAccuracy != nil && byRecall:
		s.training, s.unseen = recallErrors(fit)
		s.loss = unseenLoss(fit, points)
	case m.TestAccuracy != nil:
		s.training, s.unseen, s.loss = 1-*m.Accuracy, 1-*m.TestAccuracy, unseenLoss(fit, points)
	case m.TestRMSE != nil:
		s.training, s.unseen = squared(*m.RMSE), squared(*m.TestRMSE)
	default:
		s.failure = errOverflow
	}
	return s
}

func scoreOutline(o models.Outline, unseen []models.Point) *score {
	s := &score{training: squared(o.RMSE)}
	for i, p := range unseen {
		s.unseen += squared(p.Y-o.Predictions[i]) / float64(len(unseen))
	}
	return s
}

// recallErrors returns 1 − the mean recall, on the fitted and on the held-out points.
func recallErrors(fit *models.Result) (training, unseen float64) {
	var own, held []float64
	for _, class := range fit.Recall {
		if own = append(own, class.Recall); class.TestRecall != nil {
			held = append(held, *class.TestRecall)
		}
	}
	return 1 - stat.Mean(own, nil), 1 - stat.Mean(held, nil)
}

// unseenLoss is the mean of the model's own loss at the held-out points, over all its machines.
func unseenLoss(fit *models.Result, points []models.Point) float64 {
	loss := fit.Spec().Loss.At
	if loss == nil {
		return 0
	}
	var losses []float64
	for _, machine := range fit.Parts() {
		for i, y := range machine.Signs {
			if y != 0 && points[i].Test {
				losses = append(losses, loss(fit.Params, y*machine.Fitted[i]))
			}
		}
	}
	if losses == nil {
		return 0
	}
	return stat.Mean(losses, nil)
}

const (
	// errorTie is the relative difference that rounding makes to a mean error.
	errorTie = 1e-10
	// lossTie is a difference in mean loss too small to prefer a rougher fit for. The loss at f = 0 is about 1.
	lossTie = 1e-4
)

// bestOf returns the setting with the lowest validation error. A tie goes to the lower loss, then to the
// smoother value of each parameter in turn.
func bestOf(trials []trial, parameters ...models.Parameter) models.Params {
	trials = lowest(trials, func(t trial) []float64 { return t.unseen }, errorTie, 0)
	trials = lowest(trials, func(t trial) []float64 { return t.loss }, 0, lossTie)
	return slices.MinFunc(trials, func(a, b trial) int {
		for _, p := range parameters {
			if order := cmp.Compare(a.params.Number(p.Name), b.params.Number(p.Name)); order != 0 {
				return order * cmp.Or(-p.Smoother, 1)
			}
		}
		return 0
	}).params
}

// lowest keeps the trials whose mean score is within a tolerance of the least.
func lowest(trials []trial, scores func(trial) []float64, relative, absolute float64) []trial {
	least := math.Inf(1)
	for _, t := range trials {
		least = min(least, stat.Mean(scores(t), nil))
	}
	return lists.Drop(trials, func(t trial) bool {
		return stat.Mean(scores(t), nil) > least*(1+relative)+absolute
	})
}

// omissions are the values that a study leaves out because they cannot be fitted.
type omissions struct {
	values []float64
	cause  error // of the first
}

// add leaves a value out, and reports false instead if the error is not the value's own.
func (o *omissions) add(value float64, err error) bool {
	if !dependsOnValue(err) {
		return false
	}
	o.values, o.cause = append(o.values, value), cmp.Or(o.cause, err)
	return true
}

func (o *omissions) report(warnings []models.Warning, p models.Parameter) []models.Warning {
	if o.values == nil {
		return warnings
	}
	return append(warnings,
		warning(WarnValuesDropped, "There is no score at %s, where some of the fits fail. %v", setting(p, o.values...), o.cause))
}

// dependsOnValue reports whether a fit was refused for a cause that another value may lift.
func dependsOnValue(err error) bool {
	refusal, ok := errors.AsType[*models.Error](err)
	return ok && (refusal.Code == models.CodeNotSeparable || refusal.Code == models.CodeOutOfReach)
}

// withinReach is false for NaN, and for a number that would overflow in further arithmetic.
func withinReach(value float64) bool { return value < 1e150 }

// within says in which of many fits a refusal arose.
func within(where string, err error) error {
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		return models.Errorf(refusal.Code, "%s: %s", where, refusal.Message)
	}
	return err
}
