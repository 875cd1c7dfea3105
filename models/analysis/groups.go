package analysis

import (
	"context"
	"math"
	"slices"

	"marginalia/models/notebook"
)

// GroupFit is a fit repeated on one group's points. It may have failed.
type GroupFit struct {
	*Fit
	Pooled *Fit
	// Group counts Data.Groups from 1, and Span is how far its fitted points reach across.
	Group int
	Span  [2]float64
}

// GroupFits repeats a regression, with the same settings, on each group that has points to fit. For the fit in
// focus that is its Baseline, since a penalty that suits all the points would flatten a few.
func (e *Evaluation) GroupFits(ctx context.Context, pooled *Fit) (*[]GroupFit, error) {
	if pooled == e.Focus {
		pooled = e.Baseline()
	}
	var fits []GroupFit
	for i, name := range pooled.Data.Groups {
		data := pooled.Data
		data.Points = slices.DeleteFunc(slices.Clone(data.Points), func(p notebook.Point) bool { return p.Group != i+1 })
		sample, fit := newSample(e.Cell, pooled.Sample.Key, data), *pooled
		fit.Sample, fit.Data, fit.Label, fit.Computed = sample, data, name, nil
		fit.Request.Points, fit.Request.Predict = sample.Points, nil
		span := [2]float64{math.Inf(1), math.Inf(-1)}
		for _, k := range sample.Used() {
			span = [2]float64{min(span[0], sample.Across(k)), max(span[1], sample.Across(k))}
		}
		if span[0] > span[1] {
			continue
		}
		if err := fit.Run(ctx); err != nil {
			return nil, err
		}
		fits = append(fits, GroupFit{&fit, pooled, i + 1, span})
	}
	return &fits, nil
}
