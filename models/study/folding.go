package study

import (
	"context"
	"fmt"
	"slices"

	"marginalia/models"
)

// A folding is points that have been dealt into k folds.
type folding struct {
	points []models.Point
	fold   []int // of each point
	k      int
	// byRecall makes a classifier's error 1 − its mean recall, in place of the share misclassified.
	byRecall bool
}

// scoreSettings scores each setting of a model on every fold. It calls fitted, unless nil, for each fit that it has
// made or passed over. A setting that is refused has that as its trial's failure; the error is that of ctx.
func (f folding) scoreSettings(
	ctx context.Context, model string, settings []models.Params, fitted func(),
) ([]trial, error) {
	trials := make([]trial, len(settings))
	for i, params := range settings {
		trials[i].params = params
	}
	for fold := range f.k {
		if err := f.scoreFold(ctx, model, fold, trials, fitted); err != nil {
			return nil, err
		}
	}
	return trials, nil
}

// scoreFold adds one fold to each trial that has not failed.
func (f folding) scoreFold(ctx context.Context, model string, fold int, trials []trial, fitted func()) error {
	points := slices.Clone(f.points)
	for i := range points {
		points[i].Test = f.fold[i] == fold
	}
	for i := range trials {
		if t := &trials[i]; t.failure == nil {
			var fit *models.Result
			fit, t.failure = models.Fit(ctx, models.Request{Model: model, Params: t.params, Points: points})
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if t.failure == nil {
				t.failure = t.add(fit, points, f.byRecall)
			}
		}
		if fitted != nil {
			fitted()
		}
	}
	return nil
}

// A dealer deals the points that a request fits into folds, each class evenly.
type dealer struct {
	points     []models.Point
	indices    []int // of the points, among the request's
	all, k     int
	classifies bool
	warnings   []models.Warning
}

// newDealer lowers k so that every fold has a point of each class. The model must exist.
func newDealer(req models.Request, k int) (*dealer, error) {
	spec, _ := models.Lookup(req.Model)
	d := &dealer{all: len(req.Points), k: k, classifies: spec.Task == models.Classification, warnings: []models.Warning{}}
	d.points, d.indices = fittedPoints(req)
	groups := shuffledGroups(d.points, d.classifies, 0)
	fewest := len(slices.MinFunc(groups, func(a, b []int) int { return len(a) - len(b) }))
	each, holder := "", "there are"
	if d.classifies {
		each, holder = " of each class", "the smallest class has"
	}
	if fewest < 2 {
		return nil, models.Errorf(models.CodeTooFewPoints, "Cross-validation needs at least 2 points%s. Add more.", each)
	}
	if fewest < k {
		message := fmt.Sprintf("Using %d folds instead of %d, because %s only %d points.", fewest, k, holder, fewest)
		d.k, d.warnings = fewest, append(d.warnings, models.Warning{Code: WarnFoldsLowered, Message: message})
	}
	return d, nil
}

func (d *dealer) deal(seed uint64) folding {
	return folding{points: d.points, fold: dealFolds(shuffledGroups(d.points, d.classifies, seed), d.k), k: d.k}
}

// foldOfEach returns the fold of each of the request's points, or −1 for one that it leaves out.
func (d *dealer) foldOfEach(f folding) []int {
	folds := slices.Repeat([]int{-1}, d.all)
	for i, fold := range f.fold {
		folds[d.indices[i]] = fold
	}
	return folds
}

// checkedFolds returns k, or the default for 0.
func checkedFolds(k int) (int, error) {
	if k == 0 {
		return defaultFolds, nil
	}
	if k < 2 || k > maxFolds {
		return 0, invalid("The number of folds must be from 2 to %d, not %d.", maxFolds, k)
	}
	return k, nil
}
