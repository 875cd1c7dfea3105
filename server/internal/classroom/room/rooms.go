// Package room keeps live classes in NATS JetStream, inside the program or outside it, by one code path.
// It serves the marginalia program alone: nothing here is offered to other programs.
//
// One stream holds the latest message on each of these subjects:
//
//	marginalia.class.CODE.steering         what the teacher has decided
//	marginalia.class.CODE.book             the notebook
//	marginalia.class.CODE.seat.ID          a student
//	marginalia.class.CODE.work.CELL.ID     what that student has given for a cell
//
// A server that is asked about a room follows its subjects into memory. Every write goes to the stream first.
package room

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// checkEvery is how often a server compares its rooms with the stream, which mends a feed that broke in silence.
	checkEvery = 5 * time.Second
	// forgetAfter is how long a room that nobody asks about stays in memory.
	forgetAfter = time.Minute
	sweepEvery  = time.Hour
	// patience bounds one operation, with its retries.
	patience = 8 * time.Second
)

// Options says where rooms are kept.
type Options struct {
	// Dir is the data folder.
	Dir string
	// URL names outside NATS servers, with commas between. Without it, one runs inside the program.
	URL string
	Log *slog.Logger
}

// Rooms is every class that a server can reach. NATS starts, or is dialled, when first needed.
type Rooms struct {
	options Options
	folder  folder
	ctx     context.Context
	stop    context.CancelFunc

	connecting sync.Mutex
	link       *link

	starting sync.Mutex
	mutex    sync.Mutex
	open     map[string]*Room
}

// Open returns the rooms of a data folder or of outside servers.
func Open(options Options) *Rooms {
	rs := &Rooms{options: options, folder: folder{dir: options.Dir}, open: map[string]*Room{}}
	rs.ctx, rs.stop = context.WithCancel(context.Background())
	return rs
}

// Announce lets other copies of the program on this data folder know of this one, until Close.
// Meanwhile old classes are deleted from the folder, also if NATS never starts.
func (rs *Rooms) Announce() {
	_ = rs.folder.announce() // a folder that cannot be written is reported when a class is started in it
	go func() {
		for tick := time.Tick(sweepEvery); ; {
			rs.folder.discardStale()
			select {
			case <-tick:
			case <-rs.ctx.Done():
				return
			}
		}
	}()
}

// Close stops following rooms, and stops NATS if it runs inside the program.
func (rs *Rooms) Close() {
	rs.stop()
	rs.connecting.Lock()
	defer rs.connecting.Unlock()
	if rs.link != nil {
		rs.link.close()
		rs.link = nil
	}
	rs.folder.leave()
}

func (rs *Rooms) connect(ctx context.Context) (*link, error) {
	rs.connecting.Lock()
	defer rs.connecting.Unlock()
	if rs.link != nil {
		return rs.link, nil
	}
	if rs.ctx.Err() != nil || ctx.Err() != nil {
		return nil, ErrUnreachable
	}
	l, err := dial(ctx, rs.options.URL, &rs.folder)
	if err != nil {
		return nil, err
	}
	rs.link = l
	go rs.tend(l)
	return l, nil
}

