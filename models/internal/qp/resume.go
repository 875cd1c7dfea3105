package qp

import (
	"context"
	"time"

	"gonum.org/v1/gonum/stat"

	"marginalia/models/budget"
)

const (
	// resumedRounds is how many rounds of the active set a guess gets.
	resumedRounds = 16
	// resumedShare is the part of the time left that it gets: one in so many.
	resumedShare = 8
	// A guess that was scaled up by between leastRatio and mostRatio tells which variables are in doubt.
	leastRatio, mostRatio = 1.5, 150
)

// Resume looks for the optimum near a guess, which may be any finite numbers. It reports false if
// that takes long enough that a fresh start would be better.
func Resume(ctx context.Context, p Problem, guess []float64) (Solution, bool) {
	start := solver{Problem: p, beta: make([]float64, len(guess))}
	for i, b := range guess {
		start.move(i, b)
	}
	if start.unbounded {
		return Solution{}, false
	}
	start.rebalance()
	s := newSolver(p)
	defer s.columns.release()
	s.leaveZero(ctx, start.beta)
	if ratio := s.enlargement(); ratio > leastRatio && ratio < mostRatio {
		if !s.wide() {
			return Solution{}, false
		}
		// This is the last stage of a fresh start, and so needs no limit.
		s.fromNarrower(ctx, ratio)
	} else {
		s.rounds = resumedRounds
		if deadline, limited := ctx.Deadline(); limited {
			var release context.CancelFunc
			ctx, release = budget.WithTimeout(ctx, time.Until(deadline)/resumedShare)
			defer release()
		}
	}
	found := s.finish(ctx)
	return found, found.Settled
}

// enlargement returns the ratio by which β and its bounds were scaled up from an optimum, where Kβ + b = t at the free
// variables. It is 0 or NaN for a problem that coarsen would not solve in stages.
func (s *solver) enlargement() float64 {
	if !s.large() || !s.pressed(leastPressed) {
		return 0
	}
	var targets, products []float64
	for i, target := range s.Targets {
		if s.isFree(i) {
			targets, products = append(targets, target), append(products, target-s.residual[i])
		}
	}
	_, slope := stat.LinearRegression(targets, products, nil, false)
	return slope
}
