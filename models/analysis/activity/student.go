// Package activity prepares a cell for the students of a live class, and measures what they hand in.
package activity

import (
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// ActivityObstacle says why a cell's points do not allow its activity, or is empty.
func ActivityObstacle(cell notebook.Cell, sets notebook.Sets) string {
	data := sets[cell.Data]
	source, _ := analysis.SourceOf(data)
	switch {
	case cell.Activity == notebook.Gathering:
		return ""
	case len(data.InputLabels) > 0:
		return "This needs points that lie in the plane, and these have further inputs."
	case cell.Classifies() && len(data.Classes) > 2:
		return "This needs two classes, and these points have more."
	case cell.Activity == notebook.Lines && len(data.Points) == 0:
		return "The class needs points to draw a line through. Stop, and add some first."
	case cell.Activity == notebook.Samples && !source.Seeded:
		return "Only generated points have a truth to sample. Stop, and choose a set such as a line or moons under Data."
	case cell.Activity == notebook.Samples && len(cell.Fits) == 0:
		return "This cell has no fit to make on each sample. Stop, and add one first."
	}
	return ""
}

// KeepsTasks reports whether a cell's tasks still stand during its activity. They stay or go together,
// since the class's results know each by its place.
func KeepsTasks(cell notebook.Cell) bool {
	if cell.Activity == notebook.Lines {
		return !slices.ContainsFunc(cell.Tasks, func(task notebook.Task) bool { return !judgesDrawing(task) })
	}
	return cell.Activity != notebook.Gathering
}

// judgesDrawing reports whether a task is about the reader's own line, and tied to none of the fits that it replaces.
func judgesDrawing(task notebook.Task) bool {
	drawn := func(c notebook.Condition) bool {
		return c.Measure == analysis.MyLineMeasure || c.Measure == analysis.MyBoundaryMeasure
	}
	tied := func(c notebook.Condition) bool { return c.Fit != 0 }
	return slices.ContainsFunc(task.Conditions, drawn) && !slices.ContainsFunc(task.Conditions, tied)
}

// onePane puts every fit of a cell on one pair of axes, and on points of the cell's own.
func onePane(cell notebook.Cell, data notebook.Data) (notebook.Cell, notebook.Sets) {
	cell.Data, cell.Layout, cell.Tab = "class-"+cell.ID, notebook.Overlaid, ""
	cell.MyLine, cell.MyBoundary, cell.Input, cell.Machine = nil, nil, 0, nil
	cell.Fits = slices.Clone(cell.Fits)
	for i := range cell.Fits {
		cell.Fits[i].Data = ""
	}
	return cell, notebook.Sets{cell.Data: data}
}

func unfit(cell notebook.Cell) notebook.Cell {
	cell.Fits, cell.Focus, cell.Show = []notebook.Fit{}, 0, nil
	return cell
}

// straightened leaves a cell with the one fit that a hand-drawn line is judged against.
func straightened(cell notebook.Cell) notebook.Cell {
	fit := notebook.Fit{Model: models.OLS}
	if cell.Classifies() {
		fit = notebook.Fit{Model: models.SVM}
		if cell.Focus > 0 {
			fit = cell.Fits[cell.Focus-1]
		}
	}
	fit.Style, fit.Params = 1, maps.Clone(fit.Params)
	fit.Set("kernel", nil)
	fit.Set("degree", nil)
	cell.Set("kernel", models.LookupKernel("").Name)
	cell.Set("intercept", nil)
	cell.Fits, cell.Focus, cell.Show = []notebook.Fit{fit}, 1, nil
	if !KeepsTasks(cell) {
		cell.Tasks = nil
	}
	return cell
}

// blank returns the axes and names of a cell's points, without the points.
func blank(cell notebook.Cell, sets notebook.Sets) notebook.Data {
	data := sets[cell.Data]
	cell.Input = 0
	data.View = new(cell.View(sets))
	data.Name, data.Credit, data.Source, data.InputLabels, data.Points = "", "", nil, nil, []notebook.Point{}
	return data
}

// ForStudent returns a checked cell as a student begins its activity: with a line to move and no fit until that is
// revealed, or with no points. For samples, the student's own take the place of the points returned.
func ForStudent(cell notebook.Cell, sets notebook.Sets, revealed bool) (notebook.Cell, notebook.Sets) {
	data, view := sets[cell.Data], cell.View(sets)
	switch cell.Activity {
	case notebook.Gathering:
		// A tap gives a point, whatever the author hid. The tasks were set on points that are no longer there.
		cell.Hidden = slices.DeleteFunc(slices.Clone(cell.Hidden), func(control string) bool { return control == "tools" })
		cell.Tasks = nil
		return onePane(unfit(cell), blank(cell, sets))
	case notebook.Samples:
		return onePane(cell, data)
	}
	data.View = &view
	cell, sets = onePane(straightened(cell), data)
	if cell.Classifies() {
		cell.MyBoundary = facingRight(analysis.LevelBoundary(cell, sets), data)
	} else {
		cell.MyLine = new(analysis.LevelLine(cell.View(sets), 0.1, 0.9))
	}
	if revealed {
		return cell, sets
	}
	// The boundary is still scored at the teacher's C.
	for name, value := range cell.Fits[0].Params {
		cell.Set(name, value)
	}
	cell.Hidden = append(slices.Clone(cell.Hidden), "tools") // a tap that misses a handle must add no point
	return unfit(cell), sets
}

// facingRight turns a level boundary so that most points are on their own side. +1 is the name that sorts last.
func facingRight(b *notebook.Boundary, data notebook.Data) *notebook.Boundary {
	right := 0
	for _, p := range data.Points {
		if (p.Y > b.Y[0]) == (data.Classes[p.Class] == slices.Max(data.Classes)) {
			right++
		}
	}
	if 2*right < len(data.Points) {
		b.X[0], b.X[1] = b.X[1], b.X[0]
	}
	return b
}

// AnotherSample draws a cell's generated points afresh, and keeps their names and axes.
func AnotherSample(cell notebook.Cell, sets notebook.Sets, seed uint32) (notebook.Data, error) {
	data := sets[cell.Data]
	if data.Source == nil {
		return data, models.Errorf(models.CodeInvalid, "These points are not generated.")
	}
	source := *data.Source
	source.Seed = seed
	drawn, err := analysis.Generate(data.Name, source)
	data.Points, data.Source, data.View = drawn.Points, drawn.Source, new(cell.View(sets))
	return data, err
}
