package reader

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"marginalia/models"
	"marginalia/models/internal/spelling"
)

// grid is a file as named columns of text. Its rows are split anew on each
// pass, so that memory follows the file's bytes and not its cells.
type grid struct {
	names         []string // as written; empty where a column has none
	roles         map[int]role
	rows          iter.Seq[row]
	separator     separator
	headerLine    int
	headerChoices []int
	indent        int       // the empty columns left of the table
	around        []Skipped // lines that rows does not yield
	warnings      []models.Warning

	stored      bool // a program wrote the numbers, with a decimal point
	sparse      bool // LIBSVM: the last column is the label
	across      bool // the rows are the file's columns
	undecodable bool // some bytes were not in the file's encoding
}

// role is what a file itself says of a column.
type role struct {
	target   bool // the class, or y
	category bool // no axis, though it may hold numbers
	unwanted bool // hidden, or marked to be ignored: never chosen unasked
}

func (t *grid) warn(code, format string, args ...any) {
	t.warnings = append(t.warnings, warning(code, format, args...))
}

// stopWith cuts every pass over the rows short once ctx ends. Whoever makes a pass must then check ctx.
func (t *grid) stopWith(ctx context.Context) {
	all := t.rows
	t.rows = func(yield func(row) bool) {
		n := 0
		all(func(r row) bool {
			n++
			return (n%256 != 1 || ctx.Err() == nil) && yield(r)
		})
	}
}

// fillDittos gives a ditto mark the value above it.
func (t *grid) fillDittos() {
	var above row
	var cells []string
	t.rows = edited(t.rows, func(index int, r *row) {
		if index == 0 { // another pass begins
			above.cells = nil
		}
		if r.fault != "" {
			return
		}
		cells = append(cells[:0], r.cells[:min(len(r.cells), len(t.names))]...)
		for j, cell := range cells {
			if spelling.IsDitto(cell) && above.cell(j) != "" && !spelling.IsDitto(above.cell(j)) {
				cells[j], r.dittoed = above.cell(j), true
			}
		}
		r.cells, above.cells = cells, append(above.cells[:0], cells...)
	})
}

// edited changes each row on its way, in every pass.
func edited(rows iter.Seq[row], edit func(index int, r *row)) iter.Seq[row] {
	return func(yield func(row) bool) {
		index, r := 0, row{}
		for r = range rows {
			edit(index, &r)
			if index++; !yield(r) {
				return
			}
		}
	}
}

// textLines yields a row without cells for each line that holds more than a comment, which any of marks starts.
func textLines(text, marks string) iter.Seq[row] {
	return func(yield func(row) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if at := strings.IndexAny(line, marks); at >= 0 {
				line = line[:at]
			}
			if number, line = number+1, strings.TrimSpace(line); line != "" && !yield(row{line: number, text: line}) {
				return
			}
		}
	}
}

