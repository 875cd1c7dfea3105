package study

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"marginalia/models/budget"
)

// workers counts the goroutines of all studies. More than the cores would only cost memory, and delay small requests.
var workers atomic.Int64

// workerKey marks the context of a goroutine that has been counted.
type workerKey struct{}

// OnFreeCores does some tasks, starting them in order. The caller works through them, and helpers join it for as long
// as other studies leave a core free.
func OnFreeCores(ctx context.Context, tasks int, work func(ctx context.Context, task int)) {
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
	for cores, more := int64(runtime.GOMAXPROCS(0)), true; more; more = next() {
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

// inTurns does some steps in each of several lanes: a lane's steps in order, and the lanes side by side. They
// advance together, so that the early steps are whole if time runs out.
func inTurns(ctx context.Context, steps, lanes int, work func(step, lane int)) {
	turns := make([]sync.WaitGroup, steps*lanes)
	for turn := range turns {
		turns[turn].Add(1)
	}
	OnFreeCores(ctx, len(turns), func(ctx context.Context, turn int) {
		defer turns[turn].Done()
		if turn >= lanes {
			turns[turn-lanes].Wait()
		}
		if ctx.Err() == nil {
			work(turn/lanes, turn%lanes)
		}
	})
}

// inOrder does some tasks side by side, and calls what each returns in their order, until one of those fails.
func inOrder(ctx context.Context, tasks int, work func(ctx context.Context, task int) (keep func() error)) (err error) {
	ctx, stop := budget.WithTimeout(ctx, timeLeft(ctx))
	defer stop()
	var mutex sync.Mutex
	waiting, kept := map[int]func() error{}, 0
	OnFreeCores(ctx, tasks, func(ctx context.Context, task int) {
		keep := work(ctx, task)
		mutex.Lock()
		defer mutex.Unlock()
		for waiting[task] = keep; err == nil && waiting[kept] != nil; kept++ {
			if err = waiting[kept](); err != nil {
				stop()
			}
			delete(waiting, kept)
		}
	})
	return err
}
