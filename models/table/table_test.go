package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
	"marginalia/models/notation"
)

const storedPupils = `{"columns":[` +
	`{"name":"who","kind":"text","values":["Ann","Bo","Cy","Di","Ed","All"]},` +
	`{"name":"hours","title":"hours (h)","kind":"number","assumed":["Ann's was odd."],` +
	`"unread":[{"row":3,"text":"lots"}],"values":[1,10,100,null,0,111]},` +
	`{"name":"score","kind":"number","values":[5,6.5,7,8,9,1e-09]},` +
	`{"name":"form","kind":"category","levels":["a","b","c"],"values":[2,0,1,0,null,0]},` +
	`{"name":"born","kind":"date","on_request":true,"values":[2001,2002,2003,2004,2005,null]},` +
	`{"name":"twice","kind":"number","values":[10,13,14,16,18,2e-09]}],` +
	`"named_by":"who","lines":[2,3,4,5,7,8],"left_out":[{"row":5,"text":"a total"}],"outliers":[1],"tests":[2]}`

func pupils(t testing.TB) *Table {
	t.Helper()
	var table Table
	if err := json.Unmarshal([]byte(storedPupils), &table); err != nil {
		t.Fatal(err)
	}
	return &table
}

func stored(t testing.TB, table *Table) string {
	t.Helper()
	text, err := json.Marshal(table)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestATableIsStoredAsItWasRead(t *testing.T) {
	table := pupils(t)
	if got := stored(t, table); got != storedPupils {
		t.Errorf("got %s", got)
	}
}

func TestUnsoundTablesAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{`[5,6.5,`, `[6.5,`, "each of the 6 rows"},
		{`[5,6.5,`, `["5",6.5,`, "numbers and nulls"},
		{`[5,6.5,`, `[1e999,6.5,`, "numbers and nulls"},
		{`[5,6.5,`, `[` + strings.Repeat("0,", MaxRows), "at most 25000 rows"},
		{`[2,0,1,`, `[3,0,1,`, "no level 3"},
		{`"name":"form"`, `"name":"who"`, "name of its own"},
		{`"kind":"date"`, `"kind":"day"`, "unknown kind"},
		{`"named_by":"who"`, `"named_by":"me"`, `no column "me"`},
		{`"lines":[2,`, `"lines":[`, "lines for 5"},
		{`"outliers":[1]`, `"outliers":[6]`, "must rise"},
		{`"tests":[2]`, `"tests":[2,2]`, "must rise"},
		{`"values":[10,13,14,16,18,2e-09]`, `"formula":"2*score"`, "each of the 6 rows"},
	} {
		err := json.Unmarshal([]byte(strings.Replace(storedPupils, c[0], c[1], 1)), new(Table))
		if refusal, ok := errors.AsType[*models.Error](err); !ok || !strings.Contains(refusal.Message, c[2]) {
			t.Errorf("%.30s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func dropped(table *Table, c Choice) (drops []Drop) {
	_, _ = table.Sift(c, func(d Drop) { drops = append(drops, d) }) // Choose reports any error
	return drops
}

func spelled(s *Selection, drops []Drop) string {
	var points []string
	gaps := slices.DeleteFunc(drops, func(d Drop) bool { return d.Cause != Gap })
	for i, p := range s.Points {
		points = append(points, strings.TrimSpace(fmt.Sprintln(s.Names[i], p.X, p.Y, p.Inputs.Values(), p.Class)))
	}
	return fmt.Sprintf("%s; %q; %d gaps", strings.Join(points, ", "), s.InputLabels, len(gaps))
}

func TestChoices(t *testing.T) {
	where := func(column, is, value string) Choice {
		return Choice{X: "score", Where: []Filter{{column, is, value}}}
	}
	for want, c := range map[string]Choice{
		`Ann 1 5 [], Bo 10 6.5 [], Cy 100 7 [], Ed 0 9 []; []; 1 gaps`: {X: "hours", Y: "score"},
		`Ann 0 10 [], Bo 1 13 [], Cy 2 14 []; []; 1 gaps`:              {X: "hours", Y: "twice", XLog: true},
		`Ann 1 0 [0 1], Bo 10 0 [0 0], Cy 100 0 [1 0]; ["form = b" "form = c"]; 2 gaps`: {
			X: "hours", Inputs: []string{"form"}},
		`Bo 10 0 [0 0], Cy 100 0 [1 0]; ["form = b" "form = z"]; 2 gaps`: {
			X: "hours", Inputs: []string{"form"}, Levels: map[string][]string{"form": {"a", "b", "z"}}},
		`Bo 0 6.5 [], Cy 1 7 [], Di 0 8 []; []; 1 gaps`: {X: "form", Y: "score", Where: []Filter{{"form", "!=", "c"}}},
		`Ann 5 0 [1] (not b), Bo 6.5 0 [10] (not b), Cy 7 0 [100] b; ["hours (h)"]; 2 gaps`: {
			X: "score", Inputs: []string{"hours"}, Class: "form", Positive: "b"},
		`Ann 5 0 [] c, Cy 7 0 [] b; []; 1 gaps`:        {X: "score", Class: "form", Classes: []string{"b", "c"}},
		`Bo 6.5 0 [] 10, Di 8 0 [] lots; []; 0 gaps`:   {X: "score", Class: "hours", Positive: "10", Negative: "lots"},
		`Cy 7 0 []; []; 1 gaps`:                        where("hours", ">", "10"),
		`Ann 5 0 [], Ed 9 0 []; []; 1 gaps`:            where("hours", "<=", "1"),
		`Ann 5 0 [], Cy 7 0 [], Ed 9 0 []; []; 1 gaps`: where("hours", "!=", "10"),
		`Ann 5 0 [], Bo 6.5 0 []; []; 0 gaps`:          where("born", "<", "2002-06-01"),
		`Ed 9 0 []; []; 0 gaps`:                        where("form", "=", ""),
	} {
		if s, err := pupils(t).Choose(c); err != nil {
			t.Errorf("%+v: %v", c, err)
		} else if got := spelled(s, dropped(pupils(t), c)); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", c, got, want)
		}
	}
	for cause, c := range map[string]Choice{
		`no column ""`: {}, `no column "z"`: {X: "score", Group: "z"}, "it has 3": {X: "form"},
		"no log scale": {X: "born", XLog: true}, "takes = or !=": where("form", "<", "b"),
		"such as 2020-04-01": where("born", "<", "03/04/2002"), "compares with": where("born", "~", "1"),
	} {
		if _, err := pupils(t).Choose(c); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want %q", c, err, cause)
		}
	}
}

