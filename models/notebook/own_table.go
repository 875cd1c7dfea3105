package notebook

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"marginalia/models/table"
)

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
	x, y := "x", "y"
	if classified {
		x, y = "x1", "x2"
	} else if d.InputCount() > 1 {
		x = "x1"
	}
	o := &Origin{ByHand: true}
	o.X, o.Y, o.XLog, o.YLog = name(d.XLabel, x), name(d.YLabel, y), d.XLog, d.YLog
	labels := slices.Concat(d.InputLabels, make([]string, d.InputCount()))
	for j := range d.InputCount() - 1 {
		o.Inputs = append(o.Inputs, name(labels[j], "x"+strconv.Itoa(j+2+map[bool]int{true: 1}[classified])))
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
		hidden := func(name string) bool {
			_, isComputed := o.Formula(name)
			return !isComputed && !slices.Contains(shown, name)
		}
		if needed && !slices.ContainsFunc(f.Uses, hidden) {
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
	t := d.tableOf(d.Points)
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

// tableOf returns the columns that some of the set's points show, but for the computed ones.
func (d Data) tableOf(points []Point) *table.Table {
	t, all := &table.Table{}, d.coordinates()
	isNew := func(name string) bool {
		_, isComputed := d.From.Formula(name)
		return name != "" && !isComputed && t.Column(name) == nil
	}
	for j, c := range all {
		if isNew(c.column) {
			t.Columns = append(t.Columns, d.columnOf(points, all, j))
		}
	}
	addTexts := func(name string, kind table.Kind, of func(Point) string) {
		if isNew(name) {
			c := table.Column{Name: name, Kind: kind}
			for _, p := range points {
				c.Texts = append(c.Texts, of(p))
			}
			t.Columns = append(t.Columns, c)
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

// hasFew reports whether numbers could stand for categories: they are few, and each comes twice on average.
func hasFew(numbers []float64) bool {
	seen := map[float64]bool{}
	for _, v := range numbers {
		if math.IsNaN(v) {
			continue
		}
		if seen[v] = true; len(seen) > FewLevels {
			return false
		}
	}
	return 2*len(seen) <= len(numbers)
}

// Headings lists the columns that a set with an origin can choose from. Free text and the rows' names are not among
// them.
func (d Data) Headings() []Heading {
	t, headings := d.Table, slices.Clone(d.AllColumns)
	if t == nil {
		d = d.withoutTable()
		t = d.tableOf(d.Points)
	}
	if d.AllColumns == nil {
		for _, c := range t.Columns {
			heading := Heading{Name: c.Name, Title: c.Title, Kind: c.Kind}
			if c.Kind == table.Category || c.Kind == table.Number && hasFew(c.Numbers) {
				heading.Levels = c.Levels()
			}
			headings = append(headings, heading)
		}
	}
	for _, f := range d.From.Formulas {
		headings = append(headings, Heading{Name: f.Name, Kind: table.Number})
	}
	inUse := d.From.Columns()
	return slices.DeleteFunc(headings, func(h Heading) bool {
		private := h.Kind == table.Text || h.Name == t.NamedBy && !h.Kind.Numeric()
		return private && !slices.Contains(inUse, h.Name)
	})
}
