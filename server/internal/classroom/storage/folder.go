package storage

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// folder guards a data folder, which NATS does not do for itself. Each running copy of the program locks a file of
// its own under running/, and the one whose NATS uses classes/ locks that too. The system frees a dead copy's locks.
type folder struct {
	dir string
	log *slog.Logger

	mutex           sync.Mutex
	presence, store *flock.Flock
	// tried is when writing was last tried, and failure is how that ended.
	tried   time.Time
	failure error
}

func (f *folder) storeDir() string { return filepath.Join(f.dir, "classes") }

func (f *folder) damagedDir() string { return filepath.Join(f.storeDir(), "damaged") }

// streamDir is where NATS keeps a stream of its default account.
func (f *folder) streamDir(name string) string {
	return filepath.Join(f.storeDir(), "jetstream", "$G", "streams", name)
}

// lock returns nil if another holds the file.
func lock(dir, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(dir, name))
	if taken, err := file.TryLock(); err != nil || !taken {
		return nil, err
	}
	return file, nil
}

// countOthers makes this copy known, counts the other live ones, and clears away the files of dead ones.
func (f *folder) countOthers() (others int, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	running := filepath.Join(f.dir, "running")
	// Another copy that is clearing away may take a new file for a dead copy's, in the instant before it is locked.
	for f.presence == nil || !exists(f.presence.Path()) {
		release(f.presence)
		if f.presence, err = lock(running, rand.Text()); err != nil {
			return 0, err
		}
	}
	entries, err := os.ReadDir(running)
	if err != nil {
		return 0, err
	}
	for _, entry := range entries {
		if entry.Name() == filepath.Base(f.presence.Path()) {
			continue
		}
		if dead, _ := lock(running, entry.Name()); dead != nil { // a file that cannot be tried counts as live
			release(dead)
		} else {
			others++
		}
	}
	return others, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

// release deletes a lock's file. Unix can do so while it is held, and Windows only afterwards.
func release(file *flock.Flock) {
	if file == nil {
		return
	}
	removed := os.Remove(file.Path()) == nil
	_ = file.Close() // the lock ends with the process at the latest
	if !removed {
		_ = os.Remove(file.Path())
	}
}

// takeStore gives this copy the folder for NATS to itself.
func (f *folder) takeStore() (err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.store == nil {
		if f.store, err = lock(f.storeDir(), "lock"); err == nil && f.store == nil {
			err = ErrFolderTaken
		}
	}
	return err
}

// tryWriting tells what keeps the folder from being written, if anything.
func (f *folder) tryWriting() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.store != nil && (f.failure == nil || time.Since(f.tried) > 100*time.Millisecond) {
		trial := filepath.Join(f.storeDir(), "trial")
		f.failure = errors.Join(writeDurably(trial, make([]byte, 64<<10)), os.RemoveAll(trial))
		f.tried = time.Now()
	}
	return f.failure
}

// list returns the codes of the rooms in the folder, and the size of their files.
func (f *folder) list() (codes []string, size int64, err error) {
	streams, err := os.ReadDir(f.streamDir(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	for _, stream := range streams {
		if code, isRoom := strings.CutPrefix(stream.Name(), ownPrefix); isRoom {
			bytes, _ := survey(f.streamDir(stream.Name()))
			codes, size = append(codes, code), size+bytes
		}
	}
	return codes, size, err
}

// survey adds up the files at or under a path, and tells whether none has changed for as long as a message lasts.
func survey(path string) (size int64, stale bool) {
	stale = true
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if stale = stale && err == nil && time.Since(info.ModTime()) > Lifetime; err == nil {
			size += info.Size()
		}
		return nil // files come and go meanwhile
	})
	return size, stale
}

// discardStale deletes old copies of damaged files, and the expired streams of a folder that no NATS is using.
// What it cannot delete, it tries again the next time.
func (f *folder) discardStale() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	discard := func(dir string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if _, stale := survey(filepath.Join(dir, entry.Name())); stale {
				_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
			}
		}
	}
	if discard(f.damagedDir()); f.store != nil || !exists(f.streamDir("")) {
		return
	}
	if held, _ := lock(f.storeDir(), "lock"); held != nil {
		discard(f.streamDir(""))
		_ = held.Close()
	}
}

func (f *folder) leave() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	release(f.presence)
	if f.store != nil {
		_ = f.store.Close() // the lock ends with the process at the latest
	}
	f.presence, f.store = nil, nil
}
