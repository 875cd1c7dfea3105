// Package reuse does a piece of work once for all who ask for it together, and keeps its result for a short while.
package reuse

import (
	"container/list"
	"context"
	"crypto/sha256"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/sourcegraph/conc/panics"

	"marginalia/models/budget"
)

// lifetime counts from a result's last use, and lets a teacher talk between two tabs. After it, nothing of a user's
// points is left in memory.
const lifetime = 5 * time.Minute

// A Key is a hash of all that a piece of work depends on.
type Key [sha256.Size]byte

// A Store holds the work under way and the latest results. Its zero value keeps no result.
type Store struct {
	// Capacity bounds the results, in bytes.
	Capacity int

	mutex sync.Mutex
	runs  map[Key]*run
	// kept lists the runs that have ended, the last used first.
	kept list.List
	held int
}

// A run is one piece of work. Its results may be read once done is closed; the store's mutex guards the rest.
type run struct {
	key     Key
	stop    context.CancelFunc
	waiting int
	news    any
	changed chan struct{}

	done     chan struct{}
	value    any
	err      error
	cutShort bool

	place  *list.Element
	size   int
	expiry *time.Timer
}

// Work gives a result that all who ask for it may read, and none may change.
type Work[T any] struct {
	Key Key
	// Run has the values and the deadline of the first caller's context. It is cancelled when all callers are.
	Run func(ctx context.Context, tell func(news any)) (T, error)
	// Hear, if not nil, gets the latest news in the caller's own goroutine, so a slow listener holds up nobody.
	Hear func(news any)
}

// Do returns a kept result, or waits for the same work of another caller, or starts it.
// Errors are not kept, and neither is what a time limit has cut short.
func (w Work[T]) Do(ctx context.Context, s *Store) (result T, err error) {
	if errors.Is(ctx.Err(), context.Canceled) {
		return result, ctx.Err()
	}
	r := s.join(ctx, w.Key, func(ctx context.Context, tell func(any)) (any, error) { return w.Run(ctx, tell) })
	if err := s.await(ctx, r, w.Hear); err != nil {
		return result, err
	}
	if r.cutShort {
		budget.CutShort(ctx)
	}
	result, _ = r.value.(T) // after a panic there is none
	return result, r.err
}

func (s *Store) join(ctx context.Context, key Key, work func(context.Context, func(any)) (any, error)) *run {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r := s.runs[key]
	if r == nil {
		r = &run{key: key, changed: make(chan struct{}), done: make(chan struct{})}
		if s.runs == nil {
			s.runs = map[Key]*run{}
		}
		s.runs[key] = r
		var apart context.Context
		apart, r.stop = context.WithCancel(context.WithoutCancel(ctx))
		deadline, _ := ctx.Deadline()
		go s.perform(apart, deadline, r, work)
	} else if r.place != nil {
		s.kept.MoveToFront(r.place)
		r.expiry.Reset(lifetime)
	}
	r.waiting++
	return r
}

func (s *Store) perform(
	ctx context.Context, deadline time.Time, r *run, work func(context.Context, func(any)) (any, error),
) {
	defer close(r.done)
	ctx, wasCutShort := budget.Watch(ctx)
	if !deadline.IsZero() {
		var release context.CancelFunc
		ctx, release = budget.WithTimeout(ctx, time.Until(deadline))
		defer release()
	}
	size, keep := 0, false
	if recovered := panics.Try(func() {
		r.value, r.err = work(ctx, func(news any) { s.tell(r, news) })
		r.cutShort = wasCutShort() || ctx.Err() != nil
		if r.err == nil && !r.cutShort && s.Capacity > 0 {
			size = sizeOf(r.value)
			keep = size <= s.Capacity
		}
	}); recovered != nil {
		r.err = recovered.AsError()
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	r.stop()
	if r.stop, r.news = nil, nil; !keep || s.runs[r.key] != r {
		s.forget(r)
		return
	}
	r.size, r.place = size, s.kept.PushFront(r)
	r.expiry = time.AfterFunc(lifetime, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.forget(r)
	})
	for s.held += size; s.held > s.Capacity; {
		s.forget(s.kept.Back().Value.(*run))
	}
}

func (s *Store) forget(r *run) {
	if s.runs[r.key] == r {
		delete(s.runs, r.key)
	}
	if r.place != nil {
		r.expiry.Stop()
		s.kept.Remove(r.place)
		s.held, r.place = s.held-r.size, nil
	}
}

func (s *Store) tell(r *run, news any) {
	s.mutex.Lock()
	close(r.changed)
	r.news, r.changed = news, make(chan struct{})
	s.mutex.Unlock()
	runtime.Gosched() // in WebAssembly no listener would run otherwise
}

// await outlasts a deadline, since the work then ends with the best that it has.
func (s *Store) await(ctx context.Context, r *run, hear func(any)) error {
	for ended := ctx.Done(); ; {
		s.mutex.Lock()
		news, changed := r.news, r.changed
		s.mutex.Unlock()
		if news != nil && hear != nil {
			hear(news)
		}
		select {
		case <-r.done:
			return nil
		case <-changed:
		case <-ended:
			if ended = nil; errors.Is(ctx.Err(), context.Canceled) {
				s.leave(r)
				return ctx.Err()
			}
		}
	}
}

// leave stops work that nobody waits for. The last caller sees it end, so that no work runs unaccounted for.
func (s *Store) leave(r *run) {
	s.mutex.Lock()
	r.waiting--
	last := r.waiting == 0 && r.stop != nil
	if last {
		r.stop()
		s.forget(r)
	}
	s.mutex.Unlock()
	if last {
		<-r.done
	}
}
