package room

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"marginalia/server/internal/classroom/storage"
)

const (
	// checkEvery is how often a server compares its rooms with NATS, which mends a feed that broke in silence.
	checkEvery = 5 * time.Second
	// A room that nobody asks about stays in memory for longer than NATS by default leaves writes unsynced, unless
	// there are more than manyRooms.
	forgetAfter, forgetSooner = 3 * time.Minute, 20 * time.Second
	manyRooms                 = 200
	sweepEvery                = time.Hour
)

// Announce lets other copies of the program on this data folder know of this one, until Close.
// Meanwhile old rooms are deleted from the folder, also if NATS never starts.
func (rs *Rooms) Announce() {
	rs.storage.Announce()
	go rs.every(sweepEvery, rs.storage.DiscardStale)
}

func (rs *Rooms) every(gap time.Duration, step func()) {
	for tick := time.Tick(gap); rs.ctx.Err() == nil; {
		step()
		select {
		case <-tick:
		case <-rs.ctx.Done():
		}
	}
}

// tend looks after the rooms in memory, and has old ones deleted from NATS. What fails is tried again.
func (rs *Rooms) tend() {
	var swept time.Time
	go rs.every(time.Minute, func() {
		if time.Since(swept) > sweepEvery && rs.sweep(rs.ctx) == nil {
			swept = time.Now()
		}
	})
	rs.every(checkEvery, func() {
		ctx, cancel := context.WithTimeout(rs.ctx, patience)
		defer cancel()
		rs.mutex.Lock()
		open := slices.Collect(maps.Values(rs.open))
		rs.mutex.Unlock()
		idleTime := forgetAfter
		if len(open) > manyRooms {
			idleTime = forgetSooner
		}
		for _, r := range open {
			// A copy is kept until NATS is known to have all of it.
			if r, err := rs.find(ctx, r.Code); err == nil && time.Since(time.Unix(r.touched.Load(), 0)) > idleTime {
				rs.forget(r)
			}
		}
		if len(open) > 0 {
			_ = rs.locked(func() error { return rs.measure(ctx) })
		}
	})
}

// locked runs a step while no room is being started.
func (rs *Rooms) locked(step func() error) error {
	rs.starting.Lock()
	defer rs.starting.Unlock()
	return step()
}

// sweep deletes the rooms that have expired. It goes slowly, since NATS keeps each file that it reads in memory awhile.
func (rs *Rooms) sweep(ctx context.Context) error {
	codes, _, err := rs.storage.List(ctx, kindDecisions)
	for _, code := range codes {
		time.Sleep(50 * time.Millisecond)
		if ctx.Err() != nil {
			break
		}
		err = errors.Join(err, rs.locked(func() error {
			latest, err := rs.storage.Last(ctx, subject(code, kindDecisions))
			decisions := decoded[Decisions](latest.Value)
			// Where the decisions are gone, the rest goes by its own age.
			if errors.Is(err, storage.ErrNothing) {
				_, err = rs.storage.Last(ctx, subject(code, ">"))
			}
			if errors.Is(err, storage.ErrNothing) || err == nil && !decisions.Started.IsZero() && decisions.expired() {
				return rs.storage.Erase(ctx, code, 0)
			}
			return err
		}))
	}
	return err
}

func (rs *Rooms) measure(ctx context.Context) error {
	codes, size, err := rs.storage.List(ctx, kindBook)
	if err == nil {
		rs.measured = time.Now()
		rs.used.Store(size + int64(len(codes))*roomSpace)
	}
	return err
}

// reserveSpace counts a new room. It leaves a quarter of the quota for the answers in those that are running.
func (rs *Rooms) reserveSpace(ctx context.Context) error {
	isFull := func() bool { return rs.used.Load()+roomSpace > rs.quota/4*3 }
	if time.Since(rs.measured) > checkEvery {
		if err := rs.measure(ctx); err != nil {
			return err
		}
	}
	if isFull() {
		if err := rs.deleteDeserted(ctx); err != nil {
			return err
		}
	}
	if isFull() {
		rs.logOnce("no class can start, since classes have filled --class-quota", errNoSpace)
		return errNoSpace
	}
	rs.used.Add(roomSpace)
	return nil
}

// deleteDeserted deletes a room that was left running, and that nobody joined in time, if there is one.
func (rs *Rooms) deleteDeserted(ctx context.Context) error {
	if time.Since(rs.searched) < time.Minute {
		return nil
	}
	codes, _, err := rs.storage.List(ctx, kindBook)
	for _, code := range codes {
		latest, err := rs.storage.Last(ctx, subject(code, kindDecisions))
		if decisions := decoded[Decisions](latest.Value); err != nil || decisions.Ended || decisions.expired() ||
			time.Since(decisions.Started) < emptyRoomGrace {
			continue
		}
		if _, err := rs.storage.Last(ctx, subject(code, kindSeat, "*")); errors.Is(err, storage.ErrNothing) {
			return rs.delete(ctx, code)
		}
	}
	rs.searched = time.Now()
	return err
}
