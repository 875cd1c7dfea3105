package web

import (
	"bytes"
	"encoding/json"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"

	"marginalia/static"
)

// Even at level 1, compressing is a large part of an edit's cost; this gzip is faster than the standard one.
var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return compressor
}}

func takesGzip(c echo.Context) bool {
	c.Response().Header().Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	return strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip")
}

func compress(compressor *gzip.Writer, content []byte) []byte {
	out := bytes.NewBuffer(make([]byte, 0, len(content)/3))
	compressor.Reset(out)
	_, _ = compressor.Write(content) // a Buffer never fails
	_ = compressor.Close()
	return out.Bytes()
}

// Send writes a whole response, compressed where that pays.
func Send(c echo.Context, status int, mediaType string, content []byte) error {
	if takesGzip(c) && len(content) > 1400 && mediaType != "image/png" {
		compressor := compressors.Get().(*gzip.Writer)
		content = compress(compressor, content)
		compressors.Put(compressor)
		c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
	}
	return sendAsIs(c, status, mediaType, content)
}

// sendAsIs frees the request's lane first, so that a client that reads slowly holds none.
func sendAsIs(c echo.Context, status int, mediaType string, content []byte) error {
	if j, ok := c.(*Job); ok {
		j.Finish()
		c.Response().Header().Set("Server-Timing", j.timing())
		defer j.lanes.HeldBytes.Add(-int64(len(content)))
		if !j.lanes.hold(len(content), len(content)) {
			return errBusy
		}
	}
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(content)))
	_ = c.Blob(status, mediaType, content) // if this fails, the client has gone
	return nil
}

// SendHTML renders into a buffer first, so that a failure never sends half a page.
func SendHTML(c echo.Context, status int, component templ.Component) error {
	out := templ.GetBuffer()
	defer templ.ReleaseBuffer(out)
	ctx := c.Request().Context()
	if j, ok := c.(*Job); ok {
		ctx = j.Ctx // a page of much Markdown can outstay its lane too
	}
	if err := component.Render(ctx, out); err != nil {
		return err
	}
	return Send(c, status, echo.MIMETextHTMLCharsetUTF8, out.Bytes())
}

// SendJSON answers with a value.
func SendJSON(c echo.Context, status int, value any) error {
	a, err := JSON(value, nil)
	if err != nil {
		return err
	}
	return Send(c, status, a.MediaType, a.Content)
}

// An Answer is a response that has not been sent yet.
type Answer struct {
	MediaType string
	Content   []byte
}

// JSON makes an answer of a function's results.
func JSON(value any, err error) (Answer, error) {
	if err != nil {
		return Answer{}, err
	}
	text, err := json.Marshal(value)
	return Answer{echo.MIMEApplicationJSON, append(text, '\n')}, err
}

// Sending makes a handler of what computes an answer.
func Sending(compute func(*Job) (Answer, error)) func(*Job) error {
	return func(j *Job) error {
		a, err := compute(j)
		if err != nil {
			return err
		}
		return Send(j, http.StatusOK, a.MediaType, a.Content)
	}
}

var compressedAssets sync.Map

// Asset serves an embedded file. Under the present hash it may be cached for good.
func Asset(c echo.Context) error {
	name := c.Param("*")
	content, found := static.Files()[name]
	if !found {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	if c.Param("hash") == static.Hash() {
		header.Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	// The machine's own table of media types is wrong about scripts on some Windows installs.
	mediaType, listed := map[string]string{
		".js": "text/javascript", ".css": "text/css", ".map": "application/json",
		".woff2": "font/woff2", "": "text/plain",
	}[path.Ext(name)]
	if !listed {
		mediaType = mime.TypeByExtension(path.Ext(name))
	}
	if takesGzip(c) && path.Ext(name) != ".woff2" {
		compressed, ready := compressedAssets.Load(name)
		if !ready {
			thorough, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // the level is valid
			compressed = compress(thorough, content)
			compressedAssets.Store(name, compressed)
		}
		content = compressed.([]byte)
		header.Set(echo.HeaderContentEncoding, "gzip")
	}
	return sendAsIs(c, http.StatusOK, mediaType, content)
}
