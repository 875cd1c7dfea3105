package models

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/internal/robust"
	"marginalia/models/lists"
)

// exactFit is the share of y's spread within which a point counts as lying on a curve.
const exactFit = 1e-9

// SuggestOutliers returns the indices, in order, of the points with large robust residuals under a
// regression request. It ignores existing outlier marks, the penalty and held-out points.
//
// A polynomial is fitted by least trimmed squares, which also exposes a group of outliers far out
// in x. For any other kernel each point is compared with a robust curve through its neighbours.
// With several inputs and a kernel that bends, it is compared with kernel ridge on the other points.
func SuggestOutliers(ctx context.Context, req Request) ([]int, error) {
	if classifies(req.Model) {
		return nil, Errorf(CodeInvalid, "Outliers are suggested from residuals, which only a regression has.")
	}
	req.ExcludeOutliers = false
	r, err := prepare(req)
	if err != nil {
		return nil, err
	}
	s := r.sample
	order, data, level := s.inOrder()
	noise := exactFit*num.Median(num.Magnitudes(data.Y)) + valueRounding*math.Abs(level)

	var outlying []bool
	switch k := r.Kernel(); {
	case len(s.further) > 0 && !k.Straight:
		outlying, err = r.kernelOutliers(ctx, num.Pick(r.Sample(), order), noise)
	case !k.Straight && !k.Powers:
		outlying = robust.LocalOutliers(ctx, data.X, data.Y, noise)
	default:
		outlying = robust.PolynomialOutliers(ctx, data, param.Degree(r.Params), noise)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	found := []int{}
	for k, is := range outlying {
		if is {
			found = append(found, s.used[order[k]])
		}
	}
	slices.Sort(found)
	return found, nil
}

// inOrder sorts the fitted points, so that the order of the rows changes nothing. It returns their
// positions in used, and their values with a level taken out of y.
func (s *sample) inOrder() (order []int, data robust.Data, level float64) {
	order, level = num.Indices(len(s.used)), num.Median(s.y)
	slices.SortStableFunc(order, func(i, j int) int {
		by := cmp.Or(cmp.Compare(s.x[i], s.x[j]), cmp.Compare(s.y[i], s.y[j]))
		for k := 0; by == 0 && k < len(s.further); k++ {
			by = cmp.Compare(s.further[k].values[i], s.further[k].values[j])
		}
		return by
	})
	data = robust.Data{X: num.Pick(s.x, order), Y: num.Pick(s.y, order)}
	floats.AddConst(-level, data.Y)
	data.Further = lists.Map(s.further, func(in input) []float64 { return num.Pick(in.values, order) })
	return order, data, level
}

// kernelOutliers judges by kernel ridge. Its bands are right where λ is the noise's variance over the
// surface's, so each round takes its λ from the residuals of the last.
func (r *Result) kernelOutliers(ctx context.Context, points []Point, noise float64) ([]bool, error) {
	const leastPenalty = 1e-4
	lambda := gentlePenalty
	_, spread := num.MeanAndDeviation(r.sample.y)
	return robust.SmootherOutliers(len(points), noise, func(out []bool) ([]float64, error) {
		sizes, err := r.surprises(ctx, points, out, lambda)
		if err == nil && spread > 0 {
			share := num.Median(sizes) / robust.MedianDeviation / spread
			lambda = min(max(share*share, leastPenalty), 1)
		}
		return sizes, err
	})
}

// surprises fits kernel ridge with r's kernel to the points that are not out, and returns the size of
// each point's leave-one-out residual over its own standard deviation, in units of the noise's.
func (r *Result) surprises(ctx context.Context, points []Point, out []bool, lambda float64) ([]float64, error) {
	params := Params{"kernel": r.Params["kernel"], "lambda": lambda, "standardize": r.Params.Bool("standardize")}
	for _, p := range r.Kernel().Parameters {
		params[p.Name] = r.Params[p.Name]
	}
	for i := range points {
		points[i].Test = out[i]
	}
	fit, err := Fit(ctx, Request{Model: KernelRidge, Params: params, Points: points})
	if err != nil {
		return nil, err
	}
	leverage, sizes := fit.Influence().Leverage, make([]float64, len(points))
	for i, p := range points {
		variance := max(1-leverage[i], leverageRounding)
		if out[i] {
			h, err := fit.function.(smoother).variances(ctx, points[i:i+1])
			if err != nil {
				return nil, err
			}
			variance = 1 + h[0]
		}
		sizes[i] = math.Abs(p.Y-fit.Fitted[i]) / math.Sqrt(variance)
	}
	return sizes, nil
}
