package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

const crossValidationBudget = 10 * time.Second

// Curve is an error at each value tried: its mean over the folds, and its standard deviation
// (dividing by k). The error is the mean squared error, or for an SVM the share misclassified.
type Curve struct {
	Mean   []float64 `json:"mean"`
	Spread []float64 `json:"spread"`
}

// Scores is the outcome of a cross-validation.
type Scores struct {
	// Parameter is what Values are values of: "lambda" or "c".
	Parameter string `json:"parameter"`
	Folds     int    `json:"folds"`
	// Fold is each input point's fold, from 0, or −1 for a point that the request leaves out.
	Fold   []int     `json:"fold"`
	Values []float64 `json:"values"`
	Gammas []float64 `json:"gammas,omitempty"`
	// Training and Validation are at the request's own γ, or else at each fold's automatic one.
	Training   Curve `json:"training"`
	Validation Curve `json:"validation"`
	// Grid[i][j] is the mean validation error at Gammas[i] and Values[j].
	Grid [][]float64 `json:"grid,omitempty"`
	// Best is the request's parameters with the value that does best in Validation, and BestInGrid
	// with the best value and γ of Grid. A tie goes to the smaller γ, then the larger λ or smaller C.
	Best       models.Params    `json:"best"`
	BestInGrid models.Params    `json:"best_in_grid,omitempty"`
	Warnings   []models.Warning `json:"warnings"`
}

// CrossValidate runs seeded k-fold cross-validation, stratified for an SVM. Each fit sees only its
// training folds, so scaling and an automatic γ or δ come from those alone. It calls progress, unless
// nil, after each fit. The error is ctx's if that is cancelled, and otherwise a *models.Error, also
// once 10 s or ctx's deadline have passed.
func CrossValidate(ctx context.Context, cv CrossValidation, progress func(done, total int)) (*Scores, error) {
	name, err := cv.resolve()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, crossValidationBudget)
	defer cancel()
	run := &validation{CrossValidation: cv, progress: progress}
	run.scores = &Scores{Parameter: name, Values: cv.Values, Gammas: cv.Gammas, Warnings: []models.Warning{}}

	err = run.split(ctx)
	if err == nil {
		err = run.score(ctx)
	}
	switch {
	case err == nil:
		return run.scores, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, models.Errorf(models.CodeOutOfReach,
			"Cross-validation ran out of time after %d of %d fits. Use fewer folds, values or points.", run.done, run.fits())
	}
	return nil, cmp.Or(ctx.Err(), err)
}

// validation is a cross-validation under way.
type validation struct {
	CrossValidation
	progress func(done, total int)
	scores   *Scores

	points            []models.Point // those that the request fits
	fold              []int          // of each of points
	done, unconverged int
}

// split deals the points into folds, lowering k so that every fold has a point of each class.
func (v *validation) split(ctx context.Context) error {
	// What cannot be fitted whole is refused in the words, and with the point numbers, of a plain fit.
	if _, err := models.Fit(ctx, v.Request); err != nil {
		return err
	}
	var indices []int
	v.points, indices = fittedPoints(v.Request)
	groups := shuffledGroups(v.points, v.Model == models.SVM, v.Seed)
	fewest := len(slices.MinFunc(groups, func(a, b []int) int { return len(a) - len(b) }))
	each, holder := "", "there are"
	if v.Model == models.SVM {
		each, holder = " of each class", "the smaller class has"
	}
	if fewest < 2 {
		return models.Errorf(models.CodeTooFewPoints, "Cross-validation needs at least 2 points%s. Add more.", each)
	}
	if fewest < v.Folds {
		v.warn("folds_lowered", "Using %d folds instead of %d, because %s only %d points.", fewest, v.Folds, holder, fewest)
		v.Folds = fewest
	}

	v.fold = dealFolds(groups, v.Folds)
	v.scores.Folds, v.scores.Fold = v.Folds, slices.Repeat([]int{-1}, len(v.Points))
	for i, fold := range v.fold {
		v.scores.Fold[indices[i]] = fold
	}
	return nil
}

