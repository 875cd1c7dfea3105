package reader

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"marginalia/models"
)

const (
	// A few bytes of a sheet can stand for a far-off cell or a long shared text, so both are counted.
	maxSheetCells = 10_000_000
	maxSheetText  = 60 << 20
)

// workbookTable reads the wanted sheet, or else the first that holds a table, and notes the sheets in imp.
func workbookTable(ctx context.Context, file []byte, wanted string, imp *Import) (t *table, err error) {
	if err := checkArchive(ctx, file); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // excelize trusts some of a file's indices
			t, err = nil, damaged()
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxLoadedPart})
	if book != nil {
		defer func() { _ = book.Close() }() // removes its temporary files
	}
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, damaged()
	}
	imp.Sheets = book.GetSheetList()
	w := newWorkbook(book)
	if wanted != "" {
		i := lookUp(imp.Sheets, wanted)
		if i < 0 {
			return nil, invalid("There is no sheet %s. The sheets are %s.", quote(wanted), quoteList(imp.Sheets))
		}
		imp.Sheet = imp.Sheets[i]
		return w.table(ctx, imp.Sheet)
	}
	return w.firstTable(ctx, imp)
}

type workbook struct {
	book               *excelize.File
	hasDates, from1904 bool
	cells              int // read so far, from all sheets
}

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)`)
	formatOfDate  = regexp.MustCompile(`(?i)[yd]|mmm`)
)

// newWorkbook gives every date style one format and all others none. The row
// iterator hides a cell's style, but its displayed text then tells a date.
func newWorkbook(book *excelize.File) *workbook {
	w := &workbook{book: book}
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil {
		w.from1904 = *props.Date1904
	}
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return w
	}
	custom := map[int]bool{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = formatOfDate.MatchString(formatLiteral.ReplaceAllString(format.FormatCode, ""))
		}
		book.Styles.NumFmts = nil
	}
	general, dateAndTime := 0, 22
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		isDate, ok := custom[*style.NumFmtID]
		if !ok {
			isDate = isBuiltInDate(*style.NumFmtID)
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = &general
		if isDate {
			book.Styles.CellXfs.Xf[i].NumFmtID, w.hasDates = &dateAndTime, true
		}
	}
	return w
}

// isBuiltInDate knows the format numbers of ECMA-376, the East Asian ones included.
func isBuiltInDate(id int) bool {
	return 14 <= id && id <= 17 || id == 22 || 27 <= id && id <= 31 || id == 36 || 50 <= id && id <= 58
}

func (w *workbook) firstTable(ctx context.Context, imp *Import) (*table, error) {
	const mostTried = 50
	for _, sheet := range imp.Sheets[:min(len(imp.Sheets), mostTried)] {
		if visible, err := w.book.GetSheetVisible(sheet); err != nil || !visible {
			continue
		}
		t, err := w.table(ctx, sheet)
		var refusal *models.Error
		if errors.As(err, &refusal) && refusal.Code == models.CodeInvalid || err == nil && countNumeric(profile(t)) < 2 {
			continue
		}
		imp.Sheet = sheet
		if err == nil && len(imp.Sheets) > 1 {
			imp.warn("sheet", "Sheet %s was read. The sheets are %s.", quote(sheet), quoteList(imp.Sheets))
		}
		return t, err
	}
	return nil, invalid("No sheet has a table with two columns of numbers. The sheets are %s.", quoteList(imp.Sheets))
}

func (w *workbook) table(ctx context.Context, sheet string) (*table, error) {
	text, err := w.sheetText(ctx, sheet)
	if err != nil {
		return nil, err
	}
	l := tryLayout(text, '\t')
	if l.score == 0 {
		return nil, invalid("Sheet %s has no table with two columns of numbers.", quote(sheet))
	}
	t, err := findTable(l, false)
	if err == nil {
		t.stored = true
	}
	return t, err
}

// sheetText writes a sheet's stored values with tabs between them, row n on line n.
func (w *workbook) sheetText(ctx context.Context, sheet string) (string, error) {
	stored, err := w.book.Rows(sheet)
	if err != nil {
		return "", damaged()
	}
	defer func() { _ = stored.Close() }()
	shown, err := w.book.Rows(sheet)
	if err != nil {
		return "", damaged()
	}
	defer func() { _ = shown.Close() }()

	var text strings.Builder
	out := csv.NewWriter(&text)
	out.Comma = '\t'
	size, width := 0, 0
	for stored.Next() {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", damaged()
		}
		if len(cells) > 0 { // a sheet leaves out the empty cells that end a row
			width = min(max(width, len(cells)), 256)
			cells = append(cells, make([]string, max(0, width-len(cells)))...)
		}
		for j, cell := range cells {
			if size += len(cell); size <= maxSheetText {
				cells[j] = strings.ReplaceAll(cell, "\n", " ")
			}
		}
		if w.cells += len(cells) + 1; w.cells > maxSheetCells || size > maxSheetText {
			return "", tooLarge("Sheet %s spans more than %d million cells or %d MB of text. Save the columns you need as CSV.", quote(sheet), maxSheetCells/1_000_000, maxSheetText>>20)
		}
		if w.hasDates && shown.Next() {
			w.spellDates(cells, shown)
		}
		if err := out.Write(cells); err != nil {
			return "", err
		}
	}
	if stored.Error() != nil {
		return "", damaged()
	}
	out.Flush()
	return text.String(), out.Error()
}

// spellDates replaces the day counts of a row's date cells by ISO dates.
func (w *workbook) spellDates(cells []string, shown *excelize.Rows) {
	texts, _ := shown.Columns() // the same row was just read without error
	for j, text := range texts[:min(len(texts), len(cells))] {
		days, err := strconv.ParseFloat(cells[j], 64)
		if err != nil || !strings.Contains(text, "/") {
			continue
		}
		if t, err := excelize.ExcelDateToTime(days, w.from1904); err == nil {
			cells[j] = strings.TrimSuffix(t.Round(time.Second).Format(time.DateTime), " 00:00:00")
		}
	}
}
