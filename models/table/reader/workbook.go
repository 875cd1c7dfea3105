//go:build !light

package reader

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// workbookTable reads the wanted sheet, or else the first that holds a table, and notes the sheets in imp.
func workbookTable(ctx context.Context, file []byte, opts Options, imp *Import) (t *grid, err error) {
	archive, err := openArchive(file)
	if err != nil {
		return nil, err
	}
	// The large parts are walked before excelize loads them.
	isLarge := func(part *zip.File) bool { return part.UncompressedSize64 > maxUncheckedPart }
	for _, part := range lists.Keep(archive.File, isLarge) {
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
	w := &workbook{archive: archive, book: book, opts: opts, styles: cellStyles(book)}
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil {
		w.from1904 = *props.Date1904
	}
	if props, err := book.GetCalcProps(); err == nil && props.FullCalcOnLoad != nil {
		w.stale = *props.FullCalcOnLoad
	}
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

func (w *workbook) givesPoints(ctx context.Context, t *grid) bool {
	var r job
	return w.opts.unseen || r.start(ctx, t) == nil &&
		lists.Count(r.columns, func(c column) bool { return c.canBeAxis() }) >= 2
}

func (w *workbook) firstTable(ctx context.Context, imp *Import) (*grid, error) {
	const mostTried = 50
	for _, sheet := range imp.Sheets[:min(len(imp.Sheets), mostTried)] {
		if visible, err := w.book.GetSheetVisible(sheet); err != nil || !visible {
			continue
		}
		t, err := w.table(ctx, sheet)
		refusal, refused := errors.AsType[*models.Error](err)
		if refused && refusal.Code == models.CodeInvalid || err == nil && !w.givesPoints(ctx, t) {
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

const (
	maxUnpacked = 200 << 20
	// maxLoadedPart bounds the parts that excelize turns into structures many times their size.
	maxLoadedPart    = 8 << 20
	maxUncheckedPart = 4 << 20
)

var loadedPart = regexp.MustCompile(`(?i)styles|workbook|theme|calcchain|content_types|\.rels$`)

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
