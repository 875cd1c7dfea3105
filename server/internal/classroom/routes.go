// Package classroom holds live service: their routes, and what is streamed to teacher and students.
package classroom

import (
	"net/http"
	"net/netip"
	"sync"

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

// Statuses gives the HTTP status of each of a class's own refusals.
var Statuses = map[string]int{
	room.CodeNoRoom:      http.StatusNotFound,
	room.CodeRefused:     http.StatusForbidden,
	room.CodeRemoved:     http.StatusForbidden,
	room.CodeTooFast:     http.StatusTooManyRequests,
	room.CodeUnreachable: http.StatusServiceUnavailable,
}

// Config is what classes need of their server.
type Config struct {
	room.Options
	Address web.Address
	Work    *web.Lanes
}

// Service is a server's part in live classes. All that lasts is in rooms.
type Service struct {
	Config
	rooms   *room.Rooms
	guesses room.GuessLimiter
	// leaving closes when the server stops, and ends the event streams.
	leaving chan struct{}
	leave   func()

	mutex        sync.Mutex
	broadcasters map[*room.Room]*broadcaster
	listeners    int
}

// Route adds the routes of classes to a site. They take a lane only to draw, so that a busy server still takes answers.
func Route(e *echo.Echo, config Config) *Service {
	leaving := make(chan struct{})
	s := &Service{
		Config:  config,
		rooms:   room.Open(config.Options),
		leaving: leaving, leave: sync.OnceFunc(func() { close(leaving) }), broadcasters: map[*room.Room]*broadcaster{},
	}
	e.Match(web.PageMethods, "/join", s.Work.Quick(joinPage))
	e.Match(web.PageMethods, "/join/", s.Work.Quick(joinPage))
	e.Match(web.PageMethods, "/join/:name", s.Work.Quick(joinPage))

	e.POST("/ui/class", s.Work.Anytime(s.startRoom))
	e.POST("/ui/class/list", s.Work.Quick(roomList))
	e.POST("/ui/class/:code/summary", s.asTeacher(summary))
	e.POST("/ui/class/:code/delete", s.asTeacher(s.deleteRoom))
	e.POST("/ui/class/:code/seats", s.asTeacher(seats))
	e.POST("/ui/class/:code/open", s.asTeacher(s.openRoom))
	e.POST("/ui/class/:code/decide", s.asTeacher(decide))
	e.POST("/ui/class/:code/notebook", s.asTeacher(publish))
	e.POST("/ui/class/:code/drag", s.asTeacher(drag))
	e.POST("/ui/class/:code/board", s.asTeacher(board))
	e.POST("/ui/class/:code/points", s.asTeacher(givenPoints))
	e.POST("/ui/class/:code/results", s.asTeacher(downloadResults))
	e.POST("/ui/class/:code/join", s.Work.Anytime(s.join))
	e.POST("/ui/class/:code/work", s.asStudent(give))
	e.POST("/ui/class/:code/sample", s.asStudent(dealSample))
	e.GET("/ui/class/:code/events", s.events)
	return s
}

// Announce logs the classes that are still running.
func (s *Service) Announce() { s.rooms.Announce() }

// EndStreams lets a server that is stopping finish.
func (s *Service) EndStreams() { s.leave() }

// Close ends the event streams, and lets go of the classes.
func (s *Service) Close() {
	s.leave()
	s.rooms.Close()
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
	return s.rooms.Find(ctx, code)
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

func (s *Service) asTeacher(handle func(*web.Job, member) error) echo.HandlerFunc {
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

func (s *Service) asStudent(handle func(*web.Job, member) error) echo.HandlerFunc {
	return s.Work.Anytime(func(j *web.Job) error {
		if len(j.Body) > maxStudentMessage {
			return models.Errorf(models.CodeTooLarge, "A student’s message is at most %d KB.", maxStudentMessage>>10)
		}
		m, err := s.identify(j)
		if err != nil {
			return err
		} else if m.isTeacher() {
			return models.Errorf(room.CodeRefused, "Only a student can do this.")
		}
		return handle(j, m)
	})
}

// readPaced reads a message that changes the room, unless its sender is past the rate.
func (m member) readPaced(j *web.Job, into any) error {
	if err := m.Pace(m.seat); err != nil {
		return err
	}
	return j.Decode(into)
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
		return models.Errorf(room.CodeRefused, "Only a student can do this.")
	}
	if _, err := r.Join(j.Ctx, keyOf(j), addressOf(j)); err != nil {
		return err
	}
	_, number := r.SeatOf(keyOf(j))
	bar, err := markup(j.Ctx, roomviews.StudentBar(room.Spoken(r.Code), number))
	if err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, map[string]any{
		"code": r.Code, "bar": bar, "expires": r.Expires(),
	})
}

// give answers with all that the class now holds of this student's for the cell.
func give(j *web.Job, m member) error {
	var answer room.Answer
	if err := m.readPaced(j, &answer); err != nil {
		return err
	}
	if err := m.Give(j.Ctx, m.seat, answer); err != nil {
		return err
	}
	return web.SendJSON(j, http.StatusOK, m.WorkOf(m.seat)[answer.Cell])
}
