// Package room holds the state and the rules of rooms, which users call live classes. A room is the latest message on
// each of its subjects:
//
//	marginalia.class.CODE.steering         what the teacher has decided
//	marginalia.class.CODE.book             the notebook
//	marginalia.class.CODE.seat.ID          a student
//	marginalia.class.CODE.work.CELL.ID     what that student has given for a cell
//	marginalia.class.CODE.removed          the seats that the teacher has removed
//	marginalia.class.CODE.deleted.CELL     what the results need of a deleted cell
//
// A server that is asked about a room follows its subjects into memory. Every write goes to NATS first.
package room

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"marginalia/server/internal/classroom/storage"
)

// patience bounds one operation, with its retries.
const patience = 8 * time.Second

// Options says where rooms are kept.
type Options struct {
	storage.Options
	// Quota bounds the bytes that all rooms take; DefaultQuota if it is 0.
	Quota int64
}

// Rooms is every room that a server can reach.
type Rooms struct {
	storage *storage.Client
	log     *slog.Logger
	ctx     context.Context
	stop    context.CancelFunc
	tending sync.Once

	// used is the space that rooms took at the time measured. searched is when a search for a deserted room last
	// found none. starting guards both times, and is held while a room is started or deleted.
	quota              int64
	used               atomic.Int64
	measured, searched time.Time
	starting           sync.Mutex

	mutex sync.Mutex
	open  map[string]*Room
	// logged is when each kind of failure was last logged.
	logged map[string]time.Time
}

// Open returns the rooms of a data folder or of outside servers.
func Open(options Options) *Rooms {
	rs := &Rooms{
		storage: storage.Open(options.Options), log: options.Log, quota: cmp.Or(options.Quota, DefaultQuota),
		open: map[string]*Room{}, logged: map[string]time.Time{},
	}
	rs.ctx, rs.stop = context.WithCancel(context.Background())
	return rs
}

// Close stops following rooms, and stops NATS if it runs inside the program.
func (rs *Rooms) Close() {
	rs.stop()
	rs.storage.Close()
}

