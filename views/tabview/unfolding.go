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

// unfolding is a tab whose numbers can be drawn as they come.
type unfolding[T any] struct {
	parts[T]
	run func(ctx context.Context, e *analysis.Evaluation, soFar func(numbers *T, done, total int)) (*T, error)
}

// from makes a tab unfold. Its own compute is not used.
func (t parts[T]) from(
	run func(context.Context, *analysis.Evaluation, func(numbers *T, done, total int)) (*T, error),
) unfolding[T] {
	return unfolding[T]{t, run}
}

func (u unfolding[T]) fill(ctx context.Context, p *Panel, progress analysis.Progress) error {
	watch, _ := ctx.Value(watcherKey{}).(func(func() *Panel))
	whole := u.parts
	whole.compute = func(ctx context.Context, e *analysis.Evaluation, _ analysis.Progress) (*T, error) {
		return u.run(ctx, e, func(numbers *T, done, total int) {
			if progress != nil {
				progress(done, total)
			}
			if watch != nil && numbers != nil && done < total {
				watch(func() *Panel { return u.stage(ctx, *p, numbers) })
			}
		})
	}
	return whole.fill(ctx, p, progress)
}

func (u unfolding[T]) stage(ctx context.Context, p Panel, numbers *T) *Panel {
	u.compute = func(context.Context, *analysis.Evaluation, analysis.Progress) (*T, error) { return numbers, nil }
	_ = u.parts.fill(ctx, &p, nil) // its only error would be compute's
	return &p
}
