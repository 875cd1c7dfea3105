package classroom

import (
	"context"
	"errors"
	"html/template"
	"slices"

	"github.com/a-h/templ"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/web"
	"marginalia/views/cellview"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// screens has the sizes that followers' figures are drawn at. Each browser scales them to its own.
var screens = map[audience]struct {
	figure plots.Size
	// width is that of a whole cell, and panes is the most that stand in a row.
	width float64
	panes int
}{
	phones:  {plots.Size{Width: 360, Height: 290}, 340, 2},
	laptops: {plots.Size{Width: 760, Height: 460}, 1100, 4},
}

func screenFor(a audience, e *analysis.Evaluation, of source) ui.Screen {
	s := screens[a]
	if of.Beside {
		s.width = min(s.width, s.figure.Width)
	}
	if e.SideBySide() {
		width := s.width / float64(min(s.panes, plots.PaneColumns(len(e.Fits))))
		s.figure = plots.Size{Width: width, Height: min(width, 340)}
	}
	return ui.Screen{Figure: s.figure, PanelWidth: s.width, Live: of.Live, Beside: of.Beside, Outline: of.Outline}
}

// frame is a part of the teacher's slide, drawn for all who follow.
type frame struct {
	Cell string `json:"cell"`
	// HTML is empty if it cannot be drawn.
	HTML template.HTML `json:"html"`
	// Same says that this is the cell as the students' notebook has it, so that a student can edit from this picture.
	Same bool `json:"same"`
}

// A frame's name in a feed begins with its kind: a whole cell, what is moving in one, or its open tab.
const (
	cellParts  = "frame/"
	dragPart   = "drag"
	panelParts = "panel/"
)

// painter draws the teacher's slide. Tabs have one of their own, since they can be slow.
type painter struct {
	*broadcaster
	kind string
	// painted has what each audience's parts were last drawn from.
	painted [audiences]map[string]uint64
	// from is the state of the room at the last painting. While it is the same, as after an answer, nothing is drawn.
	from paintedFrom
}

type paintedFrom struct {
	revision, decisions uint64
	draft               *room.Draft
	present             [audiences]bool
}

// source is all that a frame is drawn from.
type source struct {
	Cell       notebook.Cell
	Data       notebook.Sets
	Live, Same bool
	// Beside says that words stand beside the figure.
	Beside bool
	// Mentions are the live numbers of those words, and Outline is, for words, the type of their figure.
	Mentions []notebook.Mention
	Outline  *notebook.Cell
	// Past has the points of the steps that lie behind, for the numbers in their words.
	Past notebook.Sets
}

// placeAmong notes what the rest of its slide means to a cell.
func (s *source) placeAmong(slides [][]notebook.Cell) {
	for _, slide := range slides {
		last := len(slide) - 1
		if slide[last].ID == s.Cell.ID {
			s.Mentions = notebook.Mentions(slide[:last]...)
		} else if slices.ContainsFunc(slide, func(words notebook.Cell) bool { return words.ID == s.Cell.ID }) {
			s.Outline = &notebook.Cell{Type: slide[last].Type}
		}
	}
}

func (p *painter) paint(ctx context.Context) error {
	decisions, book := p.room.Decisions(), p.room.Book()
	now := paintedFrom{revision: book.Revision, decisions: fingerprint(decisions)}
	if p.kind == cellParts {
		now.draft = p.room.Draft()
	}
	for a := range screens {
		now.present[a] = p.sizes[a].Load() > 0 && decisions.Follow && !decisions.Ended
	}
	if now == p.from {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go p.cancelWhenOvertaken(ctx, cancel, decisions.Slide, book.Revision)

	students, wanted := decisions.ForStudents(book), map[string]source{}
	slides := students.Slides()
	for i, handed := range students.Cells {
		cell, _ := book.Cell(handed.ID)
		if !slices.Contains(decisions.Slide, cell.ID) || room.HasActivity(handed) ||
			p.kind == panelParts && (cell.Tab == "" || !cell.HasFigure()) {
			continue
		}
		cell.Activity = ""
		whole := source{Cell: decisions.Withhold(cell), Data: room.DataOf(book.Notebook, cell)}
		whole.Same = fingerprint(whole.Cell, whole.Data) == fingerprint(handed, room.DataOf(students, handed))
		whole.Beside = cell.HasFigure() && (i > 0 && students.Cells[i-1].Beside || len(cell.Steps) > 1)
		whole.placeAmong(slides)
		if p.kind == cellParts {
			whole.Past = cell.PastSets(book.Notebook.Data)
		}
		wanted[p.kind+cell.ID] = whole
		if draft := now.draft; draft != nil && draft.Cell.ID == cell.ID && draft.Cell.HasFigure() {
			wanted[dragPart] = source{
				Cell: draft.Cell, Data: draft.Data, Live: true, Beside: whole.Beside, Mentions: whole.Mentions,
			}
		}
	}
	if err := p.deliver(ctx, wanted, now.present); err != nil {
		return err
	}
	p.from = now
	return nil
}

// cancelWhenOvertaken keeps a slow fit from holding up the next slide, and a slow tab the next edit.
func (p *painter) cancelWhenOvertaken(ctx context.Context, cancel func(), slide []string, revision uint64) {
	for {
		changed := p.room.Changed()
		if !slices.Equal(p.room.Decisions().Slide, slide) || p.kind == panelParts && p.room.Book().Revision != revision {
			cancel()
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// deliver draws what has changed: one fit for everyone, and one picture for each audience.
func (p *painter) deliver(ctx context.Context, wanted map[string]source, present [audiences]bool) error {
	var parts [audiences]map[string]any
	var painted [audiences]map[string]uint64
	for a := range screens {
		parts[a], painted[a] = map[string]any{}, map[string]uint64{}
	}
	for name, s := range wanted {
		digest := fingerprint(s)
		var lacking []audience
		for a := range screens {
			if !present[a] {
				continue
			}
			if painted[a][name] = digest; p.painted[a][name] != digest {
				lacking = append(lacking, a)
			}
		}
		pictures, err := p.draw(ctx, s, lacking)
		if refusal, ok := errors.AsType[*models.Error](err); err != nil && (!ok || refusal.Code == web.CodeBusy) {
			return err
		}
		for _, a := range lacking {
			parts[a][name] = frame{Cell: s.Cell.ID, HTML: pictures[a], Same: s.Same}
		}
	}
	for a := range screens {
		// Listeners are told of a part that has gone, or they would show it again when its slide comes back.
		for name := range p.painted[a] {
			if _, kept := painted[a][name]; !kept {
				parts[a][name] = nil
			}
		}
		if err := p.feeds[a].Set(parts[a], nil); err != nil {
			return err
		}
	}
	p.painted = painted
	return nil
}

// draw takes a lane as a request would, and moves to a slow one if it runs on.
func (p *painter) draw(ctx context.Context, s source, lacking []audience) ([audiences]template.HTML, error) {
	var pictures [audiences]template.HTML
	if len(lacking) == 0 {
		return pictures, nil
	}
	leave, err := p.service.Work.Enter(ctx)
	if err != nil {
		return pictures, err
	}
	defer leave()
	e, err := overlays.Evaluate(ctx, s.Cell, s.Data)
	if err == nil {
		err = e.Read(ctx, s.Mentions)
	}
	if err == nil {
		err = e.ReadPastSteps(ctx, s.Past)
	}
	if err != nil {
		return pictures, err
	}
	// How far the teacher has got with a task stays with the teacher.
	for i := range e.Solved {
		e.Solved[i].Solved = false
		clear(e.Solved[i].Met)
	}
	render := func(screen ui.Screen) templ.Component { return cellview.Cell(e, screen) }
	if p.kind == panelParts {
		panel, err := tabview.Open(ctx, e, e.Cell.Tab, nil)
		if err != nil {
			return pictures, err
		}
		render = func(screen ui.Screen) templ.Component { return tabview.Body(panel, screen) }
	}
	for _, a := range lacking {
		if pictures[a], err = templ.ToGoHTML(ctx, render(screenFor(a, e, s))); err != nil {
			return pictures, err
		}
	}
	return pictures, nil
}
