package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

func computed(t *testing.T, table *Table, formula string) []float64 {
	t.Helper()
	column, _, err := table.Compute("new", formula)
	if err != nil {
		t.Fatalf("%s: %v", formula, err)
	}
	return column.Numbers
}

// testdata/formulas.py wrote the wanted values.
func TestFormulasAgreeWithNumPy(t *testing.T) {
	var cases map[string][]*float64
	text, err := os.ReadFile("testdata/formulas.json")
	if err = errors.Join(err, json.Unmarshal(text, &cases)); err != nil {
		t.Fatal(err)
	}
	table := &Table{}
	table.Columns = []Column{
		{Name: "x", Kind: Number, Numbers: []float64{-7.5, -2, -0.5, 0, 0.25, 1, 2.5, 3, 1000}},
		{Name: "t", Kind: Number, Numbers: []float64{2, -3, 0.5, 0, 4, -1, 0.125, 3, 0.001}},
	}
	for formula, wanted := range cases {
		for row, got := range computed(t, table, formula) {
			want := wanted[row]
			if math.IsNaN(got) != (want == nil) || want != nil && math.Abs(got-*want) > 1e-13*math.Abs(*want) {
				t.Errorf("%s in row %d is %v", formula, row, got)
			}
		}
	}
	for _, name := range Functions() {
		if cases[name+"(x)"] == nil && cases[name+"(x, t)"] == nil {
			t.Errorf("%s has no case", name)
		}
	}
}

func TestFormulasFindColumnsAndKeepGaps(t *testing.T) {
	table := &Table{Columns: []Column{
		{Name: "Body mass (g)", Kind: Number, Numbers: []float64{4, math.NaN()}},
		{Name: "log.Te", Kind: Number, Numbers: []float64{2, 0}},
		{Name: "e", Kind: Number, Numbers: []float64{7, 8}},
	}}
	for formula, want := range map[string]string{
		`"Body mass (g)" × 2`: "[8 NaN]", "`Body mass (g)`^0": "[1 NaN]", "max(body_mass_g, 9)": "[9 NaN]",
		"log.Te − e": "[-5 -8]", "1/(1/log.Te)": "[2 NaN]", "SQRT(4)": "[2 2]",
	} {
		if got := fmt.Sprint(computed(t, table, formula)); got != want {
			t.Errorf("%s is %s, want %s", formula, got, want)
		}
	}
}

var mistakes = [][3]string{ // a formula, the part of it that is pointed at, and the cause
	{"2*scor + 1", "scor", "no column"}, {"π*lg(score)", "lg", "no function"}, {"score + who", "who", "holds text"},
	{"log(score, 2)", "log", "one value"}, {"max(score)", "max", "two values"}, {"2 score", "score", "2*x"},
	{"score // 2", "//", "after the /"}, {"score > 2", ">", "takes numbers"}, {"1..99999999", "..", "takes numbers"},
	{"(score + 1", "1", "ends too soon"}, {`repeat("a", 99)`, "repeat", "no function"},
	{"map(1..9, #)", "map", "no function"}, {"new + 1", "new", "no column"},
	{strings.Repeat("1+", 100) + "23", "23", "at most 200"},
}

func TestAMistakeIsPointedAt(t *testing.T) {
	for _, c := range mistakes {
		_, _, err := pupils(t).Compute("new", c[0])
		mistake, ok := errors.AsType[*FormulaError](err)
		if !ok || string([]rune(c[0])[mistake.From:mistake.To]) != c[1] || !strings.Contains(mistake.Message, c[2]) {
			t.Errorf("%s: got %#v", c[0], err)
		}
	}
}

func FuzzFormula(f *testing.F) {
	f.Add("sin(2*pi*hours)^2 % `score`")
	for _, c := range mistakes {
		f.Add(c[0])
	}
	table := pupils(f)
	f.Fuzz(func(t *testing.T, formula string) {
		column, _, err := table.Compute("new", formula)
		if err != nil {
			m, ok := errors.AsType[*FormulaError](err)
			if !ok || m.From < 0 || m.From > m.To || m.To > len([]rune(formula)) {
				t.Fatalf("got %#v", err)
			}
			return
		}
		for _, v := range column.Numbers {
			if math.IsInf(v, 0) {
				t.Fatal("an infinite value")
			}
		}
	})
}
