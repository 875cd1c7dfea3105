package robust

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
)

const (
	// Starts are tried on a pool of at least poolSize points, and poolPerColumn for each column.
	poolSize, poolPerColumn = 400, 8
	// There are up to mostStarts, and as few as fewestStarts where they would pass startWork.
	fewestStarts, mostStarts, startWork = 40, 500, 3e7
	// Up to mostFinalists are followed to their end on all the points, as far as finalWork allows.
	mostFinalists, finalWork = 20, 2e7
	// mostSteps bounds the steps from one start.
	mostSteps = 200
	// From manyColumns on, the normal equations are quicker than rotations.
	manyColumns = 3
)

// A design holds each point's columns and then its target.
type design struct {
	rows    [][]float64
	fit     *dense.Triangle
	normals dense.Normals
	weights []float64
	// Room for the sizes of the residuals.
	sizes, ranked []float64
}

// A choice is some rows, in order, with the sum of their squared residuals.
type choice struct {
	rows    []int
	squares float64
}

// Trim returns, in order, the size points that one polynomial fits best, and whether that was proved. A line
// through up to mostSwept points is found exactly. Other fits take the concentration steps of Rousseeuw and
// Van Driessen (2006) from seeded starts, and on few points then rule out every other choice.
// Once ctx is done it returns the best so far.
func Trim(ctx context.Context, data Data, degree int, intercept bool, size int) (kept []int, proved bool) {
	n := len(data.X)
	if size >= n {
		return num.Indices(n), true
	}
	if degree == 1 && intercept && len(data.Further) == 0 && n <= mostSwept {
		return sweepLines(data.X, data.Y, size), true
	}
	d := newDesign(data, degree, intercept)
	best := d.search(ctx, size)
	if n <= mostBranched && ctx.Err() == nil {
		return d.branch(best)
	}
	return best.rows, false
}

// newDesign spans the fit with columns that are centred where they can be, and of about unit size.
func newDesign(data Data, degree int, intercept bool) *design {
	scaled := func(values []float64, centred bool) []float64 {
		if values = slices.Clone(values); centred {
			floats.AddConst(-num.Median(values), values)
		}
		// Midway between the typical size and the largest, the squares of high powers stay within range.
		sizes := num.Magnitudes(values)
		scale := cmp.Or(math.Sqrt(num.Median(sizes))*math.Sqrt(floats.Max(sizes)), floats.Max(sizes), 1)
		for i := range values {
			values[i] /= scale
		}
		return values
	}
	z, column, powers := scaled(data.X, true), scaled(data.X, false), degree
	if intercept {
		column, powers = slices.Repeat([]float64{1}, len(z)), degree+1
	}
	var columns [][]float64
	for range powers {
		columns, column = append(columns, column), floats.MulTo(make([]float64, len(z)), column, z)
	}
	for _, values := range data.Further {
		columns = append(columns, scaled(values, intercept))
	}
	d := &design{fit: dense.NewTriangle(len(columns)), weights: make([]float64, len(columns))}
	columns = append(columns, scaled(data.Y, intercept))
	all := make([]float64, 0, len(z)*len(columns))
	for i := range z {
		for _, column := range columns {
			all = append(all, column[i])
		}
		d.rows = append(d.rows, all[i*len(columns):])
	}
	return d
}

func (d *design) search(ctx context.Context, size int) choice {
	n, columns := len(d.rows), len(d.weights)
	random, all := rand.New(rand.NewPCG(1, 2)), num.Indices(n)
	pool := random.Perm(n)[:min(n, max(poolSize, poolPerColumn*columns))]
	slices.Sort(pool)
	shuffled, share := slices.Clone(pool), (size*len(pool)+n-1)/n
	work := float64((columns + 2) * (columns + 2)) // of one row

	// Least squares and the points nearest the middle come first: with many columns few draws miss every outlier.
	found := []choice{d.concentrate(ctx, pool, pool, share, 3), d.concentrate(ctx, pool, d.central(pool), share, 3)}
	for range min(max(int(startWork/work/float64(len(pool))), fewestStarts), mostStarts) {
		for k := range columns {
			other := k + random.IntN(len(pool)-k)
			shuffled[k], shuffled[other] = shuffled[other], shuffled[k]
		}
		if ctx.Err() == nil {
			found = append(found, d.concentrate(ctx, pool, shuffled[:columns], share, 3))
		}
	}
	better := func(a, b choice) int { return cmp.Compare(a.squares, b.squares) }
	slices.SortStableFunc(found, better)
	found = slices.CompactFunc(found, func(a, b choice) bool { return slices.Equal(a.rows, b.rows) })
	found = found[:min(len(found), mostFinalists, 1+int(finalWork/work/float64(n)/10))]
	for k, start := range found {
		found[k] = d.concentrate(ctx, all, start.rows, size, mostSteps)
	}
	return slices.MinFunc(found, better)
}

// central returns the half of a pool that lies nearest the medians of the columns and the target.
func (d *design) central(pool []int) []int {
	distances, values := make([]float64, len(pool)), make([]float64, len(pool))
	for j := range len(d.weights) + 1 {
		for k, i := range pool {
			values[k] = d.rows[i][j]
		}
		floats.AddConst(-num.Median(values), values)
		sizes := num.Magnitudes(values)
		typical := cmp.Or(num.Median(sizes), floats.Max(sizes), 1)
		for k, size := range sizes {
			distances[k] += size / typical * size / typical
		}
	}
	order := make([]int, len(pool))
	floats.ArgsortStable(distances, order)
	return num.Pick(pool, order[:max(len(pool)/2, len(d.weights))])
}

// concentrate fits some rows and takes the size rows of the pool that are nearest that fit, again and again.
// No step can raise their squares.
func (d *design) concentrate(ctx context.Context, pool, rows []int, size, steps int) choice {
	var best choice
	for step := 0; step == 0 || step < steps && ctx.Err() == nil; step++ {
		d.measure(pool, rows)
		d.ranked = append(d.ranked[:0], d.sizes...)
		limit := num.Select(d.ranked, size-1)
		ties := floats.Count(func(e float64) bool { return e == limit }, d.ranked[:size])
		next := choice{rows: make([]int, 0, size)}
		for k, e := range d.sizes {
			if e == limit {
				ties--
			}
			if e < limit || e == limit && ties >= 0 {
				next.rows, next.squares = append(next.rows, pool[k]), next.squares+e*e
			}
		}
		if step > 0 && !(next.squares < best.squares) {
			break
		}
		best, rows = next, next.rows
	}
	return best
}

// measure fits some rows, and sets sizes to those of the pool's residuals.
func (d *design) measure(pool, rows []int) {
	// A proof needs all the digits of the squares.
	if len(d.rows) <= mostBranched || len(d.weights) < manyColumns || !d.normals.Solve(d.weights, d.rows, rows) {
		d.fit.Reset()
		for _, i := range rows {
			d.fit.Add(d.rows[i])
		}
		d.fit.Solve(d.weights)
	}
	d.sizes = d.sizes[:0]
	for _, i := range pool {
		row := d.rows[i]
		e := row[len(d.weights)] - vector.Dot(d.weights, row)
		if math.IsNaN(e) {
			e = math.Inf(1)
		}
		d.sizes = append(d.sizes, math.Abs(e))
	}
}
