package classroom

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/web"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and lets the page notice a dead one.
	heartbeat = 10 * time.Second
	// stallTime is how long a listener may take over one event before it is dropped.
	stallTime    = 30 * time.Second
	maxListeners = 5000
	// streamsEach is how many streams one person may hold. A further one ends the oldest, which is usually dead.
	streamsEach   = 4
	maxDeviceName = 40
)

// listener is one open event stream.
type listener struct {
	seat string
	// device tells a teacher's pages apart.
	device   string
	audience audience
	end      context.CancelFunc
}

// events streams a room. Each event is a JSON object of the parts that have changed, and the first has them all.
// For a student, the first also has their own work.
func (s *Service) events(c echo.Context) error {
	m, err := s.identify(c)
	if err != nil {
		return err
	}
	if err := m.Pace(m.seat); err != nil {
		return err
	}
	ctx, end := context.WithCancel(c.Request().Context())
	defer end()
	l := &listener{seat: m.seat, audience: phones, end: end}
	if m.isTeacher() {
		l.audience, l.device = teachers, c.QueryParam("device")
		if len(l.device) > maxDeviceName {
			return web.Invalid("A device’s name is at most %d characters.", maxDeviceName)
		}
	} else if c.QueryParams().Has("wide") {
		l.audience = laptops
	}
	b, err := s.addListener(m.Room, l)
	if err != nil {
		return err
	}
	defer s.removeListener(b, l)

	response := c.Response()
	response.Header().Set(echo.HeaderContentType, "text/event-stream")
	response.Header().Set(echo.HeaderCacheControl, "no-store, no-transform")
	response.Header().Set("X-Accel-Buffering", "no")
	connection := http.NewResponseController(response.Writer)
	_ = connection.SetReadDeadline(time.Time{}) // a writer without deadlines has none to lift
	out, beat := bufio.NewWriter(response), time.NewTicker(heartbeat)
	defer beat.Stop()
	var own [][]byte
	if !m.isTeacher() {
		work, _ := json.Marshal(m.WorkOf(m.seat)) // it came from JSON
		own = [][]byte{append([]byte(`"work":`), work...)}
	}
	for version := uint64(0); ; {
		members, now, changed := b.feeds[l.audience].Since(version)
		if version = now; m.IsRemoved(m.seat) {
			return nil // the page learns why when it connects again
		}
		members, own = append(members, own...), nil
		_ = connection.SetWriteDeadline(time.Now().Add(stallTime))
		writeEvent(out, members)
		if errors.Join(out.Flush(), connection.Flush()) != nil {
			return nil // the listener has gone
		}
		select {
		case <-changed:
		case <-beat.C:
			m.Touch()
		case <-ctx.Done():
			return nil
		case <-m.Done():
			return nil
		case <-s.leaving.Done():
			return nil
		}
	}
}

// writeEvent leaves errors to Flush.
func writeEvent(out *bufio.Writer, members [][]byte) {
	_, _ = out.WriteString("data: {")
	for i, member := range members {
		if i > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.Write(member)
	}
	_, _ = out.WriteString("}\n\n")
}

// addListener adds a listener to a room's broadcaster, and starts that for the first.
func (s *Service) addListener(r *room.Room, l *listener) (*broadcaster, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.listeners >= maxListeners {
		return nil, models.Errorf(web.CodeBusy, "This server has %d listeners, which is its limit.", maxListeners)
	}
	b := s.broadcasters[r]
	if b == nil {
		b = s.startBroadcaster(r)
		s.broadcasters[r] = b
	}
	s.listeners++
	if b.listeners[l.seat] = append(b.listeners[l.seat], l); len(b.listeners[l.seat]) > streamsEach {
		b.listeners[l.seat][0].end()
		b.listeners[l.seat] = b.listeners[l.seat][1:]
	}
	if b.sizes[l.audience].Add(1) == 1 {
		r.Wake() // nothing has been drawn for this audience
	}
	nudge(b.listenersChanged)
	return b, nil
}

func (s *Service) removeListener(b *broadcaster, l *listener) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.listeners--
	b.sizes[l.audience].Add(-1)
	b.listeners[l.seat] = slices.DeleteFunc(b.listeners[l.seat], func(other *listener) bool { return other == l })
	nudge(b.listenersChanged)
	if b.sizes[teachers].Load()+b.sizes[phones].Load()+b.sizes[laptops].Load() == 0 {
		b.stop()
		delete(s.broadcasters, b.room)
	}
}
