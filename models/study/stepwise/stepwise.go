// Package stepwise solves a fit again in the textbook's way, so that each step can be watched. The exact fit never
// comes from here.
package stepwise

import "math"

// tracePoints is how many moments of a run are charted, spaced evenly on a logarithmic axis.
const tracePoints = 160

// nextTraced returns the step to chart after this one: each at first, and then ever fewer.
func nextTraced(step, last int) int {
	return max(step+1, int(float64(step)*math.Pow(float64(last), 1.0/tracePoints)))
}
