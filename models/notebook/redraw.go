package notebook

import "marginalia/models/table"

// AsDrawn returns generated points in their own columns, whichever have been chosen since. Where those are lost, as
// they may be in a shared copy, it has the points as they were drawn.
func (d Data) AsDrawn(drawn Data, classified bool) Data {
	plain, err := d.Settled(classified)
	if err == nil {
		plain, err = plain.Choose(plainChoice(plain, drawn, classified))
	}
	if err != nil {
		drawn.Name = d.Name
		return drawn
	}
	for i := range plain.Points {
		plain.Points[i].Row = 0
	}
	plain.From, plain.Table = nil, nil
	return plain
}

// plainChoice takes the columns of a set's own table, if they are as many as were drawn.
func plainChoice(own, drawn Data, classified bool) (c table.Choice) {
	var names []string
	for _, column := range own.Table.Columns {
		if column.Kind.Numeric() {
			names = append(names, column.Name)
		}
	}
	if len(names) == 1+drawn.InputCount() {
		c = table.Choice{X: names[0], Y: names[1], Inputs: names[2:]}
	}
	if classified {
		c.Class = own.From.Class
	}
	return c
}

// ArrangedAs gives a new draw the formulas and the choice of columns that an old one has.
func (d Data) ArrangedAs(old Data, classified bool) (Data, error) {
	named := d
	if old.Table != nil { // its columns keep their names, whatever the axes are called by now
		if choice := plainChoice(old, d, classified); choice.X != "" {
			named.From = &Origin{ByHand: true, Choice: choice}
		}
	}
	next, err := named.Settled(classified)
	if err != nil {
		return next, err
	}
	next.From.Formulas = old.From.Formulas
	if next, err = next.Choose(old.From.Choice); err != nil {
		return d, nil //nolint:nilerr // a shared copy may lack the formula of an axis
	}
	if next.View = old.View; next.View != nil && !next.View.Holds(next.Points...) {
		next.View = nil
	}
	return next, nil
}
