package analysis

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/notation"
	"marginalia/models/notebook"
)

// Measure is a number that a task can put a condition on.
type Measure struct {
	Name, Title string
	cellType    string // "" for both
	Value       measuring
}

const slopeSuffix = "_slope"

// The measures of what the reader places by hand.
const (
	MyLineMeasure     = "my_line_excess"
	MyBoundaryMeasure = "my_boundary_excess"
)

// aboveBest ends the title of a measure that is in per cent above the optimum.
const aboveBest = " above the best (%)"

// measuring returns nil where there is no value. The fit may be nil.
type measuring func(context.Context, *Evaluation, *Fit) *float64

var measures = []Measure{
	{"rmse", "RMSE", notebook.Regression, ofFit(func(f *Fit) *float64 { return f.Metrics.RMSE })},
	{"test_rmse", "test RMSE", notebook.Regression, ofFit(func(f *Fit) *float64 { return f.Metrics.TestRMSE })},
	{"r2", "R²", notebook.Regression, ofFit(func(f *Fit) *float64 { return f.Metrics.R2 })},
	{MyLineMeasure, "my line’s error" + aboveBest, notebook.Regression, myLineExcess},
	{"leverage", "largest leverage", notebook.Regression, ofFit(largestLeverage)},
	{"nonzero_weights", "weights that are not 0", notebook.Regression, ofFit(nonZeroWeights)},
	{"support_vectors", "support vectors", "", ofWhole(SupportVectors)},
	{"misclassified", "misclassified points", notebook.SVM, ofWhole(misclassified)},
	{"accuracy", "accuracy", notebook.SVM, ofWhole(func(f *Fit) *float64 { return f.Metrics.Accuracy })},
	{"test_accuracy", "test accuracy", notebook.SVM, ofWhole(func(f *Fit) *float64 { return f.Metrics.TestAccuracy })},
	{"least_recall", "least recall", notebook.SVM, ofWhole(leastRecall)},
	{"roc_area", "area under the ROC curve", notebook.SVM, ofFit(rocArea)},
	{"margin_width", "margin width", notebook.SVM, ofFit(func(f *Fit) *float64 { return f.Metrics.MarginWidth })},
	{MyBoundaryMeasure, "my boundary’s score" + aboveBest, notebook.SVM, myBoundaryExcess},
	{"sgd_excess", "SGD’s objective" + aboveBest, notebook.SVM, descentExcess},
	{"validation_error", "validation error", "", validationError},
	{"norm", "‖w‖²", "", ofFit(func(f *Fit) *float64 { return &f.NormSquared })},
	{"points", "points in the fit", "", ofSample(func(s *Sample) int { return len(s.Used()) })},
	{"outliers", "marked outliers", "", ofSample(func(s *Sample) int { return s.Data.Outliers() })},
}

// Measures lists what a task on this type of cell can check: results, each regression's slope, and each number set.
func Measures(cell notebook.Cell) []Measure {
	list := slices.DeleteFunc(slices.Clone(measures), func(m Measure) bool {
		return m.cellType != "" && m.cellType != cell.Type
	})
	for _, spec := range Addable(cell) {
		if spec.Task == models.Regression {
			list = append(list, Measure{Name: spec.Name + slopeSuffix, Title: spec.Title + " slope", Value: slopeOf(spec.Name)})
		}
	}
	for _, p := range cell.Parameters() {
		if p.Kind == "number" || p.Kind == "integer" {
			list = append(list, Measure{Name: p.Name, Title: notation.Symbol(p), Value: settingOf(p.Name)})
		}
	}
	return list
}

// Addable lists the models that a cell offers. Kernel ridge is left out: it is ridge, given a kernel.
func Addable(cell notebook.Cell) []*models.Spec {
	all := cell.Models()
	return slices.DeleteFunc(slices.Clone(all), func(spec *models.Spec) bool {
		return slices.ContainsFunc(all, func(other *models.Spec) bool { return other.WithKernel == spec.Name })
	})
}

// MeasureNamed finds one of Measures.
func MeasureNamed(cell notebook.Cell, name string) (Measure, bool) {
	for _, measure := range Measures(cell) {
		if measure.Name == name {
			return measure, true
		}
	}
	return Measure{}, false
}

func counted(n int) *float64 { return new(float64(n)) }

func ofFit(value func(*Fit) *float64) measuring {
	return func(_ context.Context, _ *Evaluation, fit *Fit) *float64 {
		if fit.OK() && !fit.Provisional() {
			return value(fit)
		}
		return nil
	}
}

// ofWhole measures all classes, whichever machine is looked into.
func ofWhole(value func(*Fit) *float64) measuring {
	return func(ctx context.Context, e *Evaluation, fit *Fit) *float64 { return ofFit(value)(ctx, e, fit.Whole()) }
}

func ofSample(count func(*Sample) int) measuring {
	return func(_ context.Context, e *Evaluation, fit *Fit) *float64 {
		if fit == nil {
			return counted(count(e.Sample))
		}
		return counted(count(fit.Whole().Sample))
	}
}

// slopeOf measures the given fit if it is of that model, and else the cell's first that is.
func slopeOf(model string) measuring {
	return func(_ context.Context, e *Evaluation, given *Fit) *float64 {
		for _, fit := range append([]*Fit{given}, e.Fits...) {
			if fit == nil || fit.Stored.Model != model {
				continue
			}
			if slope, straight := fit.LineSlope(); straight {
				return &slope
			}
			break
		}
		return nil
	}
}

func settingOf(name string) measuring {
	return func(_ context.Context, _ *Evaluation, fit *Fit) *float64 {
		if !fit.OK() || fit.Params[name] == nil || name == "degree" && !fit.Form.Kernel.Powers {
			return nil
		}
		return new(fit.Params.Number(name))
	}
}

// SupportVectors counts them, or is nil for a model that has none.
func SupportVectors(f *Fit) *float64 {
	if f.Metrics.SupportVectors == nil {
		return nil
	}
	return counted(*f.Metrics.SupportVectors)
}

func misclassified(f *Fit) *float64 {
	if f.Has(models.OffersMargins) {
		return counted(f.CountRoles()[models.RoleMisclassified])
	}
	right, of := f.RightCount()
	return counted(of - right)
}

func largestLeverage(f *Fit) *float64 {
	if leverage := f.Influence().Leverage; leverage != nil {
		return new(slices.Max(leverage))
	}
	return nil
}

func percentAbove(value, best float64) *float64 {
	if best <= 0 {
		return nil
	}
	return new(max(0, 100*(value/best-1)))
}

func descentExcess(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
	if !fit.OK() || !fit.Has(models.OffersMargins) {
		return nil
	}
	descent, err := fit.Descend(ctx, e.Cell.Study)
	if err != nil {
		return nil
	}
	return percentAbove(descent.Current.Objective, descent.Optimum)
}

// validationError is the height of the cross-validation curve at the fit's own settings.
func validationError(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
	if !fit.OK() {
		return nil
	}
	if miss, ok := ValidationError(ctx, fit.Request, e.Cell.Study.Folds, e.Cell.Study.FoldSeed); ok {
		return &miss
	}
	return nil
}
