package tabview

import (
	"context"

	"marginalia/models/analysis"
	"marginalia/models/analysis/tabs"
)

type watcherKey struct{}

// Watched returns a context under which a tab that can be drawn before it is whole passes each such stage to watch.
// A stage is computed only if watch asks for it.
func Watched(ctx context.Context, watch func(stage func() *Panel)) context.Context {
	return context.WithValue(ctx, watcherKey{}, watch)
}

// reporting returns what tells progress and any watcher how far a tab's work has come.
func (t parts[T]) reporting(ctx context.Context, empty Panel, progress analysis.Progress) tabs.SoFar[T] {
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
