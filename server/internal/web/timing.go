package web

import (
	"fmt"
	"sync"
	"time"

	"marginalia/models/budget"
)

const (
	// loadSpan is the stretch of time over which load is judged.
	loadSpan = time.Second
	// busyShare of the cores' time is the load above which pages are asked to send one request at a time.
	busyShare = 0.7
)

// load measures how much of the cores' time goes into answers.
type load struct {
	mutex   sync.Mutex
	since   time.Time
	worked  time.Duration
	wasBusy bool
}

// add counts an answer, and reports whether the server is busy: in this span of time, or in the one just past.
func (l *load) add(took time.Duration, now time.Time) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	most := time.Duration(busyShare * float64(loadSpan) * float64(budget.Cores))
	if age := now.Sub(l.since); age > loadSpan {
		l.since, l.worked, l.wasBusy = now, 0, l.worked > most && age < 2*loadSpan
	}
	l.worked += min(took, loadSpan)
	return l.wasBusy || l.worked > most
}

// timing words a Server-Timing header, by which the page tells the network's wait from the server's.
func (j *Job) timing() string {
	now := time.Now()
	took := now.Sub(j.arrived)
	header := fmt.Sprintf("app;dur=%.1f", took.Seconds()*1000)
	if j.lanes.load.add(took, now) {
		header += ", busy"
	}
	return header
}
