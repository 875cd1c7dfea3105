package edit

import (
	"context"
	"fmt"
	"slices"

	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// removeClass goes by the class's name, which stays the same as others come and go. Its points go with it.
func (d *Edited) removeClass(_ context.Context, edit Edit) error {
	data := d.Data[d.Key()]
	class := slices.Index(data.Classes, edit.Name)
	switch {
	case class < 0:
		return nil
	case len(data.Classes) <= 2:
		return invalid("A classifier needs two classes, so neither of these can be removed.")
	}
	before := len(data.Points)
	data.Classes = slices.Delete(slices.Clone(data.Classes), class, class+1)
	if data.From != nil && class < len(data.From.ClassValues) {
		from := *data.From
		from.ClassValues, data.From = slices.Delete(slices.Clone(from.ClassValues), class, class+1), &from
	}
	data.Points = lists.Drop(data.Points, func(p notebook.Point) bool { return p.Class == class })
	for i, p := range data.Points {
		if p.Class > class {
			data.Points[i].Class--
		}
	}
	if gone := before - len(data.Points); gone > 0 {
		data.Source = nil // drawing again would bring the class back
		d.Message = fmt.Sprintf("Removed class “%s” and its %s. Undo brings them back.",
			edit.Name, notation.Plural(gone, "point"))
	}
	d.Data[d.Key()], d.Cell.Machine = data, nil
	return nil
}
