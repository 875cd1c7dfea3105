package room

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"
)

// The first token of a subject after the room's code.
const (
	kindSteering = "steering"
	kindBook     = "book"
	kindSeat     = "seat"
	kindWork     = "work"
)

// Room is one server's copy of a class, which follows the stream. What its methods return must not be changed.
type Room struct {
	Code string

	rooms   *Rooms
	link    *link
	ctx     context.Context
	stop    context.CancelFunc
	touched atomic.Int64

	following sync.Mutex
	unfollow  func()
	followed  time.Time

	mutex   sync.RWMutex
	changed chan struct{}
	// last is the sequence number of the latest message taken in, and stored has each subject's.
	last     uint64
	stored   map[string]stored
	steering Steering
	book     Book
	draft    *Draft
	// seats has each student's place in the order of joining, from 1. Those in joining are still being written.
	seats     map[string]int
	joining   map[string]bool
	work      map[string]map[string]Work
	workBytes int
	// worked has, for each cell, the sequence number of the latest work on it.
	worked map[string]uint64
	paces  map[string]*rate.Limiter
}

type stored struct {
	sequence uint64
	value    []byte
}

func newRoom(rs *Rooms, l *link, code string) *Room {
	r := &Room{
		Code: code, rooms: rs, link: l, changed: make(chan struct{}), stored: map[string]stored{},
		seats: map[string]int{}, joining: map[string]bool{}, work: map[string]map[string]Work{},
		worked: map[string]uint64{}, paces: map[string]*rate.Limiter{},
	}
	r.ctx, r.stop = context.WithCancel(rs.ctx)
	context.AfterFunc(r.ctx, func() {
		r.following.Lock()
		defer r.following.Unlock()
		if r.unfollow != nil {
			r.unfollow()
		}
	})
	return r
}

// Touch keeps the room in memory. Whoever holds on to one calls this more than once a minute.
func (r *Room) Touch() { r.touched.Store(time.Now().Unix()) }

// Done closes when this copy no longer follows the stream.
func (r *Room) Done() <-chan struct{} { return r.ctx.Done() }

// Changed closes at the next change. Take it before reading, so as to miss none.
func (r *Room) Changed() <-chan struct{} {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.changed
}

func (r *Room) signal() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// follow starts reading the room's messages after the last one seen, unless that was done since the time given.
func (r *Room) follow(ctx context.Context, since time.Time) error {
	r.following.Lock()
	defer r.following.Unlock()
	if r.ctx.Err() != nil {
		return ErrUnreachable
	}
	if r.followed.After(since) {
		return nil
	}
	r.mutex.RLock()
	from := r.last + 1
	r.mutex.RUnlock()
	consumer, err := r.link.stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		FilterSubjects: []string{subject(r.Code, ">")},
		DeliverPolicy:  jetstream.DeliverByStartSequencePolicy, OptStartSeq: from,
	})
	if err != nil {
		return err
	}
	drafts, err := r.link.conn.Subscribe(draftPrefix+r.Code, r.takeDraft)
	if err != nil {
		return err
	}
	messages, err := consumer.Consume(r.take)
	if err != nil {
		return errors.Join(err, drafts.Unsubscribe())
	}
	if r.unfollow != nil {
		r.unfollow()
	}
	r.followed = time.Now()
	r.unfollow = func() {
		messages.Stop()
		_ = drafts.Unsubscribe() // it fails only on a closed connection
	}
	return nil
}

// take applies a message. One that this version cannot read counts as empty.
func (r *Room) take(message jetstream.Msg) {
	meta, err := message.Metadata()
	if err != nil {
		return
	}
	sequence, value := meta.Sequence.Stream, message.Data()
	tokens := strings.Split(strings.TrimPrefix(message.Subject(), subject(r.Code)), ".")
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if sequence <= r.last {
		return
	}
	switch kind := tokens[0]; {
	case kind == kindSteering:
		r.steering = decoded[Steering](value)
	case kind == kindBook:
		r.book, r.draft = decoded[Book](value), nil
		r.book.Revision = sequence
	case kind == kindSeat && len(tokens) == 2:
		r.seats[tokens[1]] = len(r.seats) + 1
	case kind == kindWork && len(tokens) == 3:
		cell, seat := tokens[1], tokens[2]
		if r.work[cell] == nil {
			r.work[cell] = map[string]Work{}
		}
		r.work[cell][seat], r.worked[cell] = decoded[Work](value), sequence
		r.workBytes += len(value) - len(r.stored[message.Subject()].value)
	}
	r.last, r.stored[message.Subject()] = sequence, stored{sequence, value}
	r.signal()
}

func (r *Room) takeDraft(message *nats.Msg) {
	draft := decoded[*Draft](message.Data)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if draft != nil && draft.After >= r.book.Revision {
		r.draft = draft
		r.signal()
	}
}

func decoded[T any](value []byte) (result T) {
	if err := json.Unmarshal(value, &result); err != nil {
		var none T
		return none
	}
	return result
}

// reach waits until this copy has taken in a message. If that is slow to come, it follows the stream afresh.
func (r *Room) reach(ctx context.Context, sequence uint64) error {
	for since := (time.Time{}); ; {
		r.mutex.RLock()
		changed, reached := r.changed, r.last >= sequence
		r.mutex.RUnlock()
		if reached {
			return nil
		}
		if err := r.follow(ctx, since); err != nil {
			return err
		}
		waitingSince := time.Now()
		select {
		case <-changed:
		case <-time.After(attemptTime):
			since = waitingSince
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Room) refresh(ctx context.Context) error {
	last, err := r.link.lastOf(ctx, r.Code)
	if err != nil {
		return err
	}
	return r.reach(ctx, last)
}

// update stores what change makes of a subject's value, and returns once that is durable and this copy has it.
// If another write comes first, change is asked again.
func update[T any](ctx context.Context, r *Room, subject string, change func(old T) (T, error)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		r.mutex.RLock()
		old := r.stored[subject]
		r.mutex.RUnlock()
		next, err := change(decoded[T](old.value))
		if err != nil {
			return err
		}
		value, err := encode(next)
		if err != nil || bytes.Equal(value, old.value) {
			return err
		}
		sequence, err := r.link.put(ctx, subject, value, old.sequence)
		if err == nil {
			return r.rooms.explain(r.reach(ctx, sequence))
		}
		if isConflict(err) {
			err = r.refresh(ctx)
		}
		if err != nil {
			return r.rooms.explain(err)
		}
	}
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// Stamp orders the posts of one page, so that a post that is repeated or overtaken changes nothing.
type Stamp struct {
	// Page is random, and new at each load.
	Page  string `json:"page"`
	Count uint64 `json:"count"`
}

func (s Stamp) repeats(last Stamp) bool {
	return s.Page != "" && s.Page == last.Page && s.Count <= last.Count
}

func (s Stamp) check() error {
	if len(s.Page) > maxKeyLength {
		return invalid("A page's name is at most %d characters.", maxKeyLength)
	}
	return nil
}

// Pace refuses a person who sends too much. The teacher's seat is empty.
func (r *Room) Pace(seat string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.paces[seat] == nil {
		r.paces[seat] = rate.NewLimiter(studentRate, studentBurst)
		if seat == "" {
			r.paces[seat] = rate.NewLimiter(teacherRate, teacherBurst)
		}
	}
	if !r.paces[seat].Allow() {
		return errTooFast
	}
	return nil
}
