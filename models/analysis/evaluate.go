// Package analysis turns a notebook's cell into its fits, their names and their measures. Its sub-packages build on
// that: tabs, edits, the sentence, and each point's numbers. None is offered to other programs.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"marginalia/models"
	"marginalia/models/budget"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// TimeBudget is shared by all the fits of a cell, and again by those of its open tab.
const TimeBudget = 10 * time.Second

// Evaluation is a cell with its numbers.
type Evaluation struct {
	Cell notebook.Cell
	Sets notebook.Sets
	View notebook.View
	// Sample holds the points of the fit in focus.
	*Sample
	// Fits has an entry for each of the cell's fits, also for those that failed.
	Fits []*Fit
	// Hidden holds the hidden fits, which are not run. Cell and Fits lack them: see [Evaluation.Written].
	Hidden []*Fit
	// Focus is nil in a cell without fits.
	Focus *Fit
	// Ghost is the dotted fit for comparison: without the marked outliers, or with them where the cell leaves them
	// out. Its Detail says which. It is nil if no point is marked.
	Ghost *Fit
	// Sketches holds the hand-placed marks that the figure carries.
	Sketches map[*HandMark]*Sketch
	// UsualStrength is 0 unless too strong a penalty has flattened the fit in focus. Then it is a λ or C that works.
	UsualStrength float64
	// Solved has an entry for each of the cell's tasks.
	Solved []TaskState
	// Readings has the live numbers of the cell's own words, and any others that have been read.
	Readings map[notebook.Mention]Reading
	// Past has the earlier steps, counted from 0, if their numbers have been read: see ReadPastSteps.
	Past map[int]*Evaluation

	samples  map[string]*Sample
	written  *notebook.Cell
	measures map[measureOfFit]*float64
	// standings are those of Compare, which several measures share. They are nil until compared, or if there are none.
	standings *study.Standings
	compared  bool
}

// Evaluate fits a cell. Data that cannot be fitted is no error: see Fit.Problem.
// To draw its figure with all its overlays, use overlays.Evaluate.
func Evaluate(ctx context.Context, cell notebook.Cell, sets notebook.Sets) (*Evaluation, error) {
	return Hints(nil).Evaluate(ctx, cell, sets)
}

// Evaluate fits a cell, starting from the hints. The result is certified as any other, but may differ in rounding.
func (hints Hints) Evaluate(ctx context.Context, cell notebook.Cell, sets notebook.Sets) (*Evaluation, error) {
	return hints.evaluate(ctx, cell, sets, (*Evaluation).judgeHandMarks, (*Evaluation).noticeFlattening,
		(*Evaluation).checkTasks, (*Evaluation).readOwnWords)
}

// Fitted is Evaluate without what only the cell's own figure and words show: hand-placed marks, tasks and live numbers.
func Fitted(ctx context.Context, cell notebook.Cell, sets notebook.Sets) (*Evaluation, error) {
	return Hints(nil).evaluate(ctx, cell, sets)
}

// evaluate runs the fits, and then any further steps within the same time.
func (hints Hints) evaluate(
	ctx context.Context, cell notebook.Cell, sets notebook.Sets, steps ...func(*Evaluation, context.Context) error,
) (*Evaluation, error) {
	e, err := visible(cell, sets)
	if err != nil || !cell.HasFigure() {
		return e, err
	}
	ctx, cancel := budget.WithTimeout(ctx, TimeBudget)
	defer cancel()
	if err := e.runFits(ctx, hints); err != nil {
		return nil, err
	}
	if e.Focus != nil {
		e.Sample = e.Focus.Sample // running may have narrowed it to one machine's
	}
	err = e.addGhost(ctx)
	for _, step := range steps {
		if err == nil {
			err = step(e, ctx)
		}
	}
	return e, err
}

// Unfitted checks a cell, and returns it with fits that have not been run.
func Unfitted(cell notebook.Cell, sets notebook.Sets) (*Evaluation, error) {
	cell, sets, err := notebook.Normalized(cell, sets)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{Cell: cell, Sets: sets, Sample: &Sample{}, samples: map[string]*Sample{}}
	if !cell.HasFigure() {
		return e, nil
	}
	for key, data := range sets {
		e.samples[key] = newSample(cell, key, data)
		e.samples[key].machine, e.samples[key].stored = chosenMachine(cell), sets[cell.Data].View
	}
	e.View, e.Sample = cell.View(sets), e.samples[cell.Data]
	for i, stored := range cell.Fits {
		e.Fits = append(e.Fits, e.newFit(i, stored))
	}
	if cell.Focus > 0 {
		e.Focus = e.Fits[cell.Focus-1]
		e.Sample = e.Focus.Sample
		e.focus = e.Focus
	}
	nameFits(e.Fits)
	return e, nil
}

// visible is Unfitted without the hidden fits. They are never run, so nothing can give them away.
func visible(cell notebook.Cell, sets notebook.Sets) (*Evaluation, error) {
	whole, err := Unfitted(cell, sets)
	if err != nil || !whole.Cell.HasFigure() || !whole.Cell.HidesFits() {
		return whole, err
	}
	e, err := Unfitted(whole.Cell.Visible(), whole.Sets)
	if err != nil {
		return nil, err
	}
	e.View, e.written = whole.View, &whole.Cell
	e.Hidden = slices.DeleteFunc(whole.Fits, func(fit *Fit) bool { return !fit.Stored.Hidden })
	return e, nil
}

