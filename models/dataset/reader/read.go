// Package reader takes points from the tables that people keep in text files and workbooks.
// It is not offered to other programs.
//
// Read goes from bytes to a table of text cells (text.go, libsvm.go, workbook.go),
// chooses columns (choose.go), settles how they spell values (axis.go), and
// collects the points (collect.go).
package reader

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"marginalia/models"
	"marginalia/models/dataset"
)

// Read takes points from delimited or spaced text, a LIBSVM file or an .xlsx workbook.
//
// Its error is a *models.Error, or ctx's. With an error about the choice of sheet,
// columns or classes, or about the number of rows, it also returns what it has
// found, so that a preview can offer other choices.
func Read(ctx context.Context, file []byte, opts Options) (*Import, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	imp := &Import{
		Set: dataset.Set{Points: []models.Point{}}, X: -1, Y: -1, Class: -1,
		Columns: []string{}, Skipped: []Skipped{}, Warnings: []models.Warning{},
	}
	t, err := openTable(ctx, file, opts, imp)
	if err != nil {
		if imp.Sheets == nil {
			return nil, err
		}
		return imp, err
	}
	imp.Warnings = append(imp.Warnings, t.warnings...)
	imp.Skipped = append(imp.Skipped, t.above...)
	t.stopWith(ctx)
	columns := profile(t)
	imp.describe(t, columns)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	chosen, err := choose(t, columns, opts, imp)
	if err != nil {
		return imp, err
	}
	c := collector{imp: imp, table: t, columns: columns, choice: chosen, opts: opts}
	settled := false
	if !opts.Sample {
		settled, err = c.tryHead(ctx)
	}
	if !settled {
		err = c.collect(ctx)
	}
	if err == nil && imp.Rows <= 3 && len(imp.Columns) > 2*imp.Rows && len(imp.Columns) >= 5 {
		imp.warn("few_rows", "The table has %d columns and only %s. Each row is one point: if the points run across, transpose it.",
			len(imp.Columns), counted(imp.Rows, "row"))
	}
	return imp, err
}

// tryHead collects from the first rows alone, so that a table of millions is refused quickly.
// If they settle nothing, it leaves the import as it was.
func (c collector) tryHead(ctx context.Context) (settled bool, err error) {
	const headRows = 8 * models.MaxPoints
	before, whole, head, cut := *c.imp, c.table, *c.table, false
	head.rows = func(yield func(row) bool) {
		n := 0
		whole.rows(func(r row) bool {
			n++
			cut = cut || n > headRows
			return n <= headRows && yield(r)
		})
	}
	c.table = &head
	switch err := c.collect(ctx); {
	case !cut:
		return true, err
	case c.imp.Rows > models.MaxPoints:
		return true, tooLarge("The table has at least %d usable rows, and the most is %d. Take a random sample of them.", c.imp.Rows, models.MaxPoints)
	}
	*c.imp = before
	return false, nil
}

func (o Options) check() error {
	if o.Decimal != "" && o.Decimal != "point" && o.Decimal != "comma" {
		return invalid(`The decimal mark is "point" or "comma", not %s.`, quote(o.Decimal))
	}
	if o.DateOrder != "" && o.DateOrder != "dmy" && o.DateOrder != "mdy" {
		return invalid(`The order of a date is "dmy" or "mdy", not %s.`, quote(o.DateOrder))
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func openTable(ctx context.Context, file []byte, opts Options, imp *Import) (*table, error) {
	switch {
	case len(file) > MaxFileSize:
		return nil, tooLarge("The file is larger than %d MB. Save only the columns or rows you need.", MaxFileSize>>20)
	case bytes.HasPrefix(file, []byte("PK\x03\x04")):
		return workbookTable(ctx, file, opts.Sheet, imp)
	case bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")):
		return nil, invalid("This is an old .xls workbook, or an Office file with a password. Save it as .xlsx or CSV, without a password.")
	}
	// UTF-8, unless a byte-order mark says UTF-16. Other bytes become U+FFFD.
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	if err != nil {
		return nil, invalid("The file is not text: %v.", err)
	}
	text := strings.TrimRight(lineEnds.Replace(string(decoded)), "\x00\x1a") // DOS ends a file with ^Z
	if err := refuseOtherKinds(file, text); err != nil {
		return nil, err
	}
	text = strings.ToValidUTF8(text, "\ufffd")
	if at := strings.IndexRune(text, '\ufffd'); at >= 0 {
		imp.warn("encoding", "Line %d has characters that are not UTF-8, shown as \ufffd. To keep them, save the file as CSV UTF-8 or .xlsx.", 1+strings.Count(text[:at], "\n"))
	}
	if isLIBSVM(text) {
		return libsvmTable(text, opts), nil
	}
	return textTable(text)
}

// refuseOtherKinds names what a file is, if it is no table.
func refuseOtherKinds(file []byte, text string) error {
	kind := http.DetectContentType(file)
	// A table can start like a picture ("BMI,age"), but it holds no control codes.
	binary := strings.ContainsAny(text, "\x00\x01\x02\x03\x04\x05\x06\x07\x08")
	start := strings.TrimSpace(text)
	markup := strings.HasPrefix(start, "<svg") || strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/xml")
	switch {
	case start == "":
		return invalid("The file is empty.")
	case kind == "application/pdf":
		return invalid("This is a PDF document. Copy its table into a spreadsheet, and save that as CSV or .xlsx.")
	case binary && strings.HasPrefix(kind, "image/"), markup && strings.Contains(start, "<svg") && !strings.HasPrefix(kind, "text/html"):
		return invalid("This is a picture, not a table. Use a CSV, text or .xlsx file of the numbers.")
	case kind == "application/x-gzip":
		return invalid("This is a compressed archive. Unpack it first.")
	case binary:
		return invalid("This is a binary file, or UTF-16 text without a byte-order mark. Save the table as CSV UTF-8 or .xlsx.")
	case markup && strings.HasSuffix(start, ">"):
		return invalid("This is a web page or XML, not a table. Download the raw file, or save the table as CSV or .xlsx.")
	case (start[0] == '{' || start[0] == '[') && json.Valid([]byte(start)):
		return invalid("This is JSON, not a table. Save the data as CSV or .xlsx.")
	}
	return nil
}
