package notebook

import (
	"cmp"
	"strconv"

	"marginalia/models/internal/words"
)

// PointName is what a sentence calls point i: its row's name, or else its number.
func (d Data) PointName(i int) string { return cmp.Or(d.Points[i].Name, "point "+d.PointLabel(i)) }

// PointLabel is PointName for a chart or a table.
func (d Data) PointLabel(i int) string { return cmp.Or(d.Points[i].Name, strconv.Itoa(i+1)) }

// PointNames lists some points for a sentence. It is empty if they are too many to list.
func (d Data) PointNames(indices []int) string {
	const most = 8
	if len(indices) == 0 || len(indices) > most {
		return ""
	}
	name, lead := d.PointName, ""
	if !d.Named() && len(indices) > 1 {
		name, lead = d.PointLabel, "points "
	}
	var names []string
	for _, i := range indices {
		names = append(names, name(i))
	}
	return lead + words.List(names)
}
