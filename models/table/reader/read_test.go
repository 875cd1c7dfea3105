package reader

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/table"
)

func TestDefaultColumns(t *testing.T) {
	want, none := Options{WantClass: true}, Options{NoClass: true}
	for _, c := range []struct {
		file   string
		opts   Options
		chosen string
	}{
		{"n,a,b\n1,5,6\n2,7,9\n3,4,2\n", Options{}, "a|b|"},
		{"Id,a,b\n17,5,6\n40,7,9\n23,4,2\n", Options{}, "a|b|"},
		{"day,a\n1,5\n2,7\n3,4\n", Options{}, "day|a|"},
		{"y,x\n5,1\n7,2\n4,3\n", Options{}, "x|y|"},
		{"x,w,y\n1,8,5\n2,3,7\n3,6,4\n", Options{}, "x|y|"},
		{"k,a,b\n9,5,6\n9,7,9\n9,4,2\n", Options{}, "a|b|"},
		{"a,when\n5,2020-01-01\n7,2020-01-02\n", Options{}, "when|a|"},
		{"a,b,c\n5,6,7\n8,9,3\n", Options{Y: "a"}, "b|a|"},
		{"1.5,2,1\n3,4.5,0\n5,6,1\n", Options{}, "column 1|column 2|column 3"},
		{"1.5,2,1\n3,4.5,0\n5,6,1\n", none, "column 1|column 2|"},
		{"5,1\n3,0\n8,1\n", Options{}, "column 1|column 2|"},
		{"x1,x2,y\n1.5,2,1\n3,4.5,0\n5,6,1\n", Options{}, "x1|x2|y"},
		{"label,a,b\n2,1.5,2\n1,3,4.5\n2,5,6\n", Options{}, "a|b|label"},
		{"who,a,b\nAda,5,6\nBo,7,9\nCy,4,2\n", Options{}, "a|b|"},
		{"a,b,sex\n5,6,f\n7,9,m\n4,2,f\n3,3,NA\n", Options{}, "a|b|"},
		{"a,b,kind\n-,-,\n5,6,u\n7,9,v\n4,2,u\n", Options{}, "a|b|kind"},
		{"a,b,kind\n5,6,u\n7,9,v\n4,2,u\n", Options{X: "a", Y: "b"}, "a|b|"},
		{"a,b,grade\n5,6,3\n7,9,4\n4,2,5\n8,1,3\n", Options{}, "a|b|"},
		{"a,b,grade\n5,6,3\n7,9,4\n4,2,5\n8,1,3\n", want, "a|b|grade"},
		{"a,b,'1\n4,5,6\n8,7,9\n", Options{X: "1", Y: "2"}, "1|b|"},
		{"Body mass,bill_length\n5,6\n7,9\n", Options{X: "Bill Length", Y: "body_mass"}, "bill_length|Body mass|"},
	} {
		if got := chosen(read(t, c.file, c.opts)); got != c.chosen {
			t.Errorf("%q with %+v: chose %s, want %s", c.file, c.opts, got, c.chosen)
		}
	}
}

func TestAGuessedClassCostsRowsOnlyAloud(t *testing.T) {
	imp := read(t, "a,b,sex\n5,6,f\n7,9,m\n4,2,f\n3,3,NA\n", Options{WantClass: true})
	if imp.Rows != 3 || codes(imp) != "missing_class" ||
		!slices.Equal(imp.Skipped, []Skipped{{5, "the class is missing"}}) {
		t.Errorf("%d rows, warnings %v, skipped %v", imp.Rows, imp.Warnings, imp.Skipped)
	}
}

const flowers = "a,b,kind\n1,10,rose\n2,300,Iris\n3,20,lily\n4,500,rose\n"

func TestPickingClasses(t *testing.T) {
	for _, c := range []struct{ file, positive, negative, want, warnings string }{
		{flowers, "", "", "rose|Iris|lily|rose", ""},
		{flowers, "ROSE", "lily", "rose|lily|rose", "classes_left_out"},
		{flowers, "Iris", "", "(not Iris)|Iris|(not Iris)|(not Iris)", ""},
		{flowers, "", "Iris", "not Iris|Iris|not Iris|not Iris", ""},
		{"a,b,label\n5,1,+1\n2,3,1.0\n7,2,-1\n", "+1", "", "1|1|-1", ""},
		{"a,b,label\n5,1,+\n2,3,-\n7,2,None\n", "", "", "+|-|None", ""},
		{"a,b,label\n5,1,u\n2,3,U\n7,2,v\n", "", "", "u|u|v", "similar_classes"},
	} {
		imp := read(t, c.file, Options{Positive: c.positive, Negative: c.negative})
		var classes []string
		for _, p := range imp.Points {
			classes = append(classes, p.Class)
		}
		if got := strings.Join(classes, "|"); got != c.want || codes(imp) != c.warnings {
			t.Errorf("%+v: got %s, warnings %v", c, got, imp.Warnings)
		}
	}
}

