package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/natefinch/atomic"
)

const (
	// KeyLifetime is the longest that browsers keep a cookie. Spares unvisited for so long can never be read again.
	KeyLifetime = 400 * 24 * time.Hour
	// One key may take this much, and never more than one part in minKeys of the quota.
	maxPerKey = 32 << 20
	minKeys   = 16
	// Files and folders are counted in whole blocks, so that tiny ones are bounded too.
	block = 4 << 10
)

// ErrBadName refuses an id or a revision that no browser makes.
var ErrBadName = errors.New("not the name of a spare")

var (
	spareName  = regexp.MustCompile(`^([0-9a-z]{1,40})\.([0-9]{1,15})\.spare$`)
	folderName = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// Spares holds a copy of each notebook that browsers have saved, as HASH/ID.REVISION.spare.
// The highest revision counts, so servers that share the folder cannot put an older copy over a newer one.
type Spares struct {
	dir    string
	perKey int
	space  space
	// turns makes one key's writes follow each other, so that together they cannot pass its cap.
	turns [256]sync.Mutex
}

// OpenSpares returns the spares in dir, which may total quota bytes. It touches nothing until the first Put.
func OpenSpares(dir string, quota int64) *Spares {
	return &Spares{
		dir: dir, perKey: int(min(maxPerKey, quota/minKeys)),
		space: space{dir: dir, quota: quota, total: totalSpares},
	}
}

type spare struct {
	path, id string
	revision int64
	size     int
}

func inBlocks(size int) int { return (size + block - 1) / block * block }

func (s *Spares) folder(key Key) string { return filepath.Join(s.dir, key.folder()) }

// sparesIn lists one key's folder, and removes abandoned temporary files.
func sparesIn(folder string) (found []spare, err error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		info, err := entry.Info()
		if err != nil {
			continue // replaced since the listing
		}
		if parts := spareName.FindStringSubmatch(entry.Name()); parts != nil {
			revision, _ := strconv.ParseInt(parts[2], 10, 64) // the pattern allows only digits
			found = append(found, spare{path, parts[1], revision, inBlocks(int(info.Size()))})
		} else if time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(path) // else the next listing tries again
		}
	}
	return found, err
}

// copiesOf keeps the spares of one notebook, the newest first.
func copiesOf(id string, all []spare) []spare {
	copies := slices.DeleteFunc(slices.Clone(all), func(other spare) bool { return other.id != id })
	slices.SortFunc(copies, func(a, b spare) int { return cmp.Compare(b.revision, a.revision) })
	return copies
}

func sizeOf(spares []spare) (size int) {
	for _, one := range spares {
		size += one.size
	}
	return size
}

func removeAll(spares []spare) error {
	for _, one := range spares {
		if err := os.Remove(one.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// List returns the revision of each of a key's spares, by id. It counts as a visit.
func (s *Spares) List(key Key) (map[string]int64, error) {
	_ = os.Chtimes(s.folder(key), time.Time{}, time.Now()) // a new key has no folder
	all, err := sparesIn(s.folder(key))
	revisions := map[string]int64{}
	for _, one := range all {
		revisions[one.id] = max(revisions[one.id], one.revision)
	}
	return revisions, err
}

// Get returns a notebook's newest spare.
func (s *Spares) Get(key Key, id string) ([]byte, error) {
	s.turns[key[0]].Lock()
	defer s.turns[key[0]].Unlock()
	all, err := sparesIn(s.folder(key))
	if err != nil {
		return nil, err
	}
	copies := copiesOf(id, all)
	if len(copies) == 0 {
		return nil, ErrNotFound
	}
	sealed, err := os.ReadFile(copies[0].path)
	if err != nil {
		return nil, err
	}
	return key.open(filepath.Base(copies[0].path), sealed)
}

// Put replaces a notebook's spare, unless that is as new. After ErrFull the earlier spare is still there.
func (s *Spares) Put(key Key, id string, revision int64, content []byte) error {
	name := fmt.Sprintf("%s.%d.spare", id, revision)
	if !spareName.MatchString(name) {
		return ErrBadName
	}
	sealed := key.seal(name, content)
	s.turns[key[0]].Lock()
	defer s.turns[key[0]].Unlock()
	all, err := sparesIn(s.folder(key))
	earlier := copiesOf(id, all)
	if err != nil || len(earlier) > 0 && earlier[0].revision >= revision {
		return err
	}
	growth := inBlocks(len(sealed)) - sizeOf(earlier)
	if growth > 0 && sizeOf(all)+growth > s.perKey {
		return ErrFull
	}
	if len(all) == 0 {
		growth += block // the folder
	}
	if growth <= 0 {
		s.space.refund(-growth)
	} else if err := s.space.spend(growth, func() error { return makeDir(s.folder(key)) }); err != nil {
		return err
	}
	if err := atomic.WriteFile(filepath.Join(s.folder(key), name), bytes.NewReader(sealed)); err != nil {
		return err
	}
	if err := syncDir(s.folder(key)); err != nil {
		return err
	}
	return removeAll(earlier)
}

// Delete removes a notebook's spare, if it has one.
func (s *Spares) Delete(key Key, id string) error {
	s.turns[key[0]].Lock()
	defer s.turns[key[0]].Unlock()
	all, err := sparesIn(s.folder(key))
	if err != nil {
		return err
	}
	copies := copiesOf(id, all)
	if err := removeAll(copies); err != nil {
		return err
	}
	s.space.refund(sizeOf(copies))
	return nil
}

// totalSpares also removes the folders whose keys have expired.
func totalSpares(dir string) (total int64, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		info, err := entry.Info()
		if err != nil || !folderName.MatchString(entry.Name()) {
			continue
		}
		if time.Since(info.ModTime()) > KeyLifetime && os.RemoveAll(folder) == nil {
			continue
		}
		all, err := sparesIn(folder)
		if err != nil {
			return 0, err
		}
		total += int64(block + sizeOf(all))
	}
	return total, err
}
