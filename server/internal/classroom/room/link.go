package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamName   = "MARGINALIA_CLASS"
	storedPrefix = "marginalia.class."
	// Subjects under draftPrefix pass from server to server, and are not stored.
	draftPrefix = "marginalia.draft."
	// attemptTime bounds one request to JetStream. While a cluster elects a leader, requests go unanswered.
	attemptTime = 2 * time.Second
)

// link is a connection to NATS, and the stream of rooms there.
type link struct {
	embedded *natsserver.Server
	conn     *nats.Conn
	js       jetstream.JetStream
	stream   jetstream.Stream
}

func dial(ctx context.Context, url string, f *folder) (_ *link, err error) {
	l := &link{}
	defer func() {
		if err != nil {
			l.close()
		}
	}()
	options := []nats.Option{
		nats.Name("marginalia"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.PingInterval(checkEvery),
		nats.ReconnectBufSize(-1),                                         // a write that was refused must not arrive later
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default logs subjects, which hold codes
	}
	if url == "" {
		if l.embedded, err = embed(f); err != nil {
			return nil, err
		}
		options = append(options, nats.InProcessServer(l.embedded))
	}
	if l.conn, err = nats.Connect(url, options...); err != nil {
		return nil, err
	}
	if l.js, err = jetstream.New(l.conn); err != nil {
		return nil, err
	}
	l.stream, err = l.openStream(ctx)
	return l, err
}

// embed starts a NATS server that opens no port.
func embed(f *folder) (*natsserver.Server, error) {
	dir, err := f.takeStore()
	if err != nil {
		return nil, err
	}
	embedded, err := natsserver.NewServer(&natsserver.Options{
		ServerName: "marginalia", DontListen: true, NoSigs: true, NoLog: true,
		JetStream: true, StoreDir: dir, SyncAlways: true,
	})
	if err != nil {
		return nil, err
	}
	embedded.Start()
	if !embedded.ReadyForConnections(patience) || !embedded.JetStreamEnabled() {
		embedded.Shutdown()
		return nil, fmt.Errorf("%w: JetStream did not start in %s", errFolder, dir)
	}
	return embedded, nil
}

// openStream creates the stream if it is missing. One that exists keeps the settings that its owner gave it.
func (l *link) openStream(ctx context.Context) (stream jetstream.Stream, err error) {
	if stream, err = l.js.Stream(ctx, streamName); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	replicas := []int{1}
	if l.conn.ConnectedClusterName() != "" {
		replicas = []int{3, 2}
	}
	for _, count := range replicas {
		stream, err = l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{storedPrefix + ">"}, Replicas: count,
			MaxMsgsPerSubject: 1, MaxAge: Lifetime,
		})
		if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			stream, err = l.js.Stream(ctx, streamName)
		}
		if err == nil {
			break
		}
	}
	return stream, err
}

func (l *link) close() {
	if l.conn != nil {
		l.conn.Close()
	}
	if l.embedded != nil {
		l.embedded.Shutdown()
		l.embedded.WaitForShutdown()
	}
}

// put replaces the message on a subject, if that still has the sequence number given; 0 stands for none.
func (l *link) put(ctx context.Context, subject string, value []byte, replaces uint64) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTime)
	defer cancel()
	ack, err := l.js.Publish(ctx, subject, value, jetstream.WithExpectLastSequencePerSubject(replaces))
	if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

// isConflict tells whether a put lost to another. A replicated stream has a second code for a write still under way.
func isConflict(err error) bool {
	const wrongLastSequence, writeUnderWay = 10071, 10164
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (refusal.ErrorCode == wrongLastSequence || refusal.ErrorCode == writeUnderWay)
}

// lastOf asks the stream's leader for the sequence number of a room's latest message.
func (l *link) lastOf(ctx context.Context, code string) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTime)
	defer cancel()
	message, err := l.stream.GetLastMsgForSubject(ctx, subject(code, ">"))
	switch {
	case errors.Is(err, jetstream.ErrMsgNotFound):
		return 0, ErrNoRoom
	case errors.Is(err, jetstream.ErrStreamNotFound): // NATS has come back without its files
		_, err = l.openStream(ctx)
		return 0, cmp.Or(err, ErrNoRoom)
	case err != nil:
		return 0, err
	}
	return message.Sequence, nil
}

func (l *link) codes(ctx context.Context) (codes []string, err error) {
	// Info changes the handle that it is called on, which other goroutines are reading.
	stream, err := l.js.Stream(ctx, streamName)
	if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(subject("*", kindSteering)))
	if err != nil {
		return nil, err
	}
	for name := range info.State.Subjects {
		code, _, _ := strings.Cut(strings.TrimPrefix(name, storedPrefix), ".")
		codes = append(codes, code)
	}
	slices.Sort(codes)
	return codes, nil
}
