package reader

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"marginalia/models"
)

// book has a sheet of prose, then a titled table at B3 whose formats hide what it stores.
func book(tb testing.TB, from1904 bool) string {
	tb.Helper()
	f := excelize.NewFile()
	month, money := "mmm-yy", `0.0 "days";[Red]-0.0`
	date, err1 := f.NewStyle(&excelize.Style{CustomNumFmt: &month})
	plainDate, err2 := f.NewStyle(&excelize.Style{NumFmt: 14})
	rounded, err3 := f.NewStyle(&excelize.Style{CustomNumFmt: &money})
	percent, err4 := f.NewStyle(&excelize.Style{NumFmt: 9})
	_, err5 := f.NewSheet("Data")
	var out bytes.Buffer
	if err := errors.Join(err1, err2, err3, err4, err5,
		f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}),
		f.SetCellValue("Sheet1", "A1", "Read me"),
		f.SetCellValue("Data", "A1", "Report"),
		f.SetSheetRow("Data", "B3", &[]any{"day", "net\nvalue", "outlier", "note"}),
		f.SetSheetRow("Data", "B4", &[]any{43831, 1.234, true}),
		f.SetSheetRow("Data", "B5", &[]any{44197, nil, false, "ok", nil, 99}),
		f.SetCellDefault("Data", "C5", "0.30000000000000004"),
		f.SetSheetRow("Data", "B7", &[]any{44198, "n/a"}),
		f.SetCellStyle("Data", "B4", "B4", date), f.SetCellStyle("Data", "B5", "B7", plainDate),
		f.SetCellStyle("Data", "C4", "C4", rounded), f.SetCellStyle("Data", "C5", "C5", percent),
		f.Write(&out),
	); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// withPart returns a workbook with one of its parts replaced.
func withPart(tb testing.TB, file, name, content string) string {
	tb.Helper()
	in, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		tb.Fatal(err)
	}
	var buffer bytes.Buffer
	out := zip.NewWriter(&buffer)
	for _, part := range in.File {
		if part.Name != name {
			err = errors.Join(err, out.Copy(part))
		}
	}
	w, createErr := out.Create(name)
	_, writeErr := io.WriteString(w, content)
	if err := errors.Join(err, createErr, writeErr, out.Close()); err != nil {
		tb.Fatal(err)
	}
	return buffer.String()
}

func withRows(tb testing.TB, rows string) string {
	tb.Helper()
	return withPart(tb, book(tb, false), "xl/worksheets/sheet1.xml",
		"<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func TestWorkbookGivesStoredValuesAndDates(t *testing.T) {
	imp := read(t, book(t, false), Options{})
	want := []models.Point{{X: 2020, Y: 1.234, Outlier: true}, {X: 2021, Y: 0.30000000000000004}}
	if !slices.Equal(imp.Points, want) || !imp.XDate || imp.YDate || imp.YLabel != "net value" ||
		imp.Columns[0] != "day" {
		t.Errorf("got %v under %q", imp.Points, imp.Columns)
	}
	if !slices.Equal(imp.Skipped, []Skipped{{1, "text above the table"}, {7, `"net value" is missing`}}) {
		t.Errorf("skipped %v", imp.Skipped)
	}
	if imp.Sheet != "Data" || codes(imp) != "sheet" {
		t.Errorf("sheet %s, warnings %v", imp.Sheet, imp.Warnings)
	}
	// The 1904 system counts from 1,462 days later.
	if got := read(t, book(t, true), Options{}).Head[0][0]; got != "2024-01-02" {
		t.Errorf("day 43831 from 1904 is %s", got)
	}
}

func TestChoosingASheet(t *testing.T) {
	file := book(t, false)
	for _, sheet := range []string{"data", "2"} {
		if imp := read(t, file, Options{Sheet: sheet}); imp.Sheet != "Data" || codes(imp) != "" {
			t.Errorf("%s: sheet %s, warnings %v", sheet, imp.Sheet, imp.Warnings)
		}
	}
	for sheet, cause := range map[string]string{"Other": `The sheets are "Sheet1", "Data"`,
		"1": `"Sheet1" has no table`} {
		if imp := refused(t, file, Options{Sheet: sheet}, models.CodeInvalid, cause); len(imp.Sheets) != 2 {
			t.Errorf("%s: the preview offers %v", sheet, imp.Sheets)
		}
	}
}

func TestSparseSheets(t *testing.T) {
	far := `<row r="1"><c r="A1"><v>5</v></c><c r="B1"><v>6</v></c></row>` +
		`<row r="1048576"><c r="A1048576"><v>7</v></c><c r="B1048576"><v>8</v></c><c r="XFD1048576"><v>9</v></c></row>`
	if imp := read(t, withRows(t, far), Options{Sheet: "1"}); !slices.Equal(imp.Points, points(5, 6, 7, 8)) {
		t.Errorf("got %v", imp.Points)
	}
	var wide strings.Builder
	for i := 1; i < 5000; i++ {
		fmt.Fprintf(&wide, `<row r="%d"><c r="XFD%d"><v>1</v></c></row>`, i, i)
	}
	refused(t, withRows(t, wide.String()), Options{}, models.CodeTooLarge, "million cells")
}

func TestArchivesAreRefusedBeforeTheyAreUnpacked(t *testing.T) {
	for _, c := range []struct {
		name        string
		size        uint64
		code, cause string
	}{
		{"xl/worksheets/sheet1.xml", 200<<20 + 1, models.CodeTooLarge, "200 MB"},
		{"xl/worksheets/sheet1.xml", 1 << 63, models.CodeTooLarge, "200 MB"},
		{"xl/styles.xml", 100 << 20, models.CodeTooLarge, "styles"},
		{"xl/workbook.xml", 100, models.CodeInvalid, "damaged"},
		{"content.xml", 100, models.CodeInvalid, ".ods"},
	} {
		var file bytes.Buffer
		out := zip.NewWriter(&file)
		_, err := out.CreateRaw(&zip.FileHeader{Name: c.name, Method: zip.Deflate, UncompressedSize64: c.size})
		if err := errors.Join(err, out.Close()); err != nil {
			t.Fatal(err)
		}
		refused(t, file.String(), Options{}, c.code, c.cause)
	}
}

func TestASheetWithABadCellAddressIsRefused(t *testing.T) {
	rows := strings.Repeat(`<row><c><v>5</v></c><c><v>6</v></c></row>`, 3)
	refused(t, withRows(t, rows+`<row><c r="??"/></row>`), Options{Sheet: "1"}, models.CodeInvalid, "damaged")
}

func TestMisshapenSheetsAreRefused(t *testing.T) {
	for _, rows := range []string{strings.Repeat("<a>", 2<<20), "<row>" + strings.Repeat("<c/>", 2<<20) + "</row>",
		strings.Repeat(" ", 5<<20)} {
		refused(t, withRows(t, rows), Options{}, models.CodeTooLarge, "too large or too deeply nested")
	}
}
