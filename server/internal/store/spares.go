package store

import (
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

	"marginalia/models/lists"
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

var (
	// ErrBadName refuses an id or a revision that no browser makes.
	ErrBadName = errors.New("not the name of a spare")
	// ErrShareFull is the kind of ErrFull where one key has used up its own share.
	ErrShareFull = fmt.Errorf("%w for this key", ErrFull)
)

var (
	spareName  = regexp.MustCompile(`^([0-9a-z]{1,40})\.([0-9]{1,15})\.spare$`)
	folderName = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// Spares holds a copy of each notebook that browsers have saved, as HASH/ID.REVISION.spare.
// The highest revision counts, so servers that share the folder cannot put an older copy over a newer one.
type Spares struct {
	space
	perKey int
	// locks make one key's writes follow each other, so that together they cannot pass its cap.
	locks [256]sync.Mutex
}

// OpenSpares returns the spares in dir, which may total quota bytes. It touches nothing yet.
func OpenSpares(dir string, quota int64) *Spares {
	return &Spares{space: space{dir: dir, quota: quota, total: totalSpares}, perKey: int(min(maxPerKey, quota/minKeys))}
}

type spare struct {
	path, id string
	revision int64
	size     int
}

func inBlocks(size int) int { return (size + block - 1) / block * block }

func (s *Spares) folder(key Key) string { return filepath.Join(s.dir, key.folder()) }

// lock takes the keys' locks in order, so that two callers cannot wait for each other.
func (s *Spares) lock(keys ...Key) (unlock func()) {
	taken := lists.Map(keys, func(key Key) byte { return key[0] })
	slices.Sort(taken)
	taken = slices.Compact(taken)
	for _, i := range taken {
		s.locks[i].Lock()
	}
	return func() {
		for _, i := range taken {
			s.locks[i].Unlock()
		}
	}
}

func (one spare) opensWith(key Key) bool {
	_, err := key.open(one.path)
	return err == nil
}

// holds reports whether an intact copy is as new as the revision.
func holds(key Key, copies []spare, revision int64) bool {
	return len(copies) > 0 && copies[0].revision >= revision && copies[0].opensWith(key)
}

// sparesIn lists one key's folder, the newest first, and removes abandoned temporary files.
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
	slices.SortFunc(found, func(a, b spare) int { return cmp.Compare(b.revision, a.revision) })
	return found, err
}

// copiesOf keeps the spares of some notebooks.
func copiesOf(all []spare, ids ...string) []spare {
	return lists.Drop(all, func(one spare) bool { return !slices.Contains(ids, one.id) })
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

// List returns the revision of each of a key's spares, by id, and 0 for one that is damaged.
// It counts as a visit.
func (s *Spares) List(key Key) (map[string]int64, error) {
	defer s.lock(key)()
	_ = os.Chtimes(s.folder(key), time.Time{}, time.Now()) // a new key has no folder
	all, err := sparesIn(s.folder(key))
	revisions := map[string]int64{}
	for _, one := range all {
		if _, hasNewer := revisions[one.id]; hasNewer {
			continue
		}
		if revisions[one.id] = one.revision; !one.opensWith(key) {
			revisions[one.id] = 0
		}
	}
	return revisions, err
}

// Get returns a notebook's newest spare.
func (s *Spares) Get(key Key, id string) ([]byte, error) {
	defer s.lock(key)()
	all, err := sparesIn(s.folder(key))
	copies := copiesOf(all, id)
	if err != nil || len(copies) == 0 {
		return nil, cmp.Or(err, ErrNotFound)
	}
	packed, err := key.open(copies[0].path)
	if err != nil {
		return nil, err
	}
	return unpack(packed)
}

// Put replaces a notebook's spare, unless that is intact and as new. After ErrFull the earlier spare is still there.
func (s *Spares) Put(key Key, id string, revision int64, content []byte) error {
	name := fmt.Sprintf("%s.%d.spare", id, revision)
	if !spareName.MatchString(name) {
		return ErrBadName
	}
	sealed := key.seal(name, pack(content))
	defer s.lock(key)()
	all, err := sparesIn(s.folder(key))
	earlier := copiesOf(all, id)
	if err != nil || holds(key, earlier, revision) {
		return err
	}
	growth := inBlocks(len(sealed)) - sizeOf(earlier)
	if growth > 0 && sizeOf(all)+growth > s.perKey {
		return ErrShareFull
	}
	if len(all) == 0 {
		growth += block // the folder
	}
	if growth <= 0 {
		s.refund(-growth)
	} else if err := s.spend(growth, func() error { return makeDir(s.folder(key)) }); err != nil {
		return err
	}
	return replace(earlier, filepath.Join(s.folder(key), name), sealed)
}

// replace removes the earlier copies once the new one is on the disk.
func replace(earlier []spare, path string, sealed []byte) error {
	if err := write(path, sealed); err != nil {
		return err
	}
	return removeAll(slices.DeleteFunc(earlier, func(one spare) bool { return one.path == path }))
}

// Has reports whether a key has any spares.
func (s *Spares) Has(key Key) bool {
	all, _ := sparesIn(s.folder(key)) // a folder that cannot be read cannot be moved either
	return len(all) > 0
}

// Move puts one key's spares under another, after which the first opens nothing. It takes no further room, so the
// quota does not apply. If it fails, it can be done again.
func (s *Spares) Move(from, to Key) error {
	if from == to {
		return nil
	}
	defer s.lock(from, to)()
	moving, err := sparesIn(s.folder(from))
	if err != nil {
		return err
	}
	for _, one := range moving {
		if err := s.copyTo(one, from, to); err != nil {
			return err
		}
	}
	return os.RemoveAll(s.folder(from))
}

func (s *Spares) copyTo(one spare, from, to Key) error {
	if err := makeDir(s.folder(to)); err != nil {
		return err
	}
	there, err := sparesIn(s.folder(to))
	earlier := copiesOf(there, one.id)
	if err != nil || holds(to, earlier, one.revision) {
		return err
	}
	name := filepath.Base(one.path)
	switch packed, err := from.open(one.path); {
	case err == nil:
		return replace(earlier, filepath.Join(s.folder(to), name), to.seal(name, packed))
	case errors.Is(err, ErrDamaged) && len(earlier) == 0:
		// It stays listed as damaged, which tells the browser to send it again.
		return os.Rename(one.path, filepath.Join(s.folder(to), name))
	case errors.Is(err, ErrNotFound):
		return nil
	default:
		return err
	}
}

// Forget removes all of a key's spares.
func (s *Spares) Forget(key Key) error {
	defer s.lock(key)()
	all, err := sparesIn(s.folder(key))
	if err := cmp.Or(err, os.RemoveAll(s.folder(key))); err != nil {
		return err
	}
	s.refund(sizeOf(all))
	return nil
}

// Delete removes the spares of the notebooks that have one.
func (s *Spares) Delete(key Key, ids ...string) error {
	defer s.lock(key)()
	all, err := sparesIn(s.folder(key))
	if err != nil {
		return err
	}
	copies := copiesOf(all, ids...)
	if err := removeAll(copies); err != nil {
		return err
	}
	s.refund(sizeOf(copies))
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
