package edit

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/table"
)

// choose changes one part of the choice of columns. The edit's name says which:
//
//	(none)               nothing changes, but points that have no table get one
//	x, y, class, group   To is a column, or empty for none
//	x_log, y_log         To is a switch
//	input                To is a column, which comes or goes
//	inputs               To is "all", or else there are no further inputs
//	where, not_where     To is a filter, which comes or goes; an empty one takes them all away
func (d *Edited) choose(ctx context.Context, edit Edit) error {
	data, err := d.Data[d.Key()].Settled(d.Cell.Classifies())
	if err != nil {
		return err
	}
	return d.chooseFrom(ctx, data, edit)
}

func (d *Edited) chooseFrom(ctx context.Context, data notebook.Data, edit Edit) error {
	choice, err := changedChoice(data, edit)
	if err != nil {
		return err
	}
	offered := data.Headings()
	for _, name := range choice.Columns() {
		if !slices.ContainsFunc(offered, func(h notebook.Heading) bool { return h.Name == name }) {
			return invalid("There is no column of numbers or categories called %.40q.", name)
		}
	}
	if d.Cell.Classifies() == (choice.Class == "") || choice.Y == "" && !d.Cell.Classifies() {
		return invalid("A regression predicts a column of numbers, and a classifier one of classes.")
	}
	next, err := data.Choose(choice)
	if err != nil {
		return err
	}
	if len(next.Points) == 0 && len(data.Points) > 0 {
		return invalid("No row would be left, so nothing was changed.")
	}
	if edit.Name == "group" && !d.Cell.Classifies() && (data.From.Group == "") != (choice.Group == "") {
		d.show(notebook.GroupFits, choice.Group != "")
	}
	return d.takeChosen(ctx, next)
}

// takeChosen gives the fit in focus other points of its table. The cell starts afresh only if the axes,
// the inputs or the column of classes have changed.
func (d *Edited) takeChosen(ctx context.Context, next notebook.Data) error {
	old := d.Data[d.Key()].WithOrigin(d.Cell.Classifies())
	now, then := next.From, old.From
	d.Data[d.Key()] = next
	d.split()
	sameAxes := now.X == then.X && now.Y == then.Y && now.XLog == then.XLog && now.YLog == then.YLog
	sameInputs := slices.Equal(now.Inputs, then.Inputs) && next.InputCount() == old.InputCount()
	if sameAxes && sameInputs && now.Class == then.Class {
		if d.Cell.Study.Selected, d.Cell.Study.Other = 0, 0; !slices.Equal(next.Classes, old.Classes) {
			d.Cell.Machine = nil
		}
		return d.tune(ctx)
	}
	if len(d.Cell.DataKeys()) > 1 && !sameAxes {
		d.setView(nil)
	}
	if source, _ := analysis.SourceOf(next); !source.Seeded && next.Name == source.Title {
		next = d.Data[d.Key()]
		next.Name, _, _ = strings.Cut(next.Name, ":") // the rest names its first columns
		d.Data[d.Key()] = next
	}
	d.Cell.Input = 0
	return d.startAfresh(ctx, d.unlikeAxes(next))
}

func changedChoice(data notebook.Data, edit Edit) (table.Choice, error) {
	c := data.From.Choice
	name, _ := edit.To.(string)
	without := func(name string) []string {
		return lists.Drop(c.Inputs, func(input string) bool { return input == name })
	}
	switch edit.Name {
	case "":
	case "x":
		c = onAxis(c, name)
	case "y":
		c = swapped(onAxis(swapped(c), name))
	case "x_log":
		c.XLog = edit.on()
	case "y_log":
		c.YLog = edit.on()
	case "class":
		if name == c.X || name == c.Y {
			return c, invalid("%.40q is on an axis. Put another column there first.", name)
		}
		if name != c.Class {
			c.Class, c.Classes, c.Positive, c.Negative, c.Inputs = name, nil, "", "", without(name)
		}
	case "group":
		c.Group = name
	case "input":
		if others := without(name); len(others) < len(c.Inputs) || slices.Contains([]string{c.X, c.Y, c.Class}, name) {
			c.Inputs = others
		} else {
			c.Inputs = slices.Concat(others, []string{name})
		}
	case "inputs":
		if c.Inputs = nil; name == "all" {
			return withAllInputs(data, c)
		}
	case "where", "not_where":
		return withFilter(c, edit)
	default:
		return c, invalid("A choice of columns has no part called %.40q.", edit.Name)
	}
	if c.Class != "" && (c.Class == c.X || c.Class == c.Y) {
		return c, invalid("%.40q is what is predicted, so it cannot be on an axis.", c.Class)
	}
	return c, nil
}

func swapped(c table.Choice) table.Choice {
	c.X, c.Y, c.XLog, c.YLog = c.Y, c.X, c.YLog, c.XLog
	return c
}

// onAxis makes a column x. If it was y or a further input, the old x takes its place there.
func onAxis(c table.Choice, name string) table.Choice {
	switch i := slices.Index(c.Inputs, name); {
	case name == c.X:
		return c
	case name == c.Y:
		return swapped(c)
	case i >= 0:
		c.Inputs = slices.Clone(c.Inputs)
		c.Inputs[i] = c.X
		c.Inputs = slices.DeleteFunc(c.Inputs, func(input string) bool { return input == "" })
	}
	c.X, c.XLog = name, false
	return c
}

// withAllInputs leaves out a column that is computed from what is predicted, or that it is computed from.
func withAllInputs(data notebook.Data, c table.Choice) (table.Choice, error) {
	t, err := data.Rows()
	if err != nil {
		return c, err
	}
	predicted := cmp.Or(c.Class, c.Y)
	made, _ := data.From.Formula(predicted)
	c.Inputs = slices.DeleteFunc(t.OtherInputs(c), func(name string) bool {
		f, _ := data.From.Formula(name)
		return slices.Contains(f.Uses, predicted) || slices.Contains(made.Uses, name)
	})
	return c, nil
}

// withFilter lets "is" take the place of the column's other filters, which it would contradict or make idle.
func withFilter(c table.Choice, edit Edit) (table.Choice, error) {
	var f table.Filter
	text, err := json.Marshal(edit.To)
	if err != nil || json.Unmarshal(text, &f) != nil {
		return c, invalid("A filter has a column, a comparison and a value.")
	}
	f.Value = strings.TrimSpace(f.Value)
	adds := edit.Name == "where"
	c.Where = lists.Drop(c.Where, func(old table.Filter) bool {
		replaced := old.Column == f.Column && (f.Is == "=" || old.Is == "=" || old.Is == f.Is && f.Is != "!=")
		return old == f || f.Column == "" || adds && replaced
	})
	if adds && f.Column != "" {
		c.Where = append(c.Where, f)
	}
	if adds && f.Column == c.Class && c.Positive == "" && c.Negative == "" && f.Is == "=" {
		return c, invalid("A classifier needs two classes. Leave some out with “is not”.")
	}
	return c, nil
}
