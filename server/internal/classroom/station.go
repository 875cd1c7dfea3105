package classroom

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"marginalia/models/analysis/activity"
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

// station turns a room's changes into feeds, once for all who listen on this server.
type station struct {
	classes *Classes
	room    *room.Room
	stop    context.CancelFunc
	feeds   [audiences]room.Feed
	sizes   [audiences]atomic.Int32
	// listeners, by seat, is guarded by the mutex of classes.
	listeners map[string][]*listener
	// newcomers wake the painters when an audience gains its first listener.
	newcomers []chan struct{}
	// comings hears of each listener that comes or goes.
	comings chan struct{}
}

func (s *Classes) openStation(r *room.Room) *station {
	st := &station{classes: s, room: r, listeners: map[string][]*listener{}, comings: make(chan struct{}, 1)}
	var ctx context.Context
	ctx, st.stop = context.WithCancel(context.Background())
	go st.reportConnected(ctx)
	go st.run(ctx, nil, (&reporter{station: st}).report)
	for _, kind := range []string{cellParts, panelParts} {
		newcomer := make(chan struct{}, 1)
		st.newcomers = append(st.newcomers, newcomer)
		go st.run(ctx, newcomer, (&painter{station: st, kind: kind}).paint)
	}
	return st
}

func (st *station) poke() {
	for _, newcomer := range st.newcomers {
		nudge(newcomer)
	}
}

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// reportConnected tells the class who listens here, until nobody does.
func (st *station) reportConnected(ctx context.Context) {
	const gap = 250 * time.Millisecond // a reload or a crowd makes one report
	for server, last := rand.Text(), false; !last; time.Sleep(gap) {
		select {
		case <-st.comings:
		case <-time.After(room.ReportEvery):
		case <-ctx.Done():
			last = true
		}
		var names []string
		st.classes.mutex.Lock()
		for _, listeners := range st.listeners {
			for _, l := range listeners {
				names = append(names, cmp.Or(l.seat, l.device))
			}
		}
		st.classes.mutex.Unlock()
		select {
		case <-st.classes.leaving:
			return
		default:
			_ = st.room.ReportConnected(server, names) // the next report makes up for it
		}
	}
}

// run repeats a step after each change. A step that fails is tried again a little later.
func (st *station) run(ctx context.Context, also <-chan struct{}, step func(context.Context) error) {
	for {
		changed, retry := st.room.Changed(), (<-chan time.Time)(nil)
		if err := guarded(ctx, step); err != nil && ctx.Err() == nil {
			if retry = time.After(time.Second); web.Explain(err).Code == web.CodeInternal {
				st.classes.Log.Error("a class was not updated", "error", err)
			}
		}
		time.Sleep(newsGap)
		select {
		case <-changed:
		case <-also:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}

// guarded does for a goroutine of our own what the Recover middleware does for a request.
func guarded(ctx context.Context, step func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return step(ctx)
}

// reporter keeps everything but the pictures up to date.
type reporter struct {
	*station
	// handed is what the students' notebook was last made from.
	handed string
	// marks has a fingerprint of each cell that has a board, as of a revision.
	marks    map[string]uint64
	revision uint64
}

func (r *reporter) report(context.Context) error {
	steering, book := r.room.Steering(), r.room.Book()
	students, connected := r.room.Students()
	if err := r.tellStudents(steering, book); err != nil {
		return err
	}
	return r.feeds[teachers].Set(map[string]any{
		"room": map[string]any{
			"students": students, "connected": connected, "leader": steering.Leader, "presenting": steering.Presenting,
			"follow": steering.Follow, "locked": steering.Locked, "ended": steering.Ended,
			"author": book.Stamp.Page, "revision": book.Revision,
		},
		"boards": r.boardVersions(steering, book),
	}, nil)
}

func (r *reporter) tellStudents(steering room.Steering, book room.Book) error {
	type asked struct {
		Each     int  `json:"each"`
		Revealed bool `json:"revealed"`
		// IDs are those of the cell's choices or tasks.
		IDs   []int         `json:"ids"`
		Takes activity.Kind `json:"takes,omitempty"`
	}
	moments := map[string]asked{}
	for _, cell := range book.Notebook.Cells {
		if moment := steering.Moment(cell.ID); !room.AsksNothing(cell) {
			a, _ := activity.Of(cell)
			moments[cell.ID] = asked{moment.Each, moment.Revealed, book.Items(cell.ID).IDs(), a.Takes}
		}
	}
	parts := map[string]any{"room": map[string]any{
		"slide": append([]string{}, steering.Slide...), "follow": steering.Follow, "ended": steering.Ended,
		"removed": r.room.Removed(), // a change wakes the streams that must end
	}, "asked": moments}
	var drop func(string) bool
	handed := fmt.Sprint(book.Revision, moments, steering.Ended)
	if handed != r.handed {
		addNotebook(parts, steering.ForStudents(book))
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
func (r *reporter) boardVersions(steering room.Steering, book room.Book) map[string]string {
	if r.revision != book.Revision {
		r.revision, r.marks = book.Revision, map[string]uint64{}
		for _, cell := range slices.DeleteFunc(slices.Clone(book.Notebook.Cells), room.AsksNothing) {
			r.marks[cell.ID] = fingerprint(cell, room.DataOf(book.Notebook, cell), book.Items(cell.ID))
		}
	}
	versions, draft := map[string]string{}, r.room.Draft()
	for id, mark := range r.marks {
		if draft != nil && draft.Cell.ID == id {
			mark = fingerprint(draft)
		}
		versions[id] = fmt.Sprintf("%x", fingerprint(mark, r.room.Worked(id), steering.Moment(id)))
	}
	return versions
}

func fingerprint(values ...any) uint64 {
	hash := fnv.New64a()
	_ = json.NewEncoder(hash).Encode(values) // they came from JSON
	return hash.Sum64()
}
