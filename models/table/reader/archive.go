package reader

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"marginalia/models"
)

const (
	maxUnpacked = 200 << 20
	// maxLoadedPart bounds the parts that excelize turns into structures many times their size.
	maxLoadedPart    = 8 << 20
	maxUncheckedPart = 4 << 20
)

var loadedPart = regexp.MustCompile(`(?i)styles|workbook|theme|calcchain|content_types|\.rels$`)

func isArchive(file []byte) bool { return bytes.HasPrefix(file, []byte("PK\x03\x04")) }

// openArchive refuses by the sizes in the directory, which archive/zip holds each part to.
func openArchive(file []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, damaged()
	}
	var total uint64
	workbook := false
	for _, part := range archive.File {
		size := min(part.UncompressedSize64, maxUnpacked+1)
		if total += size; total > maxUnpacked {
			return nil, tooLarge("The workbook unpacks to more than %d MB. Save the columns you need as CSV.",
				maxUnpacked>>20)
		}
		if size > maxLoadedPart && loadedPart.MatchString(part.Name) {
			return nil, tooLarge("The workbook has more than %d MB of styles or formulas. Save the sheet as CSV.",
				maxLoadedPart>>20)
		}
		name := strings.ToLower(part.Name)
		workbook = workbook || strings.Contains(name, "workbook") && strings.HasSuffix(name, ".xml")
	}
	if !workbook {
		return nil, invalid("This is a zip archive, or a document such as .ods, .numbers or .xlsb, " +
			"but not an .xlsx workbook. Unpack it, or save the table as .xlsx or CSV.")
	}
	return archive, nil
}

// walkXML visits a part's tokens. It refuses XML that no spreadsheet writes and that would fill the memory:
// deep nesting, one endless row or text, or millions of shared texts.
func walkXML(ctx context.Context, part *zip.File, visit func(xml.Token)) error {
	const mostDepth, mostInItem, mostItems, longestToken = 100, 200_000, 2_000_000, 1 << 20
	misshapen := tooLarge("The workbook's part %s is too large or too deeply nested. Save the sheet as CSV.",
		quote(part.Name))
	content, err := part.Open()
	if err != nil {
		return damaged()
	}
	defer func() { _ = content.Close() }()
	token := &io.LimitedReader{R: content, N: longestToken}
	decoder := xml.NewDecoder(token)
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	depth, inItem, items := 0, 0, 0
	// A part that is not XML, such as a picture, ends the loop at once.
	for next, err := decoder.RawToken(); err == nil && token.N > 0 && ctx.Err() == nil; next, err = decoder.RawToken() {
		token.N = longestToken
		visit(next)
		switch element := next.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			inItem++
			if depth++; depth == 2 || depth == 3 && element.Name.Local == "row" {
				inItem, items = 0, items+1
			}
			if depth > mostDepth || inItem > mostInItem || items > mostItems {
				return misshapen
			}
		}
	}
	if token.N == 0 && strings.HasSuffix(strings.ToLower(part.Name), ".xml") {
		return misshapen
	}
	return ctx.Err()
}

// archiveHead returns a workbook whose long sheets and list of texts are cut short, or nil if no sheet is long.
func archiveHead(file []byte) []byte {
	archive, err := openArchive(file)
	if err != nil {
		return nil
	}
	var head bytes.Buffer
	out, long := zip.NewWriter(&head), false
	for _, part := range archive.File {
		var start []byte
		if large := part.UncompressedSize64 > 1<<20; large && strings.Contains(part.Name, "worksheets/") {
			start = partHead(part, "</row>", "</sheetData></worksheet>")
			long = long || start != nil
		} else if large && strings.Contains(part.Name, "sharedStrings") {
			start = partHead(part, "</si>", "</sst>")
		}
		if start == nil {
			err = errors.Join(err, out.Copy(part))
		} else if w, failed := out.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Store}); failed == nil {
			_, _ = w.Write(start) // to memory
		}
	}
	if errors.Join(err, out.Close()) != nil || !long {
		return nil
	}
	return head.Bytes()
}

// partHead returns a part down to more items than a table holds, closed with ending, or nil if it is not so long.
func partHead(part *zip.File, itemEnd, ending string) []byte {
	const mostBytes = 64 << 20
	content, err := part.Open()
	if err != nil {
		return nil
	}
	defer func() { _ = content.Close() }()
	var head []byte
	in := bufio.NewReader(io.LimitReader(content, mostBytes))
	for items := models.MaxPoints + models.MaxPoints/10; items > 0; {
		tag, err := in.ReadSlice('>')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil
		}
		if head = append(head, tag...); bytes.HasSuffix(head, []byte(itemEnd)) {
			items--
		}
	}
	return append(head, ending...)
}

func damaged() error {
	return invalid("The workbook is damaged or incomplete. Save it again as .xlsx or CSV.")
}
