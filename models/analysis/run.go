package analysis

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"github.com/sourcegraph/conc/iter"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/reuse"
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
	failures := make([]error, len(e.Fits))
	run := func(i int, failure *error) {
		fit := e.Fits[(e.Focus.Index+i)%len(e.Fits)]
		if fit.Index < len(hints) {
			fit.Request.Hint = hints[fit.Index]
		}
		*failure = fit.runOnce(ctx)
		fit.Whole().Request.Hint, fit.Request.Hint = nil, nil // it suits no other fit made from this one
	}
	if len(e.Fits) == 1 || len(e.Points) < fewPoints {
		for i := range failures {
			run(i, &failures[i])
		}
	} else {
		// Unlike plain goroutines, these hand a panic back to the request.
		iter.Iterator[error]{MaxGoroutines: budget.Cores}.ForEachIdx(failures, run)
	}
	return cmp.Or(failures...)
}

type storeKey struct{}

// Reusing has the cells that are evaluated with the context share their fits through a store. A figure and its open
// tab, which are asked for apart, are then fitted once.
func Reusing(ctx context.Context, store *reuse.Store) context.Context {
	return context.WithValue(ctx, storeKey{}, store)
}

// runOnce is Run for a cell's own fits. One that starts from a hint may differ in rounding, and so is not shared.
func (f *Fit) runOnce(ctx context.Context) error {
	store, _ := ctx.Value(storeKey{}).(*reuse.Store)
	if store == nil || f.Request.Hint != nil {
		return f.Run(ctx)
	}
	request := f.Request
	result, err := reuse.Work[*models.Result]{
		Key: keyOf(request),
		Run: func(ctx context.Context, _ func(any)) (*models.Result, error) { return models.Fit(ctx, request) },
	}.Do(ctx, store)
	return f.take(result, err)
}

func keyOf(request models.Request) reuse.Key {
	points := request.Points
	request.Points = nil // fmt is too slow for them
	text := fmt.Appendf(make([]byte, 0, 512+32*len(points)), "%#v", request)
	number := func(v float64) { text = binary.LittleEndian.AppendUint64(text, math.Float64bits(v)) }
	for _, p := range points {
		number(p.X)
		number(p.Y)
		text = binary.AppendUvarint(text, uint64(p.Inputs.Len()))
		for j := range p.Inputs.Len() {
			number(p.Inputs.At(j))
		}
		text = append(binary.AppendUvarint(text, uint64(len(p.Class))), p.Class...)
		text = strconv.AppendBool(strconv.AppendBool(text, p.Outlier), p.Test)
	}
	return sha256.Sum256(text)
}
