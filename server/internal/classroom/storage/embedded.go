package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// embed starts a NATS server that opens no port.
func (l *link) embed() (err error) {
	if err := l.folder.takeStore(); err != nil {
		return err
	}
	if err := l.folder.mend(); err != nil {
		return err
	}
	l.embedded, err = natsserver.NewServer(&natsserver.Options{
		ServerName: "marginalia", DontListen: true, NoSigs: true, NoLog: true,
		JetStream: true, StoreDir: l.folder.storeDir(), SyncAlways: true,
		JetStreamMaxStore: 1 << 50, // or the space that is free at this moment would be its limit for good
	})
	if err != nil {
		return err
	}
	l.embedded.SetLogger(logReader{l}, false, false)
	l.embedded.Start()
	if !l.embedded.ReadyForConnections(10*time.Second) || !l.embedded.JetStreamEnabled() {
		return errors.Join(errors.New("JetStream did not start"), l.fault())
	}
	return nil
}

// logReader reads NATS's log, which is the only place where it tells of a failed write.
type logReader struct{ *link }

func (logReader) Noticef(string, ...any) {}
func (logReader) Debugf(string, ...any)  {}
func (logReader) Tracef(string, ...any)  {}

func (l logReader) Fatalf(format string, args ...any) { l.fail(fmt.Errorf(format, args...)) }

func (l logReader) Errorf(format string, args ...any) {
	if err := fmt.Errorf(format, args...); mentions(err, "critical write error") {
		l.fail(err)
	} else {
		l.folder.log.Error("NATS reports", "error", Scrub(err))
	}
}

func (l logReader) Warnf(format string, args ...any) {
	if err := fmt.Errorf(format, args...); mentions(err, "disabling jetstream") {
		l.fail(err)
	} else {
		l.folder.log.Debug("NATS warns", "warning", Scrub(err))
	}
}

// mentions takes phrases in lower case.
func mentions(err error, phrases ...string) bool {
	text := strings.ToLower(err.Error())
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// splitSharedStream gives a stream of its own to each room of a data folder in which all shared one. If it is cut
// short, the next start carries on.
func (l *link) splitSharedStream() error {
	ctx := context.Background() // each request has the client's own time limit
	// Two streams cannot listen to one subject, so the shared one first gives its subjects up.
	retired := jetstream.StreamConfig{
		Name: sharedStream, Subjects: []string{"marginalia.retired"}, MaxMsgsPerSubject: 1, MaxAge: Lifetime,
	}
	if _, err := l.find(ctx, retired); errors.Is(err, ErrNothing) {
		return nil
	} else if err != nil {
		return err
	}
	shared, err := l.js.UpdateStream(ctx, retired)
	if err != nil {
		return err
	}
	for next := uint64(1); ; {
		raw, err := shared.GetMsg(ctx, next, jetstream.WithGetMsgSubject(storedPrefix+">"))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return l.deleteStream(ctx, sharedStream)
		} else if err != nil {
			return err
		}
		own := l.config(codeIn(raw.Subject))
		if _, err = l.find(ctx, own); errors.Is(err, ErrNothing) {
			_, err = l.open(ctx, own, true)
		}
		if err == nil {
			_, err = l.put(ctx, messageOf(raw), 0)
		}
		if err != nil && !errors.Is(err, ErrConflict) {
			return err
		}
		next = raw.Sequence + 1
	}
}
