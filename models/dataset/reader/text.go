package reader

import (
	"context"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset/internal/spelling"
)

// table is a file as named columns of text. Its rows are split anew on each
// pass, so that memory follows the file's bytes and not its cells.
type table struct {
	names     []string // as written; empty where a column has none
	rows      iter.Seq[row]
	separator separator
	stored    bool // a program wrote the numbers, with a decimal point
	sparse    bool // LIBSVM: the last column is the label
	above     []Skipped
	warnings  []models.Warning
}

// stopWith cuts every pass over the rows short once ctx ends. Whoever makes a pass must then check ctx.
func (t *table) stopWith(ctx context.Context) {
	all := t.rows
	t.rows = func(yield func(row) bool) {
		n := 0
		all(func(r row) bool {
			n++
			return (n%256 != 1 || ctx.Err() == nil) && yield(r)
		})
	}
}

// separatorHint is the first line that Excel understands as naming the separator.
var separatorHint = regexp.MustCompile(`^"?sep=([,;|\t])"?[,;]*\n`)

func textTable(text string) (*table, error) {
	separators := []separator{'\t', ';', '|', ',', spaces, gaps}
	if m := separatorHint.FindStringSubmatch(text[:min(len(text), 100)]); m != nil {
		separators, text = []separator{separator(m[1][0])}, text[len(m[0])-1:]
	}
	l := bestLayout(text, separators)
	switch {
	case l.score > 0 && l.cutsThroughCells():
		return nil, invalid("No two columns hold plain numbers. If they carry units, as line %d may, move those to the header.", l.sample[l.anchor()].line)
	case l.score > 0:
		return findTable(l, true)
	case !strings.Contains(strings.TrimSpace(text), "\n"):
		return nil, invalid("The file has only one line, %s, and no rows of numbers.", quote(strings.TrimSpace(text)))
	}
	return nil, invalid("No table was found: it needs two columns of numbers, set apart by commas, semicolons, tabs or spaces.")
}

// findTable cuts the table out of the text around it. shifts says that a stray or
// missing separator can move cells to other columns, as it cannot in a workbook.
func findTable(l layout, shifts bool) (*table, error) {
	if l.width > maxColumns {
		return nil, tooLarge("The table has more than %d columns.", maxColumns)
	}
	h, err := l.findHeader(shifts)
	if err != nil {
		return nil, err
	}
	b := body{layout: l, shifts: shifts, firstLine: l.sample[h.index].line}
	t := &table{separator: l.separator, warnings: h.warnings, names: make([]string, l.width)}
	if h.index > 0 {
		from, to := l.sample[0].line, l.sample[h.index-1].line
		reason := "text above the table"
		if to > from {
			reason += fmt.Sprintf(", down to line %d", to)
		}
		t.above = []Skipped{{from, reason}}
	}
	if h.names != nil {
		b.firstLine++
		b.header = l.sample[h.index].cells
		copy(t.names, h.names)
	}
	b.indent = l.indent(h, t.names)
	b.sample = nil
	t.names, t.rows = t.names[b.indent:], b.rows
	return t, nil
}

// indent counts the empty columns to the left of the table.
func (l *layout) indent(h header, names []string) int {
	indent := l.width - 2
	filled := func(cell string) bool { return cell != "" }
	if j := slices.IndexFunc(names, filled); j >= 0 {
		indent = min(indent, j)
	}
	for _, r := range l.sample[h.index:] {
		if l.isData(r) {
			indent = min(indent, slices.IndexFunc(r.cells, filled))
		}
	}
	return indent
}

// body is the part of a text from the table's first row on.
type body struct {
	layout
	shifts            bool
	firstLine, indent int
	header            []string
}

const (
	anotherTable = "part of another table"
	notARow      = "text, not a row of the table"
)

func (b body) rows(yield func(row) bool) {
	previous, rows := b.firstLine, 0
	heading, ended := false, false
	for r := range b.separator.rows(b.text) {
		if r.line < b.firstLine || spelling.IsRule(r.cells) {
			continue
		}
		// Other names after a gap, with numbers below them, start another table.
		ended = ended || heading && r.line == previous+1 && b.hasValues(r) && rows > 0
		heading = (heading || r.line > previous+1) && b.header != nil && !b.hasValues(r)
		if heading && r.line > previous && !b.isOtherHeader(r) {
			heading, previous = false, r.line-1 // a title keeps the gap open for the names below it
		} else {
			previous = r.line
		}
		if r.fault = anotherTable; !ended {
			r.fault = b.fault(&r)
		}
		if rows == 0 && b.hasValues(r) {
			rows++
		}
		r.cells = r.cells[min(b.indent, len(r.cells)):]
		if !yield(r) {
			return
		}
	}
}

func (b body) hasValues(r row) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return spelling.Number(cell).Valid() }) ||
		slices.ContainsFunc(r.cells, func(cell string) bool { return spelling.Date(cell).Valid() })
}

// isText spots a note or a row of units: words where numbers belong, and no value at all.
func (b body) isText(r row) bool {
	for j, cell := range r.cells[:min(len(r.cells), b.width)] {
		if b.numeric[j] && !spelling.IsMissing(cell) {
			return !b.hasValues(r)
		}
	}
	return false
}

func (b body) isOtherHeader(r row) bool {
	words := 0
	for _, cell := range r.cells {
		if !spelling.IsMissing(cell) {
			words++
		}
	}
	return words >= 2 && b.fits(r.cells) && !isComment(r.cells[0]) && !slices.Equal(r.cells, b.header)
}

// fault says why a row cannot be trusted, and mends one that merely ends in a remark.
func (b body) fault(r *row) string {
	count := used(r.cells)
	switch lead := r.cells[0]; {
	case isComment(lead) && (len(lead) > 1 || b.separator.isWhite()), b.numeric[0] && strings.HasPrefix(lead, "#") && !spelling.IsMissing(lead):
		return "a comment"
	case slices.Equal(r.cells, b.header):
		return "the header again"
	case b.isText(*r):
		return notARow
	case count == b.width, count < b.width && count > 1 && !b.separator.isWhite():
		return ""
	case !b.hasValues(*r) && !spelling.IsMissing(lead):
		return notARow
	case !b.shifts, count < b.width && len(r.cells) > 1 && !b.separator.isWhite():
		return ""
	case count > b.width && b.endsInRemark(r.cells[:count]):
		if last := b.width - 1; !b.numeric[last] && !isComment(r.cells[b.width]) {
			r.cells[last] = strings.TrimSpace(strings.Join(r.cells[last:count], " "))
		}
		return ""
	}
	return fmt.Sprintf("%s, where the table has %d", counted(count, "field"), b.width)
}

// endsInRemark says whether a long row has its numbers in place, and then only text.
func (b body) endsInRemark(cells []string) bool {
	for j, numeric := range b.numeric {
		if kind := spelling.KindOf(cells[j]); kind != spelling.Missing && numeric != (kind == spelling.Value) {
			return false
		}
	}
	return spelling.KindOf(cells[b.width]) == spelling.Word || b.separator == spaces && !b.numeric[b.width-1]
}
