package room

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"marginalia/server/internal/classroom/storage"
)

// errAstray says that a copy of a room may hold what NATS no longer does. Rooms replaces such a copy.
var errAstray = errors.New("NATS may have lost messages")

// follower is what ties a copy of a room to NATS.
type follower struct {
	// session is the one in which the copy was made.
	session storage.Session
	astray  atomic.Bool
	touched atomic.Int64
	// replacing is held while another copy is made to take this one's place.
	replacing sync.Mutex

	following sync.Mutex
	unfollow  func()
	followed  time.Time
}

// Touch keeps the room in memory. Whoever holds on to one calls this every ten seconds.
func (r *Room) Touch() { r.touched.Store(time.Now().Unix()) }

// Done closes when this copy no longer follows the stream.
func (r *Room) Done() <-chan struct{} { return r.ctx.Done() }

// Expires is when the room is deleted.
func (r *Room) Expires() time.Time { return r.Decisions().Started.Add(Lifetime) }

// follow starts reading the room's messages after the last one seen, unless that was done since the time given.
func (r *Room) follow(ctx context.Context, since time.Time) error {
	r.following.Lock()
	defer r.following.Unlock()
	if r.ctx.Err() != nil {
		return errAstray
	}
	if r.followed.After(since) {
		return nil
	}
	stop, err := r.rooms.storage.Follow(ctx, r.Code, read(r, &r.last).Sequence+1, r.take, r.takeUnstored)
	if err != nil {
		return err
	}
	if r.unfollow == nil {
		context.AfterFunc(r.ctx, func() {
			r.following.Lock()
			defer r.following.Unlock()
			r.unfollow()
		})
	} else {
		r.unfollow()
	}
	r.followed, r.unfollow = time.Now(), stop
	return nil
}

// reach waits until this copy has taken in the message of a sequence number.
// If that is slow to come, it follows the stream afresh.
func (r *Room) reach(ctx context.Context, sequence uint64) error {
	for since := (time.Time{}); ; {
		changed := r.Changed()
		if read(r, &r.last).Sequence >= sequence {
			return nil
		}
		if err := r.follow(ctx, since); err != nil {
			return err
		}
		waitingSince := time.Now()
		select {
		case <-changed:
		case <-time.After(storage.AttemptTime):
			since = waitingSince
		case <-r.ctx.Done():
			return errAstray
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// refresh brings the copy up to date, or returns errAstray.
func (r *Room) refresh(ctx context.Context) error {
	held := read(r, &r.last)
	last, err := r.rooms.storage.Last(ctx, subject(r.Code, ">"))
	if err != nil && !errors.Is(err, storage.ErrNothing) {
		return err
	}
	if last.Sequence < held.Sequence || last.Sequence == held.Sequence && !last.Written.Equal(held.Written) {
		r.astray.Store(true)
	}
	if r.astray.Load() {
		return errAstray
	}
	return r.reach(ctx, last.Sequence)
}

// restore writes back what an older copy holds and NATS has lost, as it may in a power cut.
func (r *Room) restore(ctx context.Context, older *Room) (restored int, err error) {
	older.mutex.RLock()
	held := slices.SortedFunc(maps.Values(older.stored), func(a, b storage.Message) int {
		return cmp.Compare(a.Sequence, b.Sequence)
	})
	older.mutex.RUnlock()
	for _, message := range held {
		err := r.write(ctx, message.Subject, func(present storage.Message) (storage.Message, error) {
			if !message.Written.After(present.Written) {
				return message, errUnchanged
			}
			if restored++; restored == 1 {
				return message, r.rooms.storage.Prepare(ctx, r.Code)
			}
			return message, nil
		})
		if err != nil {
			return restored, err
		}
	}
	return restored, nil
}

var errUnchanged = errors.New("there is nothing to write")

// write stores the message that change wants in place of a subject's, and returns once that is durable and this copy
// has it. If another write comes first, change is asked again.
func (r *Room) write(
	ctx context.Context, subject string, change func(old storage.Message) (storage.Message, error),
) error {
	for {
		if session, err := r.rooms.storage.Session(ctx); err != nil {
			return err
		} else if session != r.session || r.ctx.Err() != nil {
			return errAstray
		}
		old := r.latest(subject)
		next, err := change(old)
		if errors.Is(err, errUnchanged) {
			return nil
		} else if err != nil {
			return err
		}
		sequence, err := r.rooms.storage.Put(ctx, next, old.Sequence)
		if errors.Is(err, storage.ErrConflict) {
			if err = r.catchUpOn(ctx, old, subject); err == nil {
				continue
			}
		}
		if err != nil {
			return err
		}
		return r.reach(ctx, sequence)
	}
}

// catchUpOn takes in the write that came before ours. If none comes, NATS has reused its sequence numbers.
func (r *Room) catchUpOn(ctx context.Context, old storage.Message, subject string) error {
	winner, err := r.rooms.storage.Last(ctx, subject)
	if err == nil {
		err = r.reach(ctx, winner.Sequence)
	}
	if err != nil && !errors.Is(err, storage.ErrNothing) {
		return err
	}
	if winner.Sequence != old.Sequence && r.latest(subject).Sequence == old.Sequence {
		r.astray.Store(true)
		return errAstray
	}
	return nil
}

// update stores what change makes of a subject's value, as write does.
func update[T any](ctx context.Context, r *Room, subject string, change func(old T) (T, error)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return r.rooms.explain(r.write(ctx, subject, func(old storage.Message) (storage.Message, error) {
		next, err := change(decoded[T](old.Value))
		if err != nil {
			return old, err
		}
		value, err := encode(next)
		switch {
		case err != nil:
			return old, err
		case bytes.Equal(value, old.Value):
			return old, errUnchanged
		case len(value) > len(old.Value) && r.rooms.used.Load() > r.rooms.quota && subject != r.decisionsSubject():
			return old, errNoSpace
		}
		return storage.Message{Subject: subject, Value: value, Version: old.Version + 1}, nil
	}))
}

func (r *Room) decisionsSubject() string { return subject(r.Code, kindDecisions) }

func subject(code string, tokens ...string) string { return storage.Subject(code, tokens...) }

// decoded takes a value that it cannot read for an empty one.
func decoded[T any](value []byte) (result T) {
	if err := json.Unmarshal(value, &result); err != nil {
		var none T
		return none
	}
	return result
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
