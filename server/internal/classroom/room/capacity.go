package room

import "time"

// A script must not fill a room for good, yet a whole lecture hall may join from one address at once. So nobody is
// slowed or put out. Instead two kinds of seat do not count towards MaxStudents: those that were taken and never used,
// and those of a network that has taken more than half of a room, when the newcomer is from another.
const (
	// unusedAfter is how long a seat counts while its holder is not connected and has given nothing.
	unusedAfter = time.Minute
	// mostSeatsEver bounds the seats that can count, the unused and the removed ones included.
	mostSeatsEver = 10 * MaxStudents
)

// networkOf sorts addresses into 256 lots. That tells a crowd from the rest, and is too coarse to tell who anyone is.
func networkOf(code, address string) string { return digest(code + address)[:2] }

// reserve holds a seat for a newcomer while it is being written.
func (r *Room) reserve(seat, network string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case r.decisions.Ended:
		return errEnded
	case r.decisions.Locked:
		return errLocked
	case r.isFullFor(seat, network):
		return errFull
	}
	r.joining[seat] = true
	return nil
}

// isFullFor is for a caller that holds the mutex.
func (r *Room) isFullFor(newcomer, network string) bool {
	taken, ever := 0, len(r.seats)
	for other := range r.joining {
		if other != newcomer && r.seats[other] == 0 {
			taken++
		}
	}
	if taken+ever < MaxStudents {
		return false
	}
	takenBy, everBy := map[string]int{}, map[string]int{}
	for seat := range r.seats {
		joined := r.stored[subject(r.Code, kindSeat, seat)]
		from := string(joined.Value)
		everBy[from]++
		if !r.removed[seat] && (time.Since(joined.Written) < unusedAfter || r.connected(seat) || r.hasWork(seat)) {
			takenBy[from]++
			taken++
		}
	}
	// Only the largest network's seats go uncounted, and only for a newcomer from another. Were all large ones
	// excused, two could make room for each other without end.
	var crowd string
	for from, count := range everBy {
		if count > everBy[crowd] || count == everBy[crowd] && from < crowd {
			crowd = from
		}
	}
	if everBy[crowd] > MaxStudents/2 && decoded[string]([]byte(crowd)) != network {
		taken, ever = taken-takenBy[crowd], ever-everBy[crowd]
	}
	return taken >= MaxStudents || ever >= mostSeatsEver || len(r.seats) >= 2*mostSeatsEver
}

func (r *Room) hasWork(seat string) bool {
	for _, bySeat := range r.work {
		if _, found := bySeat[seat]; found {
			return true
		}
	}
	return false
}
