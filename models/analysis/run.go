package analysis

import (
	"cmp"
	"context"
	"runtime"

	"github.com/sourcegraph/conc/iter"
)

// With fewer than fewPoints, starting goroutines takes longer than the fits do.
const fewPoints = 100

// Hints holds, for each of a cell's fits, where its solver may start; see models.Request.Hint.
type Hints [][][]float64

// Hints returns the fits' solutions, for the next frame of a drag to start from. It is nil if they exceed most numbers.
func (e *Evaluation) Hints(most int) Hints {
	hints, count := make(Hints, len(e.Fits)), 0
	for i, fit := range e.Fits {
		if fit.OK() {
			hints[i] = fit.Whole().Hint()
		}
		for _, machine := range hints[i] {
			count += len(machine)
		}
	}
	if count == 0 || count > most {
		return nil
	}
	return hints
}

// runFits shares the fits among the cores. The fit in focus goes first, in case time runs out.
func (e *Evaluation) runFits(ctx context.Context, hints Hints) error {
	if e.Focus == nil {
		return nil
	}
	if len(e.Fits) == 1 || len(e.Points) < fewPoints {
		for i := range e.Fits {
			if err := e.runTurn(ctx, i, hints); err != nil {
				return err
			}
		}
		return nil
	}
	// Unlike plain goroutines, these hand a panic back to the request.
	failures := make([]error, len(e.Fits))
	iter.Iterator[error]{MaxGoroutines: runtime.GOMAXPROCS(0)}.ForEachIdx(failures, func(i int, failure *error) {
		*failure = e.runTurn(ctx, i, hints)
	})
	return cmp.Or(failures...)
}

// runTurn runs the fit that stands so many places after the one in focus.
func (e *Evaluation) runTurn(ctx context.Context, turn int, hints Hints) error {
	fit := e.Fits[(e.Focus.Index+turn)%len(e.Fits)]
	if fit.Index < len(hints) {
		fit.Request.Hint = hints[fit.Index]
		defer func() { fit.Whole().Request.Hint, fit.Request.Hint = nil, nil }() // it suits no other fit made from this one
	}
	return fit.runOnce(ctx)
}
