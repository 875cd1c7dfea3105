package table

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
)

// Filter keeps the rows whose cell compares so with a value. An empty Value stands for a gap.
type Filter struct {
	Column string `json:"column"`
	// Is holds one of Comparisons. Texts take only = and !=.
	Is string `json:"is"`
	// Value is a text, a number with a decimal point, a date such as 2020-04-01, or a time.
	Value string `json:"value"`
}

// Comparisons lists what Filter.Is can be, each before any that it starts with.
func Comparisons() []string { return []string{"!=", "<=", ">=", "=", "<", ">"} }

// test returns a function that says whether a row passes, and whether a gap leaves that open.
func (f Filter) test(t *Table) (func(row int) (passes, gap bool), error) {
	c, equality := t.Column(f.Column), f.Is == "=" || f.Is == "!="
	switch {
	case !slices.Contains(Comparisons(), f.Is):
		return nil, invalid("A filter compares with %s, not %.40q.", strings.Join(Comparisons(), " "), f.Is)
	case equality && (f.Value == "" || !c.Kind.Numeric()):
		return func(row int) (bool, bool) {
			text := c.Text(row)
			return (text == f.Value) == (f.Is == "="), text == "" && f.Value != ""
		}, nil
	case !c.Kind.Numeric():
		return nil, invalid("%.40q holds text, which takes = or !=, not %s.", c.Name, f.Is)
	}
	value := f.number(c.Kind)
	if !value.Valid() || c.Kind == Date && value.Ambiguous() {
		example := map[Kind]string{Number: "1234.5", Date: "2020-04-01", Time: "14:30"}[c.Kind]
		return nil, invalid("To compare with %.40q, write a %s such as %s, not %.40q.", c.Name, c.Kind, example,
			f.Value)
	}
	bound, sign := value.Under(0), []string{"<", "=", ">"}
	return func(row int) (bool, bool) {
		order := sign[1+cmp.Compare(c.Numbers[row], bound)]
		return strings.Contains(f.Is, order) != (f.Is == "!="), math.IsNaN(c.Numbers[row])
	}, nil
}

// number also takes a plain number of years for a date, and of hours for a time.
func (f Filter) number(kind Kind) spelling.Candidates {
	if date := spelling.Date(f.Value); kind == Date && date.Valid() && !date.ShortYear {
		return date.Candidates
	}
	if time := spelling.Clock(f.Value); kind == Time && time.Valid() {
		return time
	}
	return spelling.Number(f.Value)
}
