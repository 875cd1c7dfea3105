package table

import (
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
)

// Choice names the columns that points are made of, and says which rows give one.
type Choice struct {
	// X and Y hold numbers, dates or times, or a category of two levels. Without Y, each point's is 0.
	X    string `json:"x"`
	Y    string `json:"y,omitempty"`
	XLog bool   `json:"x_log,omitempty"`
	YLog bool   `json:"y_log,omitempty"`
	// Inputs are the further inputs. A column of texts gives a 0/1 input for each of its levels but the first.
	Inputs []string `json:"inputs,omitempty"`
	// Levels fixes the levels of such columns, as [Selection.Levels] gave them for the rows that were fitted.
	// Otherwise they are those of the rows that give a point.
	Levels map[string][]string `json:"levels,omitempty"`

	// Class is a column of any kind. Classes, if there are any, are those to keep.
	Class   string   `json:"class,omitempty"`
	Classes []string `json:"classes,omitempty"`
	// Positive and Negative keep two classes. One alone stands against the rest.
	Positive string `json:"positive,omitempty"`
	Negative string `json:"negative,omitempty"`
	// KeepUnclassed lets a row without a class give a point.
	KeepUnclassed bool `json:"keep_unclassed,omitempty"`

	// Group is a column whose levels part the points. A gap in it costs no point.
	Group string   `json:"group,omitempty"`
	Where []Filter `json:"where,omitempty"`
}

// Columns lists the columns that a choice uses, each once.
func (c Choice) Columns() []string {
	filtered := lists.Map(c.Where, func(f Filter) string { return f.Column })
	all := slices.Concat([]string{c.X, c.Y}, c.Inputs, []string{c.Class, c.Group}, filtered)
	return lists.Distinct(lists.Drop(all, func(name string) bool { return name == "" }))
}

// OtherInputs lists what "all" stands for: every column of numbers or categories that has no other part to play.
func (t *Table) OtherInputs(c Choice) (names []string) {
	for _, column := range t.Columns {
		fixed := slices.ContainsFunc(c.Where, func(f Filter) bool { return f.Column == column.Name && f.Is == "=" })
		taken := slices.Contains([]string{c.X, c.Y, c.Class, t.NamedBy}, column.Name)
		if column.Kind != Text && !column.OnRequest && !fixed && !taken {
			names = append(names, column.Name)
		}
	}
	return names
}

// Cause is why a row gives no point.
type Cause int

// The causes.
const (
	LeftOut     Cause = iota + 1 // see Table.LeftOut
	Filtered                     // it fails one of Choice.Where
	OtherClass                   // its class is not kept
	Gap                          // a value is missing
	NotPositive                  // on a log scale
	TooLarge                     // past models.MaxCoordinate
	NewLevel                     // not among Choice.Levels
)

// Drop is a row that gives no point, with the first cause and its column.
type Drop struct {
	Row    int
	Cause  Cause
	Column string
}

// rowCheck gives the cause for which one column costs a row its point, or 0.
type rowCheck struct {
	column string
	cause  func(row int) Cause
}

// Sift lists the rows that give a point, and passes each of the others to dropped.
func (t *Table) Sift(c Choice, dropped func(Drop)) (rows []int, err error) {
	checks, err := t.checks(c)
	if err != nil {
		return nil, err
	}
	rows = make([]int, 0, t.Len())
	for row := range t.Len() {
		drop := Drop{Row: row}
		for i := 0; i < len(checks) && drop.Cause == 0; i++ {
			drop.Cause, drop.Column = checks[i].cause(row), checks[i].column
		}
		if drop.Cause == 0 {
			rows = append(rows, row)
		} else {
			dropped(drop)
		}
	}
	return rows, nil
}

func (t *Table) checks(c Choice) ([]rowCheck, error) {
	for _, name := range append(c.Columns(), c.X) {
		if t.Column(name) == nil {
			return nil, noColumn(name)
		}
	}
	checks := []rowCheck{{"", func(row int) Cause {
		_, found := NoteOn(t.LeftOut, row)
		return causeIf(found, LeftOut)
	}}}
	for _, f := range c.Where {
		test, err := f.test(t)
		if err != nil {
			return nil, err
		}
		checks = append(checks, rowCheck{f.Column, func(row int) Cause {
			passes, gap := test(row)
			return max(causeIf(gap, Gap), causeIf(!passes, Filtered))
		}})
	}
	for i, name := range append([]string{c.X, c.Y}, c.Inputs...) {
		if name == "" && i == 1 {
			continue
		}
		column, log := t.Column(name), i == 0 && c.XLog || i == 1 && c.YLog
		if column == nil {
			return nil, noColumn(name)
		}
		if log && column.Kind != Number {
			return nil, invalid("%.40q holds dates, times or text, which have no log scale.", name)
		}
		checks = append(checks, rowCheck{name, column.valueCheck(log, c.Levels[name])})
	}
	if c.Class != "" {
		checks = append(checks, rowCheck{c.Class, c.classCheck(t.Column(c.Class))})
	}
	return checks, nil
}

func causeIf(holds bool, cause Cause) Cause {
	if holds {
		return cause
	}
	return 0
}

func (c *Column) valueCheck(log bool, levels []string) func(row int) Cause {
	if !c.Kind.Numeric() {
		return func(row int) Cause {
			if c.Texts[row] == "" {
				return Gap
			}
			return causeIf(levels != nil && !slices.Contains(levels, c.Texts[row]), NewLevel)
		}
	}
	return func(row int) Cause {
		switch v := c.Numbers[row]; {
		case math.IsNaN(v):
			return Gap
		case log:
			return causeIf(v <= 0, NotPositive)
		default:
			return causeIf(math.Abs(v) > models.MaxCoordinate, TooLarge)
		}
	}
}

func (c Choice) classCheck(column *Column) func(row int) Cause {
	pair := c.Positive != "" && c.Negative != ""
	return func(row int) Cause {
		switch class := column.Text(row); class {
		case "":
			return causeIf(!c.KeepUnclassed, Gap)
		case c.Positive, c.Negative:
			return 0
		default:
			return causeIf(pair || len(c.Classes) > 0 && !slices.Contains(c.Classes, class), OtherClass)
		}
	}
}
