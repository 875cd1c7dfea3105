// Package activity declares what a figure can ask of a live class. Each activity is one file.
package activity

import (
	"context"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/notebook"
)

// An Activity sets every student to work on one figure. Its functions take checked cells.
type Activity struct {
	// Name is the value of a cell's "activity".
	Name string
	// Title offers it to the teacher, Done ends "12 of 60 have…", and Results ends "Show…".
	Title, Done, Results string
	// Prompt and Hint stand above a student's figure.
	Prompt, Hint string
	// Takes is what each student gives. It decides the phone's controls, the rows of the CSV and the field of Given.
	Takes Kind
	// Controls puts the fits and their settings beside the teacher's figure.
	Controls bool

	// Begin returns the cell as a student gets it.
	Begin func(cell notebook.Cell, sets notebook.Sets, revealed bool) (notebook.Cell, notebook.Sets)
	// Gather makes the teacher's figure from what the students have given.
	Gather func(ctx context.Context, cell notebook.Cell, sets notebook.Sets, given Given, revealed bool) (*Crowd, error)

	// The rest may be nil.

	// Obstacle says why a cell's points do not allow the activity, or is empty.
	Obstacle func(cell notebook.Cell, data notebook.Data) string
	// Secret names what the teacher can reveal, or is empty.
	Secret func(cell notebook.Cell) string
	// KeepsTasks reports whether the cell's tasks still stand. Without it they do not.
	KeepsTasks func(cell notebook.Cell) bool
}

// A Kind is a thing that a phone can give.
type Kind string

// The kinds.
const (
	TakesLine   Kind = "line"
	TakesPoints Kind = "points"
	TakesSample Kind = "sample"
)

// Given is what all the students have given.
type Given struct {
	Lines  []notebook.Line
	Points []notebook.Point
	// Seeds has one for each student's sample.
	Seeds []uint32
}

// All lists the activities as the menus do.
var All []Activity

func init() { Declare(Lines, Points, Samples) }

// Declare adds activities to the menus and to what a notebook may name. Call it before anything is served.
func Declare(activities ...Activity) {
	for _, a := range activities {
		All, notebook.Activities = append(All, a), append(notebook.Activities, a.Name)
	}
}

// Of returns a cell's activity, if it has one.
func Of(cell notebook.Cell) (Activity, bool) {
	at := slices.IndexFunc(All, func(a Activity) bool { return a.Name == cell.Activity })
	if at < 0 || !cell.HasFigure() {
		return Activity{}, false
	}
	return All[at], true
}

// Obstacle says why a cell's activity cannot begin, or is empty.
func Obstacle(cell notebook.Cell, sets notebook.Sets) string {
	if a, _ := Of(cell); a.Obstacle != nil {
		return a.Obstacle(cell, sets[cell.Data])
	}
	return ""
}

// HasTasks reports whether a cell's tasks stand, whatever its activity.
func HasTasks(cell notebook.Cell) bool {
	a, found := Of(cell)
	return !found || a.KeepsTasks != nil && a.KeepsTasks(cell)
}

// ForStudent returns a cell as a student begins its activity. It returns false if there is none, or it cannot begin.
func ForStudent(cell notebook.Cell, sets notebook.Sets, revealed bool) (notebook.Cell, notebook.Sets, bool) {
	a, found := Of(cell)
	if !found || Obstacle(cell, sets) != "" {
		return cell, sets, false
	}
	if !HasTasks(cell) {
		cell.Tasks = nil
	}
	cell, sets = a.Begin(cell, sets, revealed)
	return cell, sets, true
}

// offThePlane is an obstacle to activities that draw every student's line or fit on one pair of axes.
func offThePlane(cell notebook.Cell, data notebook.Data) string {
	switch {
	case len(data.InputLabels) > 0:
		return "This needs points that lie in the plane, and these have further inputs."
	case cell.Classifies() && len(data.Classes) > 2:
		return "This needs two classes, and these points have more."
	}
	return ""
}

// Crowd is a figure with what a whole class has given for it.
type Crowd struct {
	// Evaluation has the points and fits that stand in front.
	*analysis.Evaluation
	// Lines are drawn by hand, and Others are fitted to the students' samples.
	Lines  []notebook.Line
	Others []*analysis.Fit
	// Truth is the curve that the samples came from, once that is revealed.
	Truth func(x float64) float64
	// Summary says what the class's part shows, or is empty.
	Summary string
}

// NewCrowd makes a cell's fits on some points, in one pane.
func NewCrowd(ctx context.Context, cell notebook.Cell, data notebook.Data) (*Crowd, error) {
	cell.Tasks = nil
	cell, sets := onePane(cell, data)
	e, err := analysis.Evaluate(ctx, cell, sets)
	if err != nil {
		return nil, err
	}
	e.Ghost = nil // it would be lost among the class's lines
	return &Crowd{Evaluation: e}, nil
}

// onePane puts every fit of a cell on one pair of axes, and on points of the cell's own.
func onePane(cell notebook.Cell, data notebook.Data) (notebook.Cell, notebook.Sets) {
	cell.Data, cell.Layout, cell.Tab = "class-"+cell.ID, notebook.Overlaid, ""
	cell.Input, cell.Machine = 0, nil
	analysis.RemoveHandMarks(&cell)
	cell.Fits = slices.Clone(cell.Fits)
	for i := range cell.Fits {
		cell.Fits[i].Data = ""
	}
	return cell.WithoutSteps(), notebook.Sets{cell.Data: data}
}

func unfit(cell notebook.Cell) notebook.Cell {
	cell.Fits, cell.Focus, cell.Show = []notebook.Fit{}, 0, nil
	return cell
}
