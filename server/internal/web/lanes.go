package web

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/budget"
	"marginalia/models/notebook"
	"marginalia/models/reuse"
	"marginalia/models/table/reader"
)

// QuickBody is the largest request taken for quick work: about 3,000 points.
const QuickBody = 192 << 10

// Lanes bounds concurrent work, whoever asks for it. Slow work has few lanes, so drags always find a free core soon.
type Lanes struct {
	QuickLane, SlowLane chan struct{}
	// QuickTime is how long work may run before it needs a slow lane.
	QuickTime time.Duration
	// How long a request may wait for each kind of lane.
	QuickWait, SlowWait time.Duration
	// HeldBytes counts the bodies and answers that are in memory.
	HeldBytes atomic.Int64
	load      load
	underWay  reuse.Store
}

// NewLanes suits the number of cores.
func NewLanes() *Lanes {
	cores := budget.Cores
	return &Lanes{
		QuickLane: make(chan struct{}, 4*cores), SlowLane: make(chan struct{}, max(2, cores/2)),
		QuickTime: 500 * time.Millisecond, QuickWait: 3 * time.Second, SlowWait: 25 * time.Second,
	}
}

// Job is a request whose body has been read and which holds a lane. Its context ends when the connection closes.
type Job struct {
	echo.Context
	Ctx     context.Context
	Body    []byte
	arrived time.Time
	lanes   *Lanes

	mutex sync.Mutex
	lane  chan struct{}
}

// enter gives up any other lane, and waits its turn for this one.
func (j *Job) enter(lane chan struct{}, wait time.Duration) error {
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
	case <-j.Ctx.Done():
		return j.Ctx.Err()
	case <-time.After(wait):
		return errBusy
	}
}

func (j *Job) moveTo(lane chan struct{}) {
	if j.lane != nil {
		<-j.lane
	}
	j.lane = lane
}

// SlowDown is for a handler that finds out that its work is slow.
func (j *Job) SlowDown() error { return j.enter(j.lanes.SlowLane, j.lanes.SlowWait) }

// Finish frees the job's lane.
func (j *Job) Finish() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.moveTo(nil)
}

// mayRunOn moves a job out of its quick lane, unless every slow lane is taken.
func (j *Job) mayRunOn() bool {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.lane != j.lanes.QuickLane {
		return true
	}
	select {
	case j.lanes.SlowLane <- struct{}{}:
		j.moveTo(j.lanes.SlowLane)
		return true
	default:
		return false
	}
}

// Quick admits work that is usually brief. The handler may be stopped and called again.
func (l *Lanes) Quick(handle func(*Job) error) echo.HandlerFunc {
	return l.admit(notebook.MaxBytes, func(j *Job) error { return j.TryQuickly(handle) })
}

// Slow admits work that is usually long.
func (l *Lanes) Slow(handle func(*Job) error) echo.HandlerFunc {
	return l.admit(notebook.MaxBytes, func(j *Job) error { return j.runSlowly(handle) })
}

// Upload admits the reading of a data file.
func (l *Lanes) Upload(handle func(*Job) error) echo.HandlerFunc {
	return l.admit(reader.MaxFileSize, func(j *Job) error { return j.TryQuickly(handle) })
}

// Anytime admits a request without a lane, so that a busy server still takes it.
func (l *Lanes) Anytime(handle func(*Job) error) echo.HandlerFunc {
	return l.admit(notebook.MaxBytes, handle)
}

// Enter takes a lane for work that no request waits for, and moves to a slow one if that runs on.
func (l *Lanes) Enter(ctx context.Context) (leave func(), err error) {
	j := &Job{Ctx: ctx, lanes: l}
	if err := j.enter(l.QuickLane, l.QuickWait); err != nil {
		return nil, err
	}
	overrun := time.AfterFunc(l.QuickTime, func() { j.mayRunOn() })
	return func() {
		overrun.Stop()
		j.Finish()
	}, nil
}

func (l *Lanes) admit(limit int64, run func(*Job) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		// The body is read first, so that a slow client holds no lane.
		body, err := l.readBody(c, limit)
		if err != nil {
			refuseUnread(c, err)
			return nil
		}
		defer l.HeldBytes.Add(-int64(len(body)))
		j := &Job{Context: c, Ctx: c.Request().Context(), Body: body, arrived: time.Now(), lanes: l}
		defer j.Finish()
		return run(j)
	}
}

func (j *Job) runSlowly(handle func(*Job) error) error {
	if err := j.SlowDown(); err != nil {
		return err
	}
	return handle(j)
}

// TryQuickly starts small work in a quick lane, since its size does not tell how long a fit will take.
// Work that runs on moves to a slow lane; if none is free it stops, queues for one, and starts again.
func (j *Job) TryQuickly(handle func(*Job) error) error {
	if len(j.Body) > QuickBody {
		return j.runSlowly(handle)
	}
	if err := j.enter(j.lanes.QuickLane, j.lanes.QuickWait); err != nil {
		return err
	}
	connection := j.Ctx
	attempt, stop := context.WithCancel(connection)
	defer stop()
	overrun := time.AfterFunc(j.lanes.QuickTime, func() {
		if !j.mayRunOn() {
			stop()
		}
	})
	defer overrun.Stop()
	j.Ctx = attempt
	err := handle(j)
	if err == nil && attempt.Err() != nil {
		budget.CutShort(connection) // the work was stopped, and has answered with what it had
	}
	if !errors.Is(err, context.Canceled) || connection.Err() != nil || j.Response().Committed {
		return err
	}
	j.Ctx = connection
	return j.runSlowly(handle)
}
