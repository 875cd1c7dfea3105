package edit

import (
	"context"
	"strings"
)

// limit sets one end of an axis. The edit's name is x_from, x_to, y_from or y_to.
func (d *Edited) limit(_ context.Context, edit Edit) error {
	view := d.Cell.View(d.Data)
	axis, end, _ := strings.Cut(edit.Name, "_")
	ends := map[string]*[2]float64{"x": &view.X, "y": &view.Y}[axis]
	switch value := edit.number(); {
	case ends != nil && end == "from" && value < ends[1]:
		ends[0] = value
	case ends != nil && end == "to" && value > ends[0]:
		ends[1] = value
	default:
		return invalid("An axis runs from a lower limit to a higher one.")
	}
	d.setView(&view)
	return nil
}
