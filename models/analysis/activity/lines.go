package activity

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Lines has everyone place My line, or My boundary.
var Lines = Activity{
	Name: "lines", Title: "Everyone draws a line", Done: "drawn one", Results: "the lines",
	Prompt: "Draw your line.", Hint: "Drag its handles to where you think it is best.",
	Takes: TakesLine, Begin: beginLines, Gather: gatherLines,
	Obstacle: func(cell notebook.Cell, data notebook.Data) string {
		if why := offThePlane(cell, data); why != "" || len(data.Points) > 0 {
			return why
		}
		return "The class needs points to draw a line through. Stop, and add some first."
	},
	Secret: func(notebook.Cell) string { return "the optimum" },
	KeepsTasks: func(cell notebook.Cell) bool {
		return !slices.ContainsFunc(cell.Tasks, func(task notebook.Task) bool { return !judgesDrawing(task) })
	},
}

// judgesDrawing reports whether a task is about the reader's own line, and names no fit: the activity replaces those.
func judgesDrawing(task notebook.Task) bool {
	drawn := func(c notebook.Condition) bool {
		return slices.ContainsFunc(analysis.HandMarks, func(m *analysis.HandMark) bool { return m.Measure() == c.Measure })
	}
	tied := func(c notebook.Condition) bool { return c.Fit != 0 }
	return slices.ContainsFunc(task.Conditions, drawn) && !slices.ContainsFunc(task.Conditions, tied)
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
	fit.Style, fit.Hidden, fit.Params = 1, false, maps.Clone(fit.Params)
	fit.Set("kernel", nil)
	fit.Set("degree", nil)
	cell.Set("kernel", models.LookupKernel("").Name)
	cell.Set("intercept", nil)
	cell.Fits, cell.Focus, cell.Show = []notebook.Fit{fit}, 1, nil
	return cell
}

// beginLines gives a student a line to move, and no fit until that is revealed.
func beginLines(cell notebook.Cell, sets notebook.Sets, revealed bool) (notebook.Cell, notebook.Sets) {
	data := sets[cell.Data]
	data.View = new(cell.View(sets))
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
	// A tap that misses a handle must add no point.
	controls := []string{"view", "residuals"}
	for _, m := range analysis.HandMarks {
		controls = append(controls, m.Name)
	}
	cell.Controls = slices.DeleteFunc(controls, func(control string) bool { return !cell.Offers(control) })
	return unfit(cell), sets
}

// facingRight turns a level boundary so that most points are on their own side. +1 is the name that sorts last.
func facingRight(b *notebook.Boundary, data notebook.Data) *notebook.Boundary {
	right := lists.Count(data.Points, func(p notebook.Point) bool {
		return (p.Y > b.Y[0]) == (data.Classes[p.Class] == slices.Max(data.Classes))
	})
	if 2*right < len(data.Points) {
		b.X[0], b.X[1] = b.X[1], b.X[0]
	}
	return b
}

// gatherLines overlays hand-drawn lines or boundaries on a checked cell's points, and once revealed the optimum.
func gatherLines(
	ctx context.Context, cell notebook.Cell, sets notebook.Sets, given Given, revealed bool,
) (*Crowd, error) {
	data := sets[cell.Data]
	data.View = new(cell.View(sets))
	if cell = straightened(cell); !revealed {
		cell = unfit(cell)
	}
	cell.Residuals = "none"
	c, err := NewCrowd(ctx, cell, data)
	if err != nil {
		return nil, err
	}
	if c.Lines = given.Lines; c.Lead() != nil && len(c.Lines) > 0 {
		c.Summary = c.judgeLines()
	}
	return c, nil
}

func (c *Crowd) judgeLines() string {
	best := c.Lead()
	if c.Classified {
		return c.judgeBoundaries()
	}
	least := math.Inf(1)
	for _, line := range c.Lines {
		if sum := c.SquaredError(line); sum < least { // unlike min, this passes over a NaN
			least = sum
		}
	}
	// Past this, the optimum's error is only rounding, or the line is nowhere near.
	const largestExcess = 1e6
	if excess := 100 * (least - best.Loss) / best.Loss; excess < largestExcess {
		return fmt.Sprintf("The closest line has %s%% more squared error than %s.",
			notation.Number(max(0, excess), 2), best.Label)
	}
	return ""
}

func (c *Crowd) judgeBoundaries() string {
	best, used := c.Lead(), c.Used()
	var wrong []int
	for _, l := range c.Lines {
		wrong = append(wrong, len(lists.Drop(used, func(i int) bool {
			left := (l.X[1]-l.X[0])*(c.Points[i].Y-l.Y[0]) - (l.Y[1]-l.Y[0])*(c.Points[i].X-l.X[0])
			return left*best.Sign(i) > 0
		})))
	}
	return fmt.Sprintf("The class’s best boundary has %s on the wrong side, and the optimum has %d.",
		notation.Plural(slices.Min(wrong), "point"), len(slices.DeleteFunc(used, best.Right)))
}
