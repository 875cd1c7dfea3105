// Package store keeps shared notebooks, each named by the hash of its content, and browsers' encrypted spare copies.
// Several servers may use one folder without locking, since a name only ever means one content.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/natefinch/atomic"
)

var (
	// ErrFull refuses a new snapshot or spare that would pass the quota.
	ErrFull = errors.New("the store of shared notebooks is full")
	// ErrNotFound means that no intact snapshot or spare has the name.
	ErrNotFound = errors.New("no such shared notebook")
	// ErrDamaged is the kind of ErrNotFound whose file no longer matches its name. Put mends it.
	ErrDamaged = fmt.Errorf("%w: its file is damaged", ErrNotFound)
)

const (
	// Crockford's alphabet has no letters that are mistaken for digits, and needs no
	// case-sensitive file system.
	alphabet   = "0123456789abcdefghjkmnpqrstvwxyz"
	nameLength = 16 // 80 bits
	suffix     = ".snapshot"
)

var encoding = base32.NewEncoding(alphabet)

// Store is a folder of snapshots. It is safe for concurrent use.
type Store struct{ space }

// Open returns the store in dir, which accepts new snapshots while they total at most quota bytes.
// It touches nothing until the first Put.
func Open(dir string, quota int64) *Store {
	return &Store{space{dir: dir, quota: quota, total: totalSnapshots}}
}

// Put saves content durably and returns its name. The quota never refuses what is already there.
func (s *Store) Put(content []byte) (name string, err error) {
	name = nameOf(content)
	switch stored, readErr := s.Get(name); {
	case readErr == nil && !bytes.Equal(stored, content):
		err = errors.New("another snapshot has the same hash")
	case readErr == nil:
		// Whoever wrote it may not have got this far yet.
		err = syncDir(s.dir)
	case errors.Is(readErr, ErrDamaged):
		err = write(s.path(name), content)
	default:
		err = s.spend(len(content), func() error { return write(s.path(name), content) })
		// Another writer may have stored it meanwhile: that can use up the quota, and
		// Windows refuses to replace a file that is being read.
		if err != nil && s.holds(name, content) {
			err = syncDir(s.dir)
		}
	}
	if err != nil {
		return "", err
	}
	return name, nil
}

// Get returns the content that Put named. The letter case of name is ignored, as links get typed.
func (s *Store) Get(name string) ([]byte, error) {
	name = strings.ToLower(name)
	if !isName(name) {
		return nil, ErrNotFound
	}
	content, err := os.ReadFile(s.path(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrNotFound
	case err != nil:
		return nil, err
	case nameOf(content) != name:
		return nil, ErrDamaged
	}
	return content, nil
}

func (s *Store) holds(name string, content []byte) bool {
	stored, err := s.Get(name)
	return err == nil && bytes.Equal(stored, content)
}

// write puts a whole file in place, so that it survives a power cut.
func write(path string, content []byte) error {
	if err := atomic.WriteFile(path, bytes.NewReader(content)); err != nil {
		return err
	}
	return syncDir(filepath.Dir(path))
}

func (s *Store) path(name string) string { return filepath.Join(s.dir, name+suffix) }

func nameOf(content []byte) string {
	hash := sha256.Sum256(content)
	return encoding.EncodeToString(hash[:])[:nameLength]
}

func isName(name string) bool {
	return len(name) == nameLength && strings.Trim(name, alphabet) == ""
}

// makeDir creates dir and its missing parents so that they survive a power cut.
func makeDir(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDir(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(parent)
}

// syncDir makes a folder's entries durable. Windows cannot sync a folder; there the rename
// itself writes through.
func syncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
