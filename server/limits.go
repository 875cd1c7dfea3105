package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

const (
	// quickBody is the largest request taken for quick work: about 3,000 points.
	quickBody = 160 << 10
	// quickTime is how long work may run before it needs a slow lane.
	quickTime = time.Second
	// How long a request may wait for each kind of lane.
	quickWait = 3 * time.Second
	slowWait  = 15 * time.Second
	// maxHeldBytes bounds the large bodies that are being read, waiting or worked on.
	maxHeldBytes = 192 << 20
)

// lanes bounds concurrent work, whoever asks for it. Slow work has few lanes, so drags always find a free core soon.
type lanes struct {
	quick, slow chan struct{}
	heldBytes   atomic.Int64
}

func newLanes() *lanes {
	cores := runtime.GOMAXPROCS(0)
	return &lanes{quick: make(chan struct{}, 4*cores), slow: make(chan struct{}, max(2, cores))}
}

func enter(ctx context.Context, lane chan struct{}, wait time.Duration) error {
	select {
	case lane <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return errBusy
	}
}

// job is a request whose body has been read and which holds a lane. Its context ends when the connection closes.
type job struct {
	echo.Context
	ctx   context.Context
	body  []byte
	lanes *lanes

	mutex    sync.Mutex
	lane     chan struct{}
	finished bool
}

// slowDown gives up a quick lane and waits for a slow one.
func (j *job) slowDown(wait time.Duration) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.finished || j.lane == j.lanes.slow {
		return nil
	}
	j.leave()
	if err := enter(j.ctx, j.lanes.slow, wait); err != nil {
		return err
	}
	j.lane = j.lanes.slow
	return nil
}

// finish frees the job's lane for good.
func (j *job) finish() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.leave()
	j.finished = true
}

func (j *job) leave() {
	if j.lane != nil {
		<-j.lane
		j.lane = nil
	}
}

// quick admits work that is usually brief. Should it run on, it moves to a slow lane, or is stopped if none is free.
func (s *server) quick(handle func(*job) error) echo.HandlerFunc {
	return s.work.admit(handle, notebook.MaxBytes, true)
}

func (s *server) slow(handle func(*job) error) echo.HandlerFunc {
	return s.work.admit(handle, notebook.MaxBytes, false)
}

func (s *server) upload(handle func(*job) error) echo.HandlerFunc {
	return s.work.admit(handle, dataset.MaxFileSize, false)
}

func (l *lanes) admit(handle func(*job) error, limit int64, brief bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		// The body is read first, so that a slow client holds no lane.
		meter := &meteredReader{Reader: http.MaxBytesReader(c.Response().Writer, c.Request().Body, limit), held: &l.heldBytes}
		defer func() { l.heldBytes.Add(-meter.read) }()
		body, err := readBody(c.Request(), meter, limit)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(c.Request().Context())
		j := &job{Context: c, ctx: ctx, body: body, lanes: l}
		defer cancel()
		defer j.finish()
		if !brief || len(body) > quickBody {
			if err := j.slowDown(slowWait); err != nil {
				return err
			}
			return handle(j)
		}
		if err := enter(ctx, l.quick, quickWait); err != nil {
			return err
		}
		j.lane = l.quick
		overrun := time.AfterFunc(quickTime, func() {
			if j.slowDown(time.Millisecond) != nil {
				cancel()
			}
		})
		defer overrun.Stop()
		return handle(j)
	}
}

// meteredReader counts what all requests hold, and refuses a large body when that is too much.
type meteredReader struct {
	io.Reader
	held *atomic.Int64
	read int64
}

func (m *meteredReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.read += int64(n)
	if m.held.Add(int64(n)) > maxHeldBytes && m.read > quickBody {
		return n, errBusy
	}
	return n, err
}

func readBody(request *http.Request, reader io.Reader, limit int64) ([]byte, error) {
	tooLarge := func() error {
		return models.Errorf(models.CodeTooLarge, "This is larger than the limit of %d MB.", limit>>20)
	}
	if request.ContentLength > limit {
		return nil, tooLarge()
	}
	body, err := io.ReadAll(reader)
	_, pastLimit := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil || errors.Is(err, errBusy):
		return body, err
	case pastLimit:
		return nil, tooLarge()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, models.Errorf(codeTimeout, "The request did not arrive within a minute.")
	}
	return nil, invalid("The request broke off before its end.")
}
