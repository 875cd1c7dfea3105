package classroom

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"marginalia/models/analysis/activity"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/plots/overlays"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/web"
	roomviews "marginalia/views/classroom"
)

type boardRequest struct {
	Cell string `json:"cell"`
	// Picking lists all that the teacher can pick from: typed answers, or points to remove.
	Picking bool       `json:"picking"`
	Size    plots.Size `json:"size"`
	Beside  bool       `json:"beside"`
	// Mentions are the live numbers of the words beside the figure.
	Mentions []notebook.Mention `json:"mentions"`
}

// cellNow returns a checked cell of the teacher's, as it is in the middle of any drag.
func (m member) cellNow(id string) (notebook.Cell, notebook.Sets, error) {
	book := m.Book()
	cell, found := book.Cell(id)
	if draft := m.Draft(); found && draft != nil && draft.Cell.ID == id {
		return notebook.Normalized(draft.Cell, draft.Data)
	} else if !found {
		return cell, nil, room.ErrNoCell
	}
	return notebook.Normalized(cell, book.Notebook.Data)
}

// board draws what the students have given for one cell: a part to set into it, or during an activity the whole cell.
func board(j *web.Job, m member, request boardRequest) error {
	cell, sets, err := m.cellNow(request.Cell)
	if errors.Is(err, room.ErrNoCell) {
		return web.Send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, nil) // it has just been deleted
	} else if err != nil {
		return err
	}
	decided, entries := m.Decisions().Of(cell.ID), m.Entries(cell.ID)
	items := m.Book().Items(cell.ID)
	students, _ := m.Students()
	tally := room.Count(cell, items, decided, entries)
	b := roomviews.Board{
		Cell: cell, Students: students, Shown: decided.Shown, Revealed: decided.Revealed, Picking: request.Picking,
		Answered: tally.Answered, Counts: tally.Counts, TasksShown: decided.TasksShown,
	}
	if activity.HasTasks(cell) {
		b.Solved = room.CountSolved(cell, items, entries)
	}
	b.Typed = lists.Map(tally.Typed, func(typed room.Typed) roomviews.Typed { return roomviews.Typed(typed) })
	asked, found := activity.Of(cell)
	if !found {
		return web.SendHTML(j, http.StatusOK, roomviews.BoardSection(b))
	}
	return j.TryQuickly(func(j *web.Job) error {
		a := roomviews.Activity{
			Board: b, Asked: asked, Size: request.Size, Beside: request.Beside, Each: decided.Each, MostEach: room.MaxPointsEach,
			Obstacle: activity.Obstacle(cell, sets),
		}
		if a.Obstacle == "" {
			if err := gatherCrowd(j, &a, sets, decided, entries); err != nil {
				return err
			}
			if err := a.Crowd.Read(j.Ctx, append(notebook.Mentions(cell), request.Mentions...)); err != nil {
				return err
			}
		}
		return web.SendHTML(j, http.StatusOK, roomviews.ActivityCell(a))
	})
}

// gatherCrowd counts those who have taken part, and draws on their work only once that is shown.
func gatherCrowd(
	j *web.Job, a *roomviews.Activity, sets notebook.Sets, decided room.CellDecisions, entries []room.Entry,
) (err error) {
	entries = lists.Drop(entries, func(e room.Entry) bool { return !e.Has(a.Asked.Takes) })
	if a.Answered = len(entries); !decided.Shown {
		entries = nil
	}
	var given activity.Given
	for _, entry := range entries {
		if given.Seeds = append(given.Seeds, entry.Seed()); entry.Line != nil {
			given.Lines = append(given.Lines, entry.Line.Line)
		}
	}
	points := room.Gather(decided, entries)
	for _, p := range points {
		if !p.Removed {
			a.Points = append(a.Points, roomviews.GivenPoint{Point: p.Stored(), ID: p.ID})
		}
	}
	given.Points, a.Removed = room.Kept(points), len(points)-len(a.Points)
	if a.Crowd, err = a.Asked.Gather(j.Ctx, a.Cell, sets, given, decided.Revealed); err != nil {
		return err
	}
	return overlays.Compute(j.Ctx, a.Crowd.Evaluation)
}

// givenPoints returns the students' data, for the teacher to keep.
func givenPoints(j *web.Job, m member, request boardRequest) error {
	cell, sets, err := m.cellNow(request.Cell)
	if err != nil {
		return err
	}
	given := room.Gather(m.Decisions().Of(cell.ID), m.Entries(cell.ID))
	return web.SendJSON(j, http.StatusOK, activity.GivenData(cell, sets, room.Kept(given)))
}

// dealSample returns a student's own sample, and notes that the student has one.
func dealSample(j *web.Job, m member, request boardRequest) error {
	cell, sets, err := m.cellNow(request.Cell)
	if err != nil {
		return err
	}
	if asked, _ := activity.Of(cell); asked.Takes != activity.TakesSample || m.Decisions().Ended {
		return web.SendJSON(j, http.StatusOK, nil) // the teacher has just moved on
	}
	if err := m.Deal(j.Ctx, m.seat, cell.ID); err != nil {
		return err
	}
	return j.TryQuickly(func(j *web.Job) error {
		sample, err := activity.AnotherSample(cell, sets, room.Seed(m.seat, cell.ID))
		if err != nil {
			return err
		}
		return web.SendJSON(j, http.StatusOK, sample)
	})
}
