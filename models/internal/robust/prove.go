package robust

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
)

const (
	// mostSwept is the most points whose best line is found exactly. The cost grows with their cube.
	mostSwept = 250
	// mostBranched is the most points on which a proof is tried, and branchWork bounds rows × columns² in it.
	mostBranched, branchWork = 50, 2e7
)

// sweepLines finds the best points for a line, as in Hössjer (1995). Given its slope, they are neighbours in
// the order of y − slope·x. That order starts as the order of x, and as the slope rises each pair swaps once.
// A swap changes only the two runs that end at it.
func sweepLines(x, y []float64, size int) []int {
	n, order := len(x), num.Indices(len(x))
	x, y = slices.Clone(x), slices.Clone(y)
	best := choice{rows: slices.Clone(order[:size]), squares: math.Inf(1)}
	try := func(from int) {
		if from >= 0 && from+size <= n {
			if squares := lineSquares(x[from:from+size], y[from:from+size]); squares < best.squares {
				best.rows, best.squares = append(best.rows[:0], order[from:from+size]...), squares
			}
		}
	}
	// swaps[k] is the slope at which the points at k and k + 1 change places, or infinite if they never will.
	swaps := make([]float64, n)
	schedule := func(k int) {
		if swaps[k] = math.Inf(1); k+1 < n && x[k] < x[k+1] {
			swaps[k] = min((y[k+1]-y[k])/(x[k+1]-x[k]), math.MaxFloat64)
		}
	}
	for k := range n {
		schedule(k)
		try(k)
	}
	for k := floats.MinIdx(swaps); !math.IsInf(swaps[k], 1); k = floats.MinIdx(swaps) {
		x[k], x[k+1], y[k], y[k+1], order[k], order[k+1] = x[k+1], x[k], y[k+1], y[k], order[k+1], order[k]
		schedule(max(k-1, 0))
		schedule(k)
		schedule(k + 1)
		try(k + 1)
		try(k + 1 - size)
	}
	slices.Sort(best.rows)
	return best.rows
}

// lineSquares returns the sum of the squared residuals of the least-squares line.
func lineSquares(x, y []float64) (squares float64) {
	y = y[:len(x)]
	n, x0, y0 := float64(len(x)), x[len(x)/2], y[len(x)/2]
	var sumX, sumY, sumXX, sumXY, slope float64
	for i := range x {
		dx, dy := x[i]-x0, y[i]-y0
		sumX, sumY, sumXX, sumXY = sumX+dx, sumY+dy, sumXX+dx*dx, sumXY+dx*dy
	}
	if spread := sumXX - sumX*sumX/n; spread > 0 {
		slope = (sumXY - sumX*sumY/n) / spread
	}
	level := (sumY - slope*sumX) / n
	for i := range x {
		e := y[i] - y0 - level - slope*(x[i]-x0)
		squares += e * e
	}
	return squares
}

// branch tries every other choice of as many rows, as in Agulló (2001), and reports whether it finished.
// More rows never fit better, so it gives up on a choice as soon as its first rows fit worse than the best.
func (d *design) branch(best choice) (kept []int, proved bool) {
	n, size, columns := len(d.rows), len(best.rows), len(d.weights)
	// The rows that fit worst come first, since they end a choice soonest.
	order := num.Indices(n)
	d.measure(order, best.rows)
	least := d.fit.Squares
	floats.ArgsortStable(d.sizes, order)
	slices.Reverse(order)

	fits, chosen := make([]*dense.Triangle, size+1), make([]int, size)
	for depth := range fits {
		fits[depth] = dense.NewTriangle(columns)
	}
	budget := int(branchWork) / ((columns + 2) * (columns + 2))
	var extend func(depth, from int)
	extend = func(depth, from int) {
		if depth == size {
			best.rows, least = slices.Sorted(slices.Values(chosen)), fits[depth].Squares
			return
		}
		for k := from; k <= n-size+depth && budget > 0; k++ {
			budget--
			chosen[depth] = order[k]
			fits[depth+1].Set(fits[depth])
			if fits[depth+1].Add(d.rows[order[k]]); fits[depth+1].Squares < least {
				extend(depth+1, k+1)
			}
		}
	}
	extend(0, 0)
	return best.rows, budget > 0
}
