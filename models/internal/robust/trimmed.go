package robust

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"marginalia/models/internal/lsq"
)

// searchSize bounds the points on which starts are tried.
const searchSize = 300

// Data holds points: their x and y, and a column for each further input.
type Data struct {
	X, Y    []float64
	Further [][]float64
}

type subsetFit struct {
	Data
	basis *lsq.Basis
	curve lsq.Polynomial
	row   []float64 // room for a point's further inputs
}

func fitSubset(data Data, subset []int, degree int) (*subsetFit, bool) {
	if len(subset) == 0 {
		return nil, false
	}
	pick := func(values []float64) []float64 {
		picked := make([]float64, len(subset))
		for k, i := range subset {
			picked[k] = values[i]
		}
		return picked
	}
	design := lsq.Design{X: pick(data.X), Units: lsq.DataUnits, Gains: make([]float64, degree+1), Intercept: true}
	for _, column := range data.Further {
		design.Further = append(design.Further, lsq.Input{Values: pick(column), Units: lsq.DataUnits})
	}
	basis, ok := lsq.NewBasis(design)
	if !ok {
		return nil, false
	}
	curve := basis.Polynomial(basis.Solve(pick(data.Y)))
	return &subsetFit{data, basis, curve, make([]float64, len(data.Further))}, true
}

func (f *subsetFit) inputs(i int) (x float64, further []float64) {
	for j, column := range f.Further {
		f.row[j] = column[i]
	}
	return f.X[i], f.row
}

// miss is the size of point i's residual.
func (f *subsetFit) miss(i int) float64 { return math.Abs(f.Y[i] - f.curve.At(f.inputs(i))) }

// surprise is the miss of a point outside the subset, scaled down where that leaves the fit uncertain.
func (f *subsetFit) surprise(i int) float64 {
	return f.miss(i) / math.Sqrt(1+f.basis.Variance(f.inputs(i)))
}

// PolynomialOutliers marks the points that are far from a polynomial through the majority. It
// starts from the least-trimmed-squares fit, and takes back every point that the fit so far
// predicts to within its own uncertainty.
func PolynomialOutliers(ctx context.Context, data Data, degree int, noise float64) []bool {
	n := len(data.X)
	outlying := make([]bool, n)
	if n < degree+len(data.Further)+4 {
		return outlying
	}
	kept := trimmedSubset(ctx, data, degree)
	for ctx.Err() == nil {
		f, ok := fitSubset(data, kept, degree)
		if !ok {
			return make([]bool, n)
		}
		for i := range outlying {
			outlying[i] = true
		}
		var squares float64
		for _, i := range kept {
			e := f.miss(i)
			outlying[i], squares = false, squares+e*e
		}
		before, freedom := len(kept), len(kept)-f.basis.Size()
		limit := max(cutoff(n, freedom)*math.Sqrt(squares/float64(freedom)), noise)
		for i, out := range outlying {
			if out && f.surprise(i) <= limit {
				kept, outlying[i] = append(kept, i), false
			}
		}
		if len(kept)-before <= n/1000 {
			break
		}
	}
	return outlying
}

// trimmedSubset returns the two thirds of the points that one polynomial fits best, by the
// concentration steps of Rousseeuw and Van Driessen (2006) from seeded random starts.
func trimmedSubset(ctx context.Context, data Data, degree int) []int {
	random := rand.New(rand.NewPCG(1, 2))
	all, weights := random.Perm(len(data.X)), degree+len(data.Further)
	pool := all[:min(len(all), searchSize)]
	best, least := pool, math.Inf(1)
	for start := 0; start < 30+200/max(weights, 1) && ctx.Err() == nil; start++ {
		subset := pool
		if start > 0 {
			random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
			subset = pool[:weights+1]
		}
		var squares float64
		for range 3 {
			subset, squares = concentrate(data, pool, subset, degree)
		}
		if squares < least {
			best, least = subset, squares
		}
	}
	for step := 0; step < 4 && ctx.Err() == nil; step++ {
		best, _ = concentrate(data, all, best, degree)
	}
	return best
}

// concentrate fits a subset, and returns the points of the pool nearest to that fit.
func concentrate(data Data, pool, subset []int, degree int) (nearest []int, squares float64) {
	f, ok := fitSubset(data, subset, degree)
	if !ok {
		return slices.Clone(pool), math.Inf(1)
	}
	type miss struct {
		index int
		size  float64
	}
	misses := make([]miss, len(pool))
	for k, i := range pool {
		misses[k] = miss{i, f.miss(i)}
	}
	slices.SortFunc(misses, func(a, b miss) int { return cmp.Compare(a.size, b.size) })
	for _, m := range misses[:(2*len(pool)+degree+len(data.Further)+3)/3] {
		nearest, squares = append(nearest, m.index), squares+m.size*m.size
	}
	return nearest, squares
}