func TestAWrongChoiceStillGivesAPreview(t *testing.T) {
	for cause, opts := range map[string]Options{
		`no column "c". The columns are "a", "b", "kind"`: {X: "c"},
		`no column "4"`: {Class: "4"},
		`no class "daisy". The classes are "rose", "Iris", "lily"`: {Positive: "daisy"},
		"two different classes":                       {Positive: "rose", Negative: "Rose"},
		`On line 2, "rose" in "kind" is not a number`: {Y: "kind"},
	} {
		imp := refused(t, flowers, opts, models.CodeInvalid, cause)
		if imp == nil || len(imp.Head) != 4 ||
			!slices.Equal(imp.Kinds, []table.Kind{table.Number, table.Number, table.Category}) {
			t.Errorf("%+v: preview %+v", opts, imp)
		}
	}
	refused(t, "a,b\n5,6\n7,8\n", Options{WantClass: true}, models.CodeInvalid, "looks like a class")
	refused(t, flowers, Options{Decimal: ","}, models.CodeInvalid, `"point" or "comma"`)
	refused(t, flowers, Options{DateOrder: "ymd"}, models.CodeInvalid, `"dmy" or "mdy"`)
}

func TestStandardizeFollowsTheScalesOfTwoInputs(t *testing.T) {
	alike := strings.NewReplacer("10", "1", "300", "3", "20", "2", "500", "5").Replace(flowers)
	if !read(t, flowers, Options{}).Standardize || read(t, alike, Options{}).Standardize ||
		read(t, flowers, Options{NoClass: true}).Standardize {
		t.Error("only classed points on different scales should be standardized")
	}
}

func TestOutlierColumn(t *testing.T) {
	imp := read(t, "Outlier,a,b,test\nyes,5,6,1\n,7,8,0\n0,9,1,1\nperhaps,2,2,0\n", Options{NoClass: true})
	want := points(5, 6, 7, 8, 9, 1, 2, 2)
	want[0].Outlier = true
	if !slices.Equal(imp.Points, want) || codes(imp) != "unknown_mark" {
		t.Errorf("got %v, warnings %v", imp.Points, imp.Warnings)
	}
}

func TestSampling(t *testing.T) {
	const rows = 2 * models.MaxPoints
	var text strings.Builder
	for i := range rows {
		fmt.Fprintf(&text, "%d,%d\n", i, 2*i)
	}
	file := text.String()
	if imp := refused(t, file, Options{}, models.CodeTooLarge, "50000 usable rows"); imp.Rows != rows {
		t.Errorf("the preview counts %d rows", imp.Rows)
	}
	imp := read(t, file, Options{Sample: true, Seed: 1})
	if len(imp.Points) != models.MaxPoints || imp.Rows != rows || codes(imp) != "sampled" {
		t.Fatalf("%d of %d rows, warnings %v", len(imp.Points), imp.Rows, imp.Warnings)
	}
	for i, p := range imp.Points[1:] {
		if p.X <= imp.Points[i].X || p.Y != 2*p.X {
			t.Fatalf("%v follows %v", p, imp.Points[i])
		}
	}
	// The mean of a fair half has a standard error of 65.
	if mean, _ := means(imp.Points); math.Abs(mean-rows/2) > 4*65 {
		t.Errorf("the sample's mean is %v", mean)
	}
	if !slices.Equal(imp.Points, read(t, file, Options{Sample: true, Seed: 1}).Points) ||
		slices.Equal(imp.Points, read(t, file, Options{Sample: true, Seed: 2}).Points) {
		t.Error("the seed alone should decide the sample")
	}
}

func TestEncodings(t *testing.T) {
	late := "a,b,class\n" + strings.Repeat("1,2,tea\n", 1000) + "3,4,café\n"
	files := []string{late}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		file, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(late)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	for _, file := range files {
		if imp := read(t, file, Options{}); !slices.Equal(imp.Classes, []ClassCount{{"tea", 1000}, {"café", 1}}) ||
			codes(imp) != "" {
			t.Errorf("classes %v, warnings %v", imp.Classes, imp.Warnings)
		}
	}
	imp := read(t, "a;temp \xb0C\n5;6\n7;8\n", Options{}) // Windows-1252
	if !slices.Equal(imp.Points, points(5, 6, 7, 8)) || imp.YLabel != "temp \ufffdC" || codes(imp) != "encoding" {
		t.Errorf("got %v under %q, warnings %v", imp.Points, imp.Columns, imp.Warnings)
	}
}

