package room

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"marginalia/models"
)

const (
	// An address may try freeGuesses unknown codes at once, and then guessRate a second.
	guessRate, freeGuesses = 2, 30
	// longestQueue is the longest wait for a turn.
	longestQueue = 10 * time.Second
	// maxAddresses bounds the memory. Further addresses share one allowance.
	maxAddresses = 20_000
	// addressMemory is how long an address that has fallen silent is remembered.
	addressMemory = 3 * time.Hour
)

var errGuessing = models.Errorf(CodeTooFast, "Too many wrong codes have come from this network. Try again in a moment.")

// GuessLimiter slows the guessing of codes. Right and wrong codes wait in the same queue, so the wait tells a guesser
// nothing. A code that has worked from an address no longer waits there, so a class behind one router is not held up.
type GuessLimiter struct {
	mutex     sync.Mutex
	addresses map[string]*visitor
	cleared   time.Time
}

type visitor struct {
	turns *rate.Limiter
	known map[string]bool
	// seen is the last request, and admitted closes when a code next becomes known.
	seen     time.Time
	admitted chan struct{}
}

func (d *GuessLimiter) visitor(address string) *visitor {
	if d.addresses == nil {
		d.addresses = map[string]*visitor{}
	}
	if time.Since(d.cleared) > time.Minute {
		d.cleared = time.Now()
		for other, v := range d.addresses {
			if idle := time.Since(v.seen); idle > addressMemory || idle > time.Minute && len(v.known) == 0 {
				delete(d.addresses, other)
			}
		}
	}
	if d.addresses[address] == nil && len(d.addresses) >= maxAddresses {
		address = ""
	}
	if d.addresses[address] == nil {
		d.addresses[address] = &visitor{
			turns: rate.NewLimiter(guessRate, freeGuesses), known: map[string]bool{}, admitted: make(chan struct{}),
		}
	}
	d.addresses[address].seen = time.Now()
	return d.addresses[address]
}

// Wait returns when it is an address's turn to try a code.
func (d *GuessLimiter) Wait(ctx context.Context, address, code string) error {
	d.mutex.Lock()
	v := d.visitor(address)
	known, admitted := v.known[code], v.admitted
	d.mutex.Unlock()
	if known {
		return nil
	}
	turn := v.turns.Reserve()
	if turn.Delay() > longestQueue {
		turn.Cancel()
		return errGuessing
	}
	for due := time.After(turn.Delay()); !known; {
		select {
		case <-due:
			return nil
		case <-ctx.Done():
			turn.Cancel()
			return ctx.Err()
		case <-admitted:
			d.mutex.Lock()
			known, admitted = v.known[code], v.admitted
			d.mutex.Unlock()
		}
	}
	turn.Cancel()
	return nil
}

// Admit notes that someone at an address knows a code.
func (d *GuessLimiter) Admit(address, code string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if v := d.visitor(address); !v.known[code] {
		v.known[code] = true
		close(v.admitted)
		v.admitted = make(chan struct{})
	}
}
