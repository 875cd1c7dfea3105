package room

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

var errFolder = errors.New("the data folder cannot hold classes")

// folder guards a data folder, which NATS does not do for itself. Each running copy of the program locks a file of
// its own under running/, and the one whose NATS uses classes/ locks that too. The system frees a dead copy's locks.
type folder struct {
	dir string

	mutex           sync.Mutex
	presence, store *flock.Flock
}

func (f *folder) storeDir() string { return filepath.Join(f.dir, "classes") }

func (f *folder) hasStore() bool {
	_, err := os.Stat(f.storeDir())
	return err == nil
}

// lock returns nil if another holds the file.
func lock(dir, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("%w: %w", errFolder, err)
	}
	file := flock.New(filepath.Join(dir, name))
	switch taken, err := file.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("%w: %w", errFolder, err)
	case !taken:
		return nil, nil
	}
	return file, nil
}

func (f *folder) announce() error {
	_, err := f.countOthers()
	return err
}

func (f *folder) checkAlone() error {
	others, err := f.countOthers()
	if err == nil && others > 0 {
		return ErrSharedFolder
	}
	return err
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
		return 0, fmt.Errorf("%w: %w", errFolder, err)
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

// takeStore returns the folder for NATS, which this copy then has to itself.
func (f *folder) takeStore() (dir string, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.store == nil {
		if f.store, err = lock(f.storeDir(), "lock"); err == nil && f.store == nil {
			err = errStoreTaken
		}
	}
	return f.storeDir(), err
}

// discardStale deletes a store that no NATS is using, once all that it holds has expired.
func (f *folder) discardStale() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.store != nil || !f.hasStore() {
		return
	}
	content, stale := filepath.Join(f.storeDir(), "jetstream"), true
	err := filepath.Walk(content, func(_ string, info fs.FileInfo, err error) error {
		stale = stale && err == nil && time.Since(info.ModTime()) > Lifetime
		return err
	})
	if err != nil || !stale {
		return
	}
	if held, _ := lock(f.storeDir(), "lock"); held != nil {
		_, _ = os.RemoveAll(content), held.Close() // whatever is left, NATS expires when it next starts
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
