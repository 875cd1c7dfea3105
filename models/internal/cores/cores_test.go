package cores

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"marginalia/models/budget"
)

func TestAStudyWorksAloneWhileAnotherHoldsTheCores(t *testing.T) {
	const cores = 3
	defer func(usual int) { budget.Cores = usual }(budget.Cores)
	budget.Cores = cores
	var all, first sync.WaitGroup
	all.Add(cores)
	release := make(chan struct{})
	first.Go(func() {
		Share(t.Context(), cores, func(context.Context, int) {
			all.Done()
			<-release
		})
	})
	all.Wait()
	var running, done atomic.Int64
	Share(t.Context(), 100, func(_ context.Context, task int) {
		if running.Add(1) > 1 || int64(task) != done.Load() {
			t.Errorf("task %d runs beside another", task)
		}
		runtime.Gosched()
		running.Add(-1)
		done.Add(1)
	})
	close(release)
	if first.Wait(); done.Load() != 100 || workers.Load() != 0 {
		t.Errorf("%d tasks were done, and %d workers are left", done.Load(), workers.Load())
	}
}
