package reader

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/table"
)

const animals = `Animals¶no,animal,born,fed,diet,body,brain¶1,Cow,2020-01-01,8:30 AM,plants,465,423¶# a note¶` +
	`2,Wolf,2021-01-01,6:00 PM,Meat,36,119¶3,Goat,,9:00 AM,plants,28,big¶4,Cat,2023-01-01,NA,meat,3,26¶` +
	`5,Pig,2024-01-01,7:00 AM,all,192,180¶6,Lynx,2025-01-01,7:00 PM,meat,20,70¶,Total,,,,744,818`

func TestTheWholeTableIsKept(t *testing.T) {
	imp := read(t, lines(animals), Options{X: "body", Y: "brain", Whole: true})
	got, err := json.Marshal(imp.Table)
	want := `{"columns":[{"name":"no","kind":"number","on_request":true,"values":[1,2,3,4,5,6,null]},` +
		`{"name":"animal","kind":"text","values":["Cow","Wolf","Goat","Cat","Pig","Lynx","Total"]},` +
		`{"name":"born","kind":"date","values":[2020,2021,null,2023,2024,2025,null]},` +
		`{"name":"fed","kind":"time","values":[8.5,18,9,null,7,19,null]},` +
		`{"name":"diet","kind":"category","assumed":["In \"diet\", names that are spelt almost alike, such as ` +
		`\"meat\" and \"Meat\", were read as one."],"levels":["all","meat","plants"],"values":[2,1,2,1,0,1,null]},` +
		`{"name":"body","kind":"number","values":[465,36,28,3,192,20,744]},` +
		`{"name":"brain","kind":"number","unread":[{"row":2,"text":"big"}],"values":[423,119,null,26,180,70,818]}],` +
		`"named_by":"animal","lines":[3,5,6,7,8,9,10],"left_out":[{"row":6,"text":"the total of the other rows"}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	if !slices.Equal(imp.Names, []string{"Cow", "Wolf", "Cat", "Pig", "Lynx"}) || codes(imp) != readSummaries {
		t.Errorf("names %q, warnings %v", imp.Names, imp.Warnings)
	}
}

func TestAStoredTableGivesThePointsOfItsImport(t *testing.T) {
	for _, c := range slices.Concat(readingCases, formatCases, summaryCases) {
		few := read(t, lines(c.file), c.opts)
		c.opts.Whole = true
		imp, stored := read(t, lines(c.file), c.opts), new(table.Table)
		text, err := json.Marshal(imp.Table)
		if err == nil {
			err = json.Unmarshal(text, stored)
		}
		if err != nil {
			t.Fatalf("%s: %v", c.file, err)
		}
		if s, err := stored.Choose(imp.Choice); err != nil || !slices.Equal(s.Points, few.Points) ||
			len(stored.Columns) != len(imp.Columns) {
			t.Errorf("%s: got %v, %v", c.file, s, err)
		}
	}
}

func TestOfALargerFileWhatWasChosenIsKept(t *testing.T) {
	var file strings.Builder
	for i := range 30 {
		for j := range 120 {
			fmt.Fprintf(&file, "%d.5,", i*j%17)
		}
		file.WriteString("1\n")
	}
	imp := read(t, file.String(), Options{X: "120", Y: "110", Whole: true})
	if len(imp.Table.Columns) != table.MaxColumns || imp.Table.Column("column 120") == nil ||
		codes(imp) != "columns_not_kept" || !strings.Contains(imp.Warnings[0].Message, `kept: "column 99", `) {
		t.Errorf("%d columns, warnings %v", len(imp.Table.Columns), imp.Warnings)
	}
	long := "x,y,k\n" + strings.Repeat("1,2,a\n3,5,b\n", table.MaxRows*3/5)
	imp = read(t, long, Options{Where: []string{"k=b"}, Whole: true})
	if imp.Table.Len() != table.MaxRows*3/5 || imp.Table.Lines[1] != 5 || codes(imp) != "rows_left_out" {
		t.Errorf("%d rows, warnings %v", imp.Table.Len(), imp.Warnings)
	}
}

func withInputs(imp *Import) string {
	var list []string
	for _, p := range imp.Points {
		list = append(list, fmt.Sprint(p.X, p.Y, p.Inputs.Values()))
	}
	return strings.Join(append([]string{imp.XLabel, imp.YLabel}, imp.InputLabels...), "|") + ": " + strings.Join(list,
		", ")
}

func TestInputsFiltersAndTargets(t *testing.T) {
	const file = `id,who,kind,a,target,b¶7,Al,u,5,1.5,2¶9,Bo,w,3,2.5,8¶4,Cy,v,8,4,1¶2,Di,u,6,3,NA¶5,Ed,w,1,7,3`
	const all = "a|target: 5 1.5 [], 3 2.5 [], 8 4 [], 6 3 [], 1 7 []"
	inputs := func(list string, where ...string) Options {
		return Options{Inputs: []string{list}, Where: where, NoClass: true}
	}
	for want, opts := range map[string]Options{
		all: {NoClass: true},
		"a|target|kind = v|kind = w|b: 5 1.5 [0 0 2], 3 2.5 [0 1 8], 8 4 [1 0 1], 1 7 [0 1 3]": inputs("all"),
		"a|target|kind = w: 5 1.5 [0], 3 2.5 [1], 6 3 [0], 1 7 [1]": inputs("Kind",
			"kind!=V"),
		"a|target|b: 3 2.5 [8], 1 7 [3]": inputs("all",
			"kind = w"),
		"a|target: 5 1.5 [], 3 2.5 []": inputs("", "b>1",
			"target<=2,5"),
		"a|target: 6 3 []": inputs("", "b=NA"),
		"a|target|b: 5 1.5 [2], 3 2.5 [8], 8 4 [1], 1 7 [3]": {X: "a", Y: "target",
			Class: "kind", Inputs: []string{"b"}},
	} {
		if got := withInputs(read(t, lines(file), opts)); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", opts, got, want)
		}
	}
	for filter, cause := range map[string]string{
		"kind": "A filter is", "sort=u": `no column "sort"`, "kind!=z": `values of "kind" are "u", "v", "w"`,
		"kind<v": "takes = or !=", "a>many": "write a number", "a>99": "No usable row passes",
	} {
		refused(t, lines(file), Options{Where: []string{filter}}, models.CodeInvalid, cause)
	}
	for file, want := range map[string]string{
		"a,b,target¶5,1,151¶2,3,75¶7,2,141": "a|target|", "a,b,target¶5,1,0¶2,3,1¶7,2,1": "a|b|target",
		"y,x1,x2¶5,1,1.5¶2,3,7¶7,2,4": "x1|y|",
	} {
		if got := chosen(read(t, lines(file), Options{})); got != want {
			t.Errorf("%s: chose %s", file, got)
		}
	}
}

func TestRowsAreNamed(t *testing.T) {
	for _, c := range []struct{ file, name, want string }{
		{"who,a,b¶Al,5,1¶Nan,2,3", "", "Al Nan"}, {"who,a,b¶Al,5,1¶Al,2,3¶Bo,4,4", "", ""},
		{"a,b,who¶5,1,Al¶2,3,Bo¶4,4,Cy", "", ""}, {"a,b,code¶5,1,007¶2,3,007", "code", "007 007"},
		{"a,b¶5,1¶2,3", "", ""},
	} {
		if got := read(t, lines(c.file), Options{Name: c.name}).Names; strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q", c.file, got)
		}
	}
}

func TestAFileIsMatchedToOtherPointsByName(t *testing.T) {
	like := Like{X: "TV", Y: "sales", YLog: true, Inputs: []string{"kind = v", "kind = w", "radio"}}
	for file, want := range map[string]string{
		"radio,Sales,kind,tv¶5,10,u,2¶7,100,w,3": "tv|Sales|kind = v|kind = w|radio: 2 1 [0 0 5], 3 2 [0 1 7]",
		"radio,Sales,kind,tv¶5,10,v,2¶7,100,w,3": "tv|Sales|kind = v|kind = w|radio: 2 1 [1 0 5], 3 2 [0 1 7]",
		"a,b¶5,10¶7,100":                         "a|b: 5 10 [], 7 100 []",
	} {
		if got := withInputs(read(t, lines(file), Options{Like: like, NoClass: true})); got != want {
			t.Errorf("%s: got %s", file, got)
		}
	}
}

func TestPredictingForAnotherFile(t *testing.T) {
	// log₁₀ y = x / 2, and 1 more for the kind v.
	imp := read(t, lines(`x,kind,y¶0,u,1¶2,u,10¶0,v,10¶4,v,1000`),
		Options{Inputs: []string{"kind"}, Log: []string{"y"}, NoClass: true})
	line := read(t, lines(`x,y¶0,1¶1,3`), Options{})
	for _, c := range []struct {
		imp        *Import
		file, want string
	}{
		{imp, `note;Kind;X¶=1;v;2¶b;w;2¶c;u;¶d;u;6,0`,
			`note,Kind,X,predicted¶'=1,v,2,100¶b,w,2,¶c,u,,¶d,u,"6,0",1000¶`},
		{line, `x¶2¶-1.5`, `x,predicted¶2,5¶-1.5,-2¶`},
		{read(t, lines(`x,y¶0 cm,1¶1 cm,3`), Options{}), `n,x (cm)¶7,2¶8,3`, `n,x (cm),predicted¶7,2,5¶8,3,7¶`},
	} {
		unseen, err := c.imp.ReadUnseen(t.Context(), []byte(lines(c.file)), Options{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := models.Fit(t.Context(),
			models.Request{Model: "ols", Points: c.imp.Points, Predict: unseen.Points})
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range result.Predictions {
			result.Predictions[i] = math.Round(v*1e9) / 1e9
		}
		var out strings.Builder
		if err := unseen.WriteCSV(&out, result); err != nil || out.String() != lines(c.want) {
			t.Errorf("got %s, %v", out.String(), err)
		}
	}
	if _, err := imp.ReadUnseen(t.Context(), []byte("x,y\n1,2\n"), Options{}); err == nil ||
		!strings.Contains(err.Error(), `no column "kind"`) {
		t.Errorf("got %v", err)
	}
}
