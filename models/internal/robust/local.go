package robust

import (
	"context"
	"math"
	"slices"

	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

// fewestForCurves is the least number of points that can tell an outlier from a bend.
const fewestForCurves = 7

// LocalOutliers marks the points that are far from any smooth curve through their neighbours.
// A point is suspect if it is far from a repeated-median line through them (Siegel, 1982). Such a
// line cuts the corner at a peak, so a suspect is cleared if a parabola through the unsuspected
// neighbours explains it.
func LocalOutliers(ctx context.Context, x, y []float64, noise float64) []bool {
	n := len(x)
	outlying := make([]bool, n)
	if n < fewestForCurves {
		return outlying
	}
	width := min(max(n/5, 7), 15) | 1
	sizes := make([]float64, n)
	for i := range x {
		if i%256 == 0 && ctx.Err() != nil {
			return nil
		}
		from := min(max(i-width/2, 0), n-width)
		sizes[i] = math.Abs(y[i] - medianLine(x[from:from+width], y[from:from+width], i-from))
	}
	limit := max(3*deviation(sizes), noise)
	trusted := lists.Where(sizes, func(e float64) bool { return e <= limit })
	for i := range x {
		if i%256 == 0 && ctx.Err() != nil {
			return nil
		}
		sizes[i] = parabolaError(x, y, trusted, i, width-1)
	}
	limit = max(cutoff(n, n/2)*deviation(sizes), noise)
	for i, e := range sizes {
		_, isTrusted := slices.BinarySearch(trusted, i)
		outlying[i] = !isTrusted && e > limit
	}
	return outlying
}

// medianLine predicts point at from the other points.
func medianLine(x, y []float64, at int) float64 {
	var outer, inner, levels []float64
	for i := range x {
		inner = inner[:0]
		for j := range x {
			if i != at && j != at && x[i] != x[j] {
				inner = append(inner, (y[j]-y[i])/(x[j]-x[i]))
			}
		}
		if len(inner) > 0 {
			outer = append(outer, num.Median(inner))
		}
	}
	var slope float64
	if len(outer) > 0 {
		slope = num.Median(outer)
	}
	for i := range x {
		if i != at {
			levels = append(levels, y[i]-slope*(x[i]-x[at]))
		}
	}
	return num.Median(levels)
}

// parabolaError is how far point i lies from a parabola through its trusted neighbours, scaled
// down where they leave the parabola uncertain.
func parabolaError(x, y []float64, trusted []int, i, width int) float64 {
	at, _ := slices.BinarySearch(trusted, i)
	from := max(min(at-width/2, len(trusted)-width-1), 0)
	near := make([]int, 0, width+1)
	for _, j := range trusted[from:min(from+width+1, len(trusted))] {
		if j != i {
			near = append(near, j)
		}
	}
	f, ok := fitSubset(Data{X: x, Y: y}, near, 2)
	if !ok {
		return 0
	}
	return f.surprise(i)
}
