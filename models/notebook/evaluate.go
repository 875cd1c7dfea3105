package notebook

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"marginalia/models"
	"marginalia/models/dataset"
)

// timeBudget is shared by all the fits of a cell, and again by those of its panel.
const timeBudget = 10 * time.Second

// Fit is one model fitted to a cell's points. Either Result or Problem is set.
type Fit struct {
	*models.Result
	// Name is ols, ridge, huber or svm, whichever kernel is in use.
	Name string
	// Title is short, for tables; Label adds the setting, for figures.
	Title, Label string
	Request      models.Request
	Problem      *models.Error
}

// Provisional reports whether the fit stopped short of a proven optimum that exists.
func (f *Fit) Provisional() bool { return f.Warned("not_converged") }

// Evaluation is a cell with its numbers.
type Evaluation struct {
	Cell Cell
	Data Data
	View View
	// Fits are those that are shown and succeeded.
	Fits []*Fit
	// Lead is the fit whose residuals or roles are drawn. It is nil without fits.
	Lead *Fit
	// Ghost is Lead with the outliers switched the other way, or nil.
	Ghost *Fit
	Pins  []*Fit
	// MyLine is nil without a hand-drawn line, or points to judge it by.
	MyLine *LineScore
	// Problem says why a fit is missing.
	Problem *models.Error
	// Solved has an entry for each of the cell's tasks.
	Solved []TaskState

	points []models.Point
}

// Evaluate fits a cell. Data that cannot be fitted is no error: see Evaluation.Problem.
func Evaluate(ctx context.Context, cell Cell, data Data) (*Evaluation, error) {
	if err := Normalize(&cell, &data); err != nil {
		return nil, err
	}
	e := Unfitted(cell, data)
	if !cell.HasFigure() {
		return e, nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeBudget)
	defer cancel()
	for _, name := range cell.shownFits() {
		fit, err := e.fit(ctx, name, cell.Params)
		if err != nil {
			return nil, err
		}
		e.show(fit)
	}
	if err := first(e.addGhost(ctx), e.scoreMyLine(ctx)); err != nil {
		return nil, err
	}
	for _, pin := range cell.Pins {
		fit, err := e.fit(ctx, pin.Fit, pin.Params)
		if err != nil {
			return nil, err
		}
		fit.Label = fit.Describe()
		e.Pins = append(e.Pins, fit)
	}
	return e, e.checkTasks(ctx)
}

// EvaluateRequest fits an API request as a cell would. Any other regression comes with OLS, for comparison.
// The requested fit is the Lead; names, if any, label the axes.
func EvaluateRequest(ctx context.Context, request models.Request, names dataset.Set) (*Evaluation, error) {
	ctx, cancel := context.WithTimeout(ctx, timeBudget)
	defer cancel()
	result, err := models.Fit(ctx, request)
	if err != nil {
		return nil, err
	}
	cell := Cell{ID: "figure", Type: Regression, Params: result.Params, ExcludeOutliers: request.ExcludeOutliers, Residuals: "lines"}
	if request.Model == models.SVM {
		cell.Type = SVM
	}
	// A left-out point may be of neither class; it cannot be drawn as one.
	names.Points = slices.Clone(request.Points)
	for i, p := range names.Points {
		if !slices.Contains(result.Classes, p.Class) {
			names.Points[i].Class = ""
		}
	}
	data, err := NewData("", names)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{Cell: cell, Data: data, View: data.view(cell.Type), points: request.Points}
	name := request.Model
	if name == models.KernelRidge {
		name = models.Ridge
	}
	if name == models.Ridge || name == models.Huber {
		params := result.Params
		if request.Model != models.KernelRidge {
			params = params.With("kernel", "poly") // keeps the degree
		}
		ols, err := e.fit(ctx, models.OLS, params)
		if err != nil {
			return nil, err
		}
		e.show(ols)
	}
	request.Params = result.Params
	e.Lead = newFit(name, request)
	e.Lead.Result = result
	e.Fits = append(e.Fits, e.Lead)
	return e, e.addGhost(ctx)
}

// Unfitted returns a checked cell's points with no fit, to draw them alone.
func Unfitted(cell Cell, data Data) *Evaluation {
	if !cell.HasFigure() {
		return &Evaluation{Cell: cell}
	}
	return &Evaluation{Cell: cell, Data: data, View: data.view(cell.Type), points: data.modelPoints(cell.Type == SVM)}
}

func (e *Evaluation) show(fit *Fit) {
	if fit.Problem != nil {
		e.Problem = cmp.Or(e.Problem, fit.Problem)
		return
	}
	e.Fits = append(e.Fits, fit)
	// Beside a curve, residuals from OLS would distract from the fit being tuned.
	if e.Lead == nil || fit.Name == models.Ridge && e.Cell.Params.Text("kernel") != "linear" {
		e.Lead = fit
	}
}

