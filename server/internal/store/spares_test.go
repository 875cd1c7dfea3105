package store

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// noise cannot be packed, so it takes the room that its length says.
func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // it never fails
	return content
}

func putSpare(t *testing.T, s *Spares, key Key, id string, revision int64, content []byte, want error) {
	t.Helper()
	if err := s.Put(key, id, revision, content); !errors.Is(err, want) {
		t.Fatalf("putting %s at revision %d: got %v, want %v", id, revision, err, want)
	}
}

func holdsSpare(t *testing.T, s *Spares, key Key, id string, want []byte) {
	t.Helper()
	if got, err := s.Get(key, id); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("the spare %s is %.40q, %v; want %.40q", id, got, err, want)
	}
}

func spareFiles(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*")) // the pattern is valid
	return files
}

func TestASpareOpensOnlyWithItsKey(t *testing.T) {
	dir, key, content := t.TempDir(), NewKey(), noise(300)
	spares := OpenSpares(dir, 1<<30)
	putSpare(t, spares, key, "a", 1, content, nil)
	holdsSpare(t, OpenSpares(dir, 1<<30), key, "a", content)

	file := spareFiles(dir)[0]
	sealed, _ := os.ReadFile(file)
	if bytes.Contains(sealed, content[:16]) || bytes.Contains(sealed, key[:]) || strings.Contains(file, key.Secret()) {
		t.Error("the content or the key is on the disk")
	}
	other := NewKey()
	if err := os.Rename(filepath.Dir(file), spares.folder(other)); err != nil {
		t.Fatal(err)
	}
	if _, err := spares.Get(other, "a"); !errors.Is(err, ErrDamaged) {
		t.Errorf("with another key: %v", err)
	}
}

func TestTheNewestSpareWinsAcrossServers(t *testing.T) {
	dir, key := t.TempDir(), NewKey()
	servers := []*Spares{OpenSpares(dir, 1<<30), OpenSpares(dir, 1<<30)}
	var writers sync.WaitGroup
	for revision := range int64(12) {
		writers.Go(func() {
			if err := servers[revision%2].Put(key, "a", revision, []byte{byte(revision)}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	putSpare(t, servers[0], key, "a", 9, []byte("late"), nil)
	holdsSpare(t, servers[0], key, "a", []byte{11})
	if err := servers[1].Delete(key, "a"); err != nil || len(spareFiles(dir)) != 0 {
		t.Errorf("after deleting: %v, %v", spareFiles(dir), err)
	}
}

func TestSparesDoNotCrowdEachOtherOut(t *testing.T) {
	const quota = 1 << 20 // so 64 KB a key
	dir, first, content := t.TempDir(), NewKey(), noise(30<<10)
	spares := OpenSpares(dir, quota)
	putSpare(t, spares, first, "a", 1, content, nil)
	putSpare(t, spares, first, "b", 1, content, nil)
	putSpare(t, spares, first, "c", 1, content, ErrFull)
	putSpare(t, spares, first, "b", 2, noise(40<<10), ErrFull)
	holdsSpare(t, spares, first, "b", content)

	others := 0
	for others < 100 && spares.Put(NewKey(), "a", 1, content) == nil {
		others++
	}
	if want := (1024 - 68) / 36; others != want { // each takes 32 KB, and 4 for its folder
		t.Errorf("%d other keys found room, want %d", others, want)
	}
	// A full store still takes a new revision that is no larger, and whatever a deletion makes room for.
	putSpare(t, spares, first, "a", 2, content[1:], nil)
	holdsSpare(t, spares, first, "a", content[1:])
	if err := spares.Delete(first, "b"); err != nil {
		t.Fatal(err)
	}
	putSpare(t, spares, first, "c", 1, content, nil)
}

func TestTinySparesAreBoundedToo(t *testing.T) {
	spares, key := OpenSpares(t.TempDir(), 1<<20), NewKey()
	for i := range 16 {
		putSpare(t, spares, key, strconv.Itoa(i), 1, nil, nil)
	}
	putSpare(t, spares, key, "more", 1, nil, ErrFull)
}

func TestSparesExpireWithTheirKey(t *testing.T) {
	dir, gone, back := t.TempDir(), NewKey(), NewKey()
	spares := OpenSpares(dir, 1<<30)
	for _, key := range []Key{gone, back} {
		putSpare(t, spares, key, "a", 1, []byte("old"), nil)
		if err := os.Chtimes(spares.folder(key), time.Time{}, time.Now().AddDate(0, 0, -401)); err != nil {
			t.Fatal(err)
		}
	}
	if revisions, err := spares.List(back); err != nil || revisions["a"] != 1 {
		t.Fatalf("listed %v, %v", revisions, err)
	}
	putSpare(t, OpenSpares(dir, 1<<30), NewKey(), "a", 1, nil, nil)
	holdsSpare(t, spares, back, "a", []byte("old"))
	if _, err := spares.Get(gone, "a"); !errors.Is(err, ErrNotFound) {
		t.Errorf("after 401 days: %v", err)
	}
}

func TestASparesNameStaysInItsFolder(t *testing.T) {
	spares := OpenSpares(t.TempDir(), 1<<30)
	for _, id := range []string{"", "../a", `..\a`, "a.1", "A", "a\n"} {
		putSpare(t, spares, NewKey(), id, 1, nil, ErrBadName)
	}
	putSpare(t, spares, NewKey(), "a", -1, nil, ErrBadName)
}

func TestServersOnOneFolderAgreeOnItsIdentity(t *testing.T) {
	dir := t.TempDir()
	var found [8]Identity
	var servers sync.WaitGroup
	for i := range found {
		servers.Go(func() {
			var err error
			if found[i], err = OpenSpares(dir, 1<<30).Identity(); err != nil {
				t.Error(err)
			}
		})
	}
	servers.Wait()
	other, _ := OpenSpares(t.TempDir(), 1<<30).Identity() // an error leaves it empty
	for _, identity := range found {
		if identity != found[0] || identity.OldKeys || other.ID == "" || identity.ID == other.ID {
			t.Fatalf("one folder is %v, and another %v", found, other)
		}
	}
}
