package room

import (
	"cmp"
	"context"
	"slices"
)

// Seat is one student, as the teacher sees them.
type Seat struct {
	// Number is the place in the order of joining, from 1. It is never given out again.
	Number int `json:"number"`
	// Answered counts the cells that the student has given something for.
	Answered  int  `json:"answered"`
	Connected bool `json:"connected"`
}

// SeatOf returns the seat of a student's key, and its number. That is 0 if the key has never joined.
func (r *Room) SeatOf(key string) (seat string, number int) {
	seat = digest(r.Code + key)
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return seat, r.seats[seat]
}

// IsRemoved tells whether the teacher has removed a seat.
func (r *Room) IsRemoved(seat string) bool { return read(r, &r.removed)[seat] }

// Removed counts the seats that the teacher has removed.
func (r *Room) Removed() int { return len(read(r, &r.removed)) }

// Students counts those who have joined and not been removed, and those of them who are connected now.
func (r *Room) Students() (joined, connected int) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	for seat := range r.seats {
		if r.removed[seat] {
			continue
		}
		if joined++; r.connected(seat) {
			connected++
		}
	}
	return joined, connected
}

// Seats lists the students in the order of joining.
func (r *Room) Seats() []Seat {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	seats := []Seat{}
	for id, number := range r.seats {
		seat := Seat{Number: number, Connected: r.connected(id)}
		for _, bySeat := range r.work {
			if w := bySeat[id]; w.Guess != "" || w.Line != nil || len(w.Points)+len(w.Solved) > 0 {
				seat.Answered++
			}
		}
		if !r.removed[id] {
			seats = append(seats, seat)
		}
	}
	slices.SortFunc(seats, func(a, b Seat) int { return cmp.Compare(a.Number, b.Number) })
	return seats
}

// Join seats the holder of a key. Whoever has a seat keeps it, also in a room that is locked.
func (r *Room) Join(ctx context.Context, key, address string) (seat string, err error) {
	if err := checkKey(key); err != nil {
		return "", err
	}
	seat, number := r.SeatOf(key)
	if r.IsRemoved(seat) {
		return "", ErrRemoved
	} else if number > 0 {
		return seat, nil
	}
	network := networkOf(r.Code, address)
	if err := r.reserve(seat, network); err != nil {
		return "", err
	}
	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.joining, seat)
	}()
	return seat, update(ctx, r, subject(r.Code, kindSeat, seat), func(old string) (string, error) {
		return cmp.Or(old, network), nil
	})
}

// Remove takes the seats of these numbers out of the room, with all that they have given.
func (r *Room) Remove(ctx context.Context, numbers []int) error {
	if len(numbers) > 2*mostSeatsEver {
		return invalid("A class has at most %d seats.", 2*mostSeatsEver)
	}
	numbers = slices.Sorted(slices.Values(numbers))
	return update(ctx, r, subject(r.Code, kindRemoved), func(seats []string) ([]string, error) {
		r.mutex.RLock()
		defer r.mutex.RUnlock()
		for seat, number := range r.seats {
			if _, found := slices.BinarySearch(numbers, number); found {
				seats = append(seats, seat)
			}
		}
		slices.Sort(seats)
		return slices.Compact(seats), nil
	})
}

// takeRemoved drops the work of removed seats. The caller holds the mutex.
func (r *Room) takeRemoved(seats []string, sequence uint64) {
	r.removed = map[string]bool{}
	for _, seat := range seats {
		r.removed[seat] = true
		for cell, bySeat := range r.work {
			if _, found := bySeat[seat]; found {
				delete(bySeat, seat)
				r.worked[cell] = sequence
				r.workBytes -= len(r.stored[subject(r.Code, kindWork, cell, seat)].Value)
			}
		}
	}
}
