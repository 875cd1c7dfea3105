package analysis

import (
	"context"
	"slices"
	"strings"
	"sync"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/study"
)

// Measure is a number that a text can show, and a task can put a condition on.
type Measure struct {
	Name, Title string
	cellType    string // "" for both
	unit        unit
	Value       measuring
}

const slopeSuffix = "_slope"

// aboveBest ends the title of a measure that is in per cent above the optimum.
const aboveBest = " above the best (%)"

// measuring returns nil where there is no value. The fit may be nil.
type measuring func(context.Context, *Evaluation, *Fit) *float64

// A unit says how a measure is written, and which bounds make sense for it.
type unit int

const (
	signed unit = iota
	// A typed value is written without trailing zeros.
	typed
	// A size is not below 0.
	size
	// A value inY is a size in the units of y. One that is tiny beside the axis is only rounding, and reads 0.
	inY
	count
	// A share is from 0 to 1, and a percentage is one that is written in per cent. R² is a share with no floor.
	share
	percentage
	upToOne
	// An excess is in per cent above the best.
	excess
	// A setting is a parameter, which the reader can change in the text.
	setting
)

const (
	regression = notebook.Regression
	classifier = notebook.SVM
)

// handMarks names the row where the measures of the [HandMarks] stand.
const handMarks = "hand marks"

var measures = []Measure{
	{"rmse", "RMSE", regression, inY, ofFit(func(f *Fit) *float64 { return f.Metrics.RMSE })},
	{"test_rmse", "test RMSE", regression, inY, ofFit(func(f *Fit) *float64 { return f.Metrics.TestRMSE })},
	{"r2", "R²", regression, upToOne, ofFit(func(f *Fit) *float64 { return f.Metrics.R2 })},
	{"squared_error", "squared error", regression, size, squaredError},
	{"slope", "slope", regression, signed, ofFit(lineSlope)},
	{"intercept", "intercept b", "", signed, ofFit(intercept)},
	{"weight_1", "first weight", "", signed, ofFit(weight(0))},
	{"weight_2", "second weight", "", signed, ofFit(weight(1))},
	{"prediction", "prediction at the probe", regression, signed, prediction},
	{"probe", "x of the probe", regression, typed, probe},
	{"mean_x", "mean of x", regression, signed, ofMoments(func(m moments) float64 { return m.meanX })},
	{"mean_y", "mean of y", regression, signed, ofMoments(func(m moments) float64 { return m.meanY })},
	{"xtx", "Σ(x − x̄)²", regression, size, ofMoments(func(m moments) float64 { return m.xx })},
	{"xty", "Σ(x − x̄)(y − ȳ)", regression, signed, ofMoments(func(m moments) float64 { return m.xy })},
	{"dotted_slope", "slope of the dotted line", regression, signed, ghostSlope},
	{Name: handMarks, cellType: regression},
	{"leverage", "largest leverage", regression, share, ofFit(largestLeverage)},
	{"nonzero_weights", "weights that are not 0", regression, count, ofFit(nonZeroWeights)},
	{"support_vectors", "support vectors", "", count, ofWhole(SupportVectors)},
	{"with_slack", "points with slack", "", count, ofFit(withSlack)},
	{"misclassified", "misclassified points", classifier, count, ofWhole(misclassified)},
	{"test_misclassified", "misclassified test points", classifier, count, ofWhole(testMisclassified)},
	{"class_push", "Σα of either class", classifier, size, ofFit(classPush)},
	{"accuracy", "accuracy", classifier, percentage, ofWhole(func(f *Fit) *float64 { return f.Metrics.Accuracy })},
	{"test_accuracy", "test accuracy", classifier, percentage,
		ofWhole(func(f *Fit) *float64 { return f.Metrics.TestAccuracy })},
	{"least_recall", "least recall", classifier, percentage, ofWhole(leastRecall)},
	{"found", "points of the +1 class that are found", classifier, count, ofFit(calledPositive(+1))},
	{"false_alarms", "false alarms", classifier, count, ofFit(calledPositive(-1))},
	{"roc_area", "area under the ROC curve", classifier, share, ofFit(rocArea)},
	{"margin_width", "margin width", classifier, size, ofFit(func(f *Fit) *float64 { return f.Metrics.MarginWidth })},
	{Name: handMarks, cellType: classifier},
	{"sgd_excess", "SGD’s objective" + aboveBest, classifier, excess, descentExcess},
	{"validation_error", "validation error", "", size, validationError},
	{"objective", "objective", "", size, ofWhole(func(f *Fit) *float64 { return &f.Objective })},
	{"compare_error", "error in Compare", "", size, ofStanding(func(s study.Standing) float64 { return s.Mean })},
	{"compare_standard_error", "standard error in Compare", "", size,
		ofStanding(func(s study.Standing) float64 { return s.StandardError })},
	{"compare_difference", "difference from the best fit", "", size,
		ofStanding(func(s study.Standing) float64 { return s.Difference })},
	{"compare_low", "low end of that difference", "", signed,
		ofStanding(func(s study.Standing) float64 { return s.Interval[0] })},
	{"compare_high", "high end of that difference", "", size,
		ofStanding(func(s study.Standing) float64 { return s.Interval[1] })},
	{"worse_fits", "fits that are clearly worse", "", count, ofStandings(worseFits)},
	{"norm", "‖w‖²", "", size, ofFit(func(f *Fit) *float64 { return &f.NormSquared })},
	{"points", "points in the fit", "", count, ofSample(func(s *Sample) int { return len(s.Used()) })},
	{"outliers", "marked outliers", "", count, ofSample(func(s *Sample) int { return s.Data.Outliers() })},
}

