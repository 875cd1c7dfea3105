package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"marginalia/models"
	"marginalia/models/notebook"
)

const editInterval = 200 * time.Millisecond

// A tally gathers how many clients' requests were answered.
type tally struct {
	sync.WaitGroup
	mutex    sync.Mutex
	times    []time.Duration
	failures int
}

func (t *tally) add(since time.Time, failed bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.times = append(t.times, time.Since(since)); failed {
		t.failures++
	}
}

// edits has users edit their own 60 points five times a second, and describes how they were answered.
// An edit's time counts from when it was due, so that a slow answer cannot hide those held up behind it.
func (s *site) edits(ctx context.Context, users int) (words string, overloaded bool) {
	var t tally
	start := time.Now()
	for user := range users {
		t.Go(func() {
			cell, data := newCell(notebook.SVM, rbf(0.5, 1)), moonData(60, uint64(user))
			if user%2 == 1 {
				cell = newCell(notebook.Regression, models.Params{"lambda": 10})
			}
			due := start.Add(editInterval * time.Duration(user) / time.Duration(users))
			var last answer
			for ; due.Sub(start) < crowdTime && ctx.Err() == nil; due = due.Add(editInterval) {
				data.Points[0].X += 0.01
				request := s.cellRequest(holding(cell, data), last.body)
				time.Sleep(time.Until(due))
				var err error
				last, err = s.succeed(ctx, "ui/cell", request)
				t.add(due, err != nil)
			}
		})
	}
	t.Wait()
	words = fmt.Sprintf("%d edits, %d failed; median %.1f ms, 95%% within %.1f ms, slowest %.0f ms; peak %s",
		len(t.times), t.failures, quantile(t.times, 0.5), quantile(t.times, 0.95), quantile(t.times, 1), s.peakMemory())
	return words, quantile(t.times, 0.95) > 1000
}

func (b *bench) wholeClass(ctx context.Context) error {
	for _, users := range b.Users {
		overloaded := false
		err := b.withSite(ctx, func(s *site) error {
			var words string
			words, overloaded = s.edits(ctx, users)
			each := s.cpuTime().Seconds() / (float64(users) * float64(crowdTime/editInterval))
			fmt.Printf("%d users: %s; the server's CPU %.2f ms an edit\n", users, words, 1000*each)
			return nil
		})
		if err != nil || overloaded {
			return err
		}
	}
	return nil
}

// underPressure times ten users' edits while four clients repeat the heaviest requests that are allowed.
func (b *bench) underPressure(ctx context.Context) error {
	svm := func(n int, gamma, c float64) []byte {
		return encode(models.Request{Model: models.SVM, Params: rbf(gamma, c), Points: moons(n, 1)})
	}
	hardest := svm(models.MaxPoints, 1000, 1e6)
	var table []byte
	for i := 0; len(table) < 19_900_000; i++ {
		table = fmt.Appendf(table, "%d,%d\n", i%997, i%991)
	}
	for _, heavy := range []struct {
		name, path string
		body       []byte
	}{
		{"hardest fit, 25,000 points", "api/v1/fit", hardest},
		{"hard fit in a small body", "api/v1/fit", svm(2400, 30, 1e9)},
		{"cross-validation", "api/v1/crossval", hardest},
		{"PNG of 25,000 points", "api/v1/figure?format=png", svm(models.MaxPoints, 0.5, 1)},
		{"20 MB import", "api/v1/import?sample=true", table},
	} {
		err := b.withSite(ctx, func(s *site) error {
			var (
				group    sync.WaitGroup
				mutex    sync.Mutex
				statuses = map[int]int{}
			)
			pressing, stop := context.WithCancel(ctx)
			for client := range 4 {
				// Identical requests would share one computation.
				body := append(slices.Clone(heavy.body), strings.Repeat("\n", client)...)
				group.Go(func() {
					for pressing.Err() == nil {
						a, err := s.post(pressing, heavy.path, body)
						if mutex.Lock(); err == nil {
							statuses[a.status]++
						}
						if mutex.Unlock(); a.status == http.StatusServiceUnavailable {
							time.Sleep(100 * time.Millisecond)
						}
					}
				})
			}
			result, _ := s.edits(ctx, 10)
			stop()
			group.Wait()
			fmt.Printf("%s (answers by status: %v)\n  %s\n", heavy.name, statuses, result)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
