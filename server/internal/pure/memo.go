package pure

import (
	"bytes"
	"hash/crc32"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"marginalia/models/analysis"
	"marginalia/models/fastjson"
	"marginalia/server/internal/web"
	"marginalia/views/cellview"
	"marginalia/views/ui"
)

// memo ends each answer about a cell, and the page sends one back with its next request (static/js/core/memo.js).
// It only saves work: the request is whole without it.
type memo struct {
	// Pieces has a checksum for each piece of that answer, which the page still holds.
	Pieces []uint32       `json:"pieces"`
	Hints  analysis.Hints `json:"hints,omitempty"`
}

// A memo must stay cheaper to send than the work that it saves.
const (
	mostHints = 10_000
	maxMemo   = 256 << 10
)

// readMemo takes a damaged memo for none. A cell at rest depends on the notebook alone, and so takes no hints.
func readMemo(text string, live bool) (m memo) {
	if len(text) > maxMemo || fastjson.Unmarshal([]byte(text), &m) != nil {
		return memo{}
	}
	if !live {
		m.Hints = nil
	}
	return m
}

// sendCell answers without the pieces that the page holds already.
func sendCell(j *web.Job, e *analysis.Evaluation, screen ui.Screen, last memo) error {
	whole, out := templ.GetBuffer(), templ.GetBuffer()
	defer templ.ReleaseBuffer(whole)
	defer templ.ReleaseBuffer(out)
	if err := cellview.Cell(e, screen).Render(j.Ctx, whole); err != nil {
		return err
	}
	next := memo{Pieces: omitHeld(out, whole.Bytes(), last.Pieces)}
	if screen.Live {
		next.Hints = e.Hints(mostHints)
	}
	text, err := fastjson.Marshal(next)
	if err != nil {
		return err
	}
	out.WriteString("<!--memo " + string(text) + "-->")
	return web.Send(j, http.StatusOK, echo.MIMETextHTMLCharsetUTF8, out.Bytes())
}

// omitHeld copies markup, with a piece's number in place of each that is held. It returns every piece's checksum.
func omitHeld(out *bytes.Buffer, markup []byte, held []uint32) (sums []uint32) {
	numbers := make(map[uint32]int, len(held))
	for i, sum := range held {
		numbers[sum] = i
	}
	for piece := range bytes.SplitSeq(markup, []byte(ui.PieceMark)) {
		if sums != nil {
			out.WriteString(ui.PieceMark)
		}
		sum := crc32.ChecksumIEEE(piece)
		if i, isHeld := numbers[sum]; isHeld {
			piece = strconv.AppendInt(out.AvailableBuffer(), int64(i), 10)
		}
		out.Write(piece)
		sums = append(sums, sum)
	}
	return sums
}
