package study

import (
	"context"
	"slices"
	"sync"

	"marginalia/models"
	"marginalia/models/lists"
)

// A folding is points that have been dealt into k folds.
type folding struct {
	points []models.Point
	fold   []int // of each point
	k      int
	// byRecall makes a classifier's error 1 − its mean recall, in place of the share misclassified.
	byRecall bool
}

// scoreSettings scores each setting of a model on every fold. For each fit that it has made or passed over it calls
// fitted, unless nil, which may ask for the trials so far. A setting that is refused has that as its trial's failure.
// The error is that of ctx, and each trial then has the folds before the first that it lacks.
func (f folding) scoreSettings(
	ctx context.Context, model string, settings []models.Params, fitted func(soFar func() []trial),
) ([]trial, error) {
	folds := make([]*heldOut, f.k)
	scores := lists.Make(len(settings), func(int) []*score { return make([]*score, f.k) })
	gather := func() []trial {
		trials := make([]trial, len(settings))
		for i, params := range settings {
			trials[i].params = params
			for fold := 0; fold < f.k && scores[i][fold] != nil; fold++ {
				trials[i].add(scores[i][fold])
			}
		}
		return trials
	}
	var mutex sync.Mutex
	keep := func(setting, fold int, s *score) {
		mutex.Lock()
		defer mutex.Unlock()
		if scores[setting][fold] = s; s != nil && fitted != nil && ctx.Err() == nil {
			fitted(gather)
		}
	}
	failed := func(setting, fold int) *score {
		mutex.Lock()
		defer mutex.Unlock()
		first, _ := lists.Find(scores[setting][:fold], (*score).failed)
		return first
	}
	inTurns(ctx, len(settings), f.k, func(setting, fold int) {
		if setting == 0 {
			folds[fold] = f.holdOut(ctx, model, fold, settings)
			for i, outlines := range folds[fold].outlines {
				if outlines != nil {
					keep(i, fold, folds[fold].score(ctx, i))
				}
			}
		}
		if folds[fold].outlines[setting] == nil {
			s := failed(setting, fold)
			if s == nil {
				s = folds[fold].score(ctx, setting)
			}
			keep(setting, fold, s)
		}
	})
	return gather(), ctx.Err()
}

// A heldOut is one fold, and the fits of the other points.
type heldOut struct {
	refits
	unseen   []models.Point
	byRecall bool
}

func (f folding) holdOut(ctx context.Context, model string, fold int, settings []models.Params) *heldOut {
	h := &heldOut{byRecall: f.byRecall}
	h.settings, h.request = settings, models.Request{Model: model, Points: slices.Clone(f.points)}
	h.unseen = make([]models.Point, 0, len(f.points)/f.k+1)
	for i, p := range f.points {
		if h.request.Points[i].Test = f.fold[i] == fold; f.fold[i] == fold {
			h.unseen = append(h.unseen, p)
		}
	}
	h.outlines = models.Outlines(ctx, models.Request{Model: model, Points: h.request.Points, Predict: h.unseen}, settings)
	return h
}

// score returns nil if ctx ended a fit.
func (h *heldOut) score(ctx context.Context, setting int) *score {
	if outlines := h.outlines[setting]; outlines != nil {
		return scoreOutline(outlines[0], h.unseen)
	}
	if ctx.Err() != nil {
		return nil
	}
	fit, err := h.fit(ctx, setting)
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return &score{failure: err}
	}
	return scoreFit(fit, h.request.Points, h.byRecall)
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
	fewest, each, holder := len(d.points), "", "there are"
	if d.classifies {
		groups := shuffledGroups(d.points, true, 0)
		fewest = len(slices.MinFunc(groups, func(a, b []int) int { return len(a) - len(b) }))
		each, holder = " of each class", "the smallest class has"
	}
	if fewest < 2 {
		return nil, models.Errorf(models.CodeTooFewPoints, "Cross-validation needs at least 2 points%s. Add more.", each)
	}
	if fewest < k {
		d.k, d.warnings = fewest, append(d.warnings,
			warning(WarnFoldsLowered, "Using %d folds instead of %d, because %s only %d points.", fewest, k, holder, fewest))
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
