package notebook

import (
	"cmp"
	"math"
	"strconv"

	"marginalia/models/notation"
	"marginalia/models/table"
)

// coordinate says which column one of a point's numbers comes from. With a level, it is 1 in that level's rows.
type coordinate struct {
	column, level string
	log           bool
}

// coordinates describes x, y and the further inputs of a set that has an origin.
func (d Data) coordinates() []coordinate {
	o := d.From
	all := []coordinate{{column: o.X, log: o.XLog}, {column: o.Y, log: o.YLog}}
	for j, c := range all {
		if levels := o.Levels[c.column]; len(levels) == 2 {
			all[j].level = levels[1]
		}
	}
	for _, name := range o.Inputs {
		levels, isText := o.Levels[name]
		if !isText {
			all = append(all, coordinate{column: name})
		}
		for _, level := range levels[min(1, len(levels)):] {
			all = append(all, coordinate{column: name, level: level})
		}
	}
	return all[:min(len(all), 1+d.InputCount())]
}

// cellOf returns what a point's row would hold in the column of coordinate j: a number, or the nearest level.
func (d Data) cellOf(p Point, all []coordinate, j int) any {
	switch c := all[j]; {
	case c.log:
		return fromLog(p.Coordinate(j))
	case c.level == "":
		return p.Coordinate(j)
	}
	level, most, rest := "", math.Inf(-1), 1.0
	for k, c := range all {
		if v := p.Coordinate(k); c.column == all[j].column {
			if rest -= v; v > most {
				level, most = c.level, v
			}
		}
	}
	if rest >= most {
		return d.From.Levels[all[j].column][0]
	}
	return level
}

// fromLog rounds away the noise of the logarithm, so that 3 gives 1000.
func fromLog(v float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(min(math.Pow(10, v), math.MaxFloat64/2), 'e', 13, 64), 64)
	return rounded
}

// columnOf returns the column that coordinate j of some points stands for.
func (d Data) columnOf(points []Point, all []coordinate, j int) table.Column {
	c := table.Column{Name: all[j].column, Kind: table.Number}
	if j < 2 {
		kinds := map[notation.Scale]table.Kind{notation.Dates: table.Date, notation.Hours: table.Time}
		c.Kind = cmp.Or(kinds[[]notation.Scale{d.XScale(), d.YScale()}[j]], c.Kind)
	}
	if all[j].level != "" {
		c.Kind = table.Category
	} else if labels := append([]string{d.XLabel, d.YLabel}, d.InputLabels...); j < len(labels) && labels[j] != c.Name {
		c.Title = labels[j]
	}
	for _, p := range points {
		switch value := d.cellOf(p, all, j).(type) {
		case string:
			c.Texts = append(c.Texts, value)
		case float64:
			c.Numbers = append(c.Numbers, value)
		}
	}
	return c
}

// InputColumn names the column that further input j comes from, counting from 1.
func (d Data) InputColumn(j int) string {
	if d.From == nil || j+1 >= len(d.coordinates()) {
		return ""
	}
	return d.coordinates()[j+1].column
}
