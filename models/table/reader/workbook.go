//go:build !light

package reader

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/notation"
)

const (
	// A few bytes of a sheet can stand for a far-off cell or a long shared text, so both are counted.
	maxSheetCells = 10_000_000
	maxSheetText  = 60 << 20
)

// workbookTable reads the wanted sheet, or else the first that holds a table, and notes the sheets in imp.
func workbookTable(ctx context.Context, file []byte, opts Options, imp *Import) (t *grid, err error) {
	archive, err := openArchive(file)
	if err != nil {
		return nil, err
	}
	// The large parts are walked before excelize loads them.
	for _, part := range keep(archive.File, func(f *zip.File) bool { return f.UncompressedSize64 > maxUncheckedPart }) {
		if err := walkXML(ctx, part, func(xml.Token) {}); err != nil {
			return nil, err
		}
	}
	defer func() {
		if recover() != nil { // excelize trusts some of a file's indices
			t, err = nil, damaged()
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(file),
		excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxLoadedPart})
	if book != nil {
		defer func() { _ = book.Close() }() // removes its temporary files
	}
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, damaged()
	}
	imp.Sheets = book.GetSheetList()
	w := newWorkbook(archive, book, opts)
	if wanted := opts.Sheet; wanted != "" {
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
	archive  *zip.Reader
	book     *excelize.File
	opts     Options
	styles   []cellStyle
	from1904 bool
	stale    bool // whoever wrote it asks for its formulas to be calculated on opening
	cells    int  // read so far, from all sheets
}

func newWorkbook(archive *zip.Reader, book *excelize.File, opts Options) *workbook {
	w := &workbook{archive: archive, book: book, opts: opts, styles: cellStyles(book)}
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil {
		w.from1904 = *props.Date1904
	}
	if props, err := book.GetCalcProps(); err == nil && props.FullCalcOnLoad != nil {
		w.stale = *props.FullCalcOnLoad
	}
	return w
}

func (w *workbook) givesPoints(ctx context.Context, t *grid) bool {
	var r job
	return w.opts.unseen || r.start(ctx, t) == nil &&
		countFunc(r.columns, func(c column) bool { return c.canBeAxis() }) >= 2
}

func (w *workbook) firstTable(ctx context.Context, imp *Import) (*grid, error) {
	const mostTried = 50
	for _, sheet := range imp.Sheets[:min(len(imp.Sheets), mostTried)] {
		if visible, err := w.book.GetSheetVisible(sheet); err != nil || !visible {
			continue
		}
		t, err := w.table(ctx, sheet)
		var refusal *models.Error
		if errors.As(err, &refusal) && refusal.Code == models.CodeInvalid || err == nil && !w.givesPoints(ctx, t) {
			continue
		}
		imp.Sheet = sheet
		if err == nil && len(imp.Sheets) > 1 {
			imp.warn("sheet", "Sheet %s was read. The sheets are %s.", quote(sheet), quoteList(imp.Sheets))
		}
		return t, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return nil, invalid("No sheet has a table with two columns of numbers. The sheets are %s.", quoteList(imp.Sheets))
}

func (w *workbook) table(ctx context.Context, sheet string) (*grid, error) {
	part := sheetPart(w.archive, w.book, sheet)
	if part == nil {
		return nil, damaged()
	}
	facts, err := scanSheet(ctx, part, w.styles)
	if err != nil {
		return nil, err
	}
	text, err := w.sheetText(ctx, sheet, facts)
	if err != nil {
		return nil, err
	}
	const tab separator = '\t'
	l := newLayout(tab.rows(text), tab)
	if t := oneColumn(l.rows, w.opts, l.score == 0); t != nil {
		t.stored = true
		return t, nil
	}
	if l.score == 0 {
		return nil, invalid("Sheet %s has no table with two columns of numbers.", quote(sheet))
	}
	t, err := findTable(l, false, w.opts)
	if err != nil {
		return nil, err
	}
	t.stored = true
	if i := slices.IndexFunc(facts.marks, func(m cellMark) bool { return w.isUncalculated(m, facts) }); i >= 0 {
		name, _ := excelize.CoordinatesToCellName(int(facts.marks[i].column), int(facts.marks[i].row))
		t.warn("formulas", "Some formulas, as in %s, were never calculated and have no value. %s", name, formulaAdvice)
	}
	t.noteHidden(facts, w.opts)
	return t, nil
}

// isUncalculated also knows the programs that write 0 for every result, and leave the work to the spreadsheet.
func (w *workbook) isUncalculated(m cellMark, facts sheetFacts) bool {
	return m.formula && (!m.hasResult || w.stale && facts.resultsAreZero)
}

// noteHidden keeps hidden columns from being chosen, and mentions hidden rows or leaves them out.
func (t *grid) noteHidden(facts sheetFacts, opts Options) {
	if t.across {
		if len(facts.hiddenRows)+len(facts.hiddenColumns) > 0 {
			t.warn("hidden_cells", "The sheet has hidden rows or columns, which were read like the others.")
		}
		return
	}
	for _, a := range facts.hiddenColumns {
		for j := max(0, a.left-1-t.indent); j < min(len(t.names), a.right-t.indent); j++ {
			t.roles[j] = role{unwanted: true}
		}
	}
	if len(facts.hiddenRows) == 0 {
		return
	}
	if opts.Overrules(readHiddenRows) {
		t.rows = edited(t.rows, func(_ int, r *row) { r.fault = cmp.Or(facts.hiddenRows[r.line], r.fault) })
		return
	}
	var lines []string
	for r := range t.rows {
		if r.fault == "" && facts.hiddenRows[r.line] != "" {
			lines = append(lines, lineRange(r.line, r.line))
		}
	}
	if len(lines) > 0 {
		t.warn(readHiddenRows, "The sheet hides %s, read here like the others: %s.",
			notation.Plural(len(lines), "row"), list(lines))
	}
}

// sheetText writes a sheet's stored values with tabs between them, row n on line n.
func (w *workbook) sheetText(ctx context.Context, sheet string, facts sheetFacts) (string, error) {
	stored, err := w.book.Rows(sheet)
	if err != nil {
		return "", damaged()
	}
	defer func() { _ = stored.Close() }()

	var text strings.Builder
	out := csv.NewWriter(&text)
	out.Comma = '\t'
	size, width, marks, merges := 0, 0, facts.marks, merger{waiting: facts.merges}
	for line := 1; stored.Next(); line++ {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", damaged()
		}
		for ; len(marks) > 0 && int(marks[0].row) <= line; marks = marks[1:] {
			if j := int(marks[0].column) - 1; j < len(cells) && w.isUncalculated(marks[0], facts) {
				cells[j] = spelling.Uncalculated
			} else if j < len(cells) {
				cells[j] = marks[0].style.spell(cells[j], w.from1904)
			}
		}
		cells, merged := merges.fill(line, cells)
		if len(cells) > 0 { // a sheet leaves out the empty cells that end a row
			width = min(max(width, len(cells)), 256)
			cells = padded(cells, width)
		}
		for j, cell := range cells {
			if size += len(cell); size <= maxSheetText {
				cells[j] = strings.ReplaceAll(cell, "\n", " ")
			}
		}
		if w.cells += max(len(cells), merged) + 1; w.cells > maxSheetCells || size > maxSheetText {
			return "", tooLarge("Sheet %s spans more than %d million cells or %d MB of text. "+
				"Save the columns you need as CSV.",
				quote(sheet), maxSheetCells/1_000_000, maxSheetText>>20)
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
