package storage

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// sharedStream holds all rooms on an outside NATS. Inside, a stream's name is ownPrefix and a room's code.
	sharedStream = "MARGINALIA_CLASS"
	ownPrefix    = "CLASS_"
)

// link is a connection to NATS.
type link struct {
	conn *nats.Conn
	js   jetstream.JetStream
	// streams has a handle for each stream that has been looked up, by name. creating guards the making of streams.
	streams  sync.Map
	creating sync.Mutex

	// The rest is for a NATS inside the program. broken ends at its first fault, which is the cause.
	embedded *natsserver.Server
	folder   *folder
	broken   context.Context
	fail     context.CancelCauseFunc
}

// CheckURL never repeats an address, which may hold a password.
func CheckURL(addresses string) error {
	schemes := []string{"nats", "tls", "ws", "wss"}
	for text := range strings.SplitSeq(addresses, ",") {
		if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		address, err := url.Parse(text)
		if addresses != "" && (err != nil || address.Host == "" || !slices.Contains(schemes, address.Scheme)) {
			return errors.New("--nats takes an address such as nats://127.0.0.1:4222, or several with commas between")
		}
	}
	return nil
}

func dial(url string, f *folder) (_ *link, err error) {
	l := &link{folder: f}
	l.broken, l.fail = context.WithCancelCause(context.Background())
	defer func() {
		if err != nil {
			l.close()
		}
	}()
	options := []nats.Option{
		nats.Name("marginalia"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.PingInterval(5 * time.Second),
		nats.IgnoreAuthErrorAbort(),                                       // a password may be wrong only for a while
		nats.ReconnectBufSize(-1),                                         // a write that was refused must not arrive later
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default logs subjects, which hold codes
	}
	if url == "" {
		if err = l.embed(); err != nil {
			return nil, err
		}
		options = append(options, nats.InProcessServer(l.embedded))
	}
	if l.conn, err = nats.Connect(url, options...); err != nil {
		return nil, err
	}
	if l.js, err = jetstream.New(l.conn); err == nil && url == "" {
		err = l.splitSharedStream()
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (l *link) fault() error { return context.Cause(l.broken) }

func (l *link) close() {
	if l.conn != nil {
		l.conn.Close()
	}
	if l.embedded != nil {
		l.embedded.Shutdown()
		l.embedded.WaitForShutdown()
	}
}

// config describes the stream of a room.
func (l *link) config(code string) jetstream.StreamConfig {
	if l.embedded == nil {
		return jetstream.StreamConfig{
			Name: sharedStream, Subjects: []string{storedPrefix + ">"}, MaxMsgsPerSubject: 1, MaxAge: Lifetime,
		}
	}
	// If the latest message is damaged, the one before it stands in.
	return jetstream.StreamConfig{
		Name: ownPrefix + code, Subjects: []string{Subject(code, ">")}, MaxMsgsPerSubject: 2, MaxAge: Lifetime,
	}
}

// find returns ErrNothing if there is no such stream.
func (l *link) find(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	if known, found := l.streams.Load(config.Name); found {
		return known.(jetstream.Stream), nil
	}
	return l.open(ctx, config, false)
}

// open looks a stream up, and may create it. One that exists keeps the settings that its owner gave it.
func (l *link) open(ctx context.Context, config jetstream.StreamConfig, create bool) (jetstream.Stream, error) {
	l.creating.Lock()
	defer l.creating.Unlock()
	stream, err := l.js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		// NATS passes over a stream whose settings are damaged. Created again, the stream takes up its messages.
		if l.embedded != nil && exists(l.folder.streamDir(config.Name)) {
			if err := l.folder.setSettingsAside(config.Name); err != nil {
				return nil, err
			}
		} else if !create {
			return nil, ErrNothing
		}
		stream, err = l.create(ctx, config)
	}
	if err == nil {
		l.streams.Store(config.Name, stream)
	}
	return stream, err
}

func (l *link) create(ctx context.Context, config jetstream.StreamConfig) (stream jetstream.Stream, err error) {
	replicas := []int{1}
	if l.conn.ConnectedClusterName() != "" {
		replicas = []int{3, 2}
	}
	for _, config.Replicas = range replicas {
		stream, err = l.js.CreateStream(ctx, config)
		if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			stream, err = l.js.Stream(ctx, config.Name)
		}
		if err == nil {
			break
		}
	}
	return stream, err
}

func (l *link) deleteStream(ctx context.Context, name string) error {
	l.creating.Lock()
	defer l.creating.Unlock()
	l.streams.Delete(name)
	if err := l.js.DeleteStream(ctx, name); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	return nil
}
