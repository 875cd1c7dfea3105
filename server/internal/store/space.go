package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	// A server measures the folder again once it has written this part of the quota. That also
	// bounds how far each further server on the folder can overshoot, beyond one snapshot.
	measurements = 100
	// A full store looks this often for room that someone has made.
	recheckAfter = 5 * time.Second
	// A temporary file this old belongs to a writer that was killed.
	abandonedAfter = time.Hour
)

// space is a folder with a quota. It keeps count, so as not to list the folder at every Put.
type space struct {
	dir   string
	quota int64
	// total adds up what the folder holds, and tidies it.
	total func(dir string) (int64, error)

	mu         sync.Mutex
	measuredAt time.Time
	measured   int64
	written    int64 // by this server, since measuredAt
}

// spend calls write if size more bytes fit, and counts them if it succeeds.
func (s *space) spend(size int, write func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	full := func() bool { return s.measured+s.written+int64(size) > s.quota }

	if err := makeDir(s.dir); err != nil {
		return err
	}
	if s.measuredAt.IsZero() || s.written > s.quota/measurements || full() && time.Since(s.measuredAt) > recheckAfter {
		total, err := s.total(s.dir)
		if err != nil {
			return err
		}
		s.measuredAt, s.measured, s.written = time.Now(), total, 0
	}
	if full() {
		return ErrFull
	}
	if err := write(); err != nil {
		return err
	}
	s.written += int64(size)
	return nil
}

// refund counts bytes that this server has freed.
func (s *space) refund(size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.measured -= int64(size)
}

// totalSnapshots also removes abandoned temporary files. Other files are not ours.
func totalSnapshots(dir string) (int64, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return 0, err
	}
	var total int64
	for _, entry := range entries {
		// A temporary file's name is its snapshot's, followed by digits.
		name, digits, found := strings.Cut(entry.Name(), suffix)
		if !found || !isName(name) || strings.Trim(digits, "0123456789") != "" {
			continue
		}
		info, err := entry.Info()
		switch {
		case errors.Is(err, fs.ErrNotExist): // renamed since the listing
		case err != nil:
			return 0, err
		case digits == "":
			total += info.Size()
		case time.Since(info.ModTime()) > abandonedAfter:
			_ = os.Remove(filepath.Join(dir, entry.Name())) // else the next measurement tries again
		}
	}
	return total, nil
}
