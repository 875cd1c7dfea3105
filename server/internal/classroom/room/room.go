package room

import (
	"context"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"marginalia/server/internal/classroom/storage"
)

// The first token of a subject after the room's code.
const (
	kindDecisions = "steering"
	kindBook      = "book"
	kindSeat      = "seat"
	kindRemoved   = "removed"
	kindDeleted   = "deleted"
	kindWork      = "work"
)

// Room is one server's copy, which follows the stream. What its methods return must not be changed.
type Room struct {
	Code string

	rooms *Rooms
	ctx   context.Context
	stop  context.CancelFunc
	follower

	mutex   sync.RWMutex
	changed chan struct{}
	// last is the latest message taken in, and stored has each subject's.
	last      storage.Message
	stored    map[string]storage.Message
	decisions Decisions
	book      Book
	draft     *Draft
	// seats has each student's place in the order of joining, from 1. Those in joining are still being written.
	seats   map[string]int
	joining map[string]bool
	// removed is replaced as a whole, and never changed.
	removed   map[string]bool
	presence  map[string]presence
	work      map[string]map[string]Work
	workBytes int
	// worked has, for each cell, the sequence number of the latest work on it.
	worked map[string]uint64
	paces  map[string]*rate.Limiter
}

func newRoom(rs *Rooms, session storage.Session, code string) *Room {
	r := &Room{
		Code: code, rooms: rs, changed: make(chan struct{}), stored: map[string]storage.Message{},
		seats: map[string]int{}, joining: map[string]bool{}, work: map[string]map[string]Work{},
		worked: map[string]uint64{}, paces: map[string]*rate.Limiter{}, presence: map[string]presence{},
	}
	r.session = session
	r.ctx, r.stop = context.WithCancel(rs.ctx)
	return r
}

// read returns a field of a room, under its mutex.
func read[T any](r *Room, field *T) T {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return *field
}

// latest returns the message that this copy holds on a subject.
func (r *Room) latest(subject string) storage.Message {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.stored[subject]
}

// Changed closes at the next change. Take it before reading, so as to miss none.
func (r *Room) Changed() <-chan struct{} { return read(r, &r.changed) }

// Wake has whoever waits for a change on this server look again.
func (r *Room) Wake() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.signal()
}

func (r *Room) signal() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// take applies a message. One that this version cannot read counts as empty.
func (r *Room) take(message storage.Message) {
	sequence, value := message.Sequence, message.Value
	tokens := strings.Split(strings.TrimPrefix(message.Subject, subject(r.Code)), ".")
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if sequence <= r.last.Sequence {
		return
	}
	switch kind := tokens[0]; {
	case kind == kindDecisions:
		r.decisions = decoded[Decisions](value)
	case kind == kindBook:
		r.book, r.draft = decoded[Book](value), nil
		r.book.Revision = message.Version
	case kind == kindSeat && len(tokens) == 2 && r.seats[tokens[1]] == 0:
		r.seats[tokens[1]] = len(r.seats) + 1
	case kind == kindRemoved:
		r.takeRemoved(decoded[[]string](value), sequence)
	case kind == kindWork && len(tokens) == 3 && !r.removed[tokens[2]]:
		cell, seat := tokens[1], tokens[2]
		if r.work[cell] == nil {
			r.work[cell] = map[string]Work{}
		}
		r.work[cell][seat], r.worked[cell] = decoded[Work](value), sequence
		r.workBytes += len(value) - len(r.stored[message.Subject].Value)
	}
	r.last, r.stored[message.Subject] = message, message
	r.signal()
}

// takeUnstored applies a message that is not stored: a draft, or who is connected.
func (r *Room) takeUnstored(value []byte) {
	if r.takePresence(value) {
		return
	}
	draft := decoded[*Draft](value)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if draft != nil && draft.After >= r.book.Revision {
		r.draft = draft
		r.signal()
	}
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
