package tabs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/table"
)

// Browsing is how a reader looks through the Table tab. None of it is saved.
type Browsing struct {
	// Sort is a column's Key, and Find a part of a row's name.
	Sort       string `json:"sort"`
	Descending bool   `json:"descending"`
	Find       string `json:"find"`
	// From is the first line that is wanted. Reveal, if it is not 0, asks for the lines around that point instead.
	From   int `json:"from"`
	Reveal int `json:"reveal"`
}

// Listing is the Table tab: a line for each point, and for each row of the table that gives none.
type Listing struct {
	Columns []ListColumn
	// Lines are those from From on, of the Found that match. All counts those that do not, too.
	Lines            []Line
	From, Found, All int
	Named            bool
}

// Line is a point, a row of the table, or both. Each counts from 0, and is −1 where there is none.
type Line struct {
	Point, Row int
	// Number is what people call it: its line in the file, or else its place.
	Number int
	Name   string
	// Without says why a row gives no point.
	Without string
	// CanPutBack marks a row that was left out or erased.
	CanPutBack bool
}

// Part says what a column of a Listing holds.
type Part int

// The parts.
const (
	Coordinate Part = iota
	Class
	Result
	Mark
	// Other is a column of the table that the figure does not show.
	Other
)

// ListColumn is one column of a Listing.
type ListColumn struct {
	Key, Title string
	Part       Part
	// Field is where a point keeps what can be edited, and Scale what that number stands for.
	Field string
	Scale notation.Scale
	// Number is what a line is sorted by, or NaN. Without it, Text is.
	Number func(Line) float64
	// Text is nil for a column that the request did not carry. The page has those values.
	Text func(Line) string
}

// NewListing returns up to so many lines.
func NewListing(e *analysis.Evaluation, b Browsing, most int) *Listing {
	rows, _ := e.Data.Rows() // points that have no table are listed alone
	l := &Listing{Lines: linesOf(e.Data, rows), Columns: listColumns(e, rows)}
	l.All, l.Named = len(l.Lines), slices.ContainsFunc(l.Lines, func(line Line) bool { return line.Name != "" })
	if wanted := strings.ToLower(strings.TrimSpace(b.Find)); wanted != "" && l.Named {
		l.Lines = slices.DeleteFunc(l.Lines, func(line Line) bool {
			return !strings.Contains(strings.ToLower(line.Name), wanted) && line.Point+1 != cmp.Or(b.Reveal, -1)
		})
	}
	l.sort(b)
	if at := slices.IndexFunc(l.Lines, func(line Line) bool { return line.Point+1 == b.Reveal }); b.Reveal > 0 && at >= 0 {
		b.From = at - most/2
	}
	l.Found = len(l.Lines)
	l.From = max(0, min(b.From, l.Found-most))
	l.Lines = l.Lines[l.From:min(l.From+most, l.Found)]
	return l
}

var causes = map[table.Cause]string{
	table.Filtered: "filtered by ", table.OtherClass: "another ", table.Gap: "no ",
	table.NotPositive: "no logarithm of ", table.TooLarge: "too large a ", table.NewLevel: "another ",
}

func linesOf(data notebook.Data, rows *table.Table) (lines []Line) {
	if rows != nil {
		lines = make([]Line, rows.Len())
		names := rows.Column(rows.NamedBy)
		for row := range lines {
			lines[row] = Line{Point: -1, Row: row, Number: row + 1, Without: notebook.ErasedNote, CanPutBack: true}
			if rows.Lines != nil && data.Guarded() {
				lines[row].Number = rows.Lines[row]
			}
			if names != nil {
				lines[row].Name = names.Text(row)
			}
		}
		_, _ = rows.Sift(data.From.Choice, func(drop table.Drop) { // the points are listed even if the choice is damaged
			line := &lines[drop.Row]
			if line.Without, line.CanPutBack = table.NoteOn(rows.LeftOut, drop.Row); !line.CanPutBack {
				line.Without = causes[drop.Cause] + drop.Column
			}
		})
	}
	for i, p := range data.Points {
		at := p.Row - 1
		if rows == nil || at < 0 || at >= rows.Len() || lines[at].Point >= 0 {
			at, lines = len(lines), append(lines, Line{Row: -1})
		}
		line := &lines[at]
		line.Point, line.Name, line.Without, line.CanPutBack = i, cmp.Or(p.Name, line.Name), "", false
		if !data.Guarded() || rows == nil {
			line.Number = i + 1
		}
	}
	if rows != nil && data.From.ByHand { // whoever only drops points expects an erased one to be gone
		lines = slices.DeleteFunc(lines, func(line Line) bool { return line.CanPutBack })
	}
	return lines
}

func (l *Listing) sort(b Browsing) {
	type keyed struct {
		Line
		number float64
		text   string
	}
	column := ListColumn{Text: func(line Line) string { return line.Name }}
	if at := slices.IndexFunc(l.Columns, func(c ListColumn) bool { return c.Key == b.Sort }); at >= 0 {
		column = l.Columns[at]
	} else if b.Sort != "name" {
		if b.Descending {
			slices.Reverse(l.Lines)
		}
		return
	}
	all := make([]keyed, len(l.Lines))
	for i, line := range l.Lines {
		if all[i].Line = line; column.Number != nil {
			all[i].number = column.Number(line)
		} else if column.Text != nil {
			if all[i].text = strings.ToLower(column.Text(line)); all[i].text == "" {
				all[i].number = math.NaN()
			}
		}
	}
	slices.SortStableFunc(all, func(p, q keyed) int {
		order := cmp.Or(cmp.Compare(p.number, q.number), cmp.Compare(p.text, q.text))
		if b.Descending || math.IsNaN(p.number) || math.IsNaN(q.number) {
			return -order // NaN compares as the least, and gaps go last either way
		}
		return order
	})
	for i := range all {
		l.Lines[i] = all[i].Line
	}
}
