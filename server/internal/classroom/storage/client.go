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

// Client starts NATS, or dials it, when it is first needed, and again after it has failed.
type Client struct {
	url    string
	folder folder

	mutex  sync.Mutex
	link   *link
	closed bool
	// restarted is when a failed NATS inside the program was last given another chance.
	restarted time.Time
}

// Open touches neither the disk nor the network.
func Open(options Options) *Client {
	return &Client{url: options.URL, folder: folder{dir: options.Dir, log: options.Log}}
}

// Announce lets other copies of the program on this data folder know of this one, until Close.
func (c *Client) Announce() {
	_, _ = c.folder.countOthers() // a folder that cannot be written is reported when a room is started in it
}

// CheckAlone returns ErrSharedFolder if another copy would need the rooms in the data folder too.
func (c *Client) CheckAlone() error {
	if c.url != "" {
		return nil
	}
	others, err := c.folder.countOthers()
	if err == nil && others > 0 {
		return ErrSharedFolder
	}
	return err
}

// IsUnused tells, without starting NATS, that no room was ever kept here.
func (c *Client) IsUnused() bool { return c.url == "" && !exists(c.folder.storeDir()) }

// DiscardStale deletes files whose contents have all expired, also if NATS never starts.
func (c *Client) DiscardStale() { c.folder.discardStale() }

// Close stops NATS if it runs inside the program.
func (c *Client) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.closed = true
	c.disconnect()
	c.folder.leave()
}

func (c *Client) disconnect() {
	if c.link != nil {
		c.link.close()
		c.link = nil
	}
}

// connect also restarts a NATS whose disk has failed, once the disk works: NATS keeps its first write error for good.
func (c *Client) connect(ctx context.Context) (_ *link, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		return nil, errors.New("the server is stopping")
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if c.link != nil && c.link.fault() != nil && time.Since(c.restarted) > restartGap && c.folder.tryWriting() == nil {
		c.folder.log.Info("opening the classes again", "after", Scrub(c.link.fault()))
		c.restarted = time.Now()
		c.disconnect()
	}
	if c.link != nil && c.link.conn.IsClosed() {
		c.disconnect()
	}
	if c.link == nil {
		c.link, err = dial(c.url, &c.folder)
	}
	return c.link, err
}

// restartGap keeps a fault that a restart does not cure from taking all the server's time.
const restartGap = time.Second

// Session stands for one unbroken connection to NATS. Between two sessions, NATS may have lost messages.
type Session struct {
	link       *link
	reconnects uint64
}

// Session returns the present one.
func (c *Client) Session(ctx context.Context) (Session, error) {
	l, err := c.connect(ctx)
	if err != nil {
		return Session{}, err
	}
	return Session{l, l.conn.Stats().Reconnects}, nil
}

// Fault is what has stopped the NATS inside the program from writing, if anything. It can still be read.
func (s Session) Fault() error { return s.link.fault() }

// attempt makes one request of NATS.
func attempt[T any](ctx context.Context, c *Client, request func(context.Context, *link) (T, error)) (none T, _ error) {
	l, err := c.connect(ctx)
	if err != nil {
		return none, err
	}
	ctx, cancel := context.WithTimeout(ctx, AttemptTime)
	defer cancel()
	return request(ctx, l)
}
