package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/lists"
)

const (
	// rankedPoints is how many points the pairs are judged on. Of more, an even sample is taken.
	rankedPoints = 1000
	// leastSpread is added to each class's variances, as a share of all the points', so that a 0/1 input has some.
	leastSpread = 1e-3
)

// RankedPair is two of a classifier's inputs, and the share of the points that a quick rule gets right from them alone.
type RankedPair struct {
	Pair  [2]int
	Right float64
}

// RankPairs orders all pairs of so many inputs by quadratic discriminant analysis: each class is a normal
// distribution of its own. Unlike a line, that also finds a class inside another. It needs no fit.
func RankPairs(ctx context.Context, points []models.Point, inputs int) (ranked []RankedPair) {
	groups := standardGroups(points, inputs)
	for across := range inputs {
		for up := across + 1; up < inputs; up++ {
			pair := RankedPair{Pair: [2]int{across, up}}
			if ctx.Err() == nil {
				pair.Right = shareRight(groups, across, up)
			}
			ranked = append(ranked, pair)
		}
	}
	slices.SortStableFunc(ranked, func(a, b RankedPair) int { return cmp.Compare(b.Right, a.Right) })
	return ranked
}

// standardGroups returns the points' standardized values: by class, then by input.
func standardGroups(points []models.Point, inputs int) (groups [][][]float64) {
	count := min(len(points), rankedPoints)
	var names []string
	classOf, rows, values := make([]int, count), make([][]float64, count), make([]float64, count)
	for k := range count {
		p := points[k*len(points)/count]
		if rows[k], classOf[k] = models.Classification.Inputs(p), slices.Index(names, p.Class); classOf[k] < 0 {
			classOf[k], names = len(names), append(names, p.Class)
			groups = append(groups, make([][]float64, inputs))
		}
	}
	for j := range inputs {
		for k, row := range rows {
			values[k] = row[j] - rows[0][j]
		}
		if spread := stat.PopStdDev(values, nil); spread > 0 {
			floats.Scale(1/spread, values)
		}
		for k, class := range classOf {
			groups[class][j] = append(groups[class][j], values[k])
		}
	}
	return groups
}

// A bell is one class's normal distribution in a plane: its mean, its inverse covariance, and its height.
type bell struct{ x, y, xx, xy, yy, height float64 }

func bellOf(xs, ys []float64) bell {
	n := float64(len(xs))
	x, y := floats.Sum(xs)/n, floats.Sum(ys)/n
	xx, xy, yy := floats.Dot(xs, xs)/n-x*x+leastSpread, floats.Dot(xs, ys)/n-x*y, floats.Dot(ys, ys)/n-y*y+leastSpread
	det := xx*yy - xy*xy
	return bell{x, y, yy / det, -xy / det, xx / det, 2*math.Log(n) - math.Log(det)}
}

// at is twice the logarithm of the class's density times its size, but for a constant.
func (b bell) at(x, y float64) float64 {
	x, y = x-b.x, y-b.y
	return b.height - b.xx*x*x - 2*b.xy*x*y - b.yy*y*y
}

func shareRight(groups [][][]float64, across, up int) float64 {
	bells := lists.Map(groups, func(group [][]float64) bell { return bellOf(group[across], group[up]) })
	right, all := 0, 0
	for class, group := range groups {
		for k, x := range group[across] {
			y, best := group[up][k], 0
			for other := 1; other < len(bells); other++ {
				if bells[other].at(x, y) > bells[best].at(x, y) {
					best = other
				}
			}
			if all++; best == class {
				right++
			}
		}
	}
	return float64(right) / float64(max(all, 1))
}
