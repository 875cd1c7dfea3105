package study

import (
	"context"
	"math"
	"runtime"
	"time"

	"github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"

	"marginalia/models"
	"marginalia/models/budget"
)

// refits are the fits of one set of points at a list of settings, made by the model's shortcuts where it has them.
type refits struct {
	request  models.Request
	settings []models.Params
	outlines [][]models.Outline
	last     *models.Result
}

// fit starts from the fit before it. Unlike models.Fit, it refuses one that the deadline cut short.
func (r *refits) fit(ctx context.Context, setting int) (*models.Result, error) {
	req := r.request
	req.Params, req.Hint = r.settings[setting], r.last.HintFor(r.settings[setting])
	fit, err := fitInFull(ctx, req)
	if err == nil && fit.Spec().Shortcuts.Start != nil {
		r.last = fit
	}
	return fit, err
}

// inTurns does some steps in each of several lanes: a lane's steps in order, and the lanes on all the cores. They
// advance together, so that the early steps are whole if time runs out.
func inTurns(ctx context.Context, steps, lanes int, work func(step, lane int)) {
	before, workers := make([]chan struct{}, lanes), pool.New().WithMaxGoroutines(min(runtime.GOMAXPROCS(0), lanes))
	for turn := 0; turn < steps*lanes && ctx.Err() == nil; turn++ {
		earlier, done := before[turn%lanes], make(chan struct{})
		before[turn%lanes] = done
		workers.Go(func() {
			defer close(done)
			if earlier != nil {
				<-earlier
			}
			work(turn/lanes, turn%lanes)
		})
	}
	workers.Wait()
}

// inOrder does some tasks on all the cores, and calls what each returns in their order, until one of those fails.
func inOrder(ctx context.Context, tasks int, work func(ctx context.Context, task int) (keep func() error)) (err error) {
	ctx, stop := budget.WithTimeout(ctx, timeLeft(ctx))
	defer stop()
	workers := stream.New().WithMaxGoroutines(runtime.GOMAXPROCS(0))
	for task := range tasks {
		workers.Go(func() stream.Callback {
			keep := work(ctx, task)
			return func() {
				if err != nil {
					return
				}
				if err = keep(); err != nil {
					stop()
				}
			}
		})
	}
	workers.Wait()
	return err
}

func timeLeft(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline)
	}
	return math.MaxInt64
}
