package analysis

import (
	"context"
	"maps"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

// Fit is one model fitted to points. Once it has run, either Result or Problem is set.
type Fit struct {
	*models.Result
	Problem *models.Error
	Request models.Request
	// Index is its place among the cell's fits, and Stored its entry there.
	Index  int
	Stored notebook.Fit
	Form   notebook.Form
	Sample *Sample
	Data   notebook.Data
	Names
	// Computed holds what overlays have computed for the fit, by the work that did it.
	Computed map[any]any

	whole      *Fit
	projection *Projection
}

func (e *Evaluation) newFit(i int, stored notebook.Fit) *Fit {
	form, sample := e.Cell.Form(stored), e.samples[e.Cell.DataOf(stored)]
	return &Fit{
		Index: i, Stored: stored, Form: form, Sample: sample, Data: sample.Data,
		Request: models.Request{
			Model: form.Spec.Name, Params: form.Params, Points: sample.Points, ExcludeOutliers: sample.Excluding,
			InputNames: sample.InputNames(),
		},
	}
}

// Run returns an error only when the work was cancelled; a refusal becomes the fit's Problem.
func (f *Fit) Run(ctx context.Context) error { return f.take(models.Fit(ctx, f.Request)) }

func (f *Fit) take(result *models.Result, err error) error {
	f.Result, f.projection = result, nil
	f.Problem, err = asProblem(err)
	f.narrow()
	return err
}

// Vary returns a fit with some of its settings changed, not yet run.
func (e *Evaluation) Vary(fit *Fit, changes models.Params) *Fit {
	other := e.newFit(fit.Index, WithOwn(fit.Stored, changes))
	other.Names = fit.Names
	return other
}

// Only returns a regression with the same settings on some of its points, not yet run.
func (f *Fit) Only(keep func(notebook.Point) bool) *Fit {
	other, sample := *f, *f.Sample
	other.Data.Points = lists.Keep(f.Data.Points, keep)
	sample.Data, sample.Points = other.Data, other.Data.ModelPoints(false)
	other.Sample, other.Request.Points, other.Request.Predict, other.Computed = &sample, sample.Points, nil, nil
	return &other
}

// Refit runs a fit again with some of its settings changed.
func (e *Evaluation) Refit(ctx context.Context, fit *Fit, changes models.Params) (*Fit, error) {
	other := e.Vary(fit, changes)
	return other, other.Run(ctx)
}

// WithOwn gives a fit values of its own.
func WithOwn(fit notebook.Fit, changes models.Params) notebook.Fit {
	if leavesPolynomials(changes) {
		fit.Set("degree", nil)
	}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		fit.Set(name, changes[name])
	}
	return fit
}

// leavesPolynomials reports whether changes choose a kernel that a fit's own degree would overrule.
func leavesPolynomials(changes models.Params) bool {
	return changes["kernel"] != nil && !models.LookupKernel(changes.Text("kernel")).Powers
}

// OK reports whether there is a fit, and it has a result.
func (f *Fit) OK() bool { return f != nil && f.Result != nil }

// Has reports whether there is a fit, and its model offers these. Margins, α and the like belong to
// one machine, so a fit of several has none.
func (f *Fit) Has(offers models.Offer) bool {
	return f != nil && f.Form.Spec.Has(offers) && (!f.Several() || offers&machineOffers == 0)
}

// Provisional reports whether the fit stopped before it reached its optimum.
func (f *Fit) Provisional() bool { return f.OK() && f.Warned("not_converged") }

// Boundless reports whether a classifier's best w is 0.
func (f *Fit) Boundless() bool { return f.Warned("no_boundary") && !f.Several() }

// Unsettled reports whether several sets of weights fit the points equally well.
func (f *Fit) Unsettled() bool { return f.Warned("not_unique") }

// Refused reports whether the fit has failed for this reason.
func (f *Fit) Refused(code string) bool { return f.Problem != nil && f.Problem.Code == code }

// Strength returns the parameter that trades fit against smoothness. It has no name if the model has none.
func (f *Fit) Strength() models.Parameter {
	p, _ := f.Form.Parameter(f.Form.Spec.Strength)
	return p
}

// Hard reports whether the fit has a hard margin, and so no use for C.
func (f *Fit) Hard() bool { return f.Form.Params.Bool(f.Strength().Unless) }

// LineSlope returns the slope of a regression fit that is a straight line.
func (f *Fit) LineSlope() (float64, bool) {
	if !f.OK() {
		return 0, false
	}
	return f.Slope()
}

// IsLine reports whether the fit is a straight line that the points settle.
func (f *Fit) IsLine() bool {
	_, straight := f.LineSlope()
	return straight && !f.Unsettled()
}

// Sign returns y, +1 or −1, for point i of a classifier of two classes. It is 0 for a point of neither.
func (f *Fit) Sign(i int) float64 { return f.Signs[i] }

// PredictedClass returns the class that a classifier gives to point i.
func (f *Fit) PredictedClass(i int) string { return f.Classes[f.Predicted[i]] }

// Right reports whether a classifier predicts point i's own class.
func (f *Fit) Right(i int) bool { return f.PredictedClass(i) == f.Sample.Points[i].Class }
