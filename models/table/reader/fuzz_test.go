package reader

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"

	"marginalia/models"
)

// checkAnyFile holds Read to what it promises whatever the bytes.
func checkAnyFile(t *testing.T, file []byte, opts Options) {
	t.Helper()
	imp, err := Read(t.Context(), file, opts)
	if err != nil {
		var refusal *models.Error
		if !errors.As(err, &refusal) || refusal.Message == "" {
			t.Fatalf("an error without a cause: %#v", err)
		}
		return
	}
	if _, err := json.Marshal(imp); err != nil || len(imp.Points) == 0 || len(imp.Kinds) != len(imp.Columns) ||
		imp.X < 0 || imp.Y < 0 {
		t.Fatalf("an unsound result %+v: %v", imp, err)
	}
	for _, p := range imp.Points {
		if size := math.Max(math.Abs(p.X), math.Abs(p.Y)); math.IsNaN(size) || size > models.MaxCoordinate {
			t.Fatalf("the point %v", p)
		}
	}
	again := written(t, imp.Set, nil)
	if back := read(t, again, Options{}); !slices.Equal(back.Points, imp.Points) {
		t.Fatalf("%v, written as %q, came back as %v", imp.Points, again, back.Points)
	}
}

func fuzzOptions(bits byte) Options {
	pick := func(shift int, choices ...string) string { return choices[int(bits>>shift)%len(choices)] }
	return Options{
		X: pick(0, "", "2"), Class: pick(1, "", "3"), Positive: pick(2, "", "1"), WantClass: bits&8 != 0,
		Decimal: pick(4, "", "", "point", "comma"), DateOrder: pick(6, "", "", "dmy", "mdy"), Sample: true,
	}
}

func FuzzText(f *testing.F) {
	for _, file := range spellings {
		f.Add([]byte(file), byte(0))
	}
	for _, c := range slices.Concat(readingCases, formatCases, summaryCases) {
		f.Add([]byte(lines(c.file)), byte(0))
	}
	f.Add([]byte(flowers), byte(8))
	f.Add([]byte("when;v\n03/04/2020 6:00 PM;1,234\n14 Mar 20;5%\n2020Q2;7\n"), byte(0))
	f.Add([]byte("\xff\xfe1\x00,\x002\x00"), byte(1))
	f.Fuzz(func(t *testing.T, file []byte, bits byte) { checkAnyFile(t, file, fuzzOptions(bits)) })
}

func FuzzLIBSVM(f *testing.F) {
	f.Add("-1 qid:3 1:2e3 4:-1 # remark\n", byte(0))
	f.Add("2.5 0:1 99999999999:1\n1\n", byte(4))
	f.Fuzz(func(t *testing.T, lines string, bits byte) {
		checkAnyFile(t, []byte("+1 1:0.5 2:1\n-1 1:1.5 3:2\n"+lines), fuzzOptions(bits))
	})
}

// FuzzWorkbook changes the XML inside a sound archive, since changed bytes would stop at the checksum.
func FuzzWorkbook(f *testing.F) {
	file := book(f, false)
	parts := []string{"xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml", "xl/workbook.xml"}
	f.Add(byte(0), `<worksheet><sheetData><row r="2"><c r="A2" t="s"><v>2</v></c><c `+
		`t="inlineStr"><is><t>y</t></is></c></row>`+
		`<row><c s="1"><v>43831.5</v></c><c><f>1+1</f><v>2</v></c><c t="b"><v>1</v></c></row></sheetData></worksheet>`)
	f.Add(byte(1), `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yy"/></numFmts><cellXfs><xf/><xf `+
		`numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`)
	f.Add(byte(2), `<sst><si><t>a</t></si><si><r><t>b</t></r></si><si><t>_x000A_</t></si></sst>`)
	f.Add(byte(3), `<workbook><workbookPr date1904="1"/><sheets><sheet name="a" sheetId="1" `+
		`state="hidden"/></sheets></workbook>`)
	f.Fuzz(func(t *testing.T, part byte, content string) {
		checkAnyFile(t, []byte(withPart(t, file, parts[int(part)%len(parts)], content)), Options{Sample: true})
	})
}
