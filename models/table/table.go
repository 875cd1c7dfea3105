// Package table holds a user's data as typed columns, and gives the points that a choice of columns stands for.
// It is not offered to other programs.
package table

import (
	"cmp"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// The most rows and columns of a table that is stored.
const (
	MaxRows    = models.MaxPoints
	MaxColumns = 100
)

// Table is columns of equal length. Rows are counted from 0, and every list of rows is in rising order.
type Table struct {
	Columns []Column `json:"columns"`
	// NamedBy is the column that names the rows, if one does.
	NamedBy string `json:"named_by,omitempty"`
	// Lines holds each row's line in its file, or 0 for a row that was added. It is nil if there was no file.
	Lines []int `json:"lines,omitempty"`
	// LeftOut lists the rows that give no point, each with the reason.
	LeftOut []Note `json:"left_out,omitempty"`
	// Outliers and Tests list the rows whose points have that mark.
	Outliers []int `json:"outliers,omitempty"`
	Tests    []int `json:"tests,omitempty"`
}

// Note is a text about one row.
type Note struct {
	Row  int    `json:"row"`
	Text string `json:"text"`
}

// Kind is what a column holds.
type Kind string

// The kinds of column.
const (
	Number   Kind = "number"
	Date     Kind = "date"     // decimal years
	Time     Kind = "time"     // hours
	Category Kind = "category" // a few texts that repeat
	Text     Kind = "text"
)

// Numeric says whether a column of this kind has Numbers, and not Texts.
func (k Kind) Numeric() bool { return k == Number || k == Date || k == Time }

// Column has a value for each row: in Numbers, where NaN is missing, or in Texts, where "" is.
type Column struct {
	// Name is the column's own in its table. Title, if there is one, is what an axis calls it.
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
	Kind  Kind   `json:"kind"`
	// OnRequest marks a column that is never chosen unasked, such as an id or a hidden one.
	OnRequest bool `json:"on_request,omitempty"`
	// Assumed says what had to be judged in reading the column, in sentences for whoever chooses it.
	Assumed []string `json:"assumed,omitempty"`
	// Unread keeps, as they were written, the cells that held something other than a value of the column's kind.
	Unread []Note `json:"unread,omitempty"`

	Numbers []float64 `json:"-"`
	Texts   []string  `json:"-"`
}

// Len counts the rows.
func (t *Table) Len() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Len()
}

// Column returns the column of exactly that name, or nil.
func (t *Table) Column(name string) *Column {
	if j := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name }); j >= 0 {
		return &t.Columns[j]
	}
	return nil
}

// Names lists the columns' names.
func (t *Table) Names() []string {
	return lists.Map(t.Columns, func(c Column) string { return c.Name })
}

// Len counts the values, missing ones too.
func (c *Column) Len() int { return len(c.Numbers) + len(c.Texts) }

// Label is what an axis calls the column.
func (c *Column) Label() string { return cmp.Or(c.Title, c.Name) }

// Scale says what the column's numbers stand for.
func (c *Column) Scale(log bool) notation.Scale {
	return notation.ScaleOf(c.Kind == Date, c.Kind == Time, log)
}

// Text spells a row's cell, and is empty for a gap.
func (c *Column) Text(row int) string {
	switch {
	case !c.Kind.Numeric():
		return c.Texts[row]
	case math.IsNaN(c.Numbers[row]):
		text, _ := NoteOn(c.Unread, row)
		return text
	case c.Kind == Number:
		return spelling.FormatNumber(c.Numbers[row] + 0) // adding 0 turns −0 into 0
	}
	return c.Scale(false).Typed(c.Numbers[row])
}

// Levels lists the column's different texts, sorted as classes are.
func (c *Column) Levels() []string { return c.levelsOf(num.Indices(c.Len())) }

func (c *Column) levelsOf(rows []int) []string {
	levels := slices.DeleteFunc(lists.Distinct(lists.Map(rows, c.Text)), func(text string) bool { return text == "" })
	models.SortClasses(levels)
	return levels
}

// NoteOn finds the note on a row.
func NoteOn(notes []Note, row int) (text string, found bool) {
	i, found := slices.BinarySearchFunc(notes, row, func(n Note, row int) int { return n.Row - row })
	if !found {
		return "", false
	}
	return notes[i].Text, true
}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func noColumn(name string) error { return invalid("There is no column %.40q.", name) }
