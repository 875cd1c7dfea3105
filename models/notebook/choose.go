package notebook

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// ErasedNote is the reason that a table gives for leaving out a row whose point was erased.
const ErasedNote = "erased by hand"

// Rows returns the set's table with its computed columns and the changes that From records. [Data.Settled] records
// them all. A point's row is row Point.Row − 1 of it.
func (d Data) Rows() (*table.Table, error) {
	if d.From == nil || d.Table == nil {
		return nil, invalid("The table of these points is not in the notebook.")
	}
	t, changes := *d.Table, d.From.Changes
	t.Columns = slices.Clone(t.Columns)
	entries := map[string][]Entry{}
	for _, entry := range changes.Entries {
		entries[entry.Column] = append(entries[entry.Column], entry)
	}
	for j, column := range t.Columns {
		t.Columns[j] = withEntries(column, changes.Added, entries[column.Name])
	}
	if t.Lines != nil {
		t.Lines = slices.Concat(t.Lines, make([]int, changes.Added))
	}
	for _, f := range d.From.Formulas {
		if slices.ContainsFunc(f.Uses, func(name string) bool { return t.Column(name) == nil }) {
			continue // the request holds only the columns in use
		}
		column, _, err := t.Compute(f.Name, f.Text)
		if err != nil {
			return nil, err
		}
		t.Columns = append(t.Columns, withEntries(column, 0, entries[f.Name]))
	}
	t.LeftOut = leftOut(t.LeftOut, changes, t.Len())
	t.Outliers, t.Tests = d.markedRows(t.Len())
	return &t, nil
}

// withEntries adds empty rows to a column, and fills in the entries. A text among numbers makes it a category.
func withEntries(c table.Column, added int, entries []Entry) table.Column {
	if added == 0 && len(entries) == 0 {
		return c
	}
	if c.Kind.Numeric() && slices.ContainsFunc(entries, func(e Entry) bool { _, is := e.Value.(string); return is }) {
		c.Texts = lists.Map(num.Indices(c.Len()), c.Text)
		c.Kind, c.Numbers = table.Category, nil
	}
	if c.Kind.Numeric() {
		c.Numbers = slices.Concat(c.Numbers, slices.Repeat([]float64{math.NaN()}, added))
	} else {
		c.Texts = slices.Concat(c.Texts, make([]string, added))
	}
	for _, entry := range entries {
		if entry.Row > c.Len() {
			continue
		}
		switch value := entry.Value.(type) {
		case string:
			c.Texts[entry.Row-1] = value
		case float64:
			if c.Kind.Numeric() {
				c.Numbers[entry.Row-1] = value
			} else {
				c.Texts[entry.Row-1] = spelling.FormatNumber(value + 0) // adding 0 turns −0 into 0
			}
		}
	}
	return c
}

func leftOut(notes []table.Note, changes Changes, rows int) []table.Note {
	reasons := make([]string, rows)
	for _, note := range notes {
		reasons[note.Row] = note.Text + " " // so that an empty reason counts
	}
	for i, row := range slices.Concat(changes.PutBack, changes.Erased) {
		if row >= 1 && row <= rows {
			if reasons[row-1] = ""; i >= len(changes.PutBack) {
				reasons[row-1] = ErasedNote
			}
		}
	}
	notes = nil
	for row, reason := range reasons {
		if reason != "" {
			notes = append(notes, table.Note{Row: row, Text: strings.TrimSpace(reason)})
		}
	}
	return notes
}

// markedRows lists the outliers and the test rows, from 0. The seeded split is no mark, since it is made anew.
func (d Data) markedRows(count int) (outliers, tests []int) {
	outliers, tests = shifted(d.From.Outliers, -1), shifted(d.From.Tests, -1)
	for _, p := range d.Points {
		if p.Outlier {
			outliers = append(outliers, p.Row-1)
		}
		if p.Test && !p.Split {
			tests = append(tests, p.Row-1)
		}
	}
	tidy := func(rows []int) []int {
		slices.Sort(rows)
		return slices.DeleteFunc(slices.Compact(rows), func(row int) bool { return row < 0 || row >= count })
	}
	return tidy(outliers), tidy(tests)
}

// Choose returns a settled set with the points of another choice. What has not changed keeps the name it was given.
func (d Data) Choose(choice table.Choice) (Data, error) {
	choice.Levels = nil
	return d.chooseWithLevels(choice)
}

