package classroom

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc/panics"

	"marginalia/models/analysis/activity"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/web"
)

// audience is a group of listeners who all get the same bytes.
type audience int

const (
	teachers audience = iota
	phones
	laptops
	audiences
)

// newsGap gathers a burst of answers into one event.
const newsGap = 25 * time.Millisecond

// broadcaster turns a room's changes into feeds, once for all who listen on this server.
type broadcaster struct {
	service *Service
	room    *room.Room
	stop    context.CancelFunc
	feeds   [audiences]room.Feed
	sizes   [audiences]atomic.Int32
	// listeners, by seat, is guarded by the mutex of the service.
	listeners map[string][]*listener
	// listenersChanged hears of each listener that comes or goes.
	listenersChanged chan struct{}
}

func (s *Service) startBroadcaster(r *room.Room) *broadcaster {
	b := &broadcaster{service: s, room: r, listeners: map[string][]*listener{}, listenersChanged: make(chan struct{}, 1)}
	var ctx context.Context
	ctx, b.stop = context.WithCancel(context.Background())
	go b.reportConnected(ctx)
	go b.run(ctx, (&reporter{broadcaster: b}).report)
	go b.run(ctx, (&painter{broadcaster: b, kind: cellParts}).paint)
	go b.run(ctx, (&painter{broadcaster: b, kind: panelParts}).paint)
	return b
}

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// reportConnected tells the room's other servers who listens here, until nobody does.
func (b *broadcaster) reportConnected(ctx context.Context) {
	const gap = 250 * time.Millisecond // a reload or a crowd makes one report
	for server, last := rand.Text(), false; !last; time.Sleep(gap) {
		select {
		case <-b.listenersChanged:
		case <-time.After(room.ReportEvery):
		case <-ctx.Done():
			last = true
		}
		var names []string
		b.service.mutex.Lock()
		for _, listeners := range b.listeners {
			for _, l := range listeners {
				names = append(names, cmp.Or(l.seat, l.device))
			}
		}
		b.service.mutex.Unlock()
		if b.service.leaving.Err() != nil {
			return
		}
		_ = b.room.ReportConnected(server, names) // the next report makes up for it
	}
}

// run repeats a step after each change. A step that fails is tried again a little later.
func (b *broadcaster) run(ctx context.Context, step func(context.Context) error) {
	for {
		changed, retry := b.room.Changed(), (<-chan time.Time)(nil)
		var err error
		if failure := panics.Try(func() { err = step(ctx) }); failure != nil {
			err = failure.AsError() // no middleware recovers this goroutine
		}
		if err != nil && ctx.Err() == nil {
			if retry = time.After(time.Second); web.Explain(err).Code == web.CodeInternal {
				b.service.Log.Error("a class was not updated", "error", err)
			}
		}
		time.Sleep(newsGap)
		select {
		case <-changed:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}

// reporter fills the feeds with all but the pictures: the students' notebook, the decisions and the counts.
type reporter struct {
	*broadcaster
	// handed sums up what the students' notebook was last made from, so that it is made again only after a change.
	handed string
	// prints has a fingerprint of each cell that has a board, taken at this revision of the notebook.
	prints   map[string]uint64
	revision uint64
}

func (r *reporter) report(context.Context) error {
	decisions, book := r.room.Decisions(), r.room.Book()
	students, connected := r.room.Students()
	if err := r.tellStudents(decisions, book); err != nil {
		return err
	}
	return r.feeds[teachers].Set(map[string]any{
		"room": map[string]any{
			"students": students, "connected": connected, "leader": decisions.Leader, "presenting": decisions.Presenting,
			"follow": decisions.Follow, "locked": decisions.Locked, "ended": decisions.Ended,
			"author": book.Stamp.Page, "revision": book.Revision,
		},
		"boards": r.boardVersions(decisions, book),
	}, nil)
}

func (r *reporter) tellStudents(decisions room.Decisions, book room.Book) error {
	type asked struct {
		Each     int  `json:"each"`
		Revealed bool `json:"revealed"`
		// IDs are those of the cell's choices or tasks.
		IDs   []int         `json:"ids"`
		Takes activity.Kind `json:"takes,omitempty"`
	}
	asks := map[string]asked{}
	for _, cell := range book.Notebook.Cells {
		if decided := decisions.Of(cell.ID); !room.AsksNothing(cell) {
			a, _ := activity.Of(cell)
			asks[cell.ID] = asked{decided.Each, decided.Revealed, book.Items(cell.ID).IDs(), a.Takes}
		}
	}
	parts := map[string]any{"room": map[string]any{
		"slide": append([]string{}, decisions.Slide...), "follow": decisions.Follow, "ended": decisions.Ended,
		"removed": r.room.Removed(), // so that a removed student's stream wakes up, and ends
	}, "asked": asks}
	var drop func(string) bool
	handed := fmt.Sprint(book.Revision, asks, decisions.Ended)
	if handed != r.handed {
		addNotebook(parts, decisions.ForStudents(book))
		drop = func(name string) bool { return strings.HasPrefix(name, "cell/") || strings.HasPrefix(name, "data/") }
	}
	for _, students := range []audience{phones, laptops} {
		if err := r.feeds[students].Set(parts, drop); err != nil {
			return err
		}
	}
	r.handed = handed
	return nil
}

// addNotebook cuts a notebook into parts, so that an edit sends only what it changed.
func addNotebook(parts map[string]any, n *notebook.Notebook) {
	ids := make([]string, len(n.Cells))
	for i, cell := range n.Cells {
		ids[i], parts["cell/"+cell.ID] = cell.ID, cell
	}
	for key, data := range n.Data {
		parts["data/"+key] = data
	}
	parts["outline"] = map[string]any{"title": n.Title, "cells": ids}
}

// boardVersions gives each cell that has a board a text that changes whenever the board would.
func (r *reporter) boardVersions(decisions room.Decisions, book room.Book) map[string]string {
	if r.revision != book.Revision {
		r.revision, r.prints = book.Revision, map[string]uint64{}
		for _, cell := range lists.Drop(book.Notebook.Cells, room.AsksNothing) {
			r.prints[cell.ID] = fingerprint(cell, room.DataOf(book.Notebook, cell), book.Items(cell.ID))
		}
	}
	versions, draft := map[string]string{}, r.room.Draft()
	for id, digest := range r.prints {
		if draft != nil && draft.Cell.ID == id {
			digest = fingerprint(draft)
		}
		versions[id] = fmt.Sprintf("%x", fingerprint(digest, r.room.Worked(id), decisions.Of(id)))
	}
	return versions
}

func fingerprint(values ...any) uint64 {
	hash := fnv.New64a()
	_ = json.NewEncoder(hash).Encode(values) // they came from JSON
	return hash.Sum64()
}
