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
	// longestQueue is the longest that a request waits to try a code.
	longestQueue = 10 * time.Second
	// maxAddresses bounds the memory. Further addresses share one allowance.
	maxAddresses = 20_000
	// addressMemory is how long an address that has fallen silent is remembered.
	addressMemory = 3 * time.Hour
)

var errGuessing = models.Errorf(CodeTooFast, "Too many wrong codes have come from this network. Try again in a moment.")

// GuessLimiter slows the guessing of codes. Right and wrong codes wait in the same queue, so the wait tells a guesser
// nothing. A code that has worked from an address no longer waits there, so students who share it are not held up.
type GuessLimiter struct {
	mutex     sync.Mutex
	addresses map[string]*visitor
	cleared   time.Time
}

type visitor struct {
	limiter *rate.Limiter
	known   map[string]bool
	// seen is the last request, and admitted closes when a code next becomes known.
	seen     time.Time
	admitted chan struct{}
}

func (g *GuessLimiter) visitor(address string) *visitor {
	if g.addresses == nil {
		g.addresses = map[string]*visitor{}
	}
	if time.Since(g.cleared) > time.Minute {
		g.cleared = time.Now()
		for other, v := range g.addresses {
			if idle := time.Since(v.seen); idle > addressMemory || idle > time.Minute && len(v.known) == 0 {
				delete(g.addresses, other)
			}
		}
	}
	if g.addresses[address] == nil && len(g.addresses) >= maxAddresses {
		address = ""
	}
	if g.addresses[address] == nil {
		g.addresses[address] = &visitor{
			limiter: rate.NewLimiter(guessRate, freeGuesses), known: map[string]bool{}, admitted: make(chan struct{}),
		}
	}
	g.addresses[address].seen = time.Now()
	return g.addresses[address]
}

// Wait returns when it is an address's turn to try a code.
func (g *GuessLimiter) Wait(ctx context.Context, address, code string) error {
	g.mutex.Lock()
	v := g.visitor(address)
	known, admitted := v.known[code], v.admitted
	g.mutex.Unlock()
	if known {
		return nil
	}
	slot := v.limiter.Reserve()
	if slot.Delay() > longestQueue {
		slot.Cancel()
		return errGuessing
	}
	for due := time.After(slot.Delay()); !known; {
		select {
		case <-due:
			return nil
		case <-ctx.Done():
			slot.Cancel()
			return ctx.Err()
		case <-admitted:
			g.mutex.Lock()
			known, admitted = v.known[code], v.admitted
			g.mutex.Unlock()
		}
	}
	slot.Cancel()
	return nil
}

// Admit notes that someone at an address knows a code.
func (g *GuessLimiter) Admit(address, code string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if v := g.visitor(address); !v.known[code] {
		v.known[code] = true
		close(v.admitted)
		v.admitted = make(chan struct{})
	}
}
