package classroom

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/a-h/templ"

	"marginalia/models/notebook"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/web"
	roomviews "marginalia/views/classroom"
)

// readBook reads a teacher's notebook, and the clean copy that the page has made of it for students.
func readBook(j *web.Job) (book room.Book, err error) {
	var request struct {
		Stamp             room.Stamp
		Notebook, Handout json.RawMessage
	}
	if err := j.Decode(&request); err != nil {
		return book, err
	}
	if max(len(request.Notebook), len(request.Handout)) > room.MaxNotebookBytes {
		return book, room.ErrLargeNotebook
	}
	book.Stamp = request.Stamp
	if book.Notebook, err = notebook.Decode(request.Notebook); err != nil {
		return book, err
	}
	if book.Handout = book.Notebook; request.Handout != nil {
		if book.Handout, err = notebook.Decode(request.Handout); err != nil {
			return book, err
		}
	}
	book.Notebook, book.Handout = book.Notebook.ForSharing(), book.Handout.ForSharing()
	return book, nil
}

func (s *Service) startRoom(j *web.Job) error {
	book, err := readBook(j)
	if err != nil {
		return err
	}
	r, err := s.Start(j.Ctx, keyOf(j), book)
	if err != nil {
		return err
	}
	s.guesses.Admit(addressOf(j), r.Code)
	return s.openRoom(j, member{Room: r})
}

// openRoom gives a teacher's page what it needs to run a room.
func (s *Service) openRoom(j *web.Job, m member) error {
	root, localOnly := s.Address.ShareRoot(j.QueryParam("root"))
	invitation := roomviews.Invitation{Root: root, Code: m.Code, Spoken: room.Spoken(m.Code), LocalOnly: localOnly}
	invitation.Port = s.Address.Port()
	bar, err := templ.ToGoHTML(j.Ctx, roomviews.TeacherBar(invitation))
	if err != nil {
		return err
	}
	book := m.Book()
	return web.SendJSON(j, http.StatusOK, map[string]any{
		"code": m.Code, "root": root, "bar": bar, "notebook": book.Notebook, "handout": book.Handout,
		"author": book.Stamp.Page, "revision": book.Revision, "slide": m.Decisions().Slide, "summary": m.summary(),
	})
}

// summary is a room's line in the teacher's list.
func (m member) summary() map[string]any {
	decisions, seats := m.Decisions(), m.Seats()
	answers := 0
	for _, seat := range seats {
		answers += seat.Answered
	}
	return map[string]any{
		"title": m.Book().Notebook.Title, "started": decisions.Started, "expires": m.Expires(),
		"ended": decisions.Ended, "students": len(seats), "answers": answers,
	}
}

func summary(j *web.Job, m member) error { return web.SendJSON(j, http.StatusOK, m.summary()) }

func (s *Service) deleteRoom(j *web.Job, m member) error {
	return acknowledge(j, s.Delete(j.Ctx, m.Code))
}

// roomList is the empty dialog of a teacher's rooms. Only their browser knows which those are.
func roomList(j *web.Job) error { return web.SendHTML(j, http.StatusOK, roomviews.List()) }

type seatsRequest struct {
	Remove []int `json:"remove"`
}

// seats removes the seats that the request names, and lists the rest.
func seats(j *web.Job, m member, request seatsRequest) error {
	if len(request.Remove) > 0 {
		if err := m.Remove(j.Ctx, request.Remove); err != nil {
			return err
		}
	}
	return web.SendJSON(j, http.StatusOK, m.Seats())
}

func decide(j *web.Job, m member, decision room.Decision) error {
	return acknowledge(j, m.Decide(j.Ctx, decision))
}

func publish(j *web.Job, m member) error {
	book, err := readBook(j)
	if err != nil {
		return err
	}
	return acknowledge(j, m.Publish(j.Ctx, book))
}

func drag(j *web.Job, m member, draft room.Draft) error {
	draft.Data = draft.Data.ForSharing(draft.Cell)
	return acknowledge(j, m.Drag(draft))
}

func downloadResults(j *web.Job, m member) error {
	var out bytes.Buffer
	if err := m.WriteCSV(&out); err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, "text/csv; charset=utf-8", out.Bytes())
}
