// Package budget bounds the time of a computation. WebAssembly has one thread and no preemption, so a context's timer
// cannot fire there while a solver loops.
package budget

import (
	"context"
	"runtime"
	"time"
)

// WithTimeout is context.WithTimeout for work that polls Err.
func WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(parent, timeout)
	if runtime.GOARCH != "wasm" {
		return ctx, cancel
	}
	deadline, _ := ctx.Deadline()
	return clocked{ctx, deadline}, cancel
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
