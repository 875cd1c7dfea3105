package edit

import (
	"context"
	"math"
)

// spendBudget finds the λ at which a fit spends t, by bisection: it spends less as λ rises.
func (d *Edited) spendBudget(ctx context.Context, edit Edit) error {
	e, err := d.unfitted()
	if err != nil {
		return err
	}
	if !e.Focus.HasBudget() {
		return invalid("The fit in focus has no budget.")
	}
	const leastPenalty, precision = 1e-8, 1e-12
	t, stored, strength := edit.number(), &d.Cell.Fits[e.Focus.Index], e.Focus.Strength()
	free, err := e.AtPenalty(ctx, e.Focus, 0)
	if err != nil || t >= free.Spent() {
		stored.Set(strength.Name, 0.0)
		d.Cell.Study.Budget = t
		return err
	}
	low, high := leastPenalty, strength.Max
	for high/low > 1+precision {
		middle := math.Sqrt(low * high)
		result, err := e.AtPenalty(ctx, e.Focus, middle)
		if err != nil {
			return err
		}
		if result.Spent() > t {
			low = middle
		} else {
			high = middle
		}
	}
	stored.Set(strength.Name, high) // rounded, it could spend more than t
	d.Cell.Study.Budget = 0
	return nil
}
