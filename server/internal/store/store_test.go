package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func put(t *testing.T, s *Store, content string) string {
	t.Helper()
	name, err := s.Put([]byte(content))
	if err != nil {
		t.Fatalf("Put(%q): %v", content, err)
	}
	return name
}

func wantContent(t *testing.T, s *Store, name, want string) {
	t.Helper()
	if got, err := s.Get(name); err != nil || string(got) != want {
		t.Errorf("Get(%q) = %q, %v; want %q", name, got, err, want)
	}
}

func wantFull(t *testing.T, s *Store, content string) {
	t.Helper()
	if name, err := s.Put([]byte(content)); !errors.Is(err, ErrFull) {
		t.Errorf("Put(%q) = %q, %v; want ErrFull", content, name, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSnapshotSurvivesRestart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	s := Open(dir, 100)
	if _, err := s.Get("0000000000000000"); !errors.Is(err, ErrNotFound) {
		t.Errorf("Get from an empty store: %v", err)
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder is there before the first Put: %v", err)
	}
	name := put(t, s, "abc")
	// Links are for ever. SHA-256("abc") begins ba7816bf8f01cfea4141, read five bits at a time.
	if want := "q9w1dfwf077ymga1"; name != want {
		t.Errorf("name = %q, want %q", name, want)
	}
	wantContent(t, Open(dir, 100), name, "abc")
	wantContent(t, s, strings.ToUpper(name), "abc")
}

func TestNamesStayInsideTheFolder(t *testing.T) {
	root := t.TempDir()
	outside := put(t, Open(root, 100), "outside")
	s := Open(filepath.Join(root, "inner"), 100)
	inside := put(t, s, "inside")
	must(t, os.WriteFile(filepath.Join(root, "0123456789abc"+suffix), nil, 0o600))
	for _, name := range []string{
		"", ".", "..", "nul", "../" + outside, `..\` + outside, filepath.Join(root, outside), "../0123456789abc",
		"0/../../01234567", inside[:15], inside + "0", inside[:15] + "\x00", inside + suffix, strings.Repeat("a", 5000),
	} {
		if _, err := s.Get(name); !errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) {
			t.Errorf("Get(%.30q): %v", name, err)
		}
	}
}

func TestQuotaRefusesOnlyNewSnapshots(t *testing.T) {
	dir := t.TempDir()
	s := Open(dir, 10)
	first := put(t, s, "123456")
	wantFull(t, s, "abcde")
	second := put(t, s, "abcd")
	for _, full := range []*Store{s, Open(dir, 10), Open(dir, 0)} {
		wantFull(t, full, "x")
		if again := put(t, full, "123456"); again != first {
			t.Errorf("the same content is named %q and %q", first, again)
		}
		wantContent(t, full, first, "123456")
		wantContent(t, full, second, "abcd")
	}

	must(t, os.Remove(s.path(first)))
	s.measuredAt = time.Now().Add(-2 * recheckAfter)
	put(t, s, "abcde")
}

func TestDamageIsDetectedAndMended(t *testing.T) {
	s := Open(t.TempDir(), 8)
	name := put(t, s, "notebook")
	for _, damaged := range []string{"", "note", "notebooc"} {
		must(t, os.WriteFile(s.path(name), []byte(damaged), 0o600))
		if got, err := s.Get(name); got != nil || !errors.Is(err, ErrDamaged) {
			t.Errorf("Get of %q = %q, %v", damaged, got, err)
		}
		put(t, s, "notebook")
		wantContent(t, s, name, "notebook")
	}
}

func TestPutSeldomListsTheFolder(t *testing.T) {
	s := Open(t.TempDir(), 1<<20)
	put(t, s, "first")
	measuredAt := s.measuredAt
	for i := range 10 {
		put(t, s, fmt.Sprint(i))
		wantFull(t, s, strings.Repeat("x", 1<<20))
	}
	if again := s.measuredAt.Sub(measuredAt); again > 0 && again < recheckAfter {
		t.Errorf("measured again after %v", again)
	}
}

func TestServersShareTheQuota(t *testing.T) {
	const quota, size = 4000, 50
	dir := t.TempDir()
	servers := []*Store{Open(dir, quota), Open(dir, quota)}
	stored := 0
	for i := range 200 {
		if _, err := servers[i%2].Put(fmt.Appendf(nil, "%0*d", size, i)); err == nil {
			stored += size
		} else if !errors.Is(err, ErrFull) {
			t.Fatal(err)
		}
	}
	if stored < quota || stored > quota+quota/measurements+size {
		t.Errorf("stored %d bytes under a quota of %d", stored, quota)
	}
}

func TestConcurrentServersNeverSeePartOfASnapshot(t *testing.T) {
	const snapshots, size = 8, 50_000
	dir := filepath.Join(t.TempDir(), "new")
	servers := []*Store{Open(dir, 1<<30), Open(dir, 1<<30)}
	var group sync.WaitGroup
	for worker := range 6 {
		group.Go(func() {
			writer, reader := servers[worker%2], servers[1-worker%2]
			for i := range snapshots {
				content := strings.Repeat(fmt.Sprint(i), size)
				if _, err := reader.Get(nameOf([]byte(content))); errors.Is(err, ErrDamaged) {
					t.Error("read a snapshot while it was being written")
				}
				name, err := writer.Put([]byte(content))
				if got, _ := reader.Get(name); err != nil || string(got) != content {
					t.Errorf("snapshot %d: read %d bytes, %v", i, len(got), err)
				}
			}
		})
	}
	group.Wait()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != snapshots {
		t.Errorf("%d files, %v; want %d", len(entries), err, snapshots)
	}
}

func TestOnlyAbandonedTemporaryFilesAreRemoved(t *testing.T) {
	dir := t.TempDir()
	const snapshot = "0123456789abcdef" + suffix
	old := time.Now().Add(-2 * abandonedAfter)
	files := []struct {
		name     string
		modified time.Time
		kept     bool
	}{
		{snapshot + "123", old, false},
		{snapshot + "456", time.Now(), true},
		{snapshot, old, true},
		{snapshot + ".bak", old, true},
		{"notes.txt", old, true},
	}
	for _, file := range files {
		must(t, os.WriteFile(filepath.Join(dir, file.name), []byte("12345"), 0o600))
		must(t, os.Chtimes(filepath.Join(dir, file.name), file.modified, file.modified))
	}
	put(t, Open(dir, 10), "abcde")
	for _, file := range files {
		if _, err := os.Stat(filepath.Join(dir, file.name)); (err == nil) != file.kept {
			t.Errorf("%s: %v, want kept = %v", file.name, err, file.kept)
		}
	}
}

func TestUnusableFolderIsAnError(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	if name, err := Open(file, 100).Put([]byte("abc")); err == nil || errors.Is(err, ErrFull) {
		t.Errorf("Put = %q, %v", name, err)
	}
}
