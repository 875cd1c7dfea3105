package room

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"marginalia/models/notebook"
	"marginalia/server/internal/classroom/storage"
)

func keyNumber(i int) string { return fmt.Sprintf("%032d", i) }

func openRooms(t *testing.T) (*Rooms, Book) {
	t.Helper()
	rs := roomsAt(t, storage.Options{Dir: t.TempDir()}, 0)
	n := must(notebook.Decode([]byte(`{"format": "marginalia", "version": 2, "cells": [{"id": "a", "type": "question"}]}`)))
	return rs, Book{Notebook: n, Handout: n}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestARushToJoinFillsARoomExactly(t *testing.T) {
	rs, book := openRooms(t)
	r := must(rs.Start(t.Context(), keyNumber(0), book))
	var next, refused atomic.Int32
	var students sync.WaitGroup
	for range 16 {
		students.Go(func() {
			for i := int(next.Add(1)); i <= MaxStudents+20; i = int(next.Add(1)) {
				if _, err := r.Join(t.Context(), keyNumber(i), "school"); errors.Is(err, errFull) {
					refused.Add(1)
				} else if err != nil {
					t.Error(err)
				}
			}
		})
	}
	students.Wait()
	if seated, _ := r.Students(); seated != MaxStudents || refused.Load() != 20 {
		t.Errorf("%d seated and %d refused", seated, refused.Load())
	}
}

func age(t *testing.T, r *Room, by time.Duration) {
	t.Helper()
	err := update(t.Context(), r, subject(r.Code, kindDecisions), func(s Decisions) (Decisions, error) {
		s.Started = s.Started.Add(-by)
		return s, nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestGuessingIsSlowedButAClassIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var limiter GuessLimiter
		limiter.Admit("school", "KP7RWM")
		start := time.Now()
		for range freeGuesses + 100*guessRate {
			if err := limiter.Wait(t.Context(), "school", "WWWWWW"); err != nil {
				t.Fatal(err)
			}
		}
		if took := time.Since(start); took != 100*time.Second {
			t.Errorf("the guesses took %v", took)
		}

		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		queued := make(chan error, 1)
		go func() { queued <- limiter.Wait(ctx, "school", "TTTTTT") }()
		synctest.Wait()
		for range 100 {
			go func() { _ = limiter.Wait(ctx, "school", "WWWWWW") }()
		}
		synctest.Wait()
		start = time.Now()
		if err := limiter.Wait(ctx, "school", "XXXXXX"); !errors.Is(err, errGuessing) {
			t.Errorf("behind a full queue: %v", err)
		}
		limiter.Admit("school", "TTTTTT")
		err := errors.Join(<-queued, limiter.Wait(ctx, "school", "KP7RWM"), limiter.Wait(ctx, "home", "XXXXXX"))
		if err != nil || time.Since(start) > 0 {
			t.Errorf("known codes and other addresses waited %v: %v", time.Since(start), err)
		}
	})
}

func TestAFeedGivesOnlyTheLatestOfWhatChanged(t *testing.T) {
	var feed Feed
	set := func(values map[string]any) {
		if err := feed.Set(values, func(name string) bool { return name == "gone" }); err != nil {
			t.Fatal(err)
		}
	}
	set(map[string]any{"a": 1, "b": "one\ntwo", "gone": true})
	_, version, changed := feed.Since(0)
	set(map[string]any{"a": 1})
	select {
	case <-changed:
		t.Error("the same value woke the listeners")
	default:
	}
	set(map[string]any{"a": 2})
	set(map[string]any{"a": 3})
	<-changed
	news, _, _ := feed.Since(version)
	everything, _, _ := feed.Since(0)
	if fmt.Sprintf("%s", news) != `["a":3]` || len(everything) != 2 ||
		strings.Contains(fmt.Sprintf("%s", everything), "\n") {
		t.Errorf("news %s, of %s", news, everything)
	}
}
