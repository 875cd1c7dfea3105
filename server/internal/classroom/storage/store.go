// Package storage keeps the messages of rooms in NATS JetStream, inside the program or outside it. A room has
// subjects of its own, and the latest message on each counts. What the messages mean is package room's business.
//
// Inside the program each room has a stream, and so files, to itself, which keeps damage within one room. Outside,
// where a stream may cost a cluster much and an account may have few, all rooms share one.
package storage

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"
)

const (
	// Lifetime is how long a message is kept.
	Lifetime = 7 * 24 * time.Hour
	// AttemptTime bounds one request to JetStream. While a cluster elects a leader, requests go unanswered.
	AttemptTime = 2 * time.Second

	storedPrefix = "marginalia.class."
	// Subjects under passingPrefix go from server to server, and are not stored.
	passingPrefix = "marginalia.draft."
)

// Errors that callers tell apart.
var (
	ErrNothing  = errors.New("nothing is stored there")
	ErrConflict = errors.New("another write came first")
	// ErrSharedFolder and ErrFolderTaken say that another copy of the program uses the data folder, or its rooms.
	ErrSharedFolder = errors.New("another copy runs on the data folder")
	ErrFolderTaken  = errors.New("another copy holds the classes")
)

// Subject names something of a room's. The tokens may be NATS's wildcards, and so may the code.
func Subject(code string, tokens ...string) string {
	return storedPrefix + code + "." + strings.Join(tokens, ".")
}

func codeIn(subject string) string {
	code, _, _ := strings.Cut(strings.TrimPrefix(subject, storedPrefix), ".")
	return code
}

// Options says where rooms are kept.
type Options struct {
	// Dir is the data folder.
	Dir string
	// URL names outside NATS servers, with commas between. Without it, one runs inside the program.
	URL string
	Log *slog.Logger
}

// Store starts NATS, or dials it, when it is first needed, and again after it has failed.
type Store struct {
	url    string
	folder folder

	mutex  sync.Mutex
	link   *link
	closed bool
	// restarted is when a failed NATS inside the program was last given another chance.
	restarted time.Time
}

// Open touches neither the disk nor the network.
func Open(options Options) *Store {
	return &Store{url: options.URL, folder: folder{dir: options.Dir, log: options.Log}}
}

// Announce lets other copies of the program on this data folder know of this one, until Close.
func (s *Store) Announce() {
	_, _ = s.folder.countOthers() // a folder that cannot be written is reported when a room is started in it
}

// CheckAlone returns ErrSharedFolder if another copy would need the rooms in the data folder too.
func (s *Store) CheckAlone() error {
	if s.url != "" {
		return nil
	}
	others, err := s.folder.countOthers()
	if err == nil && others > 0 {
		return ErrSharedFolder
	}
	return err
}

// IsUnused tells, without starting NATS, that no room was ever kept here.
func (s *Store) IsUnused() bool { return s.url == "" && !exists(s.folder.storeDir()) }

// DiscardStale deletes files whose contents have all expired, also if NATS never starts.
func (s *Store) DiscardStale() { s.folder.discardStale() }

// Close stops NATS if it runs inside the program.
func (s *Store) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.closed = true
	s.disconnect()
	s.folder.leave()
}

func (s *Store) disconnect() {
	if s.link != nil {
		s.link.close()
		s.link = nil
	}
}

// connect also restarts a NATS whose disk has failed, once the disk works: NATS keeps its first write error for good.
func (s *Store) connect(ctx context.Context) (_ *link, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return nil, errors.New("the server is stopping")
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if s.link != nil && s.link.fault() != nil && time.Since(s.restarted) > restartGap && s.folder.tryWriting() == nil {
		s.folder.log.Info("opening the classes again", "after", Scrub(s.link.fault()))
		s.restarted = time.Now()
		s.disconnect()
	}
	if s.link != nil && s.link.conn.IsClosed() {
		s.disconnect()
	}
	if s.link == nil {
		s.link, err = dial(s.url, &s.folder)
	}
	return s.link, err
}

// restartGap keeps a fault that a restart does not cure from taking all the server's time.
const restartGap = time.Second

// Session stands for one unbroken connection to NATS. Between two sessions, NATS may have lost messages.
type Session struct {
	link       *link
	reconnects uint64
}

// Session returns the present one.
func (s *Store) Session(ctx context.Context) (Session, error) {
	l, err := s.connect(ctx)
	if err != nil {
		return Session{}, err
	}
	return Session{l, l.conn.Stats().Reconnects}, nil
}

// Fault is what has stopped the NATS inside the program from writing, if anything. It can still be read.
func (s Session) Fault() error { return s.link.fault() }

// attempt makes one request of NATS.
func attempt[T any](ctx context.Context, s *Store, request func(context.Context, *link) (T, error)) (none T, _ error) {
	l, err := s.connect(ctx)
	if err != nil {
		return none, err
	}
	ctx, cancel := context.WithTimeout(ctx, AttemptTime)
	defer cancel()
	return request(ctx, l)
}
