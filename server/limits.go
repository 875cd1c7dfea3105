package server

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/dataset/reader"
	"marginalia/models/notebook"
)

// quickBody is the largest request taken for quick work: about 3,000 points.
const quickBody = 192 << 10

// lanes bounds concurrent work, whoever asks for it. Slow work has few lanes, so drags always find a free core soon.
type lanes struct {
	quick, slow chan struct{}
	// quickTime is how long work may run before it needs a slow lane.
	quickTime time.Duration
	// How long a request may wait for each kind of lane.
	quickWait, slowWait time.Duration
	// heldBytes counts the bodies and answers that are in memory.
	heldBytes atomic.Int64
	load      load
}

func newLanes() *lanes {
	cores := runtime.GOMAXPROCS(0)
	return &lanes{
		quick: make(chan struct{}, 4*cores), slow: make(chan struct{}, max(2, cores/2)),
		quickTime: 500 * time.Millisecond, quickWait: 3 * time.Second, slowWait: 25 * time.Second,
	}
}

// job is a request whose body has been read and which holds a lane. Its context ends when the connection closes.
type job struct {
	echo.Context
	ctx     context.Context
	body    []byte
	arrived time.Time
	lanes   *lanes

	mutex sync.Mutex
	lane  chan struct{}
}

// enter gives up any other lane, and waits its turn for this one.
func (j *job) enter(lane chan struct{}, wait time.Duration) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.lane == lane {
		return nil
	}
	j.moveTo(nil)
	select {
	case lane <- struct{}{}:
		j.lane = lane
		return nil
	case <-j.ctx.Done():
		return j.ctx.Err()
	case <-time.After(wait):
		return errBusy
	}
}

func (j *job) moveTo(lane chan struct{}) {
	if j.lane != nil {
		<-j.lane
	}
	j.lane = lane
}

// slowDown is for a handler that finds out that its work is slow.
func (j *job) slowDown() error { return j.enter(j.lanes.slow, j.lanes.slowWait) }

// finish frees the job's lane.
func (j *job) finish() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.moveTo(nil)
}

// mayRunOn moves a job out of its quick lane, unless every slow lane is taken.
func (j *job) mayRunOn() bool {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.lane != j.lanes.quick {
		return true
	}
	select {
	case j.lanes.slow <- struct{}{}:
		j.moveTo(j.lanes.slow)
		return true
	default:
		return false
	}
}

// quick admits work that is usually brief. The handler may be stopped and called again.
func (s *server) quick(handle func(*job) error) echo.HandlerFunc {
	return s.work.admit(notebook.MaxBytes, func(j *job) error { return j.tryQuickly(handle) })
}

func (s *server) slow(handle func(*job) error) echo.HandlerFunc {
	return s.work.admit(notebook.MaxBytes, func(j *job) error { return j.runSlowly(handle) })
}

func (s *server) upload(handle func(*job) error) echo.HandlerFunc {
	return s.work.admit(reader.MaxFileSize, func(j *job) error { return j.tryQuickly(handle) })
}

func (l *lanes) admit(limit int64, run func(*job) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		// The body is read first, so that a slow client holds no lane.
		body, err := l.readBody(c, limit)
		if err != nil {
			refuseUnread(c, err)
			return nil
		}
		defer l.heldBytes.Add(-int64(len(body)))
		j := &job{Context: c, ctx: c.Request().Context(), body: body, arrived: time.Now(), lanes: l}
		defer j.finish()
		return run(j)
	}
}

func (j *job) runSlowly(handle func(*job) error) error {
	if err := j.slowDown(); err != nil {
		return err
	}
	return handle(j)
}

// tryQuickly starts small work in a quick lane, since its size does not tell how long a fit will take.
// Work that runs on moves to a slow lane; if none is free it stops, queues for one, and starts again.
func (j *job) tryQuickly(handle func(*job) error) error {
	if len(j.body) > quickBody {
		return j.runSlowly(handle)
	}
	if err := j.enter(j.lanes.quick, j.lanes.quickWait); err != nil {
		return err
	}
	connection := j.ctx
	attempt, stop := context.WithCancel(connection)
	defer stop()
	overrun := time.AfterFunc(j.lanes.quickTime, func() {
		if !j.mayRunOn() {
			stop()
		}
	})
	defer overrun.Stop()
	j.ctx = attempt
	err := handle(j)
	if !errors.Is(err, context.Canceled) || connection.Err() != nil || j.Response().Committed {
		return err
	}
	j.ctx = connection
	return j.runSlowly(handle)
}
