package analysis

import (
	"context"
	"slices"
	"strconv"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// Python returns a script that reproduces every fit.
func (e *Evaluation) Python() (string, error) {
	scales := [2]notation.Scale{e.Data.XScale(), e.Data.YScale()}
	return study.Script(lists.Map(e.Fits, func(fit *Fit) study.Scripted {
		return study.Scripted{Name: fit.Label, Request: fit.Request, Result: fit.Whole().Result, Scales: scales}
	}))
}

// Varied lists the parameters across which a fit can be studied.
func (f *Fit) Varied() []models.Parameter { return study.Varied(f.Request.Model, f.Request.Params) }

// ValidationError cross-validates a request at its own settings. It is nil where that fails.
func ValidationError(ctx context.Context, request models.Request, folds int, seed uint32) *float64 {
	for _, p := range study.Varied(request.Model, request.Params) {
		if request.Params[p.Name] == nil {
			continue
		}
		scores, err := study.CrossValidate(ctx, study.CrossValidation{
			Request: request, Parameter: p.Name, Values: []float64{request.Params.Number(p.Name)},
			Folds: folds, Seed: uint64(seed),
		}, nil)
		unconverged := func(w models.Warning) bool { return w.Code == study.WarnNotConverged }
		if err != nil || slices.ContainsFunc(scores.Warnings, unconverged) {
			break
		}
		return &scores.Validation.Mean[0]
	}
	return nil
}

// Descend runs SGD on a fit's problem, up to the step that the cell shows.
func (f *Fit) Descend(ctx context.Context, s notebook.Study) (*study.Descent, error) {
	return study.Descend(ctx, f.Request, f.Result, uint64(s.StepSeed), 0, s.Step)
}

// ROCTab names the tab during which the figure's boundary follows the threshold.
const ROCTab = "roc"

// Threshold returns the f at which the figure draws a fit's boundary.
func (e *Evaluation) Threshold(fit *Fit) float64 {
	if e.Cell.Tab != ROCTab || fit != e.Lead() || !e.Classified || fit.Several() {
		return 0
	}
	return e.Cell.Study.Threshold
}

// Decisions returns a classifier's f at its test points if they are of both classes, and else at the fitted ones.
func (f *Fit) Decisions() (decisions []study.Decision, onTest bool, err error) {
	fitted, test, err := study.Decisions(f.Request, f.Result)
	if slices.ContainsFunc(test, func(d study.Decision) bool { return d.Positive != test[0].Positive }) {
		return test, true, err
	}
	return fitted, false, err
}

// EquationsTab names the tab during which the figure shows the probe.
const EquationsTab = "equations"

// Probe returns the x of the worked prediction.
func (e *Evaluation) Probe() float64 {
	if e.Cell.Study.Probe != nil {
		return *e.Cell.Study.Probe
	}
	return notation.RoundWithin(e.View.X, Along(e.View.X, 0.5))
}

// ProbePoint returns where the worked prediction is made. The inputs that are not on show are as typed, or else at
// their means.
func (e *Evaluation) ProbePoint() models.Point {
	at := e.Slice()(e.Probe())
	for j := range e.Inputs() {
		if value, typed := e.Cell.Study.ProbeInputs[probeKey(j)]; typed && j != e.Input {
			at = at.WithInput(j, value)
		}
	}
	whole, _ := e.Data.Recomputed([]notebook.Point{{X: at.X, Inputs: at.Inputs}})
	at.Inputs = whole[0].Inputs
	return at
}

// ProbePath is where a cell keeps one input of ProbePoint.
func (e *Evaluation) ProbePath(input int) string {
	if input == e.Input {
		return "cell.study.probe"
	}
	return "cell.study.probe_inputs." + probeKey(input)
}

func probeKey(input int) string { return "x" + strconv.Itoa(input+1) }
