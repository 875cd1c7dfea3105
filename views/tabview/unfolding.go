package tabview

import (
	"context"

	"marginalia/models/analysis"
)

type watcherKey struct{}

// Watched returns a context under which a tab that can be drawn before it is whole passes each such stage to watch.
// A stage is computed only if watch asks for it.
func Watched(ctx context.Context, watch func(stage func() *Panel)) context.Context {
	return context.WithValue(ctx, watcherKey{}, watch)
}

// An unfolder computes a tab's numbers, and passes soFar what it has after each part of the work: nil if that cannot
// be drawn yet.
type unfolder[T any] func(ctx context.Context, e *analysis.Evaluation, soFar func(numbers *T, done, total int)) (*T, error)

func (t parts[T]) from(unfold unfolder[T]) parts[T] {
	t.unfold = unfold
	return t
}

// reporting returns an unfolder's soFar, which tells progress and any watcher.
func (t parts[T]) reporting(ctx context.Context, empty Panel, progress analysis.Progress) func(*T, int, int) {
	watch, _ := ctx.Value(watcherKey{}).(func(func() *Panel))
	return func(numbers *T, done, total int) {
		if progress != nil {
			progress(done, total)
		}
		if watch != nil && numbers != nil && done < total {
			watch(func() *Panel {
				stage := empty
				t.show(&stage, numbers)
				return &stage
			})
		}
	}
}
