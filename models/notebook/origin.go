package notebook

import (
	"cmp"
	"slices"

	"marginalia/models"
	"marginalia/models/table"
)

// Limits on what is made of one table.
const (
	MaxFormulas = 20
	MaxFilters  = 8
	MaxGroups   = models.MaxClasses
	// FewLevels is how many values a column may have for a menu to list them.
	FewLevels = 12
)

// What a cell can show of a table.
const (
	// RowNames writes each point's name beside it.
	RowNames = "names"
	// GroupFits repeats the fit in focus on each group's points.
	GroupFits = "groups"
)

// Origin says how a set's points were chosen from a table. It counts rows from 1, as Point.Row does.
type Origin struct {
	// Table is a key of Notebook.Tables, or names a built-in one. Without a table, the points are all there is.
	Table string `json:"table,omitempty"`
	table.Choice
	// ClassValues holds what the table calls each of Data.Classes, which may have been renamed.
	ClassValues []string  `json:"class_values,omitempty"`
	Formulas    []Formula `json:"formulas,omitempty"`
	// Changes are those made before the columns were last chosen. The points hold any later ones.
	Changes Changes `json:"changes,omitzero"`
	// Outliers and Tests list the marked rows that give no point at present.
	Outliers []int `json:"outliers,omitempty"`
	Tests    []int `json:"tests,omitempty"`
	// ByHand says that the table was made of dropped or generated points, which need no guarding.
	ByHand bool `json:"by_hand,omitempty"`
	// Link is the same in sets that were one until other columns were chosen. They share their outlier marks.
	Link string `json:"link,omitempty"`
	// ShareNames lets the rows' names go into links, classes and exported pages.
	ShareNames bool `json:"share_names,omitempty"`
}

// Formula is a computed column. Uses lists the columns that it needs, directly or through others.
type Formula struct {
	Name string   `json:"name"`
	Text string   `json:"text"`
	Uses []string `json:"uses,omitempty"`
}

// Changes is what a user has done to a table, which itself stays as it was imported.
type Changes struct {
	// Added counts the rows after the table's own.
	Added   int     `json:"added,omitempty"`
	Entries []Entry `json:"entries,omitempty"`
	Erased  []int   `json:"erased,omitempty"`
	// PutBack lists rows that the reader left out, and the user wants.
	PutBack []int `json:"put_back,omitempty"`
}

// Entry is a number or a text in the place of a row's own.
type Entry struct {
	Row    int    `json:"row"`
	Column string `json:"column"`
	Value  any    `json:"value"`
}

// Guarded reports whether the points are a user's own data, which a stray click must not change.
func (d Data) Guarded() bool { return d.From != nil && !d.From.ByHand && d.Source == nil }

// Named reports whether any point has a name.
func (d Data) Named() bool {
	return slices.ContainsFunc(d.Points, func(p Point) bool { return p.Name != "" })
}

func (d Data) checkOrigin() error {
	for i := range d.Points {
		p := &d.Points[i]
		if p.Row < 0 || p.Group < 0 || p.Group > len(d.Groups) {
			return invalid("Point %d has a row or a group that cannot be: both count from 1.", i+1)
		}
		if err := checkLengths(MaxNameLength, p.Name); err != nil {
			return err
		}
	}
	err := cmp.Or(atMost("groups", len(d.Groups), MaxGroups), checkLengths(MaxNameLength, d.Groups...))
	o := d.From
	if err != nil || o == nil {
		return err
	}
	if o.Changes.Added < 0 || slices.ContainsFunc(o.Changes.Entries, func(e Entry) bool { return e.Row < 1 }) {
		return invalid("The changes to a table count its rows from 1.")
	}
	return cmp.Or(
		atMost("computed columns", len(o.Formulas), MaxFormulas),
		atMost("filters", len(o.Where), MaxFilters),
		atMost("columns of inputs", len(o.Inputs), table.MaxColumns),
		atMost("added rows", o.Changes.Added, 2*models.MaxPoints),
	)
}

// Needs reports whether the choice or a formula uses a column.
func (o *Origin) Needs(name string) bool {
	return slices.Contains(o.Columns(), name) ||
		slices.ContainsFunc(o.Formulas, func(f Formula) bool { return slices.Contains(f.Uses, name) })
}
