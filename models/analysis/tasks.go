package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// TaskState is a task checked against the result.
type TaskState struct {
	Solved bool
	// Now and Met have an entry per condition. Now is nil where the measure has no value.
	Now []*float64
	Met []bool
}

// Measured returns the fit that a condition speaks of, which may be nil.
func (e *Evaluation) Measured(condition notebook.Condition) *Fit {
	if condition.Fit == 0 {
		return e.Focus
	}
	if at := e.Cell.Styled(condition.Fit); at >= 0 {
		return e.Fits[at]
	}
	return nil
}

func (e *Evaluation) checkTasks(ctx context.Context) error {
	values := map[notebook.Condition]*float64{}
	for _, task := range e.Cell.Tasks {
		var state TaskState
		for _, condition := range task.Conditions {
			subject := notebook.Condition{Measure: condition.Measure, Fit: condition.Fit}
			now, known := values[subject]
			if measure, exists := MeasureNamed(e.Cell, condition.Measure); exists && !known {
				now = measure.Value(ctx, e, e.Measured(condition))
				values[subject] = now
			}
			state.Now, state.Met = append(state.Now, now), append(state.Met, now != nil && holds(condition, *now))
		}
		state.Solved = !slices.Contains(state.Met, false)
		e.Solved = append(e.Solved, state)
	}
	_, err := asProblem(ctx.Err())
	return err
}

// holds forgives rounding: a slope of exactly ½ may be computed as 0.49999999999999994.
func holds(condition notebook.Condition, value float64) bool {
	const rounding = 1e-9
	leeway := rounding * math.Abs(condition.Value)
	if condition.Is == notebook.AtMost {
		return value <= condition.Value+leeway
	}
	return value >= condition.Value-leeway
}

// ConditionText words a condition with its present value.
func (e *Evaluation) ConditionText(c notebook.Condition, now *float64) string {
	measure, exists := MeasureNamed(e.Cell, c.Measure)
	if !exists {
		return fmt.Sprintf("There is no measure called %.40q.", c.Measure)
	}
	bound := notation.InFull(c.Value)
	title, relative := strings.CutSuffix(measure.Title, aboveBest)
	text, unit := title+" "+strings.Replace(c.Is, "_", " ", 1)+" "+bound, ""
	if relative {
		text, unit = text+"% above the best", "%"
	}
	if fit := e.Measured(c); fit != nil && len(e.Fits) > 1 && !strings.HasSuffix(c.Measure, slopeSuffix) {
		text = fit.Short + ": " + text
	}
	if now == nil {
		return text + " (no value yet)"
	}
	// Show enough digits that a near miss does not read as a hit.
	digits := fewDigits
	for digits < manyDigits && *now != c.Value && notation.Number(*now, digits) == bound {
		digits++
	}
	return text + " (now " + notation.Number(*now, digits) + unit + ")"
}