func TestPointsKnowTheirRowsMarksAndGroups(t *testing.T) {
	c := Choice{X: "born", Y: "hours", Group: "form"}
	s, err := pupils(t).Choose(c)
	if err != nil {
		t.Fatal(err)
	}
	got := []any{s.Rows, dropped(pupils(t), c), s.Groups, s.GroupOf, s.Points[1:2], s.Points[2:3], s.XScale, s.YLabel}
	want := []any{[]int{0, 1, 2, 4}, []Drop{{3, Gap, "hours"}, {5, LeftOut, ""}}, []string{"a", "b", "c"},
		[]int{2, 0, 1, -1}, []models.Point{{X: 2002, Y: 10, Outlier: true}},
		[]models.Point{{X: 2003, Y: 100, Test: true}},
		notation.Dates, "hours (h)"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if got := pupils(t).OtherInputs(Choice{X: "hours", Y: "score"}); !slices.Equal(got, []string{"form", "twice"}) {
		t.Errorf("all is %q", got)
	}
}

func FuzzStoredTable(f *testing.F) {
	f.Add(storedPupils)
	f.Fuzz(func(t *testing.T, text string) {
		var table, again Table
		if json.Unmarshal([]byte(text), &table) != nil {
			return
		}
		if err := json.Unmarshal([]byte(stored(t, &table)), &again); err != nil ||
			stored(t, &again) != stored(t, &table) {
			t.Fatalf("stored and read again: %v", err)
		}
		for _, c := range table.Columns {
			choice := Choice{X: c.Name, Class: c.Name, Group: c.Name}
			if s, err := table.Choose(choice); err == nil && len(s.Points)+len(dropped(&table, choice)) != table.Len() {
				t.Fatal("a row vanished")
			}
		}
	})
}

// BenchmarkFullTable decodes the largest table.
func BenchmarkFullTable(b *testing.B) {
	random, table := rand.New(rand.NewPCG(1, 2)), &Table{}
	for j := range MaxColumns {
		c := Column{Name: fmt.Sprint("c", j), Kind: Number}
		for range MaxRows {
			c.Numbers = append(c.Numbers, math.Round(1e4*random.Float64())/100)
		}
		table.Columns = append(table.Columns, c)
	}
	text := []byte(stored(b, table))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if err := new(Table).UnmarshalJSON(text); err != nil {
			b.Fatal(err)
		}
	}
}
