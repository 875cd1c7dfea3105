package room

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"sync"
)

// Feed holds the latest value of each of a set of named parts, for any number of listeners. A value is encoded once.
// Nothing is queued: a listener that stalls holds up nobody, and skips to the latest when it reads again.
type Feed struct {
	mutex   sync.Mutex
	parts   map[string]part
	version uint64
	changed chan struct{}
}

type part struct {
	version uint64
	// member is "name":value, as it stands in a JSON object.
	member []byte
}

// Set gives parts new values, which listeners get together. Parts that drop reports true for are forgotten.
func (f *Feed) Set(values map[string]any, drop func(name string) bool) error {
	members := map[string][]byte{}
	for name, value := range values {
		text, err := encode(value)
		if err != nil {
			return err
		}
		quoted, _ := json.Marshal(name) // a string
		members[name] = slices.Concat(quoted, []byte(":"), bytes.TrimSpace(text))
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.parts == nil {
		f.parts = map[string]part{}
	}
	maps.DeleteFunc(f.parts, func(name string, _ part) bool { return members[name] == nil && drop != nil && drop(name) })
	before := f.version
	for name, member := range members {
		if !bytes.Equal(member, f.parts[name].member) {
			f.version = before + 1
			f.parts[name] = part{f.version, member}
		}
	}
	if f.version > before && f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
	return nil
}

// Since returns the members that changed after a version, the present version, and a channel that closes at the next.
func (f *Feed) Since(version uint64) (members [][]byte, now uint64, changed <-chan struct{}) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, p := range f.parts {
		if p.version > version {
			members = append(members, p.member)
		}
	}
	if f.changed == nil {
		f.changed = make(chan struct{})
	}
	return members, f.version, f.changed
}
