package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/server/internal/room"
	"marginalia/views"
)

// figureSizes are the sizes that followers' figures are drawn at. Each browser scales one to its own screen.
var figureSizes = map[audience]plots.Size{phones: {Width: 360, Height: 330}, laptops: {Width: 760, Height: 480}}

// frame is a cell of the teacher's slide, drawn for all who follow.
type frame struct {
	Cell string `json:"cell"`
	// HTML is empty if the cell cannot be drawn.
	HTML string `json:"html"`
	// Same says that this is the cell as the students' notebook has it, so that a touch can carry on from it.
	Same bool `json:"same"`
}

// painter draws the teacher's slide. The part frame/ID has a whole cell, and drag has what is moving in one.
type painter struct {
	*station
	// painted has what each audience's parts were last drawn from.
	painted [audiences]map[string]uint64
	// from is what all of those were last drawn from, which spares the work when only an answer has come.
	from scene
}

type scene struct {
	revision uint64
	steering room.Stamp
	draft    *room.Draft
	present  [audiences]bool
}

func (p *painter) paint(ctx context.Context) error {
	steering, book, draft := p.room.Steering(), p.room.Book(), p.room.Draft()
	now := scene{revision: book.Revision, steering: steering.Stamp, draft: draft}
	for a := range figureSizes {
		now.present[a] = p.sizes[a].Load() > 0 && steering.Follow && !steering.Ended
	}
	if now == p.from && steering.Stamp.Page != "" {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go p.cancelOnTurn(ctx, cancel, steering.Slide)

	teacher, students := steering.ForStudents(book.Notebook), steering.ForStudents(book.Handout)
	wanted := map[string]subject{}
	for _, cell := range teacher.Cells {
		if !slices.Contains(steering.Slide, cell.ID) {
			continue
		}
		whole := subject{Cell: cell, Data: room.DataOf(teacher, cell)}
		handed, _ := room.Book{Notebook: students}.Cell(cell.ID)
		whole.Same = fingerprint(whole.Cell, whole.Data) == fingerprint(handed, room.DataOf(students, handed))
		wanted["frame/"+cell.ID] = whole
		if draft != nil && draft.Cell.ID == cell.ID && draft.Cell.HasFigure() {
			wanted["drag"] = subject{Cell: draft.Cell, Data: draft.Data, Live: true}
		}
	}
	if err := p.deliver(ctx, wanted, now.present); err != nil {
		return err
	}
	p.from = now
	return nil
}

// cancelOnTurn keeps a slow fit from holding up the next slide.
func (p *painter) cancelOnTurn(ctx context.Context, cancel func(), slide []string) {
	for {
		changed := p.room.Changed()
		if !slices.Equal(p.room.Steering().Slide, slide) {
			cancel()
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// subject is all that a frame depends on.
type subject struct {
	Cell       notebook.Cell
	Data       map[string]notebook.Data
	Live, Same bool
}

// deliver draws what has changed: one fit for everyone, and one picture for each audience.
func (p *painter) deliver(ctx context.Context, wanted map[string]subject, present [audiences]bool) error {
	var parts [audiences]map[string]any
	var painted [audiences]map[string]uint64
	for a := range figureSizes {
		parts[a], painted[a] = map[string]any{}, map[string]uint64{}
	}
	for name, s := range wanted {
		mark := fingerprint(s)
		var lacking []audience
		for a := range figureSizes {
			if !present[a] {
				continue
			}
			if painted[a][name] = mark; p.painted[a][name] != mark {
				lacking = append(lacking, a)
			}
		}
		pictures, err := p.draw(ctx, s, lacking)
		if err != nil {
			return err
		}
		for _, a := range lacking {
			parts[a][name] = frame{Cell: s.Cell.ID, HTML: pictures[a], Same: s.Same}
		}
	}
	for a := range figureSizes {
		if _, dragging := painted[a]["drag"]; !dragging {
			parts[a]["drag"] = nil
		}
		err := p.feeds[a].Set(parts[a], func(name string) bool {
			_, kept := painted[a][name]
			return strings.HasPrefix(name, "frame/") && !kept
		})
		if err != nil {
			return err
		}
	}
	p.painted = painted
	return nil
}

// draw takes a lane as a request would, and moves to a slow one if it runs on.
func (p *painter) draw(ctx context.Context, s subject, lacking []audience) (pictures [audiences]string, err error) {
	if len(lacking) == 0 {
		return pictures, nil
	}
	j := &job{ctx: ctx, lanes: p.server.work}
	defer j.finish()
	if err := j.enter(j.lanes.quick, j.lanes.quickWait); err != nil {
		return pictures, err
	}
	overrun := time.AfterFunc(j.lanes.quickTime, func() { j.mayRunOn() })
	defer overrun.Stop()
	e, err := analysis.Evaluate(ctx, s.Cell, s.Data)
	if _, refused := errors.AsType[*models.Error](err); refused {
		return pictures, nil
	} else if err != nil {
		return pictures, err
	}
	// How far the teacher has got with a task stays with the teacher.
	for i := range e.Solved {
		e.Solved[i].Solved = false
		clear(e.Solved[i].Met)
	}
	for _, a := range lacking {
		if pictures[a], err = markup(ctx, views.Cell(e, views.Screen{Figure: figureSizes[a], Live: s.Live})); err != nil {
			return pictures, err
		}
	}
	return pictures, nil
}
