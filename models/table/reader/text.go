package reader

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// separatorHint is the first line that Excel understands as naming the separator.
var separatorHint = regexp.MustCompile(`^"?sep=([,;|\t])"?[,;]*\n`)

// A long text is refused at once if hardly any of its first lines are rows of numbers.
const longText, leastTableShare = 1 << 20, 0.03

func noTableDownTo(line int) error {
	return invalid("No table was found: down to line %d, most lines are not rows of numbers.", line)
}

func textTable(text string, opts Options) (*grid, error) {
	separators := []separator{'\t', ';', '|', ',', spaces, gaps}
	if m := separatorHint.FindStringSubmatch(text[:min(len(text), 100)]); m != nil {
		separators, text = []separator{separator(m[1][0])}, text[len(m[0])-1:]
	}
	l := bestLayout(text, separators)
	if t := oneColumn(separator('\t').rows(text), opts, l.score == 0); t != nil {
		return t, nil
	}
	if l.partsUnits() {
		l = newLayout(edited(l.rows, joinUnits), spaces)
	}
	switch {
	case l.score > 0 && len(text) > longText && l.score < leastTableShare*float64(len(l.sample)):
		return nil, noTableDownTo(l.sample[len(l.sample)-1].line)
	case l.score > 0:
		return findTable(l, true, opts)
	case !strings.Contains(strings.TrimSpace(text), "\n"):
		return nil, invalid("The file has only one line, %s, and no rows of numbers.", quote(strings.TrimSpace(text)))
	}
	return nil, invalid("No table was found: it needs two columns of numbers, set apart by commas, semicolons, " +
		"tabs or spaces.")
}

// findTable cuts the table out of the text around it. shifts says that a stray or
// missing separator can move cells to other columns, as it cannot in a workbook.
func findTable(l layout, shifts bool, opts Options) (*grid, error) {
	if l.width > maxColumns {
		return nil, tooLarge("The table has more than %d columns.", maxColumns)
	}
	if t, err := l.acrossTable(opts); t != nil || err != nil {
		return t, err
	}
	h, err := l.findHeader(shifts, opts)
	if err != nil {
		return nil, err
	}
	roles := l.readOrange(&h)
	b := body{layout: l, shifts: shifts, first: h.index}
	t := &grid{separator: l.separator, warnings: h.warnings, names: make([]string, l.width), roles: map[int]role{}}
	for _, r := range l.sample[:h.index] {
		t.around = append(t.around, Skipped{r.line, textAbove})
	}
	if h.names != nil {
		b.first, b.header, t.headerLine = max(h.index, h.last)+1, l.sample[h.index].cells, l.sample[h.index].line
		for _, r := range l.sample[h.index+1 : b.first] {
			t.around = append(t.around, Skipped{r.line, "a further row of the header"})
		}
		copy(t.names, h.names)
	}
	t.headerChoices, t.indent = l.headerChoices(h), l.indent(h, t.names)
	for j, role := range roles {
		t.roles[j-t.indent] = role
	}
	b.indent, b.sample = t.indent, nil
	t.names, t.rows = t.names[b.indent:], b.checkedRows
	return t, nil
}

// indent counts the empty columns to the left of the table.
func (l *layout) indent(h header, names []string) int {
	indent := l.width - 2
	if j := slices.IndexFunc(names, isFilled); j >= 0 {
		indent = min(indent, j)
	}
	for _, r := range l.sample[h.index:] {
		if l.isData(r) {
			indent = min(indent, slices.IndexFunc(r.cells, isFilled))
		}
	}
	return indent
}

// body is the part of a text from the table's first row on.
type body struct {
	layout
	shifts        bool
	first, indent int // the rows above the body, and the columns left of it
	header        []string
}

const (
	textAbove      = "text above the table"
	aComment       = "a comment"
	aRule          = "a ruled line"
	headerAgain    = "the header again"
	notARecord     = "not a JSON record"
	anotherTable   = "part of another table"
	hiddenRow      = "a hidden row"
	leftOutOfPrint = `"..." stands for rows that were not printed`
	notARow        = "text, not a row of the table"
)

// checkedRows yields every row, with a fault if it is no part of the table.
func (b *body) checkedRows(yield func(row) bool) {
	previous, passed := 0, 0
	begun, heading, ended := false, false, false
	for r := range b.rows {
		if passed++; passed <= b.first {
			previous = r.line + 1
			continue
		}
		if spelling.IsRule(r.cells) {
			if r.fault = aRule; !yield(r) {
				return
			}
			continue
		}
		b.partDittos(&r)
		// Other names after a gap, with numbers below them, start another table.
		ended = ended || heading && r.line == previous+1 && b.hasValues(r) && begun
		heading = (heading || r.line > previous+1) && b.header != nil && !b.hasValues(r)
		if heading && r.line > previous && !b.isOtherHeader(r) {
			heading, previous = false, r.line-1 // a title keeps the gap open for the names below it
		} else {
			previous = r.line
		}
		if r.fault = anotherTable; !ended {
			r.fault = b.fault(&r)
		}
		begun = begun || b.hasValues(r)
		r.cells = r.cells[min(b.indent, len(r.cells)):]
		if !yield(r) {
			return
		}
	}
}

// partDittos mends a row that is short because two ditto marks in it passed for the quotes around one cell.
func (b *body) partDittos(r *row) {
	if r.quoted && len(r.cells) < b.width {
		if cells := b.separator.plainCells(r.text); len(cells) == b.width && slices.Contains(cells, `"`) {
			r.cells = cells
		}
	}
}

func (b *body) kindOf(cell string) spelling.Kind {
	if b.hasUnits {
		return kindWithUnit(cell)
	}
	return spelling.KindOf(cell)
}

func (b *body) hasValues(r row) bool {
	return slices.ContainsFunc(r.cells, spelling.IsNumber) ||
		slices.ContainsFunc(r.cells, func(cell string) bool { return b.kindOf(cell) == spelling.Value })
}

// isText spots a note or a row of units: words where numbers belong, and no value at all.
func (b *body) isText(r row) bool {
	for j, cell := range r.cells[:min(len(r.cells), b.width)] {
		if b.numeric[j] && !spelling.IsMissing(cell) && !spelling.IsDitto(cell) {
			return !b.hasValues(r)
		}
	}
	return false
}

func (b *body) isOtherHeader(r row) bool {
	words := len(r.cells) - lists.Count(r.cells, spelling.IsMissing)
	return words >= 2 && b.fits(r.cells) && !isComment(r.cells[0]) && !slices.Equal(r.cells, b.header)
}

// fault says why a row cannot be trusted, and mends one that merely ends in a remark.
func (b *body) fault(r *row) string {
	count := used(r.cells)
	switch lead := r.cells[0]; {
	case isComment(lead) && (len(lead) > 1 || b.separator.isWhite()), b.numeric[0] && strings.HasPrefix(lead, "#") &&
		!spelling.IsMissing(lead):
		return aComment
	case slices.Equal(r.cells, b.header):
		return headerAgain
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
	return wrongWidth(count, b.width)
}

func wrongWidth(fields, width int) string {
	return fmt.Sprintf("%s, where the table has %d", notation.Plural(fields, "field"), width)
}

// endsInRemark says whether a long row has its numbers in place, and then only text.
func (b *body) endsInRemark(cells []string) bool {
	for j, numeric := range b.numeric {
		if kind := b.kindOf(cells[j]); kind != spelling.Missing && numeric != (kind == spelling.Value) {
			return false
		}
	}
	return spelling.KindOf(cells[b.width]) == spelling.Word || b.separator == spaces && !b.numeric[b.width-1]
}
