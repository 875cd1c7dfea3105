// Package classroom serves rooms: their routes, and what is streamed to teacher and students.
package classroom

import (
	"context"
	"net/http"
	"net/netip"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/web"
	"marginalia/views"
	roomviews "marginalia/views/classroom"
)

// keyHeader carries a teacher's or a student's secret. Authorization is left to a proxy's own password.
const keyHeader = "X-Class-Key"

// Statuses gives the HTTP status of each of a room's own refusals.
var Statuses = map[string]int{
	room.CodeNoRoom:      http.StatusNotFound,
	room.CodeRefused:     http.StatusForbidden,
	room.CodeRemoved:     http.StatusForbidden,
	room.CodeTooFast:     http.StatusTooManyRequests,
	room.CodeUnreachable: http.StatusServiceUnavailable,
}

// Config is what rooms need of their server.
type Config struct {
	room.Options
	Address web.Address
	Work    *web.Lanes
}

// Service answers the routes of rooms. What outlasts a restart is in Rooms.
type Service struct {
	Config
	*room.Rooms
	guesses room.GuessLimiter
	// EndStreams ends leaving, and with it the event streams, so that a server that is stopping can finish.
	EndStreams context.CancelFunc
	leaving    context.Context

	mutex        sync.Mutex
	broadcasters map[*room.Room]*broadcaster
	listeners    int
}

// Route adds the routes of rooms to a site. They take a lane only to draw, so that a busy server still takes answers.
func Route(e *echo.Echo, config Config) *Service {
	s := &Service{Config: config, Rooms: room.Open(config.Options), broadcasters: map[*room.Room]*broadcaster{}}
	s.leaving, s.EndStreams = context.WithCancel(context.Background())
	e.Match(web.PageMethods, "/join", s.Work.Quick(joinPage))
	e.Match(web.PageMethods, "/join/", s.Work.Quick(joinPage))
	e.Match(web.PageMethods, "/join/:name", s.Work.Quick(joinPage))

	e.POST("/ui/class", s.Work.Anytime(s.startRoom))
	e.POST("/ui/class/list", s.Work.Quick(roomList))
	for name, handle := range map[string]handler{
		"open": s.openRoom, "summary": summary, "delete": s.deleteRoom, "results": downloadResults,
		"board": reading(board), "points": reading(givenPoints), "notebook": paced(publish),
		"decide": paced(reading(decide)), "drag": paced(reading(drag)), "seats": paced(reading(seats)),
	} {
		e.POST("/ui/class/:code/"+name, s.asTeacher(handle))
	}
	e.POST("/ui/class/:code/join", s.Work.Anytime(s.join))
	e.POST("/ui/class/:code/work", s.asStudent(paced(reading(give))))
	e.POST("/ui/class/:code/sample", s.asStudent(paced(reading(dealSample))))
	e.GET("/ui/class/:code/events", s.events)
	return s
}

// Close ends the event streams, and lets go of the rooms.
func (s *Service) Close() {
	s.EndStreams()
	s.Rooms.Close()
}

// member is someone whose key has been checked. The teacher has no seat.
type member struct {
	*room.Room
	seat string
}

func (m member) isTeacher() bool { return m.seat == "" }

func keyOf(c echo.Context) string { return c.Request().Header.Get(keyHeader) }

// A proxy on this machine is believed about who it speaks for.
var clientIP = echo.ExtractIPFromXFFHeader(echo.TrustPrivateNet(false), echo.TrustLinkLocal(false))

// addressOf takes an IPv6 network for one address, since one machine may use any part of it.
func addressOf(c echo.Context) string {
	address, _ := netip.ParseAddr(clientIP(c.Request())) // all that have none count as one
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// findRoom finds the room that a request names, when it is that address's turn.
func (s *Service) findRoom(c echo.Context) (*room.Room, error) {
	code, err := room.ParseCode(c.Param("code"))
	if err != nil {
		return nil, err
	}
	ctx := c.Request().Context()
	if err := s.guesses.Wait(ctx, addressOf(c), code); err != nil {
		return nil, err
	}
	return s.Find(ctx, code)
}

// identify answers a wrong key as it does a wrong code.
func (s *Service) identify(c echo.Context) (member, error) {
	r, err := s.findRoom(c)
	if err != nil {
		return member{}, err
	}
	m := member{Room: r}
	if seat, number := r.SeatOf(keyOf(c)); r.IsRemoved(seat) {
		return member{}, room.ErrRemoved
	} else if number > 0 {
		m.seat = seat
	} else if !r.IsTeacher(keyOf(c)) {
		return member{}, room.ErrNoRoom
	}
	s.guesses.Admit(addressOf(c), r.Code)
	return m, nil
}

// maxStudentMessage has room for the longest answer, however it is escaped.
const maxStudentMessage = 16 << 10

var errOnlyStudent = models.Errorf(room.CodeRefused, "Only a student can do this.")

type handler func(*web.Job, member) error

func (s *Service) asTeacher(handle handler) echo.HandlerFunc {
	return s.Work.Anytime(func(j *web.Job) error {
		m, err := s.identify(j)
		if err != nil {
			return err
		} else if !m.isTeacher() {
			return models.Errorf(room.CodeRefused, "Only the teacher can do this.")
		}
		return handle(j, m)
	})
}

func (s *Service) asStudent(handle handler) echo.HandlerFunc {
	return s.Work.Anytime(func(j *web.Job) error {
		if len(j.Body) > maxStudentMessage {
			return models.Errorf(models.CodeTooLarge, "A student’s message is at most %d KB.", maxStudentMessage>>10)
		}
		m, err := s.identify(j)
		if err != nil {
			return err
		} else if m.isTeacher() {
			return errOnlyStudent
		}
		return handle(j, m)
	})
}

// paced is for messages that change the room. It refuses a sender who is past the rate.
func paced(handle handler) handler {
	return func(j *web.Job, m member) error {
		if err := m.Pace(m.seat); err != nil {
			return err
		}
		return handle(j, m)
	}
}

// reading gives a handler the request's JSON.
func reading[Message any](handle func(*web.Job, member, Message) error) handler {
	return func(j *web.Job, m member) error {
		var message Message
		if err := j.Decode(&message); err != nil {
			return err
		}
		return handle(j, m, message)
	}
}

func acknowledge(j *web.Job, err error) error {
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, struct{}{})
}

// joinPage is the same for every code, so that it tells a guesser nothing.
func joinPage(j *web.Job) error {
	empty := &notebook.Notebook{
		Format: notebook.Format, Version: notebook.Version, Title: "Join a class",
		Cells: []notebook.Cell{}, Data: map[string]notebook.Data{},
	}
	return web.SendPage(j, views.Page{Notebook: empty, Joining: true})
}

func (s *Service) join(j *web.Job) error {
	r, err := s.findRoom(j)
	if err != nil {
		return err
	}
	s.guesses.Admit(addressOf(j), r.Code)
	if r.IsTeacher(keyOf(j)) {
		return errOnlyStudent
	}
	if _, err := r.Join(j.Ctx, keyOf(j), addressOf(j)); err != nil {
		return err
	}
	_, number := r.SeatOf(keyOf(j))
	bar, err := templ.ToGoHTML(j.Ctx, roomviews.StudentBar(room.Spoken(r.Code), number))
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, map[string]any{"code": r.Code, "bar": bar, "expires": r.Expires()})
}

// give answers with all that the room now holds of this student's for the cell.
func give(j *web.Job, m member, answer room.Answer) error {
	if err := m.Give(j.Ctx, m.seat, answer); err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, m.WorkOf(m.seat)[answer.Cell])
}
