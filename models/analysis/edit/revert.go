package edit

import (
	"context"
	"slices"

	"marginalia/models/notebook"
	"marginalia/models/table"
)

// revert takes back all that was added, moved or erased since the table was imported.
func (d *Edited) revert(ctx context.Context, _ Edit) error {
	data, err := d.Data[d.Key()].Settled(d.Cell.Classifies())
	if err == nil {
		data, err = data.Reverted()
	}
	if err != nil {
		return err
	}
	d.Message = "The points are as in the table again. Undo brings your changes back."
	return d.takeChosen(ctx, data)
}

// putBack lets the row To, counted from 1, give a point again, after the reader left it out or the user erased it.
func (d *Edited) putBack(ctx context.Context, edit Edit) error {
	data, err := d.Data[d.Key()].Settled(d.Cell.Classifies())
	if err != nil {
		return err
	}
	changes := &data.From.Changes
	if rows := data.Table.Len() + changes.Added; edit.number() < 1 || edit.number() > float64(rows) {
		return invalid("The table’s rows count from 1 to %d.", rows)
	}
	row := int(edit.number())
	changes.Erased = slices.DeleteFunc(changes.Erased, func(erased int) bool { return erased == row })
	if _, leftOut := table.NoteOn(data.Table.LeftOut, row-1); leftOut && !slices.Contains(changes.PutBack, row) {
		changes.PutBack = append(slices.Clip(changes.PutBack), row)
	}
	if data, err = data.Choose(data.From.Choice); err != nil {
		return err
	}
	if !slices.ContainsFunc(data.Points, func(p notebook.Point) bool { return p.Row == row }) {
		d.Message = "The row is back in the table, but gives no point with these columns and filters."
	}
	return d.takeChosen(ctx, data)
}
