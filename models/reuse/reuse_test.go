package reuse

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"marginalia/models/budget"
)

// counting is work that gives the number of its run, after then has returned.
func counting(runs *int, key byte, then func(context.Context, func(any)) error) Work[int] {
	return Work[int]{Key: Key{key}, Run: func(ctx context.Context, tell func(any)) (int, error) {
		*runs++
		return *runs, then(ctx, tell)
	}}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TestCallersShareOneRunAndItsNewsThoughTheFirstLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, runs := &Store{}, 0
		work := counting(&runs, 0, func(ctx context.Context, tell func(any)) error {
			tell("early")
			time.Sleep(time.Second)
			tell("late")
			return pause(ctx, time.Second)
		})
		first, leave := context.WithCancel(t.Context())
		go func() {
			if _, err := work.Do(first, s); !errors.Is(err, context.Canceled) {
				t.Error("the one who left got", err)
			}
		}()
		synctest.Wait()
		stalled := work
		stalled.Hear = func(any) { time.Sleep(time.Hour) }
		go func() { _, _ = stalled.Do(t.Context(), s) }()
		time.AfterFunc(time.Millisecond, leave)
		heard, start, listening := "", time.Now(), work
		listening.Hear = func(news any) { heard += news.(string) + " " }
		got, err := listening.Do(t.Context(), s)
		if got != 1 || err != nil || runs != 1 || heard != "early late " || time.Since(start) != 2*time.Second {
			t.Errorf("got %d, %v after %d runs and %v, and heard %q", got, err, runs, time.Since(start), heard)
		}
		time.Sleep(3 * time.Hour)
	})
}

func TestWorkStopsWhenAllHaveLeftAndIsThenStartedAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, runs, start := &Store{Capacity: 1 << 20}, 0, time.Now()
		work := counting(&runs, 0, func(ctx context.Context, _ func(any)) error {
			_ = pause(ctx, time.Hour) // work may swallow its cancellation
			return nil
		})
		ctx, leave := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, leave)
		if _, err := work.Do(ctx, s); !errors.Is(err, context.Canceled) || time.Since(start) != time.Second {
			t.Error(err, time.Since(start))
		}
		if got, err := work.Do(t.Context(), s); got != 2 || err != nil {
			t.Error(got, err)
		}
	})
}

func TestOnlyWholeResultsAreKept(t *testing.T) {
	outOfTime := func(ctx context.Context, _ func(any)) error {
		ctx, release := budget.WithTimeout(ctx, time.Second)
		defer release()
		<-ctx.Done()
		return nil
	}
	for name, c := range map[string]struct {
		then func(context.Context, func(any)) error
		runs int
		err  string
	}{
		"whole":       {func(context.Context, func(any)) error { return nil }, 1, ""},
		"failed":      {func(context.Context, func(any)) error { return errors.New("no") }, 2, "no"},
		"panicked":    {func(context.Context, func(any)) error { panic("oops") }, 2, "oops"},
		"out of time": {outOfTime, 2, ""},
		"at the caller's deadline": {func(ctx context.Context, _ func(any)) error {
			<-ctx.Done()
			return nil
		}, 2, ""},
		"made from a partial result": {func(ctx context.Context, _ func(any)) error {
			_, err := counting(new(int), 1, outOfTime).Do(ctx, &Store{})
			return err
		}, 2, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, runs := &Store{Capacity: 1 << 20}, 0
			for range 2 {
				ctx, release := context.WithTimeout(t.Context(), 10*time.Second)
				_, err := counting(&runs, 0, c.then).Do(ctx, s)
				if release(); (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
					t.Errorf("%s: %v", name, err)
				}
			}
			if runs != c.runs {
				t.Errorf("%s: %d runs", name, runs)
			}
		})
	}
}

func TestTheLeastRecentlyUsedResultMakesWayAndAllExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, made := &Store{Capacity: 2_500_000}, ""
		ask := func(keys string) {
			for _, key := range []byte(keys) {
				_, _ = Work[[]byte]{Key: Key{key}, Run: func(context.Context, func(any)) ([]byte, error) {
					made += string(key)
					return make([]byte, map[bool]int{false: 1e6, true: 3e6}[key == 'X']), nil
				}}.Do(t.Context(), s)
			}
		}
		if ask("abacXXacb"); made != "abcXXb" {
			t.Error("made", made)
		}
		for range 3 {
			time.Sleep(lifetime - time.Second)
			if ask("b"); made != "abcXXb" {
				t.Error("a result that is in use has expired:", made)
			}
		}
		time.Sleep(lifetime + time.Second)
		if synctest.Wait(); s.held != 0 || len(s.runs) != 0 {
			t.Error("still held:", s.held, len(s.runs))
		}
	})
}

func TestSizeCountsWhatIsPrivateOnceAndSurvivesCycles(t *testing.T) {
	type node struct {
		next  *node
		rows  [][]float64
		notes map[string]any
	}
	row := make([]float64, 100_000)
	n := &node{rows: [][]float64{row, row}, notes: map[string]any{"a": strings.Repeat("x", 200_000)}}
	n.next = n
	if size := sizeOf(n) - overhead; size < 1e6 || size > 1e6+1000 {
		t.Error(size)
	}
}
