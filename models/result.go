package models

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
)

// Role says where a point stands relative to an SVM's margin, or to a tube.
type Role string

// The roles.
const (
	RoleOutside       Role = "outside"       // y·f > 1
	RoleMargin        Role = "margin"        // y·f = 1
	RoleInside        Role = "inside"        // 0 ≤ y·f < 1
	RoleMisclassified Role = "misclassified" // y·f < 0
	RoleExcluded      Role = "excluded"      // left out of the fit

	RoleWithin Role = "within" // |e| < ε
	RoleEdge   Role = "edge"   // |e| = ε
	RoleBeyond Role = "beyond" // |e| > ε
)

// Supports reports whether a point in this role counts as a support vector.
func (role Role) Supports() bool {
	return role != RoleOutside && role != RoleWithin && role != RoleExcluded
}

// Warning qualifies a result that was still returned.
type Warning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Codes of a Warning.
const (
	warnNotConverged       = "not_converged"
	warnNotUnique          = "not_unique"
	warnInterceptNotUnique = "intercept_not_unique"
	warnNoBoundary         = "no_boundary"
	warnKernelFlat         = "kernel_flat"
	warnClassLeftOut       = "class_left_out"
	warnTubeHoldsAll       = "tube_holds_all"
	warnDefaultsUnsuited   = "defaults_unsuited"
	warnNotConvex          = "not_convex"
	warnRedundantInputs    = "redundant_inputs"
	warnBoundlessIntervals = "boundless_intervals"
	warnNoIntervals        = "no_intervals"

	// WarnWeightsLeftOut explains a missing Result.Weights. It does not concern a figure of the fit.
	WarnWeightsLeftOut = "weights_left_out"
)

// Metrics score a fit. A field is nil where it is undefined or belongs to another model.
// The Test fields score the held-out points, the others the fitted ones.
type Metrics struct {
	R2             *float64 `json:"r2"`
	RMSE           *float64 `json:"rmse"`
	Accuracy       *float64 `json:"accuracy"`
	MarginWidth    *float64 `json:"margin_width"`
	SupportVectors *int     `json:"support_vectors"`
	TestRMSE       *float64 `json:"test_rmse"`
	TestAccuracy   *float64 `json:"test_accuracy"`
}

