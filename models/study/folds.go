// Package study holds what is done with many fits or beside one: cross-validation, held-out
// points, other samples, the ROC curve, stochastic gradient descent, and a Python script that
// reproduces fits. It is not offered to other programs.
package study

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
)

// HoldOut chooses about share of the points to mark Test, the same share of each class. Every class
// keeps a point to fit. With one seed, a larger share only adds to the points of a smaller one.
func HoldOut(points []models.Point, share float64, seed uint64) []bool {
	held := make([]bool, len(points))
	if !(share > 0) {
		return held
	}
	for _, group := range shuffledGroups(points, true, seed) {
		count := int(math.Round(min(share, 1) * float64(len(group))))
		for _, i := range group[:min(count, len(group)-1)] {
			held[i] = true
		}
	}
	return held
}

// HoldOutLast chooses about share of the points: those with the largest x. Points of one x stay together, and some
// are always left to fit.
func HoldOutLast(points []models.Point, share float64) []bool {
	if !(share > 0) || len(points) == 0 {
		return make([]bool, len(points))
	}
	xs := lists.Map(points, func(p models.Point) float64 { return p.X })
	slices.Sort(xs)
	lastFitted := xs[max(0, len(xs)-1-int(math.Round(min(share, 1)*float64(len(xs)))))]
	return lists.Map(points, func(p models.Point) bool { return p.X > lastFitted })
}

// shuffledGroups returns the points' indices in a seeded order: one group, or one for each class.
// It sorts by a random key, so that adding a point leaves the others in their order.
func shuffledGroups(points []models.Point, byClass bool, seed uint64) [][]int {
	random := newRandom(seed)
	keys := make([]uint64, len(points))
	members := map[string][]int{}
	for i, point := range points {
		keys[i] = random.Uint64()
		class := ""
		if byClass {
			class = point.Class
		}
		members[class] = append(members[class], i)
	}
	// Ordering groups by their first point keeps the result when classes are renamed.
	groups := slices.SortedFunc(maps.Values(members), func(a, b []int) int { return a[0] - b[0] })
	for _, group := range groups {
		slices.SortFunc(group, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	}
	return groups
}

// dealFolds puts the groups' points into k folds like cards, so that the folds differ by at most
// one point, in all and in each group.
func dealFolds(groups [][]int, k int) []int {
	order := slices.Concat(groups...)
	fold := make([]int, len(order))
	for turn, i := range order {
		fold[i] = turn % k
	}
	return fold
}

// newRandom's stream is unrelated to that of a data generator with the same seed.
func newRandom(seed uint64) *rand.Rand { return newStream(seed, 0) }

// newStream returns one of a seed's many unrelated streams.
func newStream(seed, stream uint64) *rand.Rand {
	const first, apart = 0x7374756479, 0xd1342543de82ef95
	return rand.New(rand.NewPCG(seed, first+stream*apart))
}

func isFitted(req models.Request, point models.Point) bool {
	return !point.Test && (!point.Outlier || !req.ExcludeOutliers)
}

// fittedPoints returns the points that req fits, and their indices in req.Points.
func fittedPoints(req models.Request) (points []models.Point, indices []int) {
	points, indices = make([]models.Point, 0, len(req.Points)), make([]int, 0, len(req.Points))
	for i, point := range req.Points {
		if isFitted(req, point) {
			points, indices = append(points, point), append(indices, i)
		}
	}
	return points, indices
}
