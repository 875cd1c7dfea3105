package notebook

import (
	"math"
	"slices"
	"sync"

	"marginalia/models"
	"marginalia/models/table"
)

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

// Follower returns a function that brings up to date each input of a point that [Data.Follows] the others. Where a
// formula is undefined its input stays as it is, and defined is false. It is nil if no input follows, and it needs no
// table.
func (d Data) Follower() func(Point) (_ Point, defined bool) {
	if d.From == nil || len(d.From.Formulas) == 0 {
		return nil
	}
	// The formulas read a table of one row, which each point fills in its turn.
	all, row := d.coordinates(), table.Table{}
	given, made := map[int]*float64{}, map[int]*float64{}
	add := func(name string) *float64 {
		row.Columns = append(row.Columns, table.Column{Name: name, Kind: table.Number, Numbers: []float64{0}})
		return &row.Column(name).Numbers[0]
	}
	var following []int
	for j, c := range all {
		if _, follows := d.dependent(all, j); follows {
			following = append(following, j)
		} else if c.column != "" && c.level == "" && row.Column(c.column) == nil {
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
	return func(p Point) (_ Point, defined bool) {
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
		inputs := make([]float64, p.Inputs.Len())
		defined = true
		for k := range inputs {
			const noise = 1e-12 // of a logarithm, there and back
			inputs[k] = p.Inputs.At(k)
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
