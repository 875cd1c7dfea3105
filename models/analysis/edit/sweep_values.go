package edit

import (
	"context"
	"maps"

	"marginalia/models/notation"
)

func (d *Edited) typeSweepValues(_ context.Context, edit Edit) error {
	p, known := d.Cell.Parameter(edit.Name)
	if !known {
		return invalid("There is no parameter %.40q to sweep across.", edit.Name)
	}
	text, _ := edit.To.(string)
	values, err := notation.ParseList(text)
	if err != nil {
		return err
	}
	for _, value := range values {
		if err := p.Check(value); err != nil {
			return err
		}
	}
	typed := map[string][]float64{}
	maps.Copy(typed, d.Cell.Study.Values)
	if typed[p.Name] = values; values == nil {
		delete(typed, p.Name)
	}
	d.Cell.Study.Values = typed
	return nil
}
