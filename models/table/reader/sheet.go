//go:build !light

package reader

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/xml"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"marginalia/models/internal/spelling"
)

// sheetFacts is what excelize's row iterator does not tell. Its other calls would load the whole sheet, at many
// times its size.
type sheetFacts struct {
	marks          []cellMark     // in the order of their rows
	merges         []area         // by their top row
	hiddenRows     map[int]string // the fault of each, should it be left out
	hiddenColumns  []area
	resultsAreZero bool // every formula's is

	// Where the scan has got to.
	cell    cellMark
	isText  bool // the cell's formula gives text, which may be empty
	inValue bool
}

// area counts rows and columns from 1.
type area struct{ left, top, right, bottom int }

// cellMark is a cell whose stored text is not the whole story.
type cellMark struct {
	row, column int32
	style       cellStyle
	formula     bool
	hasResult   bool
}

type cellStyle uint8

const (
	plainStyle cellStyle = iota
	dateStyle
	timeStyle
	booleanStyle
	textStyle
)

// scanSheet gathers the facts from a sheet's XML.
func scanSheet(ctx context.Context, part *zip.File, styles []cellStyle) (sheetFacts, error) {
	s := sheetFacts{hiddenRows: map[int]string{}, resultsAreZero: true}
	err := walkXML(ctx, part, func(token xml.Token) {
		switch token := token.(type) {
		case xml.StartElement:
			s.start(token, styles)
		case xml.CharData:
			if s.inValue && s.cell.formula {
				s.cell.hasResult, s.resultsAreZero = true, s.resultsAreZero && string(token) == "0"
			}
		case xml.EndElement:
			if s.inValue = false; token.Name.Local == "c" && (s.cell.formula || s.cell.style != plainStyle) {
				s.marks = append(s.marks, s.cell)
			}
		}
	})
	slices.SortFunc(s.merges, func(a, b area) int { return a.top - b.top })
	return s, err
}

func (s *sheetFacts) start(element xml.StartElement, styles []cellStyle) {
	attribute := func(name string) string {
		for _, a := range element.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	hidden := func() bool { return attribute("hidden") == "1" || attribute("hidden") == "true" }
	number := func(name string) int { return min(max(spelling.Integer(attribute(name)), 0), excelize.TotalRows) }
	switch element.Name.Local {
	case "row":
		s.cell = cellMark{row: cmp.Or(int32(number("r")), s.cell.row+1)}
		if hidden() {
			s.hiddenRows[int(s.cell.row)] = hiddenRow
		}
	case "c":
		s.cell = cellMark{row: s.cell.row, column: s.cell.column + 1}
		if column, _, err := excelize.CellNameToCoordinates(attribute("r")); err == nil {
			s.cell.column = int32(column)
		}
		kind, style := attribute("t"), number("s")
		if s.isText = kind == "str"; kind == "b" {
			s.cell.style = booleanStyle
		} else if kind == "s" || kind == "str" || kind == "inlineStr" {
			s.cell.style = textStyle
		} else if (kind == "" || kind == "n") && style < len(styles) {
			s.cell.style = styles[style]
		}
	case "f":
		s.cell.formula = true
	case "v", "is":
		s.inValue, s.cell.hasResult = true, s.isText
	case "col":
		if hidden() && len(s.hiddenColumns) < maxColumns {
			s.hiddenColumns = append(s.hiddenColumns, area{left: number("min"), right: number("max")})
		}
	case "mergeCell":
		from, to, _ := strings.Cut(attribute("ref"), ":")
		left, top, err1 := excelize.CellNameToCoordinates(from)
		right, bottom, err2 := excelize.CellNameToCoordinates(to)
		if err1 == nil && err2 == nil && left <= right {
			s.merges = append(s.merges, area{left, top, right, bottom})
		}
	}
}

// sheetPart follows a sheet's relationship to its part of the archive.
func sheetPart(archive *zip.Reader, book *excelize.File, sheet string) *zip.File {
	id := book.WorkBook.Sheets.Sheet[slices.Index(book.GetSheetList(), sheet)].ID
	for _, part := range archive.File {
		if !strings.HasSuffix(part.Name, ".rels") ||
			!strings.Contains(strings.ToLower(path.Base(part.Name)), "workbook") {
			continue
		}
		var list struct {
			Relationship []struct {
				ID     string `xml:"Id,attr"`
				Target string `xml:",attr"`
			}
		}
		content, err := fs.ReadFile(archive, strings.ReplaceAll(part.Name, `\`, "/"))
		if err != nil || xml.Unmarshal(content, &list) != nil {
			return nil
		}
		for _, r := range list.Relationship {
			if r.ID == id {
				return partEndingIn(archive, r.Target)
			}
		}
	}
	return nil
}

func partEndingIn(archive *zip.Reader, target string) *zip.File {
	plain := func(name string) string { return path.Clean("/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/"))) }
	for _, part := range archive.File {
		if strings.HasSuffix(plain(part.Name), plain(target)) {
			return part
		}
	}
	return nil
}

const (
	// A few bytes of a sheet can stand for a far-off cell or a long shared text, so both are counted.
	maxSheetCells = 10_000_000
	maxSheetText  = 60 << 20
)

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

// merger fills merged ranges with their first cell's value, one row after another.
type merger struct {
	waiting []area
	open    []mergedValue
}

type mergedValue struct {
	area
	value string
}

// fill also returns how many cells it went over.
func (m *merger) fill(line int, cells []string) (filled []string, work int) {
	m.open = slices.DeleteFunc(m.open, func(v mergedValue) bool { return v.bottom < line })
	alone := len(m.open) == 0 && slices.IndexFunc(cells, isFilled) == used(cells)-1
	for ; len(m.waiting) > 0 && m.waiting[0].top <= line; m.waiting = m.waiting[1:] {
		a := m.waiting[0]
		isTitle := alone && a.right > a.left
		if value := (row{cells: cells}).cell(a.left - 1); value != "" && !isTitle {
			m.open = append(m.open, mergedValue{a, value})
		}
	}
	for _, v := range m.open {
		cells = padded(cells, v.right)
		for j := v.left - 1; j < v.right; j++ {
			cells[j] = v.value
		}
		work += 1 + v.right - v.left
	}
	return cells, work
}

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]hms][^\]]*\]|[\\_*].|(?i:general)`)
	formatOfDate  = regexp.MustCompile(`(?i)[yd]|mmm`)
	formatOfTime  = regexp.MustCompile(`(?i)[hs]`)
)

// cellStyles says of each style whether it shows a number as a date or a time.
func cellStyles(book *excelize.File) (styles []cellStyle) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = formatLiteral.ReplaceAllString(format.FormatCode, "")
		}
	}
	for _, style := range book.Styles.CellXfs.Xf {
		id := 0
		if style.NumFmtID != nil {
			id = *style.NumFmtID
		}
		styles = append(styles, styleOf(id, custom))
	}
	return styles
}

