// Package models fits regressions and classifiers of up to 64 inputs:
//
//   - least squares ([OLS]), [Ridge], [Lasso] and [KernelRidge];
//   - the fits that resist outliers: [Huber], least trimmed squares ([LTS]) and [TheilSen];
//   - support-vector regression ([SVR]), the soft- and hard-margin [SVM], and [Logistic] regression.
//
// The kernels are linear, polynomial, RBF, Laplacian, periodic and sigmoid. [Register] adds a model,
// and [RegisterKernel] a kernel.
//
// [Fit] takes a [Request] and returns a [Result] that is either the optimum of the model's
// objective or carries a [Warning] that says why not. Losses are sums, the intercept is never
// penalised, and names and scaling follow scikit-learn. docs/models.md states each objective.
package models

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"marginalia/models/budget"
	"marginalia/models/internal/refusal"
)

// The names of the models.
const (
	OLS         = "ols"
	Ridge       = "ridge"
	KernelRidge = "kernel_ridge"
	Huber       = "huber"
	Lasso       = "lasso"
	LTS         = "lts"
	TheilSen    = "theil_sen"
	SVR         = "svr"
	SVM         = "svm"
	Logistic    = "logistic"
)

// Codes of an Error. Every code but the first two means that nothing can be fitted.
const (
	CodeInvalid        = refusal.Invalid
	CodeTooLarge       = "too_large"
	CodeTooFewPoints   = "too_few_points"
	CodeOneClass       = "one_class"
	CodeTooManyClasses = "too_many_classes"
	CodeNotSeparable   = refusal.NotSeparable
	CodeOutOfReach     = refusal.OutOfReach // the numbers overflow, or no answer came in time
)

// Error is a refusal. It has a Code from the list above, and a Message that names the cause and can be
// shown to a user. Its Remedy may name a switch, such as "standardize", that is known to end the refusal.
type Error = refusal.Error

// Errorf returns an *Error with a formatted message.
func Errorf(code, format string, args ...any) error { return refusal.Errorf(code, format, args...) }

// timeBudget leaves room within 10 s to assemble the best result so far.
const timeBudget = 9 * time.Second

// Fit solves a request. The same request gives the same result, unless time runs out: after 10 s,
// or at an earlier deadline of ctx, the best result so far has the warning not_converged.
// The error is an *Error, or ctx.Err() when ctx is cancelled.
func Fit(ctx context.Context, req Request) (*Result, error) {
	r, err := prepare(req)
	if err != nil {
		return nil, err
	}
	r.sample.points = slices.Clone(req.Points) // the result outlives the call
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	limited, release := budget.WithTimeout(ctx, timeBudget-evaluationTime(req, r.sample))
	defer release()
	if err = r.spec.Fit(limited, r); err == nil {
		r.predict(ctx, req.Predict)
		if r.spec.Has(OffersTube) {
			r.warnOfTubeDefaults(req.Params)
		}
		if req.Interval != 0 {
			r.reportIntervals(limited, req)
		}
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return nil, Errorf(CodeOutOfReach,
			"Time ran out before there was a fit to show. Try again, or use fewer points.")
	case err != nil:
		return nil, err
	case !r.finite():
		return nil, refusal.Overflow()
	}
	return r, nil
}

// Check returns the *Error with which Fit would refuse a request before it starts to solve, or nil.
func Check(req Request) error {
	r, err := prepare(req)
	if err == nil && r.spec.Task == Classification {
		_, err = r.sample.classes()
	}
	return err
}

// evaluationTime is what to set aside for a classifier's f at the points that it does not fit, each of
// which may cost a kernel value for every point that it does.
func evaluationTime(req Request, s *sample) time.Duration {
	if !s.planar {
		return 0
	}
	others := len(req.Predict) + len(s.points) - len(s.used)
	each := time.Duration(10+len(s.further)) * time.Nanosecond
	return min(time.Duration(others)*time.Duration(len(s.used))*each, timeBudget*2/3)
}

// prepare checks a request and returns a Result that holds only its sample and parameters.
func prepare(req Request) (*Result, error) {
	spec, err := Lookup(req.Model)
	if err != nil {
		return nil, err
	}
	params, err := spec.resolve(req.Params)
	if err != nil {
		return nil, err
	}
	k, err := FindKernel(cmp.Or(params.Text("kernel"), linear))
	if err != nil {
		return nil, err
	}
	err = cmp.Or(checkPoints("points", req.Points), checkPoints("predict", req.Predict), checkInputs(req))
	if err != nil {
		return nil, err
	}
	if req.Interval != 0 {
		if err := spec.checkInterval(req.Interval); err != nil {
			return nil, err
		}
	}
	s := newSample(req, params)
	switch {
	case len(s.used) > 0:
	case len(req.Points) > 0:
		return nil, Errorf(CodeTooFewPoints, "Every point is left out of the fit. Put some back in, or add more.")
	case s.planar:
		return nil, Errorf(CodeTooFewPoints, "There are no points yet. Add at least one point of each class.")
	default:
		return nil, Errorf(CodeTooFewPoints, "There are no points yet. Add two or more to fit a line.")
	}
	r := &Result{Model: req.Model, Params: params, Warnings: []Warning{}, spec: spec, sample: s, hint: req.Hint}
	switch {
	case len(s.further) > 0 && spec.OneInput:
		return nil, Errorf(CodeInvalid, "%s fits one input, and there are %d. Leave the others out, or choose "+
			"another model.", spec.Title, r.InputCount())
	case r.InputCount() > 1 && k.Series:
		return nil, Errorf(CodeInvalid, "The %s kernel is for one input, and there are %d. Leave the others out, or "+
			"choose another kernel.", k.Name, r.InputCount())
	}
	return r, r.buildKernel()
}
