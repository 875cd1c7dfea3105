package notebook

import (
	"slices"

	"marginalia/models/internal/spelling"
	"marginalia/models/table"
)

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
	from.Formulas = slices.DeleteFunc(slices.Clone(d.From.Formulas),
		func(f Formula) bool { return t.Column(f.Name) != nil })
	alike := Data{Name: file.Name, Classes: d.Classes, Table: &t, From: from}
	rows, err := alike.Rows()
	if err != nil {
		return nil, err
	}
	lacks := func(name string) bool { return rows.Column(name) == nil }
	choice.Where = slices.DeleteFunc(slices.Clone(choice.Where), func(f table.Filter) bool { return lacks(f.Column) })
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
		if _, computed := o.Formula(name); computed {
			continue
		}
		if j := spelling.MatchName(names, name); j >= 0 {
			t.Columns[j].Name = name
		}
	}
	return t
}
