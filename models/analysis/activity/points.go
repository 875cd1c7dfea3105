package activity

import (
	"context"

	"marginalia/models/analysis/sentence"
	"marginalia/models/notebook"
)

// Points has everyone give points, on the axes of the cell's data.
var Points = Activity{
	Name: "data", Title: "Everyone gives a point", Done: "given a point", Results: "the points",
	Prompt: "Give", Hint: "Tap the figure, or type. One too many replaces your oldest.",
	Takes: TakesPoints, Controls: true,
	Begin: func(cell notebook.Cell, sets notebook.Sets, _ bool) (notebook.Cell, notebook.Sets) {
		// A tap gives a point, whatever the author hid.
		return onePane(unfit(cell.WithControl("tools")), blank(cell, sets))
	},
	Gather: func(ctx context.Context, cell notebook.Cell, sets notebook.Sets, given Given, _ bool) (*Crowd, error) {
		c, err := NewCrowd(ctx, cell, GivenData(cell, sets, given.Points))
		if err == nil {
			c.Summary = sentence.Of(c.Evaluation)
		}
		return c, err
	},
}

// blank returns the axes and names of a cell's points, without the points.
func blank(cell notebook.Cell, sets notebook.Sets) notebook.Data {
	data := sets[cell.Data]
	cell.Input = 0
	data.View = new(cell.View(sets))
	data.Name, data.Credit, data.Source, data.InputLabels, data.Points = "", "", nil, nil, []notebook.Point{}
	data.From, data.Table, data.Groups = nil, nil, nil
	return data
}

// GivenData returns the points that a class has given, on a cell's axes for as long as those hold them.
func GivenData(cell notebook.Cell, sets notebook.Sets, points []notebook.Point) notebook.Data {
	data := blank(cell, sets)
	for _, p := range points {
		if !cell.Classifies() || p.Class >= len(data.Classes) {
			p.Class = 0
		}
		p.Group = 0
		data.Points = append(data.Points, p)
	}
	if data.Name, data.Given = "The class’s data", true; !data.View.Holds(data.Points...) {
		data.View = nil
	}
	return data
}