// Result is a fitted model. Its methods need a Result that Fit returned, and are safe for
// concurrent use.
type Result struct {
	Model string `json:"model"`
	// Params holds every parameter that applies, with an automatic γ, δ or period as its number.
	Params    Params  `json:"params"`
	Objective float64 `json:"objective"`
	// Converged says that Objective is the optimum. DualityGap, where there is one, proves it.
	Converged bool `json:"converged"`
	// Predictions holds f at each point of Request.Predict.
	Predictions []float64 `json:"predictions"`
	// Labels holds a classifier's class at each of them.
	Labels []string `json:"labels,omitzero"`
	// Intercept and Weights are in the data's units. Weights multiply x, x², … and then the further
	// inputs in regression, and every input in a linear classifier. Where a kernel has no Weights,
	// f = Σ αᵢ k(xᵢ, ·) + Intercept (an SVM signs α). See also [WarnWeightsLeftOut] and [Result.Slope].
	Intercept float64   `json:"intercept"`
	Weights   []float64 `json:"weights,omitempty"`
	// FittedWeights are Weights in the units that were fitted and penalised. One that lasso drops is exactly 0.
	FittedWeights []float64 `json:"fitted_weights,omitempty"`
	// Polynomial is a polynomial fit of one input, with all its digits. [Result.Equation] rounds it for show.
	Polynomial *Equation `json:"equation,omitempty"`
	// Line is a classifier's or a tube's f with the linear kernel. [Result.ShortLine] rounds it for show.
	Line *Line `json:"line,omitempty"`
	// Intervals and StandardErrors answer Request.Interval: see [Result.Bands] and [Result.WeightErrors].
	Intervals      []Interval `json:"intervals,omitempty"`
	StandardErrors []float64  `json:"standard_errors,omitempty"`
	// Alpha, Slack and Roles have one entry per input point; 0 or RoleExcluded if it is left out.
	Alpha []float64 `json:"alpha,omitempty"`
	Slack []float64 `json:"slack,omitempty"`
	Roles []Role    `json:"roles,omitempty"`
	// Trimmed says of each input point whether a model that OffersTrimmed chose to leave it out.
	Trimmed []bool `json:"trimmed,omitempty"`
	// DualityGap is (primal − dual) / primal. Only the SVM, SVR and logistic regression have one, and not with
	// an indefinite kernel.
	DualityGap *float64  `json:"duality_gap,omitempty"`
	Metrics    Metrics   `json:"metrics"`
	Warnings   []Warning `json:"warnings"`
	// Classes names the fitted classes in order: of two, the −1 class and then the +1 class.
	Classes []string `json:"classes,omitempty"`
	// Recall scores each of them.
	Recall []Recall `json:"recall,omitempty"`
	// Machines holds, for three or more classes, a whole two-class result for each pair or each class.
	// This result then has no f: At, Field and Fitted give the predicted class's index. Its objectives
	// are sums, its DualityGap is the largest, and a point has its most violating role.
	Machines []*Result `json:"machines,omitempty"`
	// Sides gives a machine's −1 and +1 class as indices in the whole fit's Classes. The first may be [Rest].
	Sides []int `json:"sides,omitempty"`

	// Predicted holds each input point's predicted class, as an index in Classes, and Tied whether it won a tie.
	Predicted []int  `json:"-"`
	Tied      []bool `json:"-"`
	// Signs holds each input point's y in a two-class result: ±1, or 0 if it is on neither side.
	Signs []float64 `json:"-"`
	// Prices holds each input point's bound on |α|, or 0 if it is left out. A hard margin has none.
	Prices []float64 `json:"-"`

	// Fitted holds f at every input point, left-out ones too.
	Fitted []float64 `json:"-"`
	// Loss and Penalty are the objective's two terms: ‖e‖² (or Σh) and λ‖w‖², or C·Σξ and ½‖w‖².
	Loss    float64 `json:"-"`
	Penalty float64 `json:"-"`
	// NormSquared is ‖w‖² in fitted units.
	NormSquared float64 `json:"-"`
	// Dual is the value of the dual objective, where there is a DualityGap.
	Dual float64 `json:"-"`

	spec     *Spec
	sample   *sample
	kernel   kernel.Kernel
	units    units
	function function
	hint     [][]float64
}

// A function is a fitted f, taking points in the data's units.
type function interface {
	// values may stop early once ctx is cancelled.
	values(ctx context.Context, points []Point) []float64
}

// A pointFunction is a function that is as quick for one point as for each of many.
type pointFunction interface {
	function
	at(p Point) float64
}

// A gridFunction is a function that is quicker on a grid.
type gridFunction interface {
	slice(through Point, across, up int, xs, ys []float64) []float64
}

// Warned reports whether the result has a warning with this code.
func (r *Result) Warned(code string) bool {
	return slices.ContainsFunc(r.Warnings, func(w Warning) bool { return w.Code == code })
}

