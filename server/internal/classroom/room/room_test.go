package room

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"marginalia/models/notebook"
)

func keyNumber(i int) string { return fmt.Sprintf("%032d", i) }

func openRooms(t *testing.T) (*Rooms, Book) {
	t.Helper()
	rs := Open(Options{Dir: t.TempDir(), Log: slog.Default()})
	t.Cleanup(rs.Close)
	n := &notebook.Notebook{Cells: []notebook.Cell{{ID: "a", Type: notebook.Question}}}
	return rs, Book{Notebook: n, Handout: n}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestARushAtTheDoorFillsARoomExactly(t *testing.T) {
	rs, book := openRooms(t)
	r := must(rs.Start(t.Context(), keyNumber(0), book))
	var next, refused atomic.Int32
	var students sync.WaitGroup
	for range 16 {
		students.Go(func() {
			for i := int(next.Add(1)); i <= MaxStudents+20; i = int(next.Add(1)) {
				if _, err := r.Join(t.Context(), keyNumber(i)); errors.Is(err, errFull) {
					refused.Add(1)
				} else if err != nil {
					t.Error(err)
				}
			}
		})
	}
	students.Wait()
	if r.Students() != MaxStudents || refused.Load() != 20 {
		t.Errorf("%d seated and %d refused", r.Students(), refused.Load())
	}
}

func age(t *testing.T, r *Room, by time.Duration) {
	t.Helper()
	err := update(t.Context(), r, subject(r.Code, kindSteering), func(s Steering) (Steering, error) {
		s.Started = s.Started.Add(-by)
		return s, nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestRoomsAreCountedAndExpire(t *testing.T) {
	rs, book := openRooms(t)
	var all []*Room
	for i := range MaxRooms {
		all = append(all, must(rs.Start(t.Context(), keyNumber(i), book)))
	}
	attended, empty := all[0], all[1]
	must(attended.Join(t.Context(), keyNumber(1)))
	age(t, attended, Lifetime-time.Hour)
	if _, err := rs.Start(t.Context(), keyNumber(MaxRooms), book); !errors.Is(err, errTooManyRooms) {
		t.Fatalf("a room past the limit: %v", err)
	}
	age(t, attended, 2*time.Hour)
	if _, err := rs.Find(t.Context(), attended.Code); !errors.Is(err, ErrNoRoom) {
		t.Errorf("an expired room: %v", err)
	}
	age(t, empty, 2*emptyRoomGrace)
	for i := range 2 {
		must(rs.Start(t.Context(), keyNumber(MaxRooms+i), book))
	}
	for _, r := range []*Room{attended, empty} {
		if _, err := rs.link.lastOf(t.Context(), r.Code); !errors.Is(err, ErrNoRoom) {
			t.Errorf("a deleted room has left messages: %v", err)
		}
	}
}

func TestAStoreThatNobodyHasOpenedForAWeekIsDeleted(t *testing.T) {
	rs, book := openRooms(t)
	must(rs.Start(t.Context(), keyNumber(0), book))
	rs.Close()
	content := filepath.Join(rs.folder.storeDir(), "jetstream")
	if rs.folder.discardStale(); !exists(content) {
		t.Fatal("a fresh store was deleted")
	}
	longAgo := time.Now().Add(-Lifetime - time.Minute)
	err := filepath.WalkDir(content, func(path string, _ os.DirEntry, _ error) error {
		return os.Chtimes(path, longAgo, longAgo)
	})
	if rs.folder.discardStale(); err != nil || exists(content) {
		t.Errorf("the store is still there: %v", err)
	}
}

func TestGuessingIsSlowedButAClassIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var door Door
		door.Admit("school", "KP7RWM")
		start := time.Now()
		for range freeGuesses + 100*guessRate {
			if err := door.Wait(t.Context(), "school", "WWWWWW"); err != nil {
				t.Fatal(err)
			}
		}
		if took := time.Since(start); took != 100*time.Second {
			t.Errorf("the guesses took %v", took)
		}

		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		queued := make(chan error, 1)
		go func() { queued <- door.Wait(ctx, "school", "TTTTTT") }()
		synctest.Wait()
		for range 100 {
			go func() { _ = door.Wait(ctx, "school", "WWWWWW") }()
		}
		synctest.Wait()
		start = time.Now()
		if err := door.Wait(ctx, "school", "XXXXXX"); !errors.Is(err, errGuessing) {
			t.Errorf("behind a full queue: %v", err)
		}
		door.Admit("school", "TTTTTT")
		err := errors.Join(<-queued, door.Wait(ctx, "school", "KP7RWM"), door.Wait(ctx, "home", "XXXXXX"))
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