func (v *validation) score(ctx context.Context) (err error) {
	s := v.scores
	if s.Training, s.Validation, err = v.curves(ctx, v.Params); err != nil {
		return err
	}
	s.Best = v.Params.With(s.Parameter, v.Values[v.bestValue(s.Validation.Mean)])

	var lowest []float64 // of each row
	for _, gamma := range v.Gammas {
		_, row, err := v.curves(ctx, v.Params.With("gamma", gamma))
		if err != nil {
			return within(fmt.Sprintf("At gamma = %g", gamma), err)
		}
		s.Grid, lowest = append(s.Grid, row.Mean), append(lowest, slices.Min(row.Mean))
	}
	if len(v.Gammas) > 0 {
		row := best(lowest, v.Gammas, false)
		s.BestInGrid = v.Params.With("gamma", v.Gammas[row]).With(s.Parameter, v.Values[v.bestValue(s.Grid[row])])
	}
	if v.unconverged > 0 {
		v.warn("not_converged", "%d of the %d fits stopped short of the optimum, so their errors are approximate.", v.unconverged, v.done)
	}
	return nil
}

// curves fits every fold at every value.
func (v *validation) curves(ctx context.Context, params models.Params) (training, unseen Curve, err error) {
	trainingErrors, unseenErrors := make([]float64, v.Folds), make([]float64, v.Folds)
	for _, value := range v.Values {
		for fold := range v.Folds {
			metrics, err := v.fitWithout(ctx, fold, params.With(v.scores.Parameter, value))
			if err != nil {
				return Curve{}, Curve{}, within(fmt.Sprintf("With %s = %g and fold %d held out", v.scores.Parameter, value, fold+1), err)
			}
			if v.Model == models.SVM {
				trainingErrors[fold], unseenErrors[fold] = 1-*metrics.Accuracy, 1-*metrics.TestAccuracy
			} else {
				trainingErrors[fold], unseenErrors[fold] = *metrics.RMSE**metrics.RMSE, *metrics.TestRMSE**metrics.TestRMSE
			}
		}
		if !training.add(trainingErrors) || !unseen.add(unseenErrors) {
			return Curve{}, Curve{}, errOverflow
		}
	}
	return training, unseen, nil
}

var errOverflow = models.Errorf(models.CodeOutOfReach, "The errors on held-out points are too large to compute. Lower the degree, or standardize.")

func (v *validation) fitWithout(ctx context.Context, fold int, params models.Params) (models.Metrics, error) {
	for i := range v.points {
		v.points[i].Test = v.fold[i] == fold
	}
	fit, err := models.Fit(ctx, models.Request{Model: v.Model, Params: params, Points: v.points})
	// A fit cut short by the deadline returns its best so far, which must not pass for a score.
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return models.Metrics{}, err
	}
	if fit.Metrics.TestRMSE == nil && fit.Metrics.TestAccuracy == nil {
		return models.Metrics{}, errOverflow
	}
	if fit.Warned("not_converged") {
		v.unconverged++
	}
	v.done++
	if v.progress != nil {
		v.progress(v.done, v.fits())
	}
	return fit.Metrics, nil
}

func (v *validation) warn(code, format string, args ...any) {
	v.scores.Warnings = append(v.scores.Warnings, models.Warning{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (v *validation) bestValue(errs []float64) int {
	return best(errs, v.Values, v.Model != models.SVM)
}

// best returns the index of the lowest error. Of errors equal but for rounding, it takes the one
// with the smoothest setting.
func best(errs, settings []float64, largerIsSmoother bool) int {
	tie := slices.Min(errs) * (1 + 1e-10)
	chosen := -1
	for i, e := range errs {
		if e <= tie && (chosen < 0 || (settings[i] > settings[chosen]) == largerIsSmoother) {
			chosen = i
		}
	}
	return chosen
}

// add appends the folds' errors at one more value, and reports whether they are within reach.
func (c *Curve) add(errs []float64) bool {
	mean, spread := stat.PopMeanStdDev(errs, nil)
	c.Mean, c.Spread = append(c.Mean, mean), append(c.Spread, spread)
	return withinReach(mean) && withinReach(spread)
}

// withinReach is false for NaN, and for a number that would overflow in further arithmetic.
func withinReach(value float64) bool { return value < 1e150 }

// within says in which of many fits a refusal arose.
func within(where string, err error) error {
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		return models.Errorf(refusal.Code, "%s: %s", where, refusal.Message)
	}
	return err
}
