package pure

import (
	"bytes"
	"hash/crc32"
	"iter"
	"net/http"
	"slices"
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

// pieceMark stands before and after each piece of an answer, so that the page has only to split it there.
const pieceMark = "<!--piece-->"

// omitHeld copies markup with its pieces marked, and a piece's number in place of each that is held.
// It returns every piece's checksum.
func omitHeld(out *bytes.Buffer, markup []byte, held []uint32) (sums []uint32) {
	numbers := make(map[uint32]int, len(held))
	for i, sum := range held {
		numbers[sum] = i
	}
	copied := 0
	for start, end := range pieces(markup) {
		piece := markup[start:end]
		sum := crc32.ChecksumIEEE(piece)
		if i, isHeld := numbers[sum]; isHeld {
			piece = []byte(strconv.Itoa(i))
		}
		out.Write(markup[copied:start])
		out.WriteString(pieceMark)
		out.Write(piece)
		out.WriteString(pieceMark)
		sums, copied = append(sums, sum), end
	}
	out.Write(markup[copied:])
	return sums
}

// pieces yields the bounds of what seldom changes: each menu, and each batch of a figure's marks.
// A regular expression would take longer than drawing the cell.
func pieces(markup []byte) iter.Seq2[int, int] {
	kinds := [...][2]string{{`<g data-batch="" id="`, "</g>"}, {"<details ", "</details>"}}
	find := func(text string, from int) int {
		if i := bytes.Index(markup[from:], []byte(text)); i >= 0 {
			return from + i
		}
		return len(markup)
	}
	return func(yield func(int, int) bool) {
		starts := [len(kinds)]int{-1, -1}
		for end := 0; ; {
			for k, kind := range kinds {
				if starts[k] < end {
					starts[k] = find(kind[0], end)
				}
			}
			start := slices.Min(starts[:])
			closing := kinds[slices.Index(starts[:], start)][1]
			if end = find(closing, start) + len(closing); end > len(markup) || !yield(start, end) {
				return
			}
		}
	}
}