// pointRows turns columns of one length into a row for each point. Where they are padded, an empty point is none.
func pointRows(line int, columns [][]string, arePadded bool) iter.Seq[row] {
	return func(yield func(row) bool) {
		r := row{line: line, cells: make([]string, len(columns))}
		for i := range columns[0] {
			for j, column := range columns {
				r.cells[j] = column[i]
			}
			if r.item = "point " + strconv.Itoa(i+1); (!arePadded || used(r.cells) > 0) && !yield(r) {
				return
			}
		}
	}
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

const (
	encodingAdvice = "Choose the file's encoding, such as windows-1252, or save it as CSV UTF-8 or .xlsx."
	formulaAdvice  = "Open the workbook in a spreadsheet and save it again."
)

func isArchive(file []byte) bool { return bytes.HasPrefix(file, []byte("PK\x03\x04")) }

// openTable goes by a file's content.
func openTable(ctx context.Context, file []byte, opts Options, imp *Import) (*grid, error) {
	switch {
	case isArchive(file):
		return workbookTable(ctx, file, opts, imp)
	case bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")):
		return nil, invalid("This is an old .xls workbook, or an Office file with a password. " +
			"Save it as .xlsx or CSV, without a password.")
	}
	label := cmp.Or(opts.Encoding, "UTF-8")
	text, err := decode(file, label)
	if err != nil {
		return nil, err
	}
	if err := refuseOtherKinds(file, text); err != nil {
		return nil, err
	}
	// A file may also hold the replacement character itself.
	undecodable := strings.Count(text, spelling.Undecodable) > bytes.Count(file, []byte(spelling.Undecodable))
	if undecodable {
		before, _, _ := strings.Cut(text, spelling.Undecodable)
		imp.warn("encoding", "Line %d has characters that are not %s, shown as %s. %s",
			1+strings.Count(before, "\n"), label, spelling.Undecodable, encodingAdvice)
	}
	t, err := anyTable(text, opts)
	if err != nil {
		return nil, (&grid{undecodable: undecodable}).blameEncoding(err)
	}
	t.undecodable = undecodable
	return t, nil
}

func decode(file []byte, label string) (string, error) {
	encoding, err := findEncoding(label)
	if err != nil {
		return "", invalid("There is no encoding %s. Give a label such as utf-8, windows-1252 or shift_jis.",
			quote(label))
	}
	if encoding == unicode.UTF8 && utf8.Valid(file) { // a large file is then not copied
		file = bytes.TrimPrefix(file, []byte("\uFEFF"))
	} else if file, _, err = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), file); err != nil {
		return "", invalid("The file is not text: %v.", err)
	}
	// After a UTF-8 byte-order mark, bytes pass unchecked.
	text := strings.ToValidUTF8(string(file), spelling.Undecodable)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return strings.TrimRight(text, "\x00\x1a"), nil // DOS ends a file with ^Z
}

func anyTable(text string, opts Options) (*grid, error) {
	if isARFF(text) {
		return arffTable(text)
	}
	if isJSON(text) {
		return jsonTable(text, opts)
	}
	if rows, others := typedRows(text); rows != nil {
		return listTable(rows, others, opts)
	}
	if isLIBSVM(text) {
		return libsvmTable(text, opts), nil
	}
	return textTable(text, opts)
}

// blameEncoding adds the likely cause to a refusal.
func (t *grid) blameEncoding(err error) error {
	if !t.undecodable || err == nil {
		return err
	}
	return invalid("%s Some characters could not be decoded. %s", err, encodingAdvice)
}

// refuseOtherKinds names what a file is, if it is no table.
func refuseOtherKinds(file []byte, text string) error {
	kind := http.DetectContentType(file)
	// A table can start like a picture ("BMI,age"), but it holds no control codes.
	binary := strings.ContainsAny(text, "\x00\x01\x02\x03\x04\x05\x06\x07\x08")
	start := strings.TrimSpace(text)
	markup := strings.HasPrefix(start, "<svg") || strings.HasPrefix(kind, "text/html") ||
		strings.HasPrefix(kind, "text/xml")
	switch {
	case start == "":
		return invalid("The file is empty.")
	case kind == "application/pdf":
		return invalid("This is a PDF document. Copy its table into a spreadsheet, and save that as CSV or .xlsx.")
	case binary && strings.HasPrefix(kind, "image/"), markup && strings.Contains(start, "<svg") &&
		!strings.HasPrefix(kind, "text/html"):
		return invalid("This is a picture, not a table. Use a CSV, text or .xlsx file of the numbers.")
	case kind == "application/x-gzip":
		return invalid("This is a compressed archive. Unpack it first.")
	case binary:
		return invalid("This is a binary file, or UTF-16 text without a byte-order mark. " +
			"Save the table as CSV UTF-8 or .xlsx.")
	case markup && strings.HasSuffix(start, ">"):
		return invalid("This is a web page or XML, not a table. Download the raw file, " +
			"or save the table as CSV or .xlsx.")
	}
	return nil
}
