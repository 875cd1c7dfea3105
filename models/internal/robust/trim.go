package robust

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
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
)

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
	all := newPool(design(data, degree, intercept))
	best := all.search(ctx, size)
	slices.Sort(best.rows())
	if n <= mostBranched && ctx.Err() == nil {
		return all.branch(best)
	}
	return best.rows(), false
}

// design returns a row for each point: its columns, and then its target. The columns span the fit, and are centred
// where they can be, and of about unit size.
func design(data Data, degree int, intercept bool) (rows [][]float64) {
	scaled := func(values []float64, centred bool) []float64 {
		if values = slices.Clone(values); centred {
			floats.AddConst(-num.Median(values), values)
		}
		// Midway between the typical size and the largest, the squares of high powers stay within range.
		sizes := num.Magnitudes(values)
		num.Divide(values, cmp.Or(math.Sqrt(num.Median(sizes))*math.Sqrt(floats.Max(sizes)), floats.Max(sizes), 1))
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
	columns = append(columns, scaled(data.Y, intercept))
	all := make([]float64, 0, len(z)*len(columns))
	for i := range z {
		for _, column := range columns {
			all = append(all, column[i])
		}
		rows = append(rows, all[i*len(columns):])
	}
	return rows
}

func (p *pool) search(ctx context.Context, size int) choice {
	n, columns, random := len(p.rows), p.columns(), rand.New(rand.NewPCG(1, 2))
	// The starts are tried on the first few of these.
	drawn, few := random.Perm(n), p
	count := min(n, max(poolSize, poolPerColumn*columns))
	if slices.Sort(drawn[:count]); count < n {
		few = newPool(num.Pick(p.rows, drawn[:count]))
	}
	work := float64((columns + 2) * (columns + 2)) // of one row

	// Least squares and the points nearest the middle come first: with many columns few draws miss every outlier.
	found, shuffled := []choice{{order: num.Indices(count), size: count}, few.central()}, num.Indices(count)
	for range min(max(int(startWork/work/float64(count)), fewestStarts), mostStarts) {
		for k := range columns {
			other := k + random.IntN(count-k)
			shuffled[k], shuffled[other] = shuffled[other], shuffled[k]
		}
		found = append(found, choice{order: slices.Clone(shuffled), size: columns})
	}
	found = few.concentrate(ctx, found, (size*count+n-1)/n, 3)
	better := func(a, b choice) int { return cmp.Compare(a.squares, b.squares) }
	slices.SortStableFunc(found, better)
	found = slices.CompactFunc(found, few.same)
	found = found[:min(len(found), mostFinalists, 1+int(finalWork/work/float64(n)/10))]
	for k, start := range found {
		found[k].order = append(num.Pick(drawn, start.order), drawn[count:]...)
	}
	return slices.MinFunc(p.concentrate(ctx, found, size, mostSteps), better)
}

// central chooses the half of the rows that lies nearest the medians of the columns and the target.
func (p *pool) central() choice {
	n := len(p.rows)
	distances, values := make([]float64, n), make([]float64, n)
	for j := range p.columns() + 1 {
		for i, row := range p.rows {
			values[i] = row[j]
		}
		floats.AddConst(-num.Median(values), values)
		sizes := num.Magnitudes(values)
		typical := cmp.Or(num.Median(sizes), floats.Max(sizes), 1)
		for i, size := range sizes {
			distances[i] += size / typical * size / typical
		}
	}
	order := make([]int, n)
	floats.ArgsortStable(distances, order)
	return choice{order: order, size: max(n/2, p.columns())}
}
