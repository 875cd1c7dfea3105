package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/models/notebook"
)

// Past MaxHeldBytes, large bodies and answers are refused. The reserve is for those of quick work.
const (
	MaxHeldBytes = 192 << 20
	heldReserve  = 64 << 20
	tinyBody     = 16 << 10 // no more than a connection costs anyway
)

// hold counts more bytes in memory, and reports whether a body or answer of that size in all may stay there.
func (l *Lanes) hold(more, size int) bool {
	held := l.HeldBytes.Add(int64(more))
	return held <= MaxHeldBytes || size <= tinyBody || size <= QuickBody && held <= MaxHeldBytes+heldReserve
}

// heldBuffer is a body on its way in.
type heldBuffer struct {
	content []byte
	lanes   *Lanes
	// announced is the length that the request gives, or −1.
	announced int
}

func (b *heldBuffer) Write(p []byte) (int, error) {
	// Long strides save copying, and a length that is merely announced still takes no memory.
	if need := len(b.content) + len(p); need > cap(b.content) && need <= b.announced {
		room := min(b.announced, max(2*need, min(16*need, 1<<20)))
		b.content = append(make([]byte, 0, room), b.content...)
	}
	b.content = append(b.content, p...)
	if !b.lanes.hold(len(p), len(b.content)) {
		return len(p), errBusy
	}
	return len(p), nil
}

// readBody leaves the bytes that it returns counted in HeldBytes.
func (l *Lanes) readBody(c echo.Context, limit int64) ([]byte, error) {
	request, body := c.Request(), heldBuffer{lanes: l, announced: int(c.Request().ContentLength)}
	var err error
	if request.ContentLength <= limit && request.ContentLength != 0 {
		_, err = io.CopyBuffer(&body, io.LimitReader(request.Body, limit+1), make([]byte, 8<<10))
	}
	size := int64(len(body.content))
	switch {
	case max(size, request.ContentLength) > limit:
		err = models.Errorf(models.CodeTooLarge, "This is larger than the limit of %d MB.", limit>>20)
	case err == nil:
		return body.content, nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = models.Errorf(CodeTimeout, "The request did not arrive within a minute.")
	case !errors.Is(err, errBusy):
		err = Invalid("The request broke off before its end.")
	}
	l.HeldBytes.Add(-size)
	return nil, err
}

// refuseUnread answers at once, then discards what still arrives for a moment:
// many clients read no answer until they have sent everything, and would see only a broken connection.
func refuseUnread(c echo.Context, refusal error) {
	c.Response().Header().Set(echo.HeaderConnection, "close")
	c.Error(refusal)
	connection := http.NewResponseController(c.Response().Writer)
	if connection.Flush() == nil && connection.SetReadDeadline(time.Now().Add(2*time.Second)) == nil {
		_, _ = io.CopyN(io.Discard, c.Request().Body, 256<<20)
	}
}

// Parse reads a job's JSON with a parser that may allocate for every value in it.
func Parse[T any](j *Job, parser func([]byte) (T, error)) (none T, err error) {
	if err := notebook.CheckBulk(j.Body); err != nil {
		return none, err
	}
	return parser(j.Body)
}

// Decode reads the body as JSON.
func (j *Job) Decode(into any) error { return j.DecodeWith(json.Unmarshal, into) }

// DecodeWith does so with another decoder.
func (j *Job) DecodeWith(unmarshal func([]byte, any) error, into any) error {
	if err := notebook.CheckBulk(j.Body); err != nil {
		return err
	}
	switch err := unmarshal(j.Body, into); {
	case errors.As(err, new(*models.Error)): // a field that reads itself has said what is wrong
		return err
	case err != nil && strings.Contains(j.Path(), "/ui/"): // only the page posts there
		return Invalid("The server cannot read this page’s request, which is not valid. " +
			"It may have been upgraded: reload the page.")
	case err != nil:
		return Invalid("The request is not valid: %.200s.", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// DecodeLarger reads a notebook that a small request stands for: a link's, or a snapshot's.
func (j *Job) DecodeLarger(text []byte) (*notebook.Notebook, error) {
	if len(text) > 5*QuickBody {
		if err := j.SlowDown(); err != nil {
			return nil, err
		}
	}
	return notebook.Decode(text)
}
