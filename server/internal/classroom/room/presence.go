package room

import (
	"maps"
	"slices"
	"time"
)

// ReportEvery is how often a server repeats who is connected to it. A report is believed for three times as long.
const ReportEvery = 5 * time.Second

// presence lists the students' seats and the teacher's devices that listen on one server. It is never stored.
type presence struct {
	Server string   `json:"server"`
	Sorted []string `json:"connected"`
	heard  time.Time
}

func (p presence) stale() bool { return time.Since(p.heard) > 3*ReportEvery }

// ReportConnected tells every server that follows the room who listens on this one.
func (r *Room) ReportConnected(server string, names []string) error {
	return r.broadcast(presence{Server: server, Sorted: slices.Sorted(slices.Values(names))})
}

// takePresence returns false for a message of another kind.
func (r *Room) takePresence(message []byte) bool {
	p := decoded[presence](message)
	if p.Server == "" {
		return false
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	maps.DeleteFunc(r.presence, func(_ string, other presence) bool { return other.stale() })
	p.heard = time.Now()
	r.presence[p.Server] = p
	r.signal()
	return true
}

func (r *Room) isConnected(name string) bool {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.connected(name)
}

// connected is for a caller that holds the mutex.
func (r *Room) connected(name string) bool {
	for _, p := range r.presence {
		if _, found := slices.BinarySearch(p.Sorted, name); found && !p.stale() {
			return true
		}
	}
	return false
}
