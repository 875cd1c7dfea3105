package notebook

import (
	"slices"

	"marginalia/models/table"
)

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
func (d Data) NeededColumns(classified bool) (columns []table.Column) {
	names := d.inputChoice(classified).Columns()
	for _, f := range d.From.Formulas {
		if slices.Contains(names, f.Name) {
			names = append(names, f.Uses...)
		}
	}
	for _, c := range d.Table.Columns {
		if slices.Contains(names, c.Name) {
			columns = append(columns, c)
		}
	}
	return columns
}

// InputsFrom makes a settled set's inputs from another table of its NeededColumns.
func (d Data) InputsFrom(other *table.Table, classified bool) (*table.Selection, error) {
	rows, err := Data{Table: other, From: &Origin{Formulas: d.From.Formulas}}.Rows()
	if err != nil {
		return nil, err
	}
	return rows.Choose(d.inputChoice(classified))
}