// Measures lists the measures of a type of cell: results, each regression's slope, and each number set.
// Callers must not change the list.
func Measures(cell notebook.Cell) []Measure { return measuresByType()[cell.Type] }

var measuresByType = sync.OnceValue(func() map[string][]Measure {
	return map[string][]Measure{regression: measuresOf(regression), classifier: measuresOf(classifier)}
})

func measuresOf(cellType string) []Measure {
	cell := notebook.Cell{Type: cellType}
	list := lists.Keep(measures, func(m Measure) bool { return m.cellType == "" || m.cellType == cellType })
	byHand := lists.Map(lists.Keep(HandMarks, func(m *HandMark) bool { return m.In == cellType }), (*HandMark).measure)
	at := slices.IndexFunc(list, func(m Measure) bool { return m.Name == handMarks })
	list = slices.Replace(list, at, at+1, byHand...)
	for _, spec := range Addable(cell) {
		if spec.Task == models.Regression {
			list = append(list, Measure{Name: spec.Name + slopeSuffix, Title: spec.Title + " slope", Value: slopeOf(spec.Name)})
		}
	}
	for _, p := range cell.Parameters() {
		if p.Kind == "number" || p.Kind == "integer" {
			list = append(list, Measure{Name: p.Name, Title: notation.Symbol(p), unit: setting, Value: settingOf(p.Name)})
		}
	}
	return list
}

// IsMeasure reports whether any type of cell has a measure of that name.
func IsMeasure(name string) bool {
	_, ofRegression := MeasureNamed(notebook.Cell{Type: regression}, name)
	_, ofClassifier := MeasureNamed(notebook.Cell{Type: classifier}, name)
	return ofRegression || ofClassifier
}

// Mentionable lists the measures that are worth offering for some of a cell's fits.
func Mentionable(cell notebook.Cell, fits ...notebook.Fit) []Measure {
	return lists.Drop(Measures(cell), func(m Measure) bool {
		if m.unit == setting {
			return !slices.ContainsFunc(fits, func(fit notebook.Fit) bool { return fit.Takes(m.Name) })
		}
		return m.namesModel()
	})
}

// namesModel reports whether the measure is the slope of one model, which "slope" gives for any.
func (m Measure) namesModel() bool {
	model, isSlope := strings.CutSuffix(m.Name, slopeSuffix)
	return isSlope && slices.Contains(models.Models(), model)
}

type measureOfFit struct {
	name string
	fit  *Fit
}

// measured works out each value once, since tasks and words may ask for the same slow one.
func (e *Evaluation) measured(ctx context.Context, measure Measure, fit *Fit) *float64 {
	if e.measures == nil {
		e.measures = map[measureOfFit]*float64{}
	}
	key := measureOfFit{measure.Name, fit}
	if _, known := e.measures[key]; !known {
		e.measures[key] = measure.Value(ctx, e, fit)
	}
	return e.measures[key]
}

// MeasureNamed finds one of Measures.
func MeasureNamed(cell notebook.Cell, name string) (Measure, bool) {
	return lists.Find(Measures(cell), func(measure Measure) bool { return measure.Name == name })
}
