package reader

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"marginalia/models"
)

// sheetOf makes a workbook of some rows, after a change to it.
func sheetOf(t *testing.T, rows [][]any, change func(f *excelize.File, sheet string) error) string {
	t.Helper()
	f, sheet := excelize.NewFile(), "Sheet1"
	var err error
	for i := range rows {
		start, nameErr := excelize.CoordinatesToCellName(1, i+1)
		err = errors.Join(err, nameErr, f.SetSheetRow(sheet, start, &rows[i]))
	}
	var out strings.Builder
	if err := errors.Join(err, change(f, sheet), f.Write(&out)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func styled(format string) func(*excelize.File, string) error {
	return func(f *excelize.File, sheet string) error {
		style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
		return errors.Join(err, f.SetCellStyle(sheet, "A2", "A9", style))
	}
}

func checkSheet(t *testing.T, file string, opts Options, want, warnings string) {
	t.Helper()
	if imp := read(t, file, opts); spelled(imp) != want || codes(imp) != warnings {
		t.Errorf("got %s %v, want %s [%s]", spelled(imp), imp.Warnings, want, warnings)
	}
}

func TestWorkbookCellsReadAsInCSV(t *testing.T) {
	times := [][]any{{"t", "v", "class"}, {0.25, 5, true}, {1.5, 7, false}}
	checkSheet(t, sheetOf(t, times, styled("[h]:mm")), Options{}, "6 5 TRUE, 36 7 FALSE", "")
	checkSheet(t, sheetOf(t, times, styled(`0.0 "hours";[Red]0`)), Options{}, "0.25 5 TRUE, 1.5 7 FALSE", "")
	// 1899 has 365 days, and day 0 is its 30 December.
	old := [][]any{{"d", "v"}, {-363, 5}, {"1850-01-01", 7}, {1, 8}}
	checkSheet(t, sheetOf(t, old, styled("yyyy-mm-dd")), Options{}, "1899 5, 1850 7, 1900 8", "")
}

func TestHiddenRowsAndColumns(t *testing.T) {
	file := sheetOf(t, [][]any{{nil, "a", "b", "c"}, {nil, 5, 1, 6}, {nil, 7, 4, 8}, {nil, 9, 2, 3}},
		func(f *excelize.File, sheet string) error {
			return errors.Join(f.SetRowVisible(sheet, 3, false), f.SetColVisible(sheet, "C", false))
		})
	checkSheet(t, file, Options{}, "5 6, 7 8, 9 3", "hidden_rows")
	checkSheet(t, file, Options{Y: "b", Overrule: []string{readHiddenRows}}, "5 1, 9 2", "")
}

func TestMergedCellsFillTheirRangeButATitleIsNoHeader(t *testing.T) {
	file := sheetOf(t, [][]any{{"Trees"}, {5, 1, "oak"}, {7, 4}, {nil, 2, "elm"}},
		func(f *excelize.File, sheet string) error {
			return errors.Join(f.MergeCell(sheet, "A1", "C1"), f.MergeCell(sheet, "C2", "C3"),
				f.MergeCell(sheet, "A3", "A4"))
		})
	checkSheet(t, file, Options{}, "5 1 oak, 7 4 oak, 7 2 elm", "")
	if got := read(t, file, Options{}).XLabel; got != "column 1" {
		t.Errorf("x is called %q", got)
	}
}

func TestFormulasWithoutResultsAreNamed(t *testing.T) {
	row := func(second string) string { return "<row><c><v>5</v></c>" + second + "<c><v>6</v></c></row>" }
	never, done := row("<c><f>A1</f><v/></c>"), row("<c><f>A1</f><v>0</v></c>")
	first := Options{Sheet: "1", X: "1", Y: "2"}
	refused(t, withRows(t, never+never), first, models.CodeInvalid, "formula that was never calculated")
	checkSheet(t, withRows(t, done+never), first, "5 0", "formulas")
	checkSheet(t, withRows(t, done+row(`<c t="str"><f>""</f><v></v></c>`)), first, "5 0", "")
	stale := withPart(t, withRows(t, done+done), "xl/workbook.xml",
		`<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" `+
			`xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">`+
			`<sheets><sheet name="a" sheetId="1" r:id="rId1"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>`)
	refused(t, stale, first, models.CodeInvalid, "formula that was never calculated")
}

func TestALongSheetIsRefusedByItsHead(t *testing.T) {
	rows := strings.Repeat("<row><c><v>5</v></c><c><v>6</v></c></row>", 2*models.MaxPoints)
	refused(t, withRows(t, rows), Options{}, models.CodeTooLarge, "at least 27500 usable rows")
}
