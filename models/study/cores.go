package study

import (
	"context"
	"sync"

	"marginalia/models/budget"
	"marginalia/models/internal/cores"
)

// inTurns does some steps in each of several lanes: a lane's steps in order, and the lanes side by side. They
// advance together, so that the early steps are whole if time runs out.
func inTurns(ctx context.Context, steps, lanes int, work func(step, lane int)) {
	turns := make([]sync.WaitGroup, steps*lanes)
	for turn := range turns {
		turns[turn].Add(1)
	}
	cores.Share(ctx, len(turns), func(ctx context.Context, turn int) {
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
	cores.Share(ctx, tasks, func(ctx context.Context, task int) {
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
