package overlays

import (
	"context"
	"errors"
	"slices"
	"time"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/budget"
)

// workTime is shared by all overlays. It is short, since the figure waits for it.
const workTime = 3 * time.Second

// Work computes numbers of one type for a fit. Overlays that share it have it done once.
type Work[T any] struct {
	// What names the numbers, in the plural.
	What string
	Run  func(*analysis.Evaluation, context.Context, *analysis.Fit) (*T, error)
}

// Of returns the numbers for a fit, or nil if it has none.
func (w *Work[T]) Of(fit *analysis.Fit) *T {
	if fit == nil {
		return nil
	}
	numbers, _ := fit.Computed[w].(*T)
	return numbers
}

type worker interface {
	// result returns the numbers, or an error for the reader that says why there are none.
	result(context.Context, *analysis.Evaluation, *analysis.Fit) (any, error)
}

func (w *Work[T]) result(ctx context.Context, e *analysis.Evaluation, fit *analysis.Fit) (any, error) {
	numbers, err := w.Run(e, ctx, fit)
	if problem, refused := errors.AsType[*models.Error](err); refused {
		return errors.New(problem.Message), nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("Time ran out before the " + w.What + " were computed. Use fewer points."), nil
	}
	return numbers, err
}

// Package analysis cannot import this one, yet every evaluation that is drawn must hold its overlays' numbers.
func init() { analysis.Finish = compute }

func compute(ctx context.Context, e *analysis.Evaluation) (err error) {
	ctx, cancel := budget.WithTimeout(ctx, workTime)
	defer cancel()
	// The quick bands stand after the slow samples in the menu, and must not be left without time.
	on := switchedOn(e)
	slices.Reverse(on)
	for _, fit := range e.Leading() {
		fit.Computed = map[any]any{}
		for _, o := range on {
			if o.Computes == nil || !fit.OK() || !o.Applies(e, fit) || fit.Computed[o.Computes] != nil {
				continue
			}
			if fit.Computed[o.Computes], err = o.Computes.result(ctx, e, fit); err != nil {
				return err
			}
		}
	}
	return nil
}
