package qp

import (
	"context"
	"time"

	"marginalia/models/budget"
)

const (
	// resumedRounds is how many rounds of the active set a guess gets.
	resumedRounds = 16
	// resumedShare is the part of the time left that it gets: one in so many.
	resumedShare = 8
)

// Resume looks for the optimum near a guess, which may be any finite numbers. It reports false if
// that takes long enough that a fresh start would be better.
func Resume(ctx context.Context, p Problem, guess []float64) (Solution, bool) {
	if deadline, limited := ctx.Deadline(); limited {
		var release context.CancelFunc
		ctx, release = budget.WithTimeout(ctx, time.Until(deadline)/resumedShare)
		defer release()
	}
	start := solver{Problem: p, beta: make([]float64, len(guess))}
	for i, b := range guess {
		start.move(i, b)
	}
	if start.unbounded {
		return Solution{}, false
	}
	start.rebalance()
	s := solve(ctx, p, start.beta, resumedRounds)
	return s, s.Settled
}