// styleOf goes by a custom format's code, or else by the format numbers of ECMA-376, the East Asian ones included.
func styleOf(id int, custom map[int]string) cellStyle {
	switch code, isCustom := custom[id]; {
	case formatOfDate.MatchString(code):
		return dateStyle
	case formatOfTime.MatchString(code):
		return timeStyle
	case isCustom:
	case 14 <= id && id <= 17, id == 22, 27 <= id && id <= 31, id == 36, 50 <= id && id <= 58:
		return dateStyle
	case 18 <= id && id <= 21, 32 <= id && id <= 35, 45 <= id && id <= 47:
		return timeStyle
	}
	return plainStyle
}

// spell writes a stored value as a CSV file would hold it.
func (s cellStyle) spell(stored string, from1904 bool) string {
	const lastDay, longestDuration, millisecondsADay = 2958465, 10_000, 24 * 3600 * 1000
	days, err := strconv.ParseFloat(stored, 64)
	switch {
	case s == textStyle && err == nil && spelling.Number(stored).Ambiguous():
		// The text 1.250 may be a thousand and more. With a sign, it does not pass for a stored number.
		return strings.NewReplacer("++", "+", "+-", "−").Replace("+" + stored)
	case s == plainStyle || s == textStyle || err != nil || !(math.Abs(days) <= lastDay):
		return stored
	case s == booleanStyle:
		return strings.ToUpper(strconv.FormatBool(days != 0))
	case s == timeStyle && days < longestDuration:
		return spelling.FormatClock(math.Round(days*millisecondsADay) / 1000 / 3600)
	}
	// excelize.ExcelDateToTime refuses the negative days that stand for dates before 1900.
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if 1 <= days && days < 60 { // Excel counts a 29 February 1900
		days++
	}
	whole := math.Floor(days)
	t := epoch.AddDate(0, 0, int(whole)).Add(time.Duration(math.Round((days-whole)*24*3600)) * time.Second)
	return strings.TrimSuffix(t.Format(time.DateTime), " 00:00:00")
}
