package notebook

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/study"
)

// Task is something for the reader to achieve in a cell. It is solved while all its conditions hold.
type Task struct {
	Text       string      `json:"text"`
	Conditions []Condition `json:"conditions"`
}

// Condition bounds one measure of the live result. Is holds at_most or at_least.
type Condition struct {
	Measure string  `json:"measure"`
	Is      string  `json:"is"`
	Value   float64 `json:"value"`
}

// TaskState is a task checked against the result.
type TaskState struct {
	Solved bool
	// Now and Met have an entry per condition. Now is nil where the measure has no value.
	Now []*float64
	Met []bool
}

// Measure is a number that a task can put a condition on.
type Measure struct {
	Name, Title string
	cellType    string // "" for both
	value       func(context.Context, *Evaluation) *float64
}

var measures = []Measure{
	{"support_vectors", "support vectors", SVM, ofFit(func(f *Fit) *float64 { return counted(*f.Metrics.SupportVectors) })},
	{"misclassified", "misclassified points", SVM, ofFit(func(f *Fit) *float64 { return counted(f.CountRoles()[models.RoleMisclassified]) })},
	{"accuracy", "accuracy", SVM, ofFit(func(f *Fit) *float64 { return f.Metrics.Accuracy })},
	{"test_accuracy", "test accuracy", SVM, ofFit(func(f *Fit) *float64 { return f.Metrics.TestAccuracy })},
	{"margin_width", "margin width", SVM, ofFit(func(f *Fit) *float64 { return f.Metrics.MarginWidth })},
	{"sgd_excess", "SGD’s excess over the optimum (%)", SVM, descentExcess},
	{"c", "C", SVM, ofFit(func(f *Fit) *float64 { return new(f.Params.Number("c")) })},
	{"rmse", "RMSE", Regression, ofFit(func(f *Fit) *float64 { return f.Metrics.RMSE })},
	{"test_rmse", "test RMSE", Regression, ofFit(func(f *Fit) *float64 { return f.Metrics.TestRMSE })},
	{"r2", "R²", Regression, ofFit(func(f *Fit) *float64 { return f.Metrics.R2 })},
	{"ols_slope", "OLS slope", Regression, slopeOf(models.OLS)},
	{"ridge_slope", "ridge slope", Regression, slopeOf(models.Ridge)},
	{"huber_slope", "Huber slope", Regression, slopeOf(models.Huber)},
	{"my_line_excess", "my line’s excess error (%)", Regression, myLineExcess},
	{"leverage", "largest leverage", Regression, largestLeverage},
	{"lambda", "λ", Regression, func(_ context.Context, e *Evaluation) *float64 { return new(e.Cell.Params.Number("lambda")) }},
	{"degree", "degree", "", polynomialDegree},
	{"validation_error", "validation error", "", validationError},
	{"norm", "‖w‖²", "", ofFit(func(f *Fit) *float64 { return &f.NormSquared })},
	{"points", "points in the fit", "", func(_ context.Context, e *Evaluation) *float64 { return counted(len(e.Fitted())) }},
	{"outliers", "marked outliers", "", func(_ context.Context, e *Evaluation) *float64 { return counted(e.Data.Outliers()) }},
}

// Measures lists what a task on this cell can check.
func (c Cell) Measures() []Measure {
	return slices.DeleteFunc(slices.Clone(measures), func(m Measure) bool { return m.cellType != "" && m.cellType != c.Type })
}

// Measure returns the measure of that name, which a checked cell always has.
func (c Cell) Measure(name string) Measure {
	return measures[slices.IndexFunc(measures, func(m Measure) bool { return m.Name == name })]
}

func counted(n int) *float64 { return new(float64(n)) }

func ofFit(value func(*Fit) *float64) func(context.Context, *Evaluation) *float64 {
	return func(_ context.Context, e *Evaluation) *float64 {
		if fit := e.Primary(); fit != nil && !fit.Provisional() {
			return value(fit)
		}
		return nil
	}
}

func slopeOf(name string) func(context.Context, *Evaluation) *float64 {
	return func(_ context.Context, e *Evaluation) *float64 {
		if slope, ok := e.Fit(name).Slope(); ok {
			return &slope
		}
		return nil
	}
}

func percentAbove(value, best float64) *float64 {
	if best <= 0 {
		return nil
	}
	return new(max(0, 100*(value/best-1)))
}

func myLineExcess(_ context.Context, e *Evaluation) *float64 {
	if e.MyLine == nil {
		return nil
	}
	return percentAbove(e.MyLine.Mine, e.MyLine.Best)
}

func descentExcess(ctx context.Context, e *Evaluation) *float64 {
	descent, err := e.descend(ctx)
	if err != nil {
		return nil
	}
	return percentAbove(descent.Current.Objective, descent.Optimum)
}

// validationError is the height of the Cross-validate tab's curve at the cell's own λ or C.
func validationError(ctx context.Context, e *Evaluation) *float64 {
	scores, err := study.CrossValidate(ctx, study.CrossValidation{
		Request: e.request(e.Cell.tuned(), e.Cell.Params), Folds: e.Cell.Study.Folds, Seed: uint64(e.Cell.Study.FoldSeed),
		Values: []float64{e.Cell.Params.Number(e.Cell.Strength())},
	}, nil)
	if err != nil || slices.ContainsFunc(scores.Warnings, func(w models.Warning) bool { return w.Code == "not_converged" }) {
		return nil
	}
	return &scores.Validation.Mean[0]
}

func polynomialDegree(_ context.Context, e *Evaluation) *float64 {
	if e.Cell.Params.Text("kernel") != "poly" {
		return nil
	}
	return new(e.Cell.Params.Number("degree"))
}

func largestLeverage(_ context.Context, e *Evaluation) *float64 {
	if len(e.Fits) == 0 {
		return nil
	}
	if leverage := e.Fits[0].Influence().Leverage; leverage != nil {
		return new(slices.Max(leverage))
	}
	return nil
}

func (c Cell) checkTasks() error {
	if err := atMost("tasks", len(c.Tasks), MaxTasks); err != nil {
		return err
	}
	var names []string
	for _, measure := range c.Measures() {
		names = append(names, measure.Name)
	}
	for _, task := range c.Tasks {
		if len(task.Conditions) == 0 {
			return invalid("A task needs a condition.")
		}
		if err := first(checkLengths(MaxTextLength, task.Text), atMost("conditions", len(task.Conditions), MaxConditions)); err != nil {
			return err
		}
		for _, condition := range task.Conditions {
			if err := first(oneOf("A task's measure", condition.Measure, names...), oneOf("A condition", condition.Is, "at_most", "at_least")); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Evaluation) checkTasks(ctx context.Context) error {
	values := map[string]*float64{}
	for _, task := range e.Cell.Tasks {
		var state TaskState
		for _, condition := range task.Conditions {
			now, known := values[condition.Measure]
			if !known {
				now = e.Cell.Measure(condition.Measure).value(ctx, e)
				values[condition.Measure] = now
			}
			met := now != nil && (condition.Is == "at_most" && *now <= condition.Value || condition.Is == "at_least" && *now >= condition.Value)
			state.Now, state.Met = append(state.Now, now), append(state.Met, met)
		}
		state.Solved = !slices.Contains(state.Met, false)
		e.Solved = append(e.Solved, state)
	}
	_, err := asProblem(ctx.Err())
	return err
}
