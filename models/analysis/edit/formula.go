package edit

import (
	"context"
	"errors"
	"slices"

	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/table"
)

// Mistake is what is wrong with a typed formula, at the characters From up to To, counted from 0.
type Mistake struct {
	Message string `json:"message"`
	From    int    `json:"from"`
	To      int    `json:"to"`
}

// addFormula adds the computed column that To spells, and makes it what the edit names: x, y or an input.
func (d *Edited) addFormula(ctx context.Context, edit Edit) error {
	data, err := d.Data[d.Key()].Settled(d.Cell.Classifies())
	if err != nil {
		return err
	}
	text, _ := edit.To.(string)
	data, name, err := data.WithFormula(text)
	if wrong, ok := errors.AsType[*table.FormulaError](err); ok {
		d.Mistake = &Mistake{wrong.Message, wrong.From, wrong.To}
		return nil
	}
	if err != nil || edit.Name == "input" && slices.Contains(data.From.Inputs, name) {
		return err
	}
	return d.chooseFrom(ctx, data, Edit{Name: edit.Name, To: name})
}

func (d *Edited) removeFormula(_ context.Context, edit Edit) error {
	data := d.Data[d.Key()]
	if data.From == nil {
		return nil
	}
	from := *data.From
	if from.Needs(edit.Name) {
		return invalid("%.40q is in use.", edit.Name)
	}
	from.Formulas = lists.Drop(from.Formulas,
		func(f notebook.Formula) bool { return f.Name == edit.Name })
	from.Changes.Entries = lists.Drop(from.Changes.Entries,
		func(entry notebook.Entry) bool { return entry.Column == edit.Name })
	data.From = &from
	d.Data[d.Key()] = data
	return nil
}