func (r *Result) warn(code, format string, args ...any) {
	r.Warnings = append(r.Warnings, Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

// warnOfAny gives each message that is not empty.
func (r *Result) warnOfAny(code string, messages ...string) {
	for _, message := range messages {
		if message != "" {
			r.warn(code, "%s", message)
		}
	}
}

// Predict returns f at a point in the data's units. Regression ignores Y. The further inputs are held
// at their means unless the point has all of them. [Task.Point] makes a point of a vector.
func (r *Result) Predict(p Point) float64 {
	p = r.sample.complete(p)
	if f, ok := r.function.(pointFunction); ok {
		return f.at(p)
	}
	return r.function.values(context.Background(), []Point{p})[0]
}

// At is Predict at the point (x, y).
func (r *Result) At(x, y float64) float64 { return r.Predict(Point{X: x, Y: y}) }

// InputCount returns how many inputs the fit has, x included.
func (r *Result) InputCount() int { return r.sample.inputCount() }

// MeanPoint returns the point whose X, Y and Inputs are their means over the fitted points.
func (r *Result) MeanPoint() Point {
	x, _ := num.MeanAndDeviation(r.sample.x)
	y, _ := num.MeanAndDeviation(r.sample.y)
	return Point{X: x, Y: y, Inputs: r.sample.means}
}

// Slice returns f on a grid of two different inputs, which are counted from 0 as in [Task.Inputs]. The
// others are held as Predict reads them from through. Index j*len(xs)+i has across = xs[i] and up = ys[j].
func (r *Result) Slice(through Point, across, up int, xs, ys []float64) []float64 {
	through = r.sample.complete(through)
	if f, ok := r.function.(gridFunction); ok {
		return f.slice(through, across, up, xs, ys)
	}
	inputs, field := r.spec.Task.Inputs(through), make([]float64, 0, len(xs)*len(ys))
	for _, inputs[up] = range ys {
		for _, inputs[across] = range xs {
			field = append(field, r.Predict(r.spec.Task.Point(inputs...)))
		}
	}
	return field
}

// Field returns At on a grid, with f(xs[i], ys[j]) at index j*len(xs)+i.
func (r *Result) Field(xs, ys []float64) []float64 {
	if r.sample.planar {
		return r.Slice(Point{}, 0, 1, xs, ys)
	}
	field := make([]float64, 0, len(xs)*len(ys))
	for _, y := range ys {
		for _, x := range xs {
			field = append(field, r.At(x, y))
		}
	}
	return field
}

// Scaling returns what standardizing did to x and y: fitted = (value − centre) / scale.
func (r *Result) Scaling() (centre, scale [2]float64) { return r.sample.centre, r.sample.scale }

// InputScaling is Scaling for each of the fit's inputs, x first.
func (r *Result) InputScaling() (centre, scale []float64) {
	return slices.Clone(r.units.centre), slices.Clone(r.units.scale)
}

func (r *Result) finite() bool {
	if slices.ContainsFunc(r.Machines, func(m *Result) bool { return !m.finite() }) {
		return false
	}
	if r.Line != nil && !(num.Finite(r.Line.Weights...) && num.Finite(r.Line.Intercept)) {
		return false
	}
	m := r.Metrics
	for _, v := range []*float64{r.DualityGap, m.R2, m.RMSE, m.MarginWidth, m.TestRMSE} {
		if v != nil && !num.Finite(*v) {
			return false
		}
	}
	return num.Finite(r.Objective, r.Intercept, r.NormSquared, r.Dual) && num.Finite(r.Predictions...) &&
		num.Finite(r.Weights...) && num.Finite(r.Alpha...) && num.Finite(r.Slack...) && num.Finite(r.Fitted...)
}

// MarshalJSON writes only the model's own keys.
func (m Metrics) MarshalJSON() ([]byte, error) {
	keys := map[string]any{"r2": m.R2, "rmse": m.RMSE}
	if m.Accuracy != nil {
		keys = map[string]any{"accuracy": m.Accuracy}
	}
	if m.SupportVectors != nil {
		keys["support_vectors"] = m.SupportVectors
		if m.Accuracy != nil {
			keys["margin_width"] = m.MarginWidth
		}
	}
	if m.TestRMSE != nil {
		keys["test_rmse"] = m.TestRMSE
	}
	if m.TestAccuracy != nil {
		keys["test_accuracy"] = m.TestAccuracy
	}
	return json.Marshal(keys)
}

// MarshalJSON leaves out the predictions and intercept of a result that has Machines, and so no one f.
func (r Result) MarshalJSON() ([]byte, error) {
	type fields Result
	if len(r.Machines) == 0 {
		return json.Marshal((*fields)(&r))
	}
	return json.Marshal(struct {
		*fields
		Predictions *struct{} `json:"predictions,omitempty"`
		Intercept   *struct{} `json:"intercept,omitempty"`
	}{fields: (*fields)(&r)})
}
