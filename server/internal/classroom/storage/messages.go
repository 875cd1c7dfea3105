package storage

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Message is a value on a subject.
type Message struct {
	Subject string
	Value   []byte
	// Sequence is its place in the stream, which a copy does not keep.
	Sequence uint64
	// Version rises with each new value on the subject, and Written is when this one came. A copy keeps both.
	Version uint64
	Written time.Time
}

const versionHeader, writtenHeader = "Marginalia-Version", "Marginalia-Written"

func messageOf(raw *jetstream.RawStreamMsg) Message {
	version, _ := strconv.ParseUint(raw.Header.Get(versionHeader), 10, 64) // one that has none counts by its sequence
	written, err := time.Parse(time.RFC3339Nano, raw.Header.Get(writtenHeader))
	if err != nil {
		written = raw.Time
	}
	return Message{raw.Subject, raw.Data, raw.Sequence, cmp.Or(version, raw.Sequence), written}
}

// Prepare makes a place for a room's messages.
func (c *Client) Prepare(ctx context.Context, code string) error {
	_, err := attempt(ctx, c, func(ctx context.Context, l *link) (jetstream.Stream, error) {
		return l.open(ctx, l.config(code), true)
	})
	return err
}

// Put stores a message durably, if the latest on its subject still has the sequence number given; 0 stands for none.
// Otherwise it returns ErrConflict. The message's Written is left out, unless it is a copy.
func (c *Client) Put(ctx context.Context, m Message, replaces uint64) (sequence uint64, err error) {
	return attempt(ctx, c, func(ctx context.Context, l *link) (uint64, error) { return l.put(ctx, m, replaces) })
}

func (l *link) put(ctx context.Context, m Message, replaces uint64) (uint64, error) {
	if fault := l.fault(); fault != nil {
		return 0, fault
	}
	// NATS does not answer a write that the disk refuses.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.broken, cancel)()

	message := &nats.Msg{Subject: m.Subject, Data: m.Value, Header: nats.Header{}}
	message.Header.Set(versionHeader, strconv.FormatUint(m.Version, 10))
	if !m.Written.IsZero() {
		message.Header.Set(writtenHeader, m.Written.UTC().Format(time.RFC3339Nano))
	}
	ack, err := l.js.PublishMsg(ctx, message, jetstream.WithExpectLastSequencePerSubject(replaces))
	// A replicated stream has a second code for a write that is still under way.
	const wrongLastSequence, writeUnderWay = 10071, 10164
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok &&
		(refusal.ErrorCode == wrongLastSequence || refusal.ErrorCode == writeUnderWay) {
		return 0, ErrConflict
	} else if err != nil {
		return 0, cmp.Or(l.fault(), err)
	}
	return ack.Sequence, nil
}

// Last asks the stream's leader for the latest message that matches a subject of one room, or returns ErrNothing.
func (c *Client) Last(ctx context.Context, subject string) (Message, error) {
	return attempt(ctx, c, func(ctx context.Context, l *link) (Message, error) {
		stream, err := l.find(ctx, l.config(codeIn(subject)))
		if err != nil {
			return Message{}, err
		}
		raw, err := stream.GetLastMsgForSubject(ctx, subject)
		if errors.Is(err, jetstream.ErrMsgNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
			return Message{}, ErrNothing
		} else if err != nil {
			return Message{}, err
		}
		return messageOf(raw), nil
	})
}

// Follow hands a room's messages to take in order, from a sequence number on, and those that are not stored to hear.
func (c *Client) Follow(
	ctx context.Context, code string, from uint64, take func(Message), hear func([]byte),
) (stop func(), err error) {
	l, err := c.connect(ctx)
	if err != nil {
		return nil, err
	}
	consumer, err := l.js.OrderedConsumer(ctx, l.config(code).Name, jetstream.OrderedConsumerConfig{
		FilterSubjects: []string{Subject(code, ">")},
		DeliverPolicy:  jetstream.DeliverByStartSequencePolicy, OptStartSeq: from,
	})
	if err != nil {
		return nil, err
	}
	passing, err := l.conn.Subscribe(passingPrefix+code, func(m *nats.Msg) { hear(m.Data) })
	if err != nil {
		return nil, err
	}
	stored, err := consumer.Consume(func(m jetstream.Msg) {
		if meta, err := m.Metadata(); err == nil {
			take(messageOf(&jetstream.RawStreamMsg{
				Subject: m.Subject(), Data: m.Data(), Header: m.Headers(), Sequence: meta.Sequence.Stream, Time: meta.Timestamp,
			}))
		}
	})
	if err != nil {
		return nil, errors.Join(err, passing.Unsubscribe())
	}
	return func() {
		stored.Stop()
		_ = passing.Unsubscribe() // it fails only on a closed connection
	}, nil
}

// SendUnstored sends a value to every server that follows a room, and does not store it.
func (c *Client) SendUnstored(ctx context.Context, code string, value []byte) error {
	l, err := c.connect(ctx)
	if err != nil {
		return err
	}
	return l.conn.Publish(passingPrefix+code, value)
}

// Erase deletes a room's messages. Where other servers may read them, those from a sequence number on stay; 0 is none.
func (c *Client) Erase(ctx context.Context, code string, sequence uint64) error {
	l, err := c.connect(ctx)
	if err != nil {
		return err
	}
	if l.embedded != nil {
		return l.deleteStream(ctx, ownPrefix+code)
	}
	stream, err := l.find(ctx, l.config(code))
	if err != nil {
		return err
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(Subject(code, ">")), jetstream.WithPurgeSequence(sequence))
}

// List returns the codes of the rooms that may have a message of some kind, and the bytes that all rooms take.
func (c *Client) List(ctx context.Context, kind string) (codes []string, size int64, err error) {
	l, err := c.connect(ctx)
	if err != nil {
		return nil, 0, err
	}
	if l.embedded != nil {
		return l.folder.list()
	}
	// Info changes the handle that it is called on, so this has one of its own.
	stream, err := l.js.Stream(ctx, sharedStream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(Subject("*", kind)))
	if err != nil {
		return nil, 0, err
	}
	for subject := range info.State.Subjects {
		codes = append(codes, codeIn(subject))
	}
	return codes, int64(info.State.Bytes), nil
}
