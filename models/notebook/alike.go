package notebook

import (
	"slices"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// Other rows become points as a set's own did: those of a file to join or to predict for, and those of a new draw.

// Joining makes points of an imported file's table as the set's own were made: by its formulas, filters and groups.
// Columns are matched by name, and a filter or group whose column the file lacks is passed over.
//
// It returns nil where the set has none of these, or the file lacks a column that the points need.
func (d Data) Joining(file Data) (*Data, error) {
	if d.From == nil || file.Table == nil || len(d.From.Formulas)+len(d.From.Where) == 0 && d.From.Group == "" {
		return nil, nil
	}
	if err := d.checkOrigin(); err != nil {
		return nil, err
	}
	t, choice := withNames(*file.Table, d.From), d.From.Choice
	from := &Origin{Choice: choice, ClassValues: d.From.ClassValues,
		Outliers: shifted(t.Outliers, 1), Tests: shifted(t.Tests, 1)}
	if len(from.ClassValues) > len(d.Classes) {
		return nil, invalid("The points have more values of a class than classes.")
	}
	from.Formulas = lists.Drop(d.From.Formulas, func(f Formula) bool { return t.Column(f.Name) != nil })
	alike := Data{Name: file.Name, Classes: d.Classes, Table: &t, From: from}
	rows, err := alike.Rows()
	if err != nil {
		return nil, err
	}
	lacks := func(name string) bool { return rows.Column(name) == nil }
	choice.Where = lists.Drop(choice.Where, func(f table.Filter) bool { return lacks(f.Column) })
	if lacks(choice.Group) {
		choice.Group = ""
	}
	if slices.ContainsFunc(choice.Columns(), lacks) {
		return nil, nil
	}
	if alike, err = alike.chooseWithLevels(choice); err != nil {
		return nil, err
	}
	if len(alike.Points) == 0 {
		return nil, invalid("No row of the file gives a point with the cell’s columns and filters.")
	}
	alike.From, alike.Table = nil, nil
	return &alike, nil
}

// withNames spells a table's columns as the origin does.
func withNames(t table.Table, o *Origin) table.Table {
	wanted, names := o.Columns(), t.Names()
	for _, f := range o.Formulas {
		wanted = append(wanted, f.Uses...)
	}
	t.Columns = slices.Clone(t.Columns)
	for _, name := range wanted {
		// Matching passes over punctuation, so the formula x^2 could be taken for a column x2.
		if j := spelling.MatchName(names, name); j >= 0 && !o.computes(name) {
			t.Columns[j].Name = name
		}
	}
	return t
}

// inputChoice is the set's choice without what is predicted, and without anything that leaves rows out.
func (d Data) inputChoice(classified bool) table.Choice {
	o := d.From
	choice := table.Choice{X: o.X, XLog: o.XLog, Inputs: o.Inputs, Levels: o.Levels}
	if classified {
		choice.Y, choice.YLog = o.Y, o.YLog
	}
	return choice
}

// NeededColumns returns the columns of a settled set that its inputs are, or are computed from.
func (d Data) NeededColumns(classified bool) []table.Column {
	names := d.inputChoice(classified).Columns()
	for _, f := range d.From.Formulas {
		if slices.Contains(names, f.Name) {
			names = append(names, f.Uses...)
		}
	}
	return lists.Keep(d.Table.Columns, func(c table.Column) bool { return slices.Contains(names, c.Name) })
}

// InputsFrom makes a settled set's inputs from another table of its NeededColumns.
func (d Data) InputsFrom(other *table.Table, classified bool) (*table.Selection, error) {
	rows, err := Data{Table: other, From: &Origin{Formulas: d.From.Formulas}}.Rows()
	if err != nil {
		return nil, err
	}
	return rows.Choose(d.inputChoice(classified))
}

// AsDrawn returns generated points in their own columns, whichever have been chosen since. Where those are lost, as
// they may be in a shared copy, it has the points as they were drawn.
func (d Data) AsDrawn(drawn Data, classified bool) Data {
	plain, err := d.Settled(classified)
	if err == nil {
		plain, err = plain.Choose(plainChoice(plain, drawn, classified))
	}
	if err != nil {
		drawn.Name = d.Name
		return drawn
	}
	for i := range plain.Points {
		plain.Points[i].Row = 0
	}
	plain.From, plain.Table = nil, nil
	return plain
}

// plainChoice takes the columns of a set's own table, if they are as many as were drawn.
func plainChoice(own, drawn Data, classified bool) (c table.Choice) {
	names := lists.Keep(own.Table.Names(), func(name string) bool { return own.Table.Column(name).Kind.Numeric() })
	if len(names) == 1+drawn.InputCount() {
		c = table.Choice{X: names[0], Y: names[1], Inputs: names[2:]}
	}
	if classified {
		c.Class = own.From.Class
	}
	return c
}

// ArrangedAs gives a new draw the formulas and the choice of columns that an old one has.
func (d Data) ArrangedAs(old Data, classified bool) (Data, error) {
	named := d
	if old.Table != nil { // its columns keep their names, whatever the axes are called by now
		if choice := plainChoice(old, d, classified); choice.X != "" {
			named.From = &Origin{ByHand: true, Choice: choice}
		}
	}
	next, err := named.Settled(classified)
	if err != nil {
		return next, err
	}
	next.From.Formulas = old.From.Formulas
	if next, err = next.Choose(old.From.Choice); err != nil {
		return d, nil //nolint:nilerr // a shared copy may lack the formula of an axis
	}
	next.tryView(old.View)
	return next, nil
}
