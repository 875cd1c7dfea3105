package notebook

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/study"
)

// Tabs under a figure.
const (
	TabPoints    = "points"
	TabEquations = "equations"
	TabPins      = "pins"
	TabSweep     = "sweep"
	TabWeights   = "weights"
	TabKernel    = "kernel"
	TabSGD       = "sgd"
	TabCrossval  = "crossval"
	TabTest      = "test"
)

// Tabs lists the cell's tabs in the order shown.
func (c Cell) Tabs() []string {
	if c.Type == SVM {
		return []string{TabPoints, TabEquations, TabPins, TabSweep, TabKernel, TabSGD, TabCrossval, TabTest}
	}
	return []string{TabPoints, TabEquations, TabPins, TabSweep, TabWeights, TabKernel, TabCrossval, TabTest}
}

// Panel holds the numbers behind one tab: at most one of the pointers is set.
type Panel struct {
	*Evaluation
	Tab string
	// Obstacle says why the tab has nothing to show, and Remedy holds parameters that would clear it.
	Obstacle string
	Remedy   models.Params

	Worked  *Worked
	Sweep   *Sweep
	Weights *WeightSpace
	Kernel  *KernelView
	Descent *study.Descent
	Scores  *study.Scores
}

// obstacle is a refusal that other parameters would lift.
type obstacle struct {
	message string
	remedy  models.Params
}

func (o *obstacle) Error() string { return o.message }

// Open computes one tab. Progress, if not nil, hears from work that may be slow.
func (e *Evaluation) Open(ctx context.Context, tab string, progress func(done, total int)) (*Panel, error) {
	if !e.Cell.HasFigure() {
		return nil, invalid("A %s cell has no figure.", e.Cell.Type)
	}
	if err := oneOf("A tab", tab, e.Cell.Tabs()...); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeBudget)
	defer cancel()
	p := &Panel{Evaluation: e, Tab: tab}
	var err error
	switch tab {
	case TabEquations:
		p.Worked, err = e.work(ctx)
	case TabSweep:
		p.Sweep, err = e.sweep(ctx)
	case TabWeights:
		p.Weights, err = e.weightSpace(ctx)
	case TabKernel:
		p.Kernel, err = e.kernelView(ctx)
	case TabSGD:
		p.Descent, err = e.descend(ctx)
	case TabCrossval:
		p.Scores, err = e.crossValidate(ctx, progress)
	}
	if blocked, ok := err.(*obstacle); ok { //nolint:errorlint // never wrapped
		p.Obstacle, p.Remedy = blocked.message, blocked.remedy
		return p, nil
	}
	problem, err := asProblem(err)
	if problem != nil {
		p.Obstacle = problem.Message
	}
	return p, err
}

func (e *Evaluation) descend(ctx context.Context) (*study.Descent, error) {
	if params := e.Cell.Params; params.Text("kernel") != "linear" || params.Bool("hard_margin") {
		return nil, &obstacle{"SGD here works on the soft-margin primal with the linear kernel.", models.Params{"kernel": "linear", "hard_margin": false}}
	}
	if e.Lead == nil {
		return nil, e.Problem
	}
	return study.Descend(ctx, e.Lead.Request, e.Lead.Result, uint64(e.Cell.Study.StepSeed), 0, e.Cell.Study.Step)
}

func (e *Evaluation) crossValidate(ctx context.Context, progress func(done, total int)) (*study.Scores, error) {
	if e.Cell.Params.Bool("hard_margin") {
		return nil, &obstacle{"A hard margin has no C to choose.", models.Params{"hard_margin": false}}
	}
	request := e.request(e.Cell.tuned(), e.Cell.Params)
	strength := cellParameters[e.Cell.Type][e.Cell.Strength()]
	cv := study.CrossValidation{
		Request: request, Folds: e.Cell.Study.Folds, Seed: uint64(e.Cell.Study.FoldSeed),
		Values: logSpaced(strength.SliderMin, strength.SliderMax, 1+decades(strength)),
	}
	// Hundreds of fits more are affordable only on small data.
	if slices.Contains(e.Cell.Sweepable(), "gamma") && len(e.points) <= MaxHeatMapPoints {
		cv.Gammas = logSpaced(e.typicalGamma()/100, e.typicalGamma()*100, 9)
	}
	return study.CrossValidate(ctx, cv, progress)
}

// MaxHeatMapPoints is the most points for which cross-validation also varies γ.
const MaxHeatMapPoints = 400
