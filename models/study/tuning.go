package study

import (
	"context"
	"slices"

	"marginalia/models"
	"marginalia/models/internal/num"
)

// Tuning takes a hundred fits for each setting, so it tries fewer values than Cross-validate does.
const (
	mostTunedValues   = 13
	mostCrossedValues = 7
	mostInnerFolds    = 5
)

// A tuning is the settings among which a fit's best is sought.
type tuning struct {
	model    string
	varied   []models.Parameter
	settings []models.Params
	grid     map[string][]float64
}

// newTuning varies a fit's strength, and the γ that sets a kernel's width. A line stays a line.
func newTuning(req models.Request) tuning {
	spec, _ := models.Lookup(req.Model)
	t := tuning{model: req.Model, settings: []models.Params{req.Params}, grid: map[string][]float64{}}
	t.varied = slices.DeleteFunc(Varied(req.Model, req.Params), func(p models.Parameter) bool {
		if p.Name == gamma {
			return models.LookupKernel(req.Params.Text("kernel")).Powers
		}
		return p.Name != spec.Strength || p.Name == "degree" && req.Params.Number(p.Name) <= 1
	})
	most := mostTunedValues
	if len(t.varied) > 1 {
		most = mostCrossedValues
	}
	// γ comes first, as in Cross-validate's ties, and so that settings which share a kernel stand together.
	slices.Reverse(t.varied)
	for _, p := range t.varied {
		values := Grid(req, p.Name)
		if p.Kind != "integer" {
			values = num.Thinned(values, most)
		}
		var crossed []models.Params
		for _, params := range t.settings {
			for _, value := range values {
				crossed = append(crossed, params.With(p.Name, value))
			}
		}
		t.settings, t.grid[p.Name] = crossed, values
	}
	return t
}

// choose returns the setting that does best on the folds, among those that can be fitted on all of them.
func (t tuning) choose(ctx context.Context, f folding) (models.Params, error) {
	if len(t.settings) == 1 {
		return t.settings[0], nil
	}
	trials, err := f.scoreSettings(ctx, t.model, t.settings, nil)
	if err != nil {
		return nil, err
	}
	first := trials[0].failure
	if trials = slices.DeleteFunc(trials, func(t trial) bool { return t.failure != nil }); len(trials) == 0 {
		return nil, first
	}
	return bestOf(trials, t.varied...), nil
}

// tunedPart keeps the parameters that were varied.
func (t tuning) tunedPart(params models.Params) models.Params {
	part := models.Params{}
	for _, p := range t.varied {
		part[p.Name] = params[p.Name]
	}
	return part
}

// without returns the training set of one fold, divided by the other folds. One other fold is dealt into two.
func (f folding) without(fold int, classifies bool) folding {
	inner := folding{k: min(f.k-1, mostInnerFolds), byRecall: f.byRecall}
	for i, own := range f.fold {
		if own == fold {
			continue
		}
		if own > fold {
			own--
		}
		inner.points, inner.fold = append(inner.points, f.points[i]), append(inner.fold, own%inner.k)
	}
	if inner.k == 1 {
		inner.k, inner.fold = 2, dealFolds(shuffledGroups(inner.points, classifies, 0), 2)
	}
	return inner
}
