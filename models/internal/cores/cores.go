// Package cores shares the processor's cores among long computations.
package cores

import (
	"context"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"marginalia/models/budget"
)

// workers counts the goroutines of all of them. More than the cores would only cost memory, and delay small requests.
var workers atomic.Int64

// workerKey marks the context of a goroutine that has been counted.
type workerKey struct{}

// Share does some tasks, starting them in order. The caller works through them, and helpers join it for as long
// as others leave a core free.
func Share(ctx context.Context, tasks int, work func(ctx context.Context, task int)) {
	if ctx.Value(workerKey{}) == nil {
		ctx = context.WithValue(ctx, workerKey{}, true)
		workers.Add(1)
		defer workers.Add(-1)
	}
	var started atomic.Int64
	next := func() bool {
		task := int(started.Add(1) - 1)
		if task < tasks {
			work(ctx, task)
		}
		return task < tasks
	}
	var helpers conc.WaitGroup // which hands a panic back to the request
	defer helpers.Wait()
	for cores, more := int64(budget.Cores), true; more; more = next() {
		for range min(cores-workers.Load(), int64(tasks)-started.Load()-1) {
			workers.Add(1)
			helpers.Go(func() {
				defer workers.Add(-1)
				for more := true; more; {
					more = workers.Load() <= cores && next()
				}
			})
		}
	}
}

// AnyFree reports whether those goroutines leave a core free.
func AnyFree() bool { return workers.Load() < int64(budget.Cores) }
