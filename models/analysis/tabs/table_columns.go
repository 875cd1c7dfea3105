package tabs

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"marginalia/models/analysis"
	"marginalia/models/analysis/columns"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/table"
)

// ofPoint makes a column of what each point has. A row without one shows its own cell, if the column is the table's.
func ofPoint(c ListColumn, own *table.Column, number func(int) float64, text func(int) string) ListColumn {
	c.Text = func(line Line) string {
		if line.Point >= 0 {
			return text(line.Point)
		}
		return line.textIn(own)
	}
	if number != nil {
		c.Number = func(line Line) float64 { return numberAt(line.Point, number) }
	}
	return c
}

func (line Line) textIn(own *table.Column) string {
	if own == nil || line.Row < 0 {
		return ""
	}
	return own.Text(line.Row)
}

// numberAt is NaN for the point or the row that a line lacks.
func numberAt(i int, number func(int) float64) float64 {
	if i < 0 {
		return math.NaN()
	}
	return number(i)
}

func listColumns(e *analysis.Evaluation, rows *table.Table) (all []ListColumn) {
	data, points := e.Data, e.Data.Points
	var from notebook.Origin
	if rows == nil {
		rows = &table.Table{}
	} else {
		from = *data.From
	}
	rows = withFormulasRounded(rows, from)
	coordinate := func(title, field, name string, scale notation.Scale, value func(int) float64) ListColumn {
		c := ListColumn{Key: field, Title: title, Part: Coordinate, Field: field, Scale: scale}
		if _, computed := from.Formula(name); computed && scale == notation.Plain {
			exact := value
			value = func(i int) float64 { return notation.Round(exact(i), computedDigits) }
		}
		return ofPoint(c, rows.Column(name), value, func(i int) string { return scale.Typed(value(i)) })
	}
	titles, y := e.InputNames(), cmp.Or(data.YLabel, "y")
	if e.Classified {
		y = titles[1]
		titles = slices.Delete(titles, 1, 2)
	}
	all = append(all, coordinate(titles[0], "x", from.X, data.XScale(), func(i int) float64 { return points[i].X }))
	for j := 1; j < data.InputCount(); j++ {
		c := coordinate(titles[j], "inputs."+strconv.Itoa(j-1), data.InputColumn(j), notation.Plain,
			func(i int) float64 { return points[i].Input(j) })
		if data.Follows(j) {
			c.Field = ""
		}
		all = append(all, c)
	}
	upright := coordinate(y, "y", from.Y, data.YScale(), func(i int) float64 { return points[i].Y })
	if e.Classified {
		all = append(slices.Insert(all, 1, upright), ofPoint(ListColumn{Key: "class", Title: "Class", Part: Class, Field: "class"},
			rows.Column(from.Class), nil, func(i int) string { return data.Classes[points[i].Class] }))
	} else {
		all = append(all, upright)
	}
	// The results come before the marks and the table's other columns, since a phone has room for few.
	for _, result := range columns.Of(e, e.Focus, true) {
		var number func(int) float64
		if result.Numbers != nil {
			number = func(i int) float64 { return result.Numbers[i] }
		}
		all = append(all, ofPoint(ListColumn{Key: "fit:" + result.Name, Title: result.Title, Part: Result}, nil, number, result.Show))
	}
	mark := func(title, field string, has func(notebook.Point) bool) ListColumn {
		return ofPoint(ListColumn{Key: field, Title: title, Part: Mark, Field: field}, nil, nil,
			func(i int) string { return map[bool]string{true: "yes"}[has(points[i])] })
	}
	all = append(all, mark("Outlier", "outlier", func(p notebook.Point) bool { return p.Outlier }),
		mark("Test", "test", func(p notebook.Point) bool { return p.Test }))
	return append(all, otherColumns(data, rows, slices.Concat([]string{from.X, from.Y, from.Class, rows.NamedBy}, from.Inputs))...)
}

// computedDigits is how many digits of a formula's value are listed, so that 5.1² is not 26.009999999999998.
const computedDigits = 12

func withFormulasRounded(rows *table.Table, from notebook.Origin) *table.Table {
	rounded := *rows
	rounded.Columns = slices.Clone(rows.Columns)
	for _, f := range from.Formulas {
		if c := rounded.Column(f.Name); c != nil {
			c.Numbers = lists.Map(c.Numbers, func(v float64) float64 { return notation.Round(v, computedDigits) })
		}
	}
	return &rounded
}

func otherColumns(data notebook.Data, rows *table.Table, shown []string) (all []ListColumn) {
	names := lists.Map(data.AllColumns, func(heading notebook.Heading) string { return heading.Name })
	names = lists.Distinct(append(names, rows.Names()...))
	for _, name := range lists.Drop(names, func(name string) bool { return slices.Contains(shown, name) }) {
		c, own := ListColumn{Key: "table:" + name, Title: name, Part: Other}, rows.Column(name)
		if own != nil {
			c.Text = func(line Line) string { return line.textIn(own) }
		}
		if own != nil && own.Kind.Numeric() {
			c.Number = func(line Line) float64 { return numberAt(line.Row, func(i int) float64 { return own.Numbers[i] }) }
		}
		all = append(all, c)
	}
	return all
}