// Written returns the cell as the notebook has it, with its hidden fits.
func (e *Evaluation) Written() notebook.Cell {
	if e.written != nil {
		return *e.written
	}
	return e.Cell
}

// NoFit says why the cell has no fit in focus.
func (e *Evaluation) NoFit() *Obstacle {
	if e.AllHidden() {
		return &Obstacle{Message: "The fit is hidden."}
	}
	return &Obstacle{Message: "This cell has no fit yet. Add one."}
}

// AllHidden reports whether the cell has fits, and shows none of them.
func (e *Evaluation) AllHidden() bool { return len(e.Fits) == 0 && len(e.Hidden) > 0 }

// Lead returns the fit in focus if it has a result, and else nil.
func (e *Evaluation) Lead() *Fit {
	if e.Focus.OK() {
		return e.Focus
	}
	return nil
}

// Problem says why the fit in focus has no result, or is nil.
func (e *Evaluation) Problem() *models.Error {
	if e.Focus == nil {
		return nil
	}
	return e.Focus.Problem
}

// Need returns the fit in focus, or why there is none.
func (e *Evaluation) Need() (*Fit, error) {
	switch {
	case e.Focus == nil:
		return nil, e.NoFit()
	case e.Focus.Problem != nil:
		return nil, e.Focus.Problem
	}
	return e.Focus, nil
}

// Succeeded lists the fits that have a result.
func (e *Evaluation) Succeeded() []*Fit { return lists.Keep(e.Fits, (*Fit).OK) }

// FocusFirst lists the fits, starting with the one in focus.
func (e *Evaluation) FocusFirst() []*Fit {
	return append(lists.Keep(e.Fits, func(f *Fit) bool { return f == e.Focus }),
		lists.Drop(e.Fits, func(f *Fit) bool { return f == e.Focus })...)
}

// SideBySide reports whether each fit has a pane of its own.
func (e *Evaluation) SideBySide() bool {
	return e.Cell.Layout == notebook.SideBySide && len(e.Fits) > 1
}

// Baseline is the line that the fit in focus is read against: the cell's first, if both are lines on the same points.
func (e *Evaluation) Baseline() *Fit {
	lead := e.Lead()
	if lead != nil && !e.SideBySide() && lead.IsLine() && e.Fits[0].IsLine() && e.Fits[0].Sample == lead.Sample {
		return e.Fits[0]
	}
	return lead
}

func (e *Evaluation) addGhost(ctx context.Context) error {
	of := e.Baseline()
	if of == nil || of.Data.Outliers() == 0 {
		return nil
	}
	ghost := *of.Whole()
	ghost.Request.ExcludeOutliers, ghost.Request.Predict = !of.Request.ExcludeOutliers, nil
	if err := ghost.runOnce(ctx); err != nil || !ghost.OK() || ghost.Provisional() {
		return err
	}
	if ghost.Detail = "with outliers"; ghost.Request.ExcludeOutliers {
		ghost.Detail = "without outliers"
	}
	ghost.Label = ghost.Short + " " + ghost.Detail
	e.Ghost = &ghost
	return nil
}

const (
	// A fit is flat if it explains less than flatShare of what it does at the usual strength,
	// where that explains at least leastExplained of y's variance.
	flatShare      = 0.2
	leastExplained = 0.1
)

// noticeFlattening sets UsualStrength.
func (e *Evaluation) noticeFlattening(ctx context.Context) error {
	fit := e.Lead()
	if fit == nil || e.Classified || fit.Metrics.R2 == nil || math.Abs(*fit.Metrics.R2) >= flatShare {
		return nil
	}
	strength := fit.Strength()
	usual := fit.Suggestions().Number(strength.Name)
	if usual == 0 || (fit.Params.Number(strength.Name)-usual)*float64(strength.Smoother) <= 0 {
		return nil
	}
	other, err := e.Refit(ctx, fit, models.Params{strength.Name: usual})
	if err == nil && other.OK() && *other.Metrics.R2 >= leastExplained && *fit.Metrics.R2 < flatShare**other.Metrics.R2 {
		e.UsualStrength = usual
	}
	return err
}

// Obstacle says why a tab has nothing to show. Other settings may change that.
type Obstacle struct {
	Message string
	// Remedy, if not nil, holds settings of the fit in focus that clear it, and Offer says so on a button.
	Remedy models.Params
	Offer  string
}

func (o *Obstacle) Error() string { return o.Message }

// Progress is called as slow work advances. It may be nil.
type Progress func(done, total int)

// Compute runs one tab's work within TimeBudget. A refusal or a time-out comes back as an Obstacle, not as an error.
func Compute[T any](ctx context.Context, work func(context.Context) (T, error)) (T, *Obstacle, error) {
	ctx, cancel := budget.WithTimeout(ctx, TimeBudget)
	defer cancel()
	numbers, err := work(ctx)
	if err == nil {
		return numbers, nil, nil
	}
	var none T
	if obstacle, ok := errors.AsType[*Obstacle](err); ok {
		return none, obstacle, nil
	}
	problem, err := asProblem(err)
	if problem == nil {
		return none, nil, err
	}
	return none, &Obstacle{Message: problem.Message}, nil
}

func asProblem(err error) (*models.Error, error) {
	if errors.Is(err, context.DeadlineExceeded) {
		message := fmt.Sprintf("This took more than %.0f seconds. Try fewer points, or standardize.", TimeBudget.Seconds())
		return &models.Error{Code: models.CodeOutOfReach, Message: message}, nil
	}
	if problem, ok := errors.AsType[*models.Error](err); ok {
		return problem, nil
	}
	return nil, err
}
