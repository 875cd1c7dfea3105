package notebook

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// Formula finds a computed column by its name.
func (o *Origin) Formula(name string) (Formula, bool) {
	return lists.Find(o.Formulas, func(f Formula) bool { return f.Name == name })
}

func (o *Origin) computes(name string) bool {
	_, found := o.Formula(name)
	return found
}

// needsOnly reports whether a formula reads nothing but these columns, directly or through other formulas.
func (o *Origin) needsOnly(f Formula, columns []string) bool {
	return lists.Every(f.Uses, func(name string) bool { return o.computes(name) || slices.Contains(columns, name) })
}

// WithFormula returns a settled set with a computed column, and that column's name: what stands before an = sign,
// or else the formula itself. A mistake is a *table.FormulaError, placed in the whole text.
func (d Data) WithFormula(text string) (Data, string, error) {
	t, err := d.Rows()
	if err != nil {
		return d, "", err
	}
	f, skipped := Formula{Name: strings.TrimSpace(text), Text: text}, 0
	if name, rest, found := strings.Cut(text, "="); found && !strings.ContainsAny(name, "\"'`") {
		f, skipped = Formula{Name: strings.TrimSpace(name), Text: rest}, len([]rune(name))+1
	}
	mistake := func(message string) (Data, string, error) {
		return d, "", &table.FormulaError{Column: f.Name, Message: message, To: max(0, skipped-1)}
	}
	switch old, _ := d.From.Formula(f.Name); {
	case f.Name == "" || strings.TrimSpace(f.Text) == "":
		return mistake("Write a formula, such as log(x) or x^2.")
	case t.Column(f.Name) != nil && (skipped == 0 || old.Text == strings.TrimSpace(f.Text)):
		return d, f.Name, nil
	case t.Column(f.Name) != nil:
		return mistake("There is a column of that name already.")
	case len(d.From.Formulas) >= MaxFormulas:
		return mistake("There are as many computed columns as there can be. Remove one first.")
	}
	column, reads, err := t.Compute(f.Name, f.Text)
	if wrong, ok := errors.AsType[*table.FormulaError](err); ok {
		wrong.From, wrong.To = wrong.From+skipped, wrong.To+skipped
	}
	if err != nil {
		return d, "", err
	}
	if t.Len() > 0 && lists.Every(column.Numbers, math.IsNaN) {
		return mistake("This is undefined in every row.")
	}
	for _, name := range reads {
		inner, _ := d.From.Formula(name)
		f.Uses = append(append(f.Uses, inner.Uses...), name)
	}
	slices.Sort(f.Uses)
	f.Name, f.Text, f.Uses = shorten(f.Name), strings.TrimSpace(f.Text), slices.Compact(f.Uses)
	from := *d.From
	from.Formulas = append(slices.Clip(from.Formulas), f)
	d.From = &from
	return d, f.Name, nil
}

// following lists the coordinates that are further inputs, and that a formula makes of a point's other numbers.
func (d Data) following() (coordinates []int) {
	if d.From == nil || len(d.From.Formulas) == 0 {
		return nil
	}
	shown := lists.Map(d.columnUses(), func(use columnUse) string { return use.column })
	for j, name := range shown {
		if f, found := d.From.Formula(name); found && j >= 2 && d.From.needsOnly(f, shown) {
			coordinates = append(coordinates, j)
		}
	}
	return coordinates
}

// Follows reports whether input j is computed from a point's other numbers, as x² is from x.
func (d Data) Follows(j int) bool { return slices.Contains(d.following(), j+1) }

// Follower returns a function that brings up to date each input of a point that [Data.Follows] the others. Where a
// formula is undefined its input stays as it is, and defined is false. It is nil if no input follows, and it needs no
// table.
func (d Data) Follower() func(Point) (_ Point, defined bool) {
	following := d.following()
	if following == nil {
		return nil
	}
	// The formulas read a table of one row, which each point fills in its turn.
	all, row := d.columnUses(), table.Table{}
	given, made := map[int]*float64{}, map[int]*float64{}
	add := func(name string) *float64 {
		row.Columns = append(row.Columns, table.Column{Name: name, Kind: table.Number, Numbers: []float64{0}})
		return &row.Column(name).Numbers[0]
	}
	for j, c := range all {
		if !slices.Contains(following, j) && c.column != "" && c.level == "" && row.Column(c.column) == nil {
			given[j] = add(c.column)
		}
	}
	var steps []func()
	for _, f := range d.From.Formulas {
		if at, sound := row.Term(f.Text); sound && row.Column(f.Name) == nil {
			value := add(f.Name)
			steps = append(steps, func() { *value = at(0) })
		}
	}
	for _, j := range following {
		if c := row.Column(all[j].column); c != nil {
			made[j] = &c.Numbers[0]
		}
	}
	if len(made) == 0 {
		return nil
	}
	var busy sync.Mutex
	return func(p Point) (Point, bool) {
		busy.Lock()
		defer busy.Unlock()
		for j, value := range given {
			if *value = p.Coordinate(j); all[j].log {
				*value = fromLog(*value)
			}
		}
		for _, step := range steps {
			step()
		}
		inputs, defined := p.Inputs.Values(), true
		for k := range inputs {
			const noise = 1e-12 // of a logarithm, there and back
			switch value := made[k+2]; {
			case value == nil:
			case !within(models.MaxCoordinate, *value):
				defined = false
			case math.Abs(*value-inputs[k]) > noise*math.Abs(*value):
				inputs[k] = *value
			}
		}
		p.Inputs = models.NewInputs(inputs...)
		return p, defined
	}
}

// Recomputed returns what [Data.Follower] makes of some points. Where nothing follows, defined is nil.
func (d Data) Recomputed(points []Point) (_ []Point, defined []bool) {
	follow := d.Follower()
	if follow == nil {
		return points, nil
	}
	points, defined = slices.Clone(points), make([]bool, len(points))
	for i, p := range points {
		points[i], defined[i] = follow(p)
	}
	return points, defined
}
