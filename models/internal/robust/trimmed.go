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

type subsetFit struct {
	basis *lsq.Basis
	curve lsq.Polynomial
}

func fitSubset(x, y []float64, subset []int, degree int) (subsetFit, bool) {
	if len(subset) == 0 {
		return subsetFit{}, false
	}
	xs, ys := make([]float64, len(subset)), make([]float64, len(subset))
	for k, i := range subset {
		xs[k], ys[k] = x[i], y[i]
	}
	basis, ok := lsq.NewBasis(lsq.Design{X: xs, Scale: 1, Gains: make([]float64, degree+1), Intercept: true})
	if !ok {
		return subsetFit{}, false
	}
	return subsetFit{basis, basis.Polynomial(basis.Solve(ys))}, true
}

// PolynomialOutliers marks the points that are far from a polynomial through the majority. It
// starts from the least-trimmed-squares fit, and takes back every point that the fit so far
// predicts to within its own uncertainty.
func PolynomialOutliers(ctx context.Context, x, y []float64, degree int, noise float64) []bool {
	n := len(x)
	outlying := make([]bool, n)
	if n < degree+4 {
		return outlying
	}
	kept := trimmedSubset(ctx, x, y, degree)
	for ctx.Err() == nil {
		f, ok := fitSubset(x, y, kept, degree)
		if !ok {
			return make([]bool, n)
		}
		for i := range outlying {
			outlying[i] = true
		}
		var squares float64
		for _, i := range kept {
			e := y[i] - f.curve.At(x[i])
			outlying[i], squares = false, squares+e*e
		}
		before, freedom := len(kept), len(kept)-f.basis.Degree-1
		limit := max(cutoff(n, freedom)*math.Sqrt(squares/float64(freedom)), noise)
		for i, out := range outlying {
			if out && math.Abs(y[i]-f.curve.At(x[i])) <= limit*math.Sqrt(1+f.basis.Variance(x[i])) {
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
func trimmedSubset(ctx context.Context, x, y []float64, degree int) []int {
	random := rand.New(rand.NewPCG(1, 2))
	all := random.Perm(len(x))
	pool := all[:min(len(x), searchSize)]
	best, least := pool, math.Inf(1)
	for start := 0; start < 30+200/degree && ctx.Err() == nil; start++ {
		subset := pool
		if start > 0 {
			random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
			subset = pool[:degree+1]
		}
		var squares float64
		for range 3 {
			subset, squares = concentrate(x, y, pool, subset, degree)
		}
		if squares < least {
			best, least = subset, squares
		}
	}
	for step := 0; step < 4 && ctx.Err() == nil; step++ {
		best, _ = concentrate(x, y, all, best, degree)
	}
	return best
}

// concentrate fits a subset, and returns the points of the pool nearest to that fit.
func concentrate(x, y []float64, pool, subset []int, degree int) (nearest []int, squares float64) {
	f, ok := fitSubset(x, y, subset, degree)
	if !ok {
		return slices.Clone(pool), math.Inf(1)
	}
	type miss struct {
		index int
		size  float64
	}
	misses := make([]miss, len(pool))
	for k, i := range pool {
		misses[k] = miss{i, math.Abs(y[i] - f.curve.At(x[i]))}
	}
	slices.SortFunc(misses, func(a, b miss) int { return cmp.Compare(a.size, b.size) })
	for _, m := range misses[:(2*len(pool)+degree+3)/3] {
		nearest, squares = append(nearest, m.index), squares+m.size*m.size
	}
	return nearest, squares
}
