package room

import (
	"errors"
	"fmt"
	"testing"

	"marginalia/server/internal/classroom/storage"
)

func TestAScriptCannotKeepTheSeats(t *testing.T) {
	_, book := openRooms(t)
	where := storage.Options{Dir: t.TempDir()}
	rs := roomsAt(t, where, 0)
	r, next := must(rs.Start(t.Context(), keyNumber(0), book)), 0
	// joinAll takes every seat that it can get.
	joinAll := func(address string) (seats []string) {
		for {
			next++
			seat, err := r.Join(t.Context(), keyNumber(next), address)
			if errors.Is(err, errFull) {
				return seats
			}
			do(t, err)
			seats = append(seats, seat)
		}
	}
	taken := joinAll("school")
	if len(taken) != MaxStudents {
		t.Fatalf("one address got %d seats", len(taken))
	}

	// Of 10 seats that were taken a while ago, one has work and one is connected.
	do(t, r.Deal(t.Context(), taken[0], "a"))
	r.takePresence(must(encode(presence{Server: "here", Sorted: taken[1:2]})))
	for _, seat := range taken[:10] {
		r.mutex.Lock()
		joined := r.stored[subject(r.Code, kindSeat, seat)]
		joined.Written = joined.Written.Add(-unusedAfter)
		r.stored[joined.Subject] = joined
		r.mutex.Unlock()
	}
	if more := joinAll("school"); len(more) != 8 {
		t.Errorf("%d unused seats made way", len(more))
	}

	rs.Close()
	r = must(roomsAt(t, where, 0).Find(t.Context(), r.Code))
	elsewhere := "home"
	for i := 0; networkOf(r.Code, elsewhere) == networkOf(r.Code, "school"); i++ {
		elsewhere = fmt.Sprint("home", i)
	}
	if others := joinAll(elsewhere); len(others) != MaxStudents {
		t.Errorf("after a restart, another address got %d seats", len(others))
	}
}
