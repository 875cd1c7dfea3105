package reader

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"marginalia/models/internal/spelling"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

const encodingAdvice = "Choose the file's encoding, such as windows-1252, or save it as CSV UTF-8 or .xlsx."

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
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), file)
	if err != nil {
		return "", invalid("The file is not text: %v.", err)
	}
	// After a UTF-8 byte-order mark, bytes pass unchecked.
	text := strings.ToValidUTF8(string(decoded), spelling.Undecodable)
	return strings.TrimRight(lineEnds.Replace(text), "\x00\x1a"), nil // DOS ends a file with ^Z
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