// Start opens a room for a teacher's secret key. Starting again with the same key returns the same room.
func (rs *Rooms) Start(ctx context.Context, key string, book Book) (*Room, error) {
	if err := errors.Join(checkKey(key), book.check()); err != nil {
		return nil, err
	}
	if rs.options.URL == "" {
		if err := rs.folder.checkAlone(); err != nil {
			return nil, rs.explain(err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r, err := rs.start(ctx, key, book)
	return r, rs.explain(err)
}

func (rs *Rooms) start(ctx context.Context, key string, book Book) (*Room, error) {
	l, err := rs.connect(ctx)
	if err != nil {
		return nil, err
	}
	rs.starting.Lock()
	defer rs.starting.Unlock()
	for attempt := 0; ; attempt++ {
		code := codeFor(key, attempt)
		r, err := rs.find(ctx, l, code)
		if errors.Is(err, ErrNoRoom) {
			if err = create(ctx, l, code, key); err == nil || isConflict(err) {
				r, err = rs.find(ctx, l, code)
			}
		}
		switch {
		case errors.Is(err, ErrNoRoom): // the code belongs to an expired room that is not yet swept
		case err != nil:
			return nil, err
		case r.IsTeacher(key) && r.Book().Notebook == nil:
			return r, r.Publish(ctx, book)
		case r.IsTeacher(key):
			return r, nil
		}
	}
}

func create(ctx context.Context, l *link, code, key string) error {
	codes, err := l.codes(ctx)
	if err != nil {
		return err
	}
	if len(codes) >= MaxRooms {
		if left, err := sweep(ctx, l, true); err != nil {
			return err
		} else if left >= MaxRooms {
			return errTooManyRooms
		}
	}
	steering, _ := json.Marshal(Steering{Teacher: digest(key), Started: time.Now().UTC(), Follow: true}) // plain values
	_, err = l.put(ctx, subject(code, kindSteering), steering, 0)
	return err
}

// Find returns a room as the stream holds it now. The code must have come through ParseCode.
func (rs *Rooms) Find(ctx context.Context, code string) (*Room, error) {
	if rs.options.URL == "" && !rs.folder.hasStore() {
		return nil, ErrNoRoom
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	l, err := rs.connect(ctx)
	if err != nil {
		return nil, rs.explain(err)
	}
	r, err := rs.find(ctx, l, code)
	if err == nil && r.Book().Notebook == nil {
		return nil, ErrNoRoom // its start broke off
	}
	return r, rs.explain(err)
}

func (rs *Rooms) find(ctx context.Context, l *link, code string) (*Room, error) {
	last, err := l.lastOf(ctx, code)
	if err != nil {
		return nil, err
	}
	rs.mutex.Lock()
	r := rs.open[code]
	if r == nil {
		r = newRoom(rs, l, code)
		rs.open[code] = r
	}
	r.Touch()
	rs.mutex.Unlock()
	if err := r.reach(ctx, last); err != nil {
		return nil, err
	}
	if r.Steering().expired() {
		return nil, ErrNoRoom
	}
	return r, nil
}

// tend looks after the rooms in memory, and deletes old ones from the stream.
func (rs *Rooms) tend(l *link) {
	var swept time.Time
	for tick := time.Tick(checkEvery); ; {
		ctx, cancel := context.WithTimeout(rs.ctx, patience)
		if time.Since(swept) > sweepEvery {
			if _, err := sweep(ctx, l, false); err == nil {
				swept = time.Now()
			}
		}
		for _, r := range rs.dropUnused() {
			if err := r.refresh(ctx); errors.Is(err, ErrNoRoom) || err == nil && r.Steering().expired() {
				r.stop()
			}
		}
		cancel()
		select {
		case <-tick:
		case <-rs.ctx.Done():
			return
		}
	}
}

// dropUnused returns the rooms that stay in memory.
func (rs *Rooms) dropUnused() (kept []*Room) {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	for code, r := range rs.open {
		if r.ctx.Err() == nil && time.Since(time.Unix(r.touched.Load(), 0)) < forgetAfter {
			kept = append(kept, r)
			continue
		}
		r.stop()
		delete(rs.open, code)
	}
	return kept
}

// sweep deletes expired rooms and counts the rest. To make space, it also deletes those that nobody ever joined.
func sweep(ctx context.Context, l *link, makeSpace bool) (left int, err error) {
	codes, err := l.codes(ctx)
	if err != nil {
		return 0, err
	}
	for _, code := range codes {
		message, err := l.stream.GetLastMsgForSubject(ctx, subject(code, kindSteering))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			continue // another server has just deleted it
		} else if err != nil {
			return 0, err
		}
		var steering Steering
		stale := json.Unmarshal(message.Data, &steering) != nil || steering.expired()
		if !stale && makeSpace && (steering.Ended || time.Since(steering.Started) > emptyRoomGrace) {
			_, err := l.stream.GetLastMsgForSubject(ctx, subject(code, kindSeat, "*"))
			stale = errors.Is(err, jetstream.ErrMsgNotFound)
		}
		if !stale {
			left++
		} else if err := l.stream.Purge(ctx, jetstream.WithPurgeSubject(subject(code, ">"))); err != nil {
			return 0, err
		}
	}
	return left, nil
}

func subject(code string, tokens ...string) string {
	return storedPrefix + code + "." + strings.Join(tokens, ".")
}
