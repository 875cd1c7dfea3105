package notebook

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"marginalia/models/internal/num"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// A columnUse says which column one of a point's numbers comes from. With a level, it is 1 in that level's rows.
type columnUse struct {
	column, level string
	log           bool
}

// columnUses describes x, y and the further inputs of a set that has an origin.
func (d Data) columnUses() []columnUse {
	o := d.From
	all := []columnUse{{column: o.X, log: o.XLog}, {column: o.Y, log: o.YLog}}
	for j, c := range all {
		if levels := o.Levels[c.column]; len(levels) == 2 {
			all[j].level = levels[1]
		}
	}
	for _, name := range o.Inputs {
		levels, isText := o.Levels[name]
		if !isText {
			all = append(all, columnUse{column: name})
		}
		for _, level := range levels[min(1, len(levels)):] {
			all = append(all, columnUse{column: name, level: level})
		}
	}
	return all[:min(len(all), 1+d.InputCount())]
}

// cellOf returns what a point's row would hold in the column of coordinate j: a number, or the nearest level.
func (d Data) cellOf(p Point, all []columnUse, j int) any {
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
func fromLog(v float64) float64 { return num.Round(min(math.Pow(10, v), math.MaxFloat64/2), 14) }

// columnOf returns the column that coordinate j of the points stands for.
func (d Data) columnOf(all []columnUse, j int) table.Column {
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
	for _, p := range d.Points {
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
	if d.From == nil || j+1 >= len(d.columnUses()) {
		return ""
	}
	return d.columnUses()[j+1].column
}

// WithOrigin returns the set with an origin. For points that have none, it names the columns that their own table
// would have.
func (d Data) WithOrigin(classified bool) Data {
	if d.From != nil {
		return d
	}
	var taken []string
	name := func(label, plain string) string {
		name := cmp.Or(label, plain)
		for n := 2; slices.Contains(taken, name); n++ {
			name = cmp.Or(label, plain) + "_" + strconv.Itoa(n)
		}
		taken = append(taken, name)
		return name
	}
	x, y, next := "x", "y", 2
	if classified {
		x, y, next = "x1", "x2", 3
	} else if d.InputCount() > 1 {
		x = "x1"
	}
	o := &Origin{ByHand: true}
	o.X, o.Y, o.XLog, o.YLog = name(d.XLabel, x), name(d.YLabel, y), d.XLog, d.YLog
	labels := slices.Concat(d.InputLabels, make([]string, d.InputCount()))
	for j := range d.InputCount() - 1 {
		o.Inputs = append(o.Inputs, name(labels[j], "x"+strconv.Itoa(next+j)))
	}
	if classified {
		o.Class = name("", "class")
	}
	if len(d.Groups) > 0 {
		o.Group = name("", "group")
	}
	d.From = o
	return d
}

// withoutTable returns the set as nothing but its points, and the names and formulas of the columns that they show.
func (d Data) withoutTable() Data {
	o := d.From
	from := &Origin{ByHand: o.ByHand, ShareNames: o.ShareNames, Choice: table.Choice{
		X: o.X, Y: o.Y, XLog: o.XLog, YLog: o.YLog, Inputs: o.Inputs, Levels: o.Levels, Class: o.Class, Group: o.Group,
	}}
	shown := from.Columns()
	for _, f := range o.Formulas {
		needed := slices.Contains(shown, f.Name) || slices.ContainsFunc(o.Formulas, func(other Formula) bool {
			return slices.Contains(shown, other.Name) && slices.Contains(other.Uses, f.Name)
		})
		if needed && o.needsOnly(f, shown) {
			from.Formulas = append(from.Formulas, f)
		}
	}
	d.From, d.Table, d.AllColumns, d.Points = from, nil, nil, slices.Clone(d.Points)
	for i := range d.Points {
		d.Points[i].Row = 0
	}
	return d
}

// withOwnTable gives a set a table that is made of its points.
func (d Data) withOwnTable(classified bool) (Data, error) {
	d = d.WithOrigin(classified).withoutTable()
	t := d.ownTable()
	for i := range d.Points {
		d.Points[i].Row = i + 1
	}
	err := t.Check()
	if err == nil {
		d.From.Table, err = keyOf(t)
	}
	if d.Table = t; d.From.Class != "" {
		d.From.ClassValues = d.Classes
	}
	return d, err
}

// ownTable returns the columns that the set's points show, but for the computed ones.
func (d Data) ownTable() *table.Table {
	t, all := &table.Table{}, d.columnUses()
	isNew := func(name string) bool { return name != "" && !d.From.computes(name) && t.Column(name) == nil }
	for j, c := range all {
		if isNew(c.column) {
			t.Columns = append(t.Columns, d.columnOf(all, j))
		}
	}
	addTexts := func(name string, kind table.Kind, of func(Point) string) {
		if isNew(name) {
			t.Columns = append(t.Columns, table.Column{Name: name, Kind: kind, Texts: lists.Map(d.Points, of)})
		}
	}
	classes, groups := slices.Concat(d.Classes, []string{"", ""}), slices.Concat([]string{""}, d.Groups)
	addTexts(d.From.Class, table.Category, func(p Point) string { return classes[p.Class] })
	addTexts(d.From.Group, table.Category, func(p Point) string { return groups[p.Group] })
	for _, name := range d.From.Inputs {
		if levels := d.From.Levels[name]; len(levels) == 1 { // it gives no input
			addTexts(name, table.Category, func(Point) string { return levels[0] })
		}
	}
	if d.Named() {
		for t.NamedBy = "name"; !isNew(t.NamedBy); {
			t.NamedBy = "row " + t.NamedBy
		}
		addTexts(t.NamedBy, table.Text, func(p Point) string { return p.Name })
	}
	return t
}
