package overlays

import (
	"context"
	"errors"
	"slices"
	"time"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/budget"
	"marginalia/models/notebook"
)

// workTime is shared by all overlays. It is short, since the figure waits for it.
const workTime = 3 * time.Second

// Work computes numbers of one type for a fit. Overlays that share it have it done once.
type Work[T any] struct {
	// What names the numbers, in the plural.
	What string
	Run  func(context.Context, *analysis.Evaluation, *analysis.Fit) (T, error)
}

// Of returns the numbers for a fit, or the zero value if it has none.
func (w *Work[T]) Of(fit *analysis.Fit) (numbers T) {
	if fit != nil {
		numbers, _ = fit.Computed[w].(T)
	}
	return numbers
}

type worker interface {
	// result returns the numbers, or an error for the reader that says why there are none.
	result(context.Context, *analysis.Evaluation, *analysis.Fit) (any, error)
}

func (w *Work[T]) result(ctx context.Context, e *analysis.Evaluation, fit *analysis.Fit) (any, error) {
	numbers, err := w.Run(ctx, e, fit)
	if problem, refused := errors.AsType[*models.Error](err); refused {
		return errors.New(problem.Message), nil
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("Time ran out before the " + w.What + " were computed. Use fewer points."), nil
	}
	return numbers, err
}

// Compute does the work of the overlays that are on. An evaluation needs that before its figure or words are drawn.
func Compute(ctx context.Context, e *analysis.Evaluation) (err error) {
	on := slices.DeleteFunc(switchedOn(e), func(o *Overlay) bool { return o.Computes == nil })
	if len(on) == 0 {
		return nil
	}
	// The quick bands stand after the slow samples in the menu, and must not be left without time.
	slices.Reverse(on)
	ctx, cancel := budget.WithTimeout(ctx, workTime)
	defer cancel()
	for _, fit := range leading(e) {
		fit.Computed = map[any]any{}
		for _, o := range on {
			if !fit.OK() || !o.Applies(e, fit) || fit.Computed[o.Computes] != nil {
				continue
			}
			if fit.Computed[o.Computes], err = o.Computes.result(ctx, e, fit); err != nil {
				return err
			}
		}
	}
	return nil
}

// Evaluate is [analysis.Evaluate] and then [Compute], within one time budget.
func Evaluate(ctx context.Context, cell notebook.Cell, sets notebook.Sets) (*analysis.Evaluation, error) {
	ctx, cancel := budget.WithTimeout(ctx, analysis.TimeBudget)
	defer cancel()
	e, err := analysis.Evaluate(ctx, cell, sets)
	if err != nil {
		return nil, err
	}
	return e, Compute(ctx, e)
}

// EvaluateFigure evaluates the cell of a notebook that has an id, which must have a figure.
func EvaluateFigure(ctx context.Context, n *notebook.Notebook, id string) (*analysis.Evaluation, error) {
	cell, err := n.Cell(id)
	if err != nil {
		return nil, err
	}
	if !cell.HasFigure() {
		return nil, models.Errorf(models.CodeInvalid, "Cell %q is a %s cell, and has no figure.", id, cell.Type)
	}
	return Evaluate(ctx, cell, n.Data)
}

// EvaluateSlide evaluates each cell of a slide. Its figure reads the numbers of all its words.
func EvaluateSlide(ctx context.Context, slide []notebook.Cell, sets notebook.Sets) ([]*analysis.Evaluation, error) {
	var cells []*analysis.Evaluation
	for _, cell := range slide {
		e, err := Evaluate(ctx, cell, sets)
		if err != nil {
			return nil, err
		}
		cells = append(cells, e)
	}
	figure := cells[len(cells)-1]
	if err := figure.ReadPastSteps(ctx, sets); err != nil {
		return nil, err
	}
	return cells, figure.Read(ctx, notebook.Mentions(slide...))
}
