package server

import (
	"bytes"
	"hash/crc32"
	"net/http"

	"github.com/a-h/templ"
	"github.com/goccy/go-json"
	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/views"
)

// memo ends each answer of a drag, and the page sends one back with its next request (static/js/cell/memo.js).
// It only saves work: the request is whole without it.
type memo struct {
	// Batches has a checksum for each batch of marks in that answer, which the page still holds.
	Batches []uint32       `json:"batches"`
	Hints   analysis.Hints `json:"hints,omitempty"`
}

// A memo must stay cheaper to send than the work that it saves.
const (
	mostHints = 10_000
	maxMemo   = 256 << 10
)

// readMemo takes a damaged memo for none.
func readMemo(text string) (m memo) {
	if len(text) > maxMemo || json.Unmarshal([]byte(text), &m) != nil {
		return memo{}
	}
	return m
}

// sendFrame answers one step of a drag, without the batches that the page holds already.
func sendFrame(j *job, e *analysis.Evaluation, screen views.Screen, last memo) error {
	whole, out := templ.GetBuffer(), templ.GetBuffer()
	defer templ.ReleaseBuffer(whole)
	defer templ.ReleaseBuffer(out)
	if err := views.Cell(e, screen).Render(j.ctx, whole); err != nil {
		return err
	}
	next, err := json.Marshal(memo{Batches: omitHeld(out, whole.Bytes(), last.Batches), Hints: e.Hints(mostHints)})
	if err != nil {
		return err
	}
	out.WriteString("<!--memo " + string(next) + "-->")
	return send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, out.Bytes())
}

// omitHeld copies a frame, with a comment in the place of each batch that is as it was. It returns all their checksums.
func omitHeld(out *bytes.Buffer, frame []byte, held []uint32) (sums []uint32) {
	opening, closing := []byte(`<g data-batch="" id="`), []byte("</g>")
	for {
		start := bytes.Index(frame, opening)
		if start < 0 {
			out.Write(frame)
			return sums
		}
		end := start + bytes.Index(frame[start:], closing) + len(closing)
		sum := crc32.ChecksumIEEE(frame[start:end])
		if i := len(sums); i < len(held) && held[i] == sum {
			out.Write(frame[:start])
			out.WriteString("<!--held-->")
		} else {
			out.Write(frame[:end])
		}
		sums, frame = append(sums, sum), frame[end:]
	}
}
