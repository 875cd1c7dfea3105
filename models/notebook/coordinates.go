package notebook

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"marginalia/models"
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

// InputColumn names the column that input j comes from: x for 0, and then the further ones.
func (d Data) InputColumn(j int) string {
	if d.From == nil {
		return ""
	}
	if all := d.coordinates(); j > 0 && j+1 < len(all) {
		return all[j+1].column
	}
	return d.From.X
}

func (p Point) coordinate(j int) float64 {
	if j < 2 {
		return []float64{p.X, p.Y}[j]
	}
	return p.Input(j - 1)
}

// cellOf returns what a point's row would hold in the column of coordinate j: a number, or the nearest level.
func (d Data) cellOf(p Point, all []coordinate, j int) any {
	switch c := all[j]; {
	case c.log:
		return fromLog(p.coordinate(j))
	case c.level == "":
		return p.coordinate(j)
	}
	level, most, rest := "", math.Inf(-1), 1.0
	for k, c := range all {
		if v := p.coordinate(k); c.column == all[j].column {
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

// dependent returns the formula of coordinate j, if that is a further input which a point's other numbers decide.
func (d Data) dependent(all []coordinate, j int) (Formula, bool) {
	f, found := d.From.Formula(all[j].column)
	unknown := func(name string) bool {
		_, isComputed := d.From.Formula(name)
		return !isComputed && !slices.ContainsFunc(all, func(c coordinate) bool { return c.column == name })
	}
	return f, found && j >= 2 && !slices.ContainsFunc(f.Uses, unknown)
}

// Follows reports whether input j is computed from a point's other numbers, as x² is from x.
func (d Data) Follows(j int) bool {
	if d.From == nil || len(d.From.Formulas) == 0 || j < 1 {
		return false
	}
	all := d.coordinates()
	if j+1 >= len(all) {
		return false
	}
	_, is := d.dependent(all, j+1)
	return is
}

// Recomputed returns points with each input that [Data.Follows] the others brought up to date. Where its formula is
// undefined it stays as it is, and defined is false. It needs no table.
func (d Data) Recomputed(points []Point) (_ []Point, defined []bool) {
	if d.From == nil || len(d.From.Formulas) == 0 || len(points) == 0 {
		return points, nil
	}
	all, t := d.coordinates(), table.Table{}
	follows := make([]bool, len(all))
	for j, c := range all {
		if _, follows[j] = d.dependent(all, j); !follows[j] && c.column != "" && t.Column(c.column) == nil {
			t.Columns = append(t.Columns, d.columnOf(points, all, j))
		}
	}
	if !slices.Contains(follows, true) {
		return points, nil
	}
	for _, f := range d.From.Formulas {
		if t.Column(f.Name) != nil {
			continue
		}
		if column, _, err := computed(t.Columns, f); err == nil {
			t.Columns = append(t.Columns, column)
		}
	}
	points, defined = slices.Clone(points), slices.Repeat([]bool{true}, len(points))
	columns := make([]*table.Column, len(all))
	for j, c := range all {
		if follows[j] {
			columns[j] = t.Column(c.column)
		}
	}
	values := make([]float64, d.InputCount()-1)
	for i, p := range points {
		for j := range values {
			if values[j] = p.Input(j + 1); j+2 >= len(all) || columns[j+2] == nil {
				continue
			}
			const noise = 1e-12 // of a logarithm, there and back
			if v := columns[j+2].Numbers[i]; !within(models.MaxCoordinate, v) {
				defined[i] = false
			} else if math.Abs(v-values[j]) > noise*math.Abs(v) {
				values[j] = v
			}
		}
		points[i].Inputs = models.NewInputs(values...)
	}
	return points, defined
}