func (e *Evaluation) addGhost(ctx context.Context) error {
	if e.Lead == nil || e.Data.Outliers() == 0 {
		return nil
	}
	request := e.Lead.Request
	request.ExcludeOutliers = !request.ExcludeOutliers
	request.Predict = nil
	ghost, err := run(ctx, e.Lead.Name, request)
	if err != nil || ghost.Problem != nil || ghost.Provisional() {
		return err
	}
	ghost.Label = ghost.Title + " with outliers"
	if request.ExcludeOutliers {
		ghost.Label = ghost.Title + " without outliers"
	}
	e.Ghost = ghost
	return nil
}

func (e *Evaluation) request(name string, params models.Params) models.Request {
	request := requestFor(name, params)
	request.Points, request.ExcludeOutliers = e.points, e.Cell.ExcludeOutliers
	return request
}

func (e *Evaluation) fit(ctx context.Context, name string, params models.Params) (*Fit, error) {
	return run(ctx, name, e.request(name, params))
}

func newFit(name string, request models.Request) *Fit {
	fit := &Fit{Name: name, Title: fitTitles[name], Label: fitTitles[request.Model], Request: request}
	if name == models.Ridge {
		fit.Label += ", " + Setting("lambda", request.Params)
	}
	return fit
}

// run returns an error only when the work was cancelled; a refusal becomes the fit's Problem.
func run(ctx context.Context, name string, request models.Request) (*Fit, error) {
	fit := newFit(name, request)
	var err error
	fit.Result, err = models.Fit(ctx, request)
	fit.Problem, err = asProblem(err)
	return fit, err
}

func asProblem(err error) (*models.Error, error) {
	if errors.Is(err, context.DeadlineExceeded) {
		return &models.Error{Code: models.CodeOutOfReach, Message: "This took more than 10 seconds. Try fewer points, or standardize."}, nil
	}
	if problem, ok := errors.AsType[*models.Error](err); ok {
		return problem, nil
	}
	return nil, err
}

// Fit returns the shown fit of that name, or nil.
func (e *Evaluation) Fit(name string) *Fit {
	for _, fit := range e.Fits {
		if fit.Name == name {
			return fit
		}
	}
	return nil
}

// Primary is the fit that pins, tasks and scripts speak of: the tuned one if shown, else the last. It may be nil.
func (e *Evaluation) Primary() *Fit {
	if tuned := e.Fit(e.Cell.tuned()); tuned != nil || len(e.Fits) == 0 {
		return tuned
	}
	return e.Fits[len(e.Fits)-1]
}

// need returns a fit whether or not it is shown.
func (e *Evaluation) need(ctx context.Context, name string) (*Fit, error) {
	if fit := e.Fit(name); fit != nil {
		return fit, nil
	}
	fit, err := e.fit(ctx, name, e.Cell.Params)
	if err == nil && fit.Problem != nil {
		return nil, fit.Problem
	}
	return fit, err
}

// InFit reports whether point i is fitted.
func (e *Evaluation) InFit(i int) bool {
	p := e.Data.Points[i]
	return !p.Test && (!p.Outlier || !e.Cell.ExcludeOutliers)
}

// Fitted returns the indices of the fitted points.
func (e *Evaluation) Fitted() []int {
	indices := make([]int, 0, len(e.Data.Points))
	for i := range e.Data.Points {
		if e.InFit(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Sign returns y, +1 or −1, for point i of a fitted SVM.
func (e *Evaluation) Sign(i int) float64 {
	if e.points[i].Class == e.Lead.Classes[1] {
		return 1
	}
	return -1
}

// CountRoles counts the points of an SVM in each role.
func (f *Fit) CountRoles() map[models.Role]int {
	counts := map[models.Role]int{}
	for _, role := range f.Roles {
		counts[role]++
	}
	return counts
}

// Slope returns the slope of a regression fit that is a straight line.
func (f *Fit) Slope() (float64, bool) {
	if f == nil || f.Result == nil || f.Name == models.SVM || len(f.Weights) != 1 {
		return 0, false
	}
	return f.Weights[0], true
}

// LineScore is the squared error of the hand-drawn line, and that of the best line.
type LineScore struct{ Mine, Best float64 }

func (e *Evaluation) scoreMyLine(ctx context.Context) error {
	if e.Cell.MyLine == nil {
		return nil
	}
	best, err := e.fit(ctx, models.OLS, models.Params{"kernel": "linear"})
	if err != nil || best.Problem != nil {
		return err
	}
	e.MyLine = &LineScore{Best: best.Loss}
	for _, i := range e.Fitted() {
		p := e.Data.Points[i]
		residual := p.Y - e.Cell.MyLine.At(p.X)
		e.MyLine.Mine += residual * residual
	}
	return nil
}

// Probe returns the x of the worked prediction.
func (e *Evaluation) Probe() float64 {
	if e.Cell.Study.Probe != nil {
		return *e.Cell.Study.Probe
	}
	return roundWithin(e.View.X, along(e.View.X, 0.5))
}
