// Package budget bounds the time and the cores of a computation. WebAssembly has one thread and no preemption,
// so a context's timer cannot fire there while a solver loops.
package budget

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

// Cores is how many goroutines should compute at once. The server has one more thread than this.
var Cores = runtime.GOMAXPROCS(0)

// WithTimeout is context.WithTimeout for work that polls Err.
func WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, release := context.WithTimeout(parent, timeout)
	cancel := func() {
		if release(); errors.Is(ctx.Err(), context.DeadlineExceeded) {
			CutShort(parent)
		}
	}
	if runtime.GOARCH != "wasm" {
		return ctx, cancel
	}
	deadline, _ := ctx.Deadline()
	return clocked{ctx, deadline}, cancel
}

type watchKey struct{}

// Watch tells whether the clock has had a say in the work under a context: whether a limit of [WithTimeout] had run
// out when it was released, or [CutShort] was called.
func Watch(parent context.Context) (ctx context.Context, wasCutShort func() bool) {
	cut := new(atomic.Bool)
	return context.WithValue(parent, watchKey{}, cut), cut.Load
}

// CutShort says that some of the work under a context was left undone for lack of time.
func CutShort(ctx context.Context) {
	if cut, watched := ctx.Value(watchKey{}).(*atomic.Bool); watched {
		cut.Store(true)
	}
}

type clocked struct {
	context.Context
	deadline time.Time
}

// Err waits for the timer once it is due, which lets it fire.
func (c clocked) Err() error {
	if time.Until(c.deadline) <= 0 {
		<-c.Done()
	}
	return c.Context.Err()
}