// Start opens a room for a teacher's secret key. Starting again with the same key returns the same room.
func (rs *Rooms) Start(ctx context.Context, key string, book Book) (*Room, error) {
	if err := errors.Join(checkKey(key), book.check()); err != nil {
		return nil, err
	}
	if err := rs.storage.CheckAlone(); err != nil {
		return nil, rs.explain(err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r, err := rs.start(ctx, key, book)
	return r, rs.explain(err)
}

func (rs *Rooms) start(ctx context.Context, key string, book Book) (*Room, error) {
	rs.starting.Lock()
	defer rs.starting.Unlock()
	for attempt := 0; ; attempt++ {
		code := codeFor(key, attempt)
		r, err := rs.find(ctx, code)
		if errors.Is(err, ErrNoRoom) {
			if err = rs.create(ctx, code, key); err == nil || errors.Is(err, storage.ErrConflict) {
				r, err = rs.find(ctx, code)
			}
		}
		switch {
		case errors.Is(err, ErrNoRoom): // the code belongs to a room that has expired or been deleted
		case err != nil:
			return nil, err
		case r.IsTeacher(key) && r.Book().Notebook == nil:
			if err := r.Publish(ctx, book); err != nil {
				return nil, err
			}
			return r, cmp.Or(r.repeat(ctx, kindDecisions), r.repeat(ctx, kindBook))
		case r.IsTeacher(key):
			return r, nil
		}
	}
}

func (rs *Rooms) create(ctx context.Context, code, key string) error {
	if err := rs.reserveSpace(ctx); err != nil {
		return err
	}
	if err := rs.storage.Prepare(ctx, code); err != nil {
		return err
	}
	decisions, _ := json.Marshal(Decisions{Teacher: digest(key), Started: time.Now().UTC(), Follow: true}) // plain values
	_, err := rs.storage.Put(ctx, storage.Message{Subject: subject(code, kindDecisions), Value: decisions, Version: 1}, 0)
	return err
}

// repeat stores a message a second time. A room cannot do without it, and one of the two outlives damage to the other.
func (r *Room) repeat(ctx context.Context, kind string) error {
	return r.write(ctx, subject(r.Code, kind), func(old storage.Message) (storage.Message, error) { return old, nil })
}

// Find returns a room as NATS holds it now. The code must have come through ParseCode.
func (rs *Rooms) Find(ctx context.Context, code string) (*Room, error) {
	if rs.storage.IsUnused() {
		return nil, ErrNoRoom
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r, err := rs.find(ctx, code)
	if err == nil && r.Book().Notebook == nil {
		return nil, ErrNoRoom // its start broke off
	} else if err == nil {
		r.Touch()
	}
	return r, rs.explain(err)
}

func (rs *Rooms) find(ctx context.Context, code string) (*Room, error) {
	rs.tending.Do(func() { go rs.tend() })
	for {
		r, session, err := rs.copyOf(ctx, code)
		switch {
		case err != nil:
			return nil, err
		case session != r.session:
			err = errAstray
		case session.Fault() == nil || r.Book().Notebook == nil: // nothing is written during a fault, so memory will do
			err = r.refresh(ctx)
		}
		if errors.Is(err, errAstray) {
			if err = rs.replace(ctx, r); err == nil {
				continue
			}
		}
		if err != nil {
			return nil, err
		} else if r.Decisions().expired() {
			rs.forget(r)
			return nil, ErrNoRoom
		}
		return r, nil
	}
}

// copyOf returns the copy of a room that is in memory, or an empty one if NATS has such a room.
func (rs *Rooms) copyOf(ctx context.Context, code string) (*Room, storage.Session, error) {
	rs.mutex.Lock()
	r := rs.open[code]
	rs.mutex.Unlock()
	if r == nil {
		if err := rs.storage.Check(ctx, code); err != nil {
			return nil, storage.Session{}, err
		}
		if _, err := rs.storage.Last(ctx, subject(code, ">")); errors.Is(err, storage.ErrNothing) {
			return nil, storage.Session{}, ErrNoRoom
		} else if err != nil {
			return nil, storage.Session{}, err
		}
	}
	session, err := rs.storage.Session(ctx)
	if err != nil {
		return nil, session, err
	}
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	if rs.open[code] == nil {
		rs.open[code] = newRoom(rs, session, code)
		rs.open[code].Touch()
	}
	return rs.open[code], session, nil
}

// replace reads a room afresh, and gives NATS back whatever it has lost of the old copy. Until that has worked the old
// copy stays, since it may be the only one.
func (rs *Rooms) replace(ctx context.Context, old *Room) error {
	old.replacing.Lock()
	defer old.replacing.Unlock()
	session, err := rs.storage.Session(ctx)
	if err != nil || old.ctx.Err() != nil {
		return err
	}
	fresh, restored := newRoom(rs, session, old.Code), 0
	fresh.touched.Store(old.touched.Load())
	if err = fresh.refresh(ctx); err == nil && !old.Decisions().expired() && !fresh.isDeleted() {
		restored, err = fresh.restore(ctx, old)
	}
	if err != nil {
		fresh.stop()
		return err
	}
	if restored > 0 {
		rs.log.Warn("NATS had lost some of a class's messages, which were written again", "messages", restored)
	}
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	if old.stop(); rs.open[old.Code] == old {
		rs.open[old.Code] = fresh
	} else {
		fresh.stop()
	}
	return nil
}

// forget takes a copy out of memory, which ends its listeners' streams.
func (rs *Rooms) forget(r *Room) {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	if r.stop(); rs.open[r.Code] == r {
		delete(rs.open, r.Code)
	}
}

// deletedMark replaces a deleted room's decisions. Without it, other servers would write the room back as lost.
const deletedMark = "{}"

func (r *Room) isDeleted() bool { return string(r.latest(r.decisionsSubject()).Value) == deletedMark }

// Delete removes a room for good.
func (rs *Rooms) Delete(ctx context.Context, code string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return rs.explain(rs.locked(func() error { return rs.delete(ctx, code) }))
}

func (rs *Rooms) delete(ctx context.Context, code string) error {
	r, err := rs.find(ctx, code)
	if err != nil {
		return err
	}
	r.replacing.Lock() // or the room could be written back from memory
	defer r.replacing.Unlock()
	var marked uint64
	for marked == 0 {
		decisions, err := rs.storage.Last(ctx, r.decisionsSubject())
		if err == nil {
			mark := storage.Message{Subject: decisions.Subject, Value: []byte(deletedMark), Version: decisions.Version + 1}
			marked, err = rs.storage.Put(ctx, mark, decisions.Sequence)
		}
		if r.session.Fault() != nil {
			break // deleting is a way out of a full disk, and no other server needs the mark
		} else if err != nil && !errors.Is(err, storage.ErrConflict) {
			return err
		}
	}
	if err := rs.storage.Erase(ctx, code, marked); err != nil {
		return err
	}
	rs.forget(r)
	return rs.measure(ctx)
}
