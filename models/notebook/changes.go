package notebook

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"marginalia/models"
	"marginalia/models/table"
)

// Settled returns the set with a table and a row for every point, and with all that was done to the points recorded
// in From, so that other columns can be chosen. Points that have no table get one. It needs the columns in use.
func (d Data) Settled(classified bool) (Data, error) {
	if d.Table == nil || d.From == nil {
		var err error
		if d, err = d.withOwnTable(classified); err != nil {
			return d, err
		}
	}
	t, err := d.Rows()
	if err != nil {
		return d, err
	}
	given, err := t.Choose(d.From.Choice)
	if err != nil {
		return d, err
	}
	from := *d.From
	d.From, d.Points = &from, slices.Clone(d.Points)
	r := newRecord(d, t)
	unmet := make([]*models.Point, t.Len()+1)
	for i, row := range given.Rows {
		unmet[row+1] = &given.Points[i]
	}
	for i, p := range d.Points {
		if p.Row < len(unmet) && unmet[p.Row] != nil {
			r.compare(p, unmet[p.Row])
			unmet[p.Row] = nil
			continue
		}
		from.Changes.Added++
		d.Points[i].Row = d.Table.Len() + from.Changes.Added
		r.add(d.Points[i])
	}
	from.Changes.Erased = slices.Clone(from.Changes.Erased)
	for row, p := range unmet {
		if p != nil {
			from.Changes.Erased = append(from.Changes.Erased, row)
		}
	}
	slices.Sort(from.Changes.Erased)
	from.Changes.Entries = slices.SortedFunc(maps.Values(r.entries), func(a, b Entry) int {
		return cmp.Or(a.Row-b.Row, cmp.Compare(a.Column, b.Column))
	})
	return d, nil
}

// record gathers the entries that make a table give a set's points.
type record struct {
	Data
	rows      *table.Table
	all       []columnUse
	following []int
	classes   []string
	// entries has its keys' Value empty.
	entries map[Entry]Entry
}

func newRecord(d Data, rows *table.Table) *record {
	r := &record{Data: d, rows: rows, all: d.columnUses(), following: d.following(), classes: d.classValues(),
		entries: map[Entry]Entry{}}
	for _, entry := range d.From.Changes.Entries {
		r.entries[Entry{Row: entry.Row, Column: entry.Column}] = entry
	}
	return r
}

// enter forgets an entry that has come back to the table's own value.
func (r *record) enter(row int, name string, value any) {
	place, own := Entry{Row: row, Column: name}, r.Table.Column(name)
	if text, isText := value.(string); isText && r.rows.Column(name).Kind == table.Number {
		if number, err := strconv.ParseFloat(text, 64); err == nil && within(models.MaxCoordinate, number) {
			value = number
		}
	}
	if own != nil && row <= own.Len() && (own.Kind.Numeric() && value == own.Numbers[row-1] || value == own.Text(row-1)) {
		delete(r.entries, place)
		return
	}
	r.entries[place] = Entry{Row: row, Column: name, Value: value}
}

// compare enters whatever of a point differs from the one that its row gives, or without that all of it.
func (r *record) compare(p Point, given *models.Point) {
	var then Point
	if given != nil {
		then = Point{X: given.X, Y: given.Y, Inputs: given.Inputs}
	}
	for j, c := range r.all {
		if c.column != "" && !slices.Contains(r.following, j) && (given == nil || p.Coordinate(j) != then.Coordinate(j)) {
			r.enter(p.Row, c.column, r.cellOf(p, r.all, j))
		}
	}
	o := r.From
	if o.Class == "" || p.Class >= len(r.classes) || given != nil && given.Class == r.classes[p.Class] {
		return
	}
	class := r.classes[p.Class]
	r.enter(p.Row, o.Class, class)
	if o.Positive != "" && o.Negative != "" {
		o.Classes, o.Positive, o.Negative = []string{o.Positive, o.Negative}, "", ""
	}
	if len(o.Classes) > 0 && !slices.Contains(o.Classes, class) {
		o.Classes = append(slices.Clip(o.Classes), class)
	}
}

// add enters a new row. Where the rows are those of one value, it has that value too.
func (r *record) add(p Point) {
	o := r.From
	for _, f := range o.Where {
		if kind := r.rows.Column(f.Column).Kind; f.Is == "=" && kind != table.Date && kind != table.Time {
			r.enter(p.Row, f.Column, f.Value)
		}
	}
	if p.Group > 0 && o.Group != "" {
		r.enter(p.Row, o.Group, r.Groups[p.Group-1])
	}
	if p.Name != "" && r.rows.NamedBy != "" {
		r.enter(p.Row, r.rows.NamedBy, p.Name)
	}
	r.compare(p, nil)
}

// Account says how a set's points differ from its table.
type Account struct {
	// Added, Moved, Reclassed and Erased count the rows that the user has changed.
	Added, Moved, Reclassed, Erased int
	// Without counts the rows that give no point, by their cause. Those erased are not among them.
	Without map[table.Cause]int
}

// Account compares the points with their table. It is empty if that is not at hand.
func (d Data) Account() (a Account) {
	if d.From == nil || d.Table == nil {
		return a
	}
	d, err := d.Settled(d.From.Class != "")
	if err != nil {
		return a
	}
	changes, own := d.From.Changes, d.Table.Len()
	a.Added, a.Without = changes.Added, map[table.Cause]int{}
	for _, row := range changes.Erased {
		if row > own {
			a.Added--
		} else {
			a.Erased++
		}
	}
	erased := func(row int) bool { _, is := slices.BinarySearch(changes.Erased, row); return is }
	lastMoved := 0
	for _, entry := range changes.Entries {
		switch _, isText := entry.Value.(string); {
		case entry.Row > own || erased(entry.Row):
		case isText || entry.Column == d.From.Class:
			a.Reclassed++
		case entry.Row != lastMoved:
			a.Moved, lastMoved = a.Moved+1, entry.Row
		}
	}
	if t, err := d.Rows(); err == nil {
		_, _ = t.Sift(d.From.Choice, func(drop table.Drop) { // Settled has met any error
			if !erased(drop.Row + 1) {
				a.Without[drop.Cause]++
			}
		})
	}
	return a
}

// Reverted returns a settled set as its table gives it. Marks stay, and so do rows that were put back.
func (d Data) Reverted() (Data, error) {
	from := *d.From
	from.Changes = Changes{PutBack: from.Changes.PutBack}
	d.From = &from
	next, err := d.Choose(from.Choice)
	next.tryView(next.View)
	return next, err
}
