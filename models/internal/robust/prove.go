package robust

import (
	"math"
	"math/bits"
	"slices"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
)

const (
	// mostSwept is the most points whose best line is found exactly.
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
	best, least := slices.Clone(order[:size]), math.Inf(1)
	// before[k] sums the first k points.
	before, middle, level := make([]moments, n+1), num.Median(x), num.Median(y)
	sum := func(k int) { before[k+1] = before[k].with(x[k]-middle, y[k]-level) }
	try := func(from int) {
		if from < 0 || from+size > n || before[from+size].leastSquares(&before[from], &before[n]) > least {
			return
		}
		if squares := lineSquares(x[from:from+size], y[from:from+size]); squares < least {
			best, least = append(best[:0], order[from:from+size]...), squares
		}
	}
	swaps := newTournament(n)
	schedule := func(first, last int) {
		for k := first; k <= last; k++ {
			slope := math.Inf(1) // at which the points at k and k + 1 change places, if they ever will
			if k+1 < n && x[k] < x[k+1] {
				slope = min((y[k+1]-y[k])/(x[k+1]-x[k]), math.MaxFloat64)
			}
			swaps[len(swaps)/2+k] = swap{slope, k}
		}
		swaps.replay(first, last)
	}
	for k := range n {
		sum(k)
	}
	for k := range n {
		try(k)
	}
	schedule(0, n-1)
	for swaps[1].slope < math.Inf(1) {
		k := swaps[1].place
		x[k], x[k+1], y[k], y[k+1], order[k], order[k+1] = x[k+1], x[k], y[k+1], y[k], order[k+1], order[k]
		sum(k)
		schedule(max(k-1, 0), k+1)
		try(k + 1)
		try(k + 1 - size)
	}
	slices.Sort(best)
	return best
}

// A tournament has the first swap to come at index 1. Entry i is the earlier of those at 2i and 2i + 1.
type tournament []swap

type swap struct {
	slope float64
	place int
}

func newTournament(n int) tournament {
	return slices.Repeat(tournament{{slope: math.Inf(1)}}, 2<<bits.Len(uint(n)))
}

// replay follows a change to the swaps at some places, which are the second half of t.
func (t tournament) replay(first, last int) {
	for first, last = (len(t)/2+first)/2, (len(t)/2+last)/2; first > 0; first, last = first/2, last/2 {
		for i := first; i <= last; i++ {
			t[i] = t[2*i+num.Bit(t[2*i+1].slope < t[2*i].slope)]
		}
	}
}

// moments are sums over some points.
type moments struct{ n, x, y, xx, xy, yy float64 }

func (m moments) with(x, y float64) moments {
	return moments{m.n + 1, m.x + x, m.y + y, m.xx + x*x, m.xy + x*y, m.yy + y*y}
}

// leastSquares is at most the lineSquares of the points that m has beyond some others. It allows amply for the
// rounding of sums as large as those of all the points.
func (m *moments) leastSquares(others, all *moments) float64 {
	const rounding = 1e-10
	n, x, y := m.n-others.n, m.x-others.x, m.y-others.y
	xx, xy, yy := m.xx-others.xx-x*x/n, m.xy-others.xy-x*y/n, m.yy-others.yy-y*y/n
	if !(xx > rounding*all.xx && min(xx, yy) > num.LeastSquarable) {
		return 0
	}
	slope := xy / xx
	return yy - slope*xy - rounding*(all.yy+slope*slope*all.xx)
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
func (p *pool) branch(best choice) (kept []int, proved bool) {
	n, size, columns := len(p.rows), best.size, p.columns()
	p.fit([]*choice{&best})
	// The rows that fit worst come first, since they end a choice soonest.
	keys := p.keysIn(0)
	slices.Sort(keys)
	kept, least, order := best.rows(), p.triangle.Squares, p.choose(keys, n).order
	slices.Reverse(order)

	fits, chosen := make([]*dense.Triangle, size+1), make([]int, size)
	for depth := range fits {
		fits[depth] = dense.NewTriangle(columns)
	}
	budget := int(branchWork) / ((columns + 2) * (columns + 2))
	var extend func(depth, from int)
	extend = func(depth, from int) {
		if depth == size {
			kept, least = slices.Sorted(slices.Values(chosen)), fits[depth].Squares
			return
		}
		for k := from; k <= n-size+depth && budget > 0; k++ {
			budget--
			chosen[depth] = order[k]
			fits[depth+1].Set(fits[depth])
			if fits[depth+1].Add(p.rows[order[k]]); fits[depth+1].Squares < least {
				extend(depth+1, k+1)
			}
		}
	}
	extend(0, 0)
	return kept, budget > 0
}
