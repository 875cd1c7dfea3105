package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Identity tells one folder of spares from every other. It is no secret.
type Identity struct {
	ID string
	// OldKeys is set if the folder had spares before it had an id. Release 32854b7 gave out their keys.
	OldKeys bool
}

// The id is a file's name, so it cannot be half written.
var identityName = regexp.MustCompile(`^([0-9a-z]{26})(\.upgraded)?$`)

// Identity reads the folder's identity, and makes one if it has none. Servers that share the folder get the same.
func (s *Spares) Identity() (Identity, error) {
	identity, err := s.readIdentity()
	if !errors.Is(err, fs.ErrNotExist) {
		return identity, err
	}
	failure := s.makeIdentity() // as it does when another server was first
	if identity, err = s.readIdentity(); err != nil {
		return identity, errors.Join(failure, err)
	}
	return identity, nil
}

func (s *Spares) identityDir() string { return filepath.Join(s.dir, "id") }

func (s *Spares) readIdentity() (Identity, error) {
	entries, err := os.ReadDir(s.identityDir())
	if err != nil {
		return Identity{}, err
	}
	for _, entry := range entries {
		if parts := identityName.FindStringSubmatch(entry.Name()); parts != nil {
			return Identity{ID: parts[1], OldKeys: parts[2] != ""}, nil
		}
	}
	return Identity{}, fs.ErrNotExist
}

// makeIdentity renames a folder into place, which cannot replace one that holds a file.
func (s *Spares) makeIdentity() error {
	if err := makeDir(s.dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	name := strings.ToLower(rand.Text()[:26])
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return folderName.MatchString(entry.Name()) }) {
		name += ".upgraded"
	}
	draft, err := os.MkdirTemp(s.dir, "id-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }() // a draft left behind is never read
	if err := errors.Join(os.WriteFile(filepath.Join(draft, name), nil, 0o600), syncDir(draft)); err != nil {
		return err
	}
	_ = os.Remove(s.identityDir()) // this succeeds only if it is there and empty
	if err := os.Rename(draft, s.identityDir()); err != nil {
		return err
	}
	return syncDir(s.dir)
}
