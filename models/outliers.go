package models

import (
	"cmp"
	"context"
	"math"
	"slices"

	"marginalia/models/internal/robust"
)

// SuggestOutliers returns the indices, in order, of the points with large robust residuals under a
// regression request. It ignores existing outlier marks, the penalty and held-out points.
//
// A polynomial is fitted by least trimmed squares, which also exposes a group of outliers far out
// in x. For the RBF kernel each point is compared with a robust curve through its neighbours.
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
	order := slices.Clone(s.used)
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(s.points[i].X, s.points[j].X), cmp.Compare(s.points[i].Y, s.points[j].Y))
	})
	x, y, level := make([]float64, len(order)), make([]float64, len(order)), median(s.y)
	for k, i := range order {
		x[k], y[k] = s.points[i].X, s.points[i].Y-level
	}
	// Points that lie exactly on a curve still differ from it by rounding.
	noise := 1e-9*median(magnitudes(y)) + 1e-14*math.Abs(level)

	var outlying []bool
	if r.Params.Text("kernel") == "rbf" {
		outlying = robust.LocalOutliers(ctx, x, y, noise)
	} else {
		outlying = robust.PolynomialOutliers(ctx, x, y, max(1, int(r.Params.Number("degree"))), noise)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	found := []int{}
	for k, is := range outlying {
		if is {
			found = append(found, order[k])
		}
	}
	slices.Sort(found)
	return found, nil
}
