package room

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"marginalia/server/internal/classroom/storage"
)

func do(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// insideAndOutside runs a test with NATS in the program, and with one on loopback.
func insideAndOutside(t *testing.T, test func(*testing.T, storage.Options)) {
	t.Run("inside", func(t *testing.T) { test(t, storage.Options{Dir: t.TempDir()}) })
	t.Run("outside", func(t *testing.T) {
		outside := must(natsserver.NewServer(&natsserver.Options{
			Host: "127.0.0.1", Port: -1, NoSigs: true, NoLog: true, JetStream: true, StoreDir: t.TempDir(),
		}))
		t.Cleanup(outside.Shutdown)
		outside.Start()
		outside.ReadyForConnections(time.Minute)
		test(t, storage.Options{URL: outside.ClientURL()})
	})
}

func roomsAt(t *testing.T, where storage.Options, quota int64) *Rooms {
	where.Log = slog.New(slog.DiscardHandler)
	rs := Open(Options{where, quota})
	t.Cleanup(rs.Close)
	return rs
}

func TestEndedRoomsNeitherBlockNorGo(t *testing.T) {
	rs, book := openRooms(t)
	var codes []string
	for i := range 210 {
		r := must(rs.Start(t.Context(), keyNumber(i), book))
		do(t, r.Decide(t.Context(), Decision{End: true}))
		codes = append(codes, r.Code)
	}
	for _, code := range codes {
		must(rs.Find(t.Context(), code))
	}
}

func TestRoomsAreBoundedBySpaceAndExpire(t *testing.T) {
	insideAndOutside(t, func(t *testing.T, where storage.Options) {
		_, book := openRooms(t)
		rs, next := roomsAt(t, where, 6*roomSpace), 0 // three quarters hold four rooms
		start := func() (*Room, error) {
			next++
			rs.searched = time.Time{}
			return rs.Start(t.Context(), keyNumber(next), book)
		}
		startsJustOne := func(why string) {
			t.Helper()
			_, first := start()
			if _, second := start(); first != nil || !errors.Is(second, errNoSpace) {
				t.Fatalf("%s: %v, then %v", why, first, second)
			}
		}
		attended, ended, deserted := must(start()), must(start()), must(start())
		must(attended.Join(t.Context(), keyNumber(100), "school"))
		do(t, ended.Decide(t.Context(), Decision{End: true}))
		age(t, attended, Lifetime-time.Hour)
		age(t, ended, Lifetime-time.Hour)
		startsJustOne("at first")
		must(attended.Join(t.Context(), keyNumber(101), "school"))

		age(t, deserted, 2*emptyRoomGrace)
		startsJustOne("a room is deserted")
		do(t, rs.Delete(t.Context(), ended.Code))
		startsJustOne("a room is deleted")
		age(t, attended, 2*time.Hour)
		do(t, errors.Join(rs.sweep(t.Context()), rs.locked(func() error { return rs.measure(t.Context()) })))
		startsJustOne("a room has expired")
		for _, r := range []*Room{attended, ended, deserted} {
			_, found := rs.Find(t.Context(), r.Code)
			if _, left := rs.storage.Last(t.Context(), subject(r.Code, kindBook)); !errors.Is(found, ErrNoRoom) ||
				!errors.Is(left, storage.ErrNothing) {
				t.Errorf("a room that should be gone: %v, %v", found, left)
			}
		}
	})
}

func TestADeletedRoomStaysDeleted(t *testing.T) {
	insideAndOutside(t, func(t *testing.T, where storage.Options) {
		_, book := openRooms(t)
		first := roomsAt(t, where, 0)
		r, second := must(first.Start(t.Context(), keyNumber(0), book)), first
		must(r.Join(t.Context(), keyNumber(1), "school"))
		if where.URL != "" {
			second = roomsAt(t, where, 0)
		}
		do(t, second.Delete(t.Context(), r.Code))
		r.astray.Store(true) // as after a broken connection
		if _, err := first.Find(t.Context(), r.Code); !errors.Is(err, ErrNoRoom) {
			t.Errorf("found: %v", err)
		}
		<-r.Done()
		if again := must(first.Start(t.Context(), keyNumber(0), book)); len(again.Seats()) != 0 {
			t.Error("the same key got the old students back")
		}
	})
}

func TestFilesThatNobodyHasOpenedForAWeekAreDeleted(t *testing.T) {
	_, book := openRooms(t)
	dir := t.TempDir()
	rs := roomsAt(t, storage.Options{Dir: dir}, 0)
	must(rs.Start(t.Context(), keyNumber(0), book))
	rs.Close()
	do(t, os.Mkdir(filepath.Join(dir, "classes", "damaged"), 0o700))
	do(t, os.WriteFile(filepath.Join(dir, "classes", "damaged", "1.blk"), nil, 0o600))
	blocksAfter := func(age time.Duration) (blocks int) {
		do(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			return os.Chtimes(path, time.Time{}, time.Now().Add(-age))
		}))
		rs.storage.DiscardStale()
		do(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".blk" {
				blocks++
			}
			return err
		}))
		return blocks
	}
	if young, old := blocksAfter(Lifetime-time.Minute), blocksAfter(Lifetime+time.Minute); young != 2 || old != 0 {
		t.Errorf("%d files are left just before their time, and %d just after", young, old)
	}
}
