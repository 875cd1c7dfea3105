package reader

import (
	"iter"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
)

// maxColumns is as many as a spreadsheet has.
const maxColumns = 16384

// row is one record of a file. Iterators reuse its cells, so copy them to keep them.
type row struct {
	line    int
	cells   []string
	text    string // as written, in a text table
	item    string // such as "record 3", where a line may hold several rows
	quoted  bool   // some cell was in quotes
	dittoed bool   // some cell was a ditto mark
	fault   string // why the row is no part of the table, if it is not
}

// cell is empty past the end of a short row.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// used counts the cells up to the last that is not empty.
func used(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func isFilled(cell string) bool { return cell != "" }

func padded(cells []string, width int) []string {
	return append(cells, make([]string, max(0, width-len(cells)))...)
}

// separator is the byte between cells, or one of the two kinds of white space.
type separator byte

const (
	spaces separator = ' ' // any run of spaces and tabs
	gaps   separator = 0   // a tab, or two spaces or more: cells may hold single spaces
)

func (s separator) isWhite() bool { return s == spaces || s == gaps }

// rows splits text, leaving out empty rows. encoding/csv cannot serve: it has no
// runs of spaces, and one stray quote in a title makes it swallow the table.
func (s separator) rows(text string) iter.Seq[row] {
	return func(yield func(row) bool) {
		r := row{line: 1}
		for rest := text; rest != ""; {
			after := s.cutRow(rest, &r)
			if r.text = rest[:len(rest)-len(after)]; used(r.cells) > 0 && !yield(r) {
				return
			}
			r.line += strings.Count(r.text, "\n")
			rest = after
		}
	}
}

// cellsOf splits the first row of a text.
func (s separator) cellsOf(text string) []string {
	var r row
	s.cutRow(text, &r)
	return r.cells
}

func (s separator) cutRow(text string, r *row) (rest string) {
	above := len(r.cells)
	rest = s.cutCells(text, r)
	if r.quoted && s.swallowsRows(strings.TrimSuffix(text[:len(text)-len(rest)], "\n"), above, len(r.cells)) {
		line, after, _ := strings.Cut(text, "\n")
		s.cutCells(line, r)
		return after
	}
	return rest
}

// swallowsRows says whether quotes that span lines are stray, ditto or inch marks: whether two of the lines
// pass for rows of their own, beside the row above and beside the one row that the quotes would make of them.
func (s separator) swallowsRows(text string, above, whole int) bool {
	const mostLines = 20
	if !strings.Contains(text, "\n") {
		return false
	}
	var lines [][]string
	for line := range strings.Lines(text) {
		cells := s.plainCells(line)
		if len(cells) > 2 && slices.Contains(cells, `"`) {
			above = len(cells) // a line with a ditto mark is a better guide
		}
		if lines = append(lines, cells); len(lines) == mostLines {
			break
		}
	}
	rows := 0
	for i, cells := range lines {
		width := len(cells)
		values := lists.Count(cells, func(s string) bool { return s == `"` || kindWithUnit(s) == spelling.Value })
		inner := 0 < i && i < len(lines)-1
		if width > 2 && (width == above || inner && values > 1) ||
			width > 1 && values > 0 && (width == above || width >= whole) {
			rows, above = rows+1, width
		}
	}
	return rows >= 2
}

// plainCells splits a line as if quotes meant nothing.
func (s separator) plainCells(line string) []string {
	if s.isWhite() {
		return strings.Fields(line)
	}
	return lists.Map(strings.SplitN(line, string(rune(s)), maxColumns), strings.TrimSpace)
}

func (s separator) cutCells(text string, r *row) (rest string) {
	r.cells, r.quoted = r.cells[:0], false
	for {
		text = s.skipPadding(text)
		if s.isWhite() && (text == "" || text[0] == '\n') {
			return strings.TrimPrefix(text, "\n")
		}
		cell, after, quoted := s.cutQuoted(text)
		if !quoted {
			end := s.cellEnd(text)
			cell, after = text[:end], text[end:]
		}
		r.quoted = r.quoted || quoted
		if len(r.cells) <= maxColumns {
			r.cells = append(r.cells, strings.TrimSpace(cell))
		}
		if after == "" || after[0] == '\n' {
			return strings.TrimPrefix(after, "\n")
		}
		text = after[1:]
	}
}

func (s separator) skipPadding(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' && s != '\t') {
		text = text[1:]
	}
	return text
}

func (s separator) cellEnd(text string) int {
	for i := range len(text) {
		switch b := text[i]; {
		case b == '\n', b == byte(s), b == '\t' && s.isWhite():
			return i
		case b == ' ' && s == gaps && strings.HasPrefix(text[i+1:], " "):
			return i
		}
	}
	return len(text)
}

// cutQuoted reads a quoted cell. A quote that does not close at the end of a cell is plain text.
func (s separator) cutQuoted(text string) (cell, rest string, ok bool) {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return "", "", false
	}
	if text[0] == '\'' && !s.isWhite() { // an apostrophe may also mark a text, so these quotes span no separator
		end := s.cellEnd(text)
		inner, closed := strings.CutSuffix(strings.TrimSpace(text[1:end]), "'")
		return inner, text[end:], closed && inner != ""
	}
	mark := text[:1]
	end := 1
	for {
		next := strings.Index(text[end:], mark)
		if next < 0 {
			return "", "", false
		}
		if end += next + 1; !strings.HasPrefix(text[end:], mark) {
			break
		}
		end++
	}
	cell, rest = text[1:end-1], text[end:]
	if !s.isWhite() {
		rest = s.skipPadding(rest)
	} else if strings.Contains(cell, "\n") {
		return "", "", false
	}
	if rest != "" && s.cellEnd(rest[:min(2, len(rest))]) != 0 {
		return "", "", false
	}
	return strings.ReplaceAll(cell, mark+mark, mark), rest, true
}
