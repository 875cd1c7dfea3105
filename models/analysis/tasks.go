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

// conditionFit returns the fit that a condition speaks of, which may be nil.
func (e *Evaluation) conditionFit(condition notebook.Condition) *Fit {
	if condition.Fit == 0 {
		return e.Focus
	}
	if at := e.Cell.Styled(condition.Fit); at >= 0 {
		return e.Fits[at]
	}
	return nil
}

func (e *Evaluation) checkTasks(ctx context.Context) error {
	for _, task := range e.Cell.Tasks {
		var state TaskState
		for _, condition := range task.Conditions {
			var now *float64
			if measure, exists := MeasureNamed(e.Cell, condition.Measure); exists {
				now, condition.Value = e.measured(ctx, measure, e.conditionFit(condition)), measure.bound(condition.Value)
			}
			state.Now, state.Met = append(state.Now, now), append(state.Met, now != nil && holds(condition, *now))
		}
		state.Solved = !slices.Contains(state.Met, false)
		e.Solved = append(e.Solved, state)
	}
	_, err := asProblem(ctx.Err())
	return err
}

// bound reads a share's bound of more than 1 as per cent, which is how the page shows an accuracy.
func (m Measure) bound(given float64) float64 {
	if _, high := m.limits(); high == 1 && given > 1 {
		return given / 100
	}
	return given
}

// limits returns the least and the most that the measure can be.
func (m Measure) limits() (low, high float64) {
	switch m.unit {
	case share, percentage:
		return 0, 1
	case upToOne:
		return -math.MaxFloat64, 1
	case signed, typed, setting:
		return -math.MaxFloat64, math.MaxFloat64
	}
	return 0, math.MaxFloat64
}

// Bounds returns the range in which a condition's bound can be typed.
func (m Measure) Bounds() (low, high float64) {
	if low, high = m.limits(); high == 1 {
		high = 100
	}
	return low, high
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

// ConditionTitle words a condition alone.
func (e *Evaluation) ConditionTitle(c notebook.Condition) string {
	return strings.TrimSuffix(e.ConditionText(c, nil), noValueYet)
}

const noValueYet = " (no value yet)"

// ConditionText words a condition with its present value.
func (e *Evaluation) ConditionText(c notebook.Condition, now *float64) string {
	measure, exists := MeasureNamed(e.Cell, c.Measure)
	if !exists {
		return fmt.Sprintf("There is no measure called %.40q.", c.Measure)
	}
	low, high := measure.limits()
	c.Value = measure.bound(c.Value)
	hopeless := c.Is == notebook.AtLeast && c.Value > high || c.Is == notebook.AtMost && c.Value < low
	unit := ""
	if measure.unit == percentage {
		if c.Value, unit = notation.Round(100*c.Value, manyDigits), "%"; now != nil {
			now = new(notation.Round(100**now, manyDigits))
		}
	}
	bound := notation.InFull(c.Value)
	title, relative := strings.CutSuffix(measure.Title, aboveBest)
	text := title + " " + strings.Replace(c.Is, "_", " ", 1) + " " + bound + unit
	if relative {
		text, unit = text+"% above the best", "%"
	}
	if fit := e.conditionFit(c); fit != nil && len(e.Fits) > 1 && !measure.namesModel() {
		text = fit.Short + ": " + text
	}
	if hopeless {
		return text + " (which it can never be)"
	}
	if now == nil {
		return text + noValueYet
	}
	// Show enough digits that a near miss does not read as a hit.
	digits := fewDigits
	for digits < manyDigits && *now != c.Value && notation.Number(*now, digits) == bound {
		digits++
	}
	return text + " (now " + notation.Number(*now, digits) + unit + ")"
}
