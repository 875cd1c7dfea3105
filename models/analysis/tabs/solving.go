package tabs

import (
	"context"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/models/study/stepwise"
)

// SolvingTab names the tab during which the figure shows a solver's progress.
const SolvingTab = "sgd"

// Solving is the fit in focus, being solved step by step. One of the three runs is set.
type Solving struct {
	Gradient *stepwise.Gradient
	SGD      *study.Descent
	SMO      *stepwise.SMO
	// Step is the one on show, of Steps.
	Step, Steps int
	// ByHand says that SMO's last move is the reader's.
	ByHand bool
}

// TakesSGD reports whether a fit has the primal that SGD works on: a soft margin, with the linear kernel.
func TakesSGD(fit *analysis.Fit) bool {
	return fit.Has(models.OffersMargins) && fit.Form.Kernel.Straight && !fit.Hard()
}

// NewSolving computes the tab Step by step.
func NewSolving(ctx context.Context, e *analysis.Evaluation, _ SoFar[Solving]) (_ *Solving, err error) {
	s, fit, settings := &Solving{}, e.Focus, e.Cell.Study
	switch {
	case !e.Classified:
		return Descending(e, fit)
	case TakesSGD(fit) && settings.Solver != notebook.SMO:
		if s.SGD, err = fit.Descend(ctx, settings); err != nil {
			return nil, err
		}
		s.Steps = s.SGD.Steps
	default:
		moves := lists.Map(settings.Moves, func(move notebook.Move) stepwise.Move {
			return stepwise.Move{First: move.First - 1, Second: move.Second - 1, Alpha: move.Alpha}
		})
		if s.SMO, err = stepwise.Optimise(ctx, fit.Result, e.Points, e.Used(), settings.Step, moves); err != nil {
			return nil, err
		}
		if s.Steps = s.SMO.Steps; moves != nil && s.SMO.Moved != nil {
			last := moves[len(moves)-1]
			s.ByHand = s.SMO.Moved.Points == [2]int{last.First, last.Second}
		}
	}
	s.Step = min(max(settings.Step, 0), s.Steps)
	return s, nil
}

// Descending runs gradient descent on a regression.
func Descending(e *analysis.Evaluation, fit *analysis.Fit) (*Solving, error) {
	if weights, _ := fit.FeatureWeights(); len(weights) == 0 && fit.Form.Kernel.Straight {
		return nil, &analysis.Obstacle{Message: "These points settle no weight. Add some at other values of the inputs."}
	} else if len(weights) == 0 {
		return nil, needsLinear("Gradient descent moves the weights, and with this kernel they cannot be written out.")
	}
	g, err := stepwise.Descend(fit.Result, e.Cell.Study.Rate)
	if err != nil {
		return nil, err
	}
	return &Solving{Gradient: g, Step: min(max(e.Cell.Study.Step, 0), g.Steps), Steps: g.Steps}, nil
}

// Reach returns a range of the first α that holds the pair's best, within what the pair allows.
func Reach(p *stepwise.Pair) [2]float64 {
	const beyond = 1.5
	reach := beyond * max(p.Best-p.Before[0], p.Before[0]-p.Best, p.Before[0]/2, p.Before[1]/2)
	if reach == 0 {
		reach = 1
	}
	return [2]float64{max(p.Low, p.Best-reach), min(p.High, p.Best+reach)}
}
