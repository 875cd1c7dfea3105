package study

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
)

// Learning is a learning curve: a fit's errors against the number of points fitted.
type Learning struct {
	// Sizes leaves out those at which some fold cannot be fitted.
	Sizes                []float64
	Training, Validation Curve
	Warnings             []models.Warning
}

// Learn fits ever more of each fold's training set, and scores that on the whole fold. The folds are those of
// [CrossValidate]. At ctx's deadline it returns the sizes that it has, with the warning partial.
// It passes soFar, unless nil, the curve after each size, or nil while that is no curve yet.
// The error is that of ctx, or a *models.Error.
func Learn(
	ctx context.Context, req models.Request, k int, seed uint64, soFar func(l *Learning, done, total int),
) (*Learning, error) {
	k, err := checkedFolds(k)
	if err != nil {
		return nil, err
	}
	if err := models.Check(req); err != nil {
		return nil, err
	}
	d, err := newDealer(req, k)
	if err != nil {
		return nil, err
	}
	// Each fold takes its points in an order of its own, or all would begin with the same few.
	f := d.deal(seed)
	orders := lists.Make(d.k, func(fold int) []int { return learningOrder(d, newStream(seed, uint64(fold)+1).Uint64()) })
	sizes, l := learningSizes(len(f.points)-(len(f.points)+f.k-1)/f.k), &Learning{Warnings: d.warnings}
	var failure error
	trials := slices.Repeat([]trial{{params: req.Params}}, len(sizes))
	err = inOrder(ctx, len(sizes)*f.k, func(ctx context.Context, task int) func() error {
		i, fold := task/f.k, task%f.k
		if ctx.Err() != nil {
			return ctx.Err
		}
		s := f.limited(fold, sizes[i], orders[fold]).holdOut(ctx, req.Model, fold, []models.Params{req.Params}).score(ctx, 0)
		if s == nil {
			return ctx.Err
		}
		return func() error {
			t := &trials[i]
			if t.add(s); fold < f.k-1 {
				return nil
			}
			if t.failure != nil {
				failure = t.failure
			} else if t.unconverged == 0 {
				l.Sizes = append(l.Sizes, float64(sizes[i]))
				l.Training.add(t.training)
				l.Validation.add(t.unseen)
			}
			if soFar != nil {
				soFar(l.stage(), i+1, len(sizes))
			}
			return nil
		}
	})
	if errors.Is(err, context.DeadlineExceeded) && len(l.Sizes) >= 2 {
		l.Warnings = append(l.Warnings, partial("the curve stops at %.0f points", slices.Max(l.Sizes)))
	} else if err != nil {
		return nil, err
	}
	if len(l.Sizes) < 2 {
		return nil, cmp.Or(within("On fewer points", failure),
			models.Errorf(models.CodeTooFewPoints, "A learning curve needs more points. Add some."))
	}
	return l, nil
}

func (l Learning) stage() *Learning {
	if l.Warnings = underWay(); len(l.Sizes) < 2 {
		return nil
	}
	return &l
}

// learningSizes rise to most, and lie closer at the start, where the errors change fastest.
func learningSizes(most int) (sizes []int) {
	const steps, fewest = 10, 2
	least := min(max(fewest, most/20), most)
	for step := range steps {
		share := math.Pow(float64(step)/(steps-1), 1.5)
		sizes = append(sizes, least+int(math.Round(share*float64(most-least))))
	}
	return slices.Compact(sizes)
}

// learningOrder shuffles the points so that any start of the list holds about each class's share.
func learningOrder(d *dealer, seed uint64) []int {
	groups, place := shuffledGroups(d.points, d.classifies, seed), make([]float64, len(d.points))
	for _, group := range groups {
		for rank, i := range group {
			place[i] = float64(rank) / float64(len(group))
		}
	}
	order := slices.Concat(groups...)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(place[a], place[b]) })
	return order
}

// limited keeps one fold, and the first so many of the other points.
func (f folding) limited(fold, size int, order []int) folding {
	part := folding{k: f.k}
	for _, i := range order {
		if f.fold[i] != fold {
			if size--; size < 0 {
				continue
			}
		}
		part.points, part.fold = append(part.points, f.points[i]), append(part.fold, f.fold[i])
	}
	return part
}