func TestOtherKindsOfFileAreNamed(t *testing.T) {
	for file, cause := range map[string]string{
		"":                                    "empty",
		"\ufeff \r\n":                         "empty",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":    ".xls",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": "picture",
		"\xff\xd8\xff\xe0\x00\x10JFIF":        "picture",
		"<svg>\n1 2\n3 4\n</svg>":             "picture",
		"%PDF-1.7\n1 0 obj\n":                 "PDF",
		"\x1f\x8b\x08\x00\x01":                "compressed",
		"PK\x03\x04cut off":                   "damaged",
		"<!DOCTYPE html>\n1,2\n</html>":       "web page",
		`{"a": 1}`:                            "JSON holds no table",
		"1\x00,\x002\x00\n\x00":               "UTF-16",
		"x,y\n":                               "only one line",
		"x\n1\n2\n":                           "two columns",
		"who,age\nAda,5\nBo,7\n":              `"who" holds text such as "Ada"`,
	} {
		refused(t, file, Options{}, models.CodeInvalid, cause)
	}
	refused(t, strings.Repeat("1", MaxFileSize+1), Options{}, models.CodeTooLarge, "20 MB")
	refused(t, strings.Repeat("1,", maxColumns+1), Options{}, models.CodeTooLarge, "16384 columns")
}

func TestReadStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, []byte(flowers), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestJSONHasNoNullLists(t *testing.T) {
	got, err := json.Marshal(read(t, "x,y\n1,2\n", Options{}))
	want := `{"points":[{"x":1,"y":2}],"x_label":"x","y_label":"y","columns":["x","y"],` +
		`"header_line":1,"rows":1,"skipped":[],"warnings":[],"standardize":false}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func BenchmarkRead(b *testing.B) {
	set, err := dataset.Load("moons", models.MaxPoints, 0.3, 1)
	if err != nil {
		b.Fatal(err)
	}
	file := []byte(written(b, set, nil))
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if _, err := Read(b.Context(), file, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAccentsMayBeComposedOrNot(t *testing.T) {
	imp := read(t, "a,dure\u0301e,kind\n1,2,caf\u00e9\n3,5,cafe\u0301\n4,7,tea\n",
		Options{X: "dur\u00e9e", Class: "kind", Positive: "cafe\u0301"})
	if imp.X != 1 || len(imp.Classes) != 2 || imp.Classes[0] != (ClassCount{"caf\u00e9", 2}) {
		t.Errorf("x is column %d, and the classes are %v", imp.X, imp.Classes)
	}
}

func TestALongTableIsJudgedByItsHeadOnlyWhereThatIsCertain(t *testing.T) {
	long := "x,y,kind\n" + strings.Repeat("1,2,a\n", 110_000) + "3,4,b\n5,6,c\n"
	refused(t, long, Options{}, models.CodeTooLarge, "at least 100000 usable rows")
	imp := read(t, long, Options{Class: "kind", Positive: "b", Negative: "c"})
	if len(imp.Points) != 2 || imp.Rows != 2 || len(imp.Classes) != 3 || codes(imp) != "classes_left_out" {
		t.Errorf("got %d rows of %v, with warnings %q", imp.Rows, imp.Classes, codes(imp))
	}
}

// Each verdict here needs rows of the first block and of the last.
func TestALongTableIsJudgedAcrossItsBlocks(t *testing.T) {
	long := "x,y,kind\n" + strings.Repeat("1,2,cat\n", 10) + strings.Repeat("3,4,dog\n", 60_000) + "5,,Cat\n" +
		strings.Repeat("6,7,Cat\n", 20) + "8,9,eel\n"
	imp := read(t, long, Options{X: "x", Y: "y", Class: "kind", Where: []string{"kind!=dog"}})
	if want := []ClassCount{{"Cat", 30}, {"eel", 1}}; !slices.Equal(imp.Classes, want) || len(imp.Points) != 31 ||
		imp.Points[0].Class != "Cat" || imp.Points[30].X != 8 {
		t.Errorf("got the classes %v, and %s", imp.Classes, spelled(imp))
	}
	if want := []Skipped{{60_012, `"y" is missing`}}; !slices.Equal(imp.Skipped, want) {
		t.Errorf("skipped %v", imp.Skipped)
	}
}