func (d Data) chooseWithLevels(choice table.Choice) (Data, error) {
	t, err := d.Rows()
	if err != nil {
		return d, err
	}
	chosen, err := t.Choose(choice)
	if err != nil {
		return d, err
	}
	if len(chosen.Groups) > MaxGroups {
		return d, invalid("%.40q has %d values here, and at most %d can have a colour. Keep some rows only.",
			choice.Group, len(chosen.Groups), MaxGroups)
	}
	if len(chosen.Points) > models.MaxPoints {
		return d, tooLarge("These columns give %d points, and a cell holds at most %d.", len(chosen.Points), models.MaxPoints)
	}
	next, err := NewData(d.Name, dataset.SetOf(t, choice, chosen))
	if err != nil {
		return d, err
	}
	from := *d.From
	if from.Choice = choice; len(chosen.Levels) > 0 {
		from.Levels = chosen.Levels
	}
	unseen := func(marked []int) []int {
		return shifted(slices.DeleteFunc(marked, func(row int) bool {
			_, seen := slices.BinarySearch(chosen.Rows, row)
			return seen
		}), 1)
	}
	from.Outliers, from.Tests = unseen(t.Outliers), unseen(t.Tests)
	next.From, next.Table, next.AllColumns, next.Credit, next.Source = &from, d.Table, d.AllColumns, d.Credit, d.Source
	next.Groups = lists.Map(chosen.Groups, shorten)
	locked := map[int]bool{}
	for _, p := range d.Points {
		if p.Locked {
			locked[p.Row] = true
		}
	}
	for i, row := range chosen.Rows {
		p := &next.Points[i]
		if p.Row, p.Locked = row+1, locked[row+1]; chosen.Names != nil {
			p.Name = shorten(chosen.Names[i])
		}
		if chosen.GroupOf != nil {
			p.Group = chosen.GroupOf[i] + 1
		}
	}
	next.keepNames(d, chosen.Points)
	return next, nil
}

// keepNames takes over the labels, the view and the classes' names and order, where their columns are as before.
func (d *Data) keepNames(old Data, points []models.Point) {
	now, then := d.From, old.From
	sameX, sameY := now.X == then.X, now.Y == then.Y
	if sameX && slices.Equal(now.Levels[now.X], then.Levels[now.X]) {
		d.XLabel = cmp.Or(old.XLabel, d.XLabel)
	}
	if sameY && slices.Equal(now.Levels[now.Y], then.Levels[now.Y]) {
		d.YLabel = cmp.Or(old.YLabel, d.YLabel)
	}
	before := old.columnUses()
	for j, c := range d.columnUses() {
		if i := slices.Index(before, c); j >= 2 && i >= 2 && i-2 < len(old.InputLabels) {
			d.InputLabels[j-2] = cmp.Or(old.InputLabels[i-2], d.InputLabels[j-2])
		}
	}
	sameAxes := sameX && sameY && now.XLog == then.XLog && now.YLog == then.YLog
	if v := old.View; v != nil && v.Input == 0 && sameAxes && (len(d.Points) <= len(old.Points) || v.Holds(d.Points...)) {
		d.View = v
	}
	if now.ClassValues = nil; now.Class == "" {
		return
	}
	var known []string
	if now.Class == then.Class {
		known = old.classValues()
	}
	values := lists.Distinct(lists.Map(points, func(p models.Point) string { return p.Class }))
	if now.ByHand { // a class may be waiting for its first point
		values = append(values, lists.Drop(known, func(v string) bool { return slices.Contains(values, v) })...)
	}
	models.SortClasses(values)
	if lists.Every(values, func(v string) bool { return slices.Contains(known, v) }) {
		slices.SortFunc(values, func(a, b string) int { return slices.Index(known, a) - slices.Index(known, b) })
	}
	d.Classes, now.ClassValues = make([]string, len(values)), values
	for i, value := range values {
		if d.Classes[i] = shorten(value); slices.Contains(known, value) {
			d.Classes[i] = old.Classes[slices.Index(known, value)]
		}
	}
	for i, p := range points {
		d.Points[i].Class = slices.Index(values, p.Class)
	}
}

// classValues gives what the table calls each class. One that was added by hand goes by its name.
func (d Data) classValues() []string {
	values := slices.Clone(d.Classes)
	copy(values, d.From.ClassValues)
	return values
}
