package lsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// rounding is the relative error of one operation in float64.
const rounding = 0x1p-53

// Dense is a ridge fit by dense linear algebra. Its value at a point is Intercept + Weights·row,
// where the row holds the point's features, or else its kernel value with each fitted point.
type Dense struct {
	Intercept, NormSquared float64
	Weights, Residuals     []float64
	// Doubt estimates the rounding error of a fitted value.
	Doubt float64

	factor blas64.Triangular
	lambda float64
	dual   bool
	// With an intercept, a dual fit keeps (K + λI)⁻¹1 and its sum.
	level    []float64
	levelSum float64
}

func upper(n, stride int, data []float64) blas64.Triangular {
	return blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: n, Stride: stride, Data: data}
}

func vectorOf(values []float64) blas64.Vector {
	return blas64.Vector{N: len(values), Inc: 1, Data: values}
}

// FitPrimal minimises ‖y − Φw − b‖² + λ‖w‖² for λ > 0, by the QR factors of [1 Φ y; 0 √λI 0].
func FitPrimal(rows [][]float64, y []float64, lambda float64, intercept bool) *Dense {
	features, free := len(rows[0]), 0
	if intercept {
		free = 1
	}
	// Stored transposed, the factorisation is an LQ, whose reflections run along memory.
	size, length := free+features, features+len(y)+1
	a := blas64.General{Rows: size + 1, Cols: length, Stride: length, Data: make([]float64, (size+1)*length)}
	for i, row := range rows {
		a.Data[i], a.Data[size*length+i] = 1, y[i]
		for j, v := range row {
			a.Data[(free+j)*length+i] = v
		}
	}
	for j := range features {
		a.Data[(free+j)*length+len(y)+j] = math.Sqrt(lambda)
	}
	tau, work := make([]float64, size+1), []float64{0}
	lapack64.Gelqf(a, tau, work, -1)
	work = make([]float64, int(work[0]))
	lapack64.Gelqf(a, tau, work, len(work))

	d := &Dense{factor: upper(size, size, make([]float64, size*size)), lambda: lambda}
	for i := range size {
		for j := i; j < size; j++ {
			d.factor.Data[i*size+j] = a.Data[j*length+i]
		}
	}
	solution := slices.Clone(a.Data[size*length:][:size])
	blas64.Trsv(blas.NoTrans, d.factor, vectorOf(solution))
	d.Intercept, d.Weights = floats.Sum(solution[:free]), solution[free:]
	d.NormSquared = floats.Dot(d.Weights, d.Weights)
	for i, sum := range d.sums(rows) {
		d.Residuals = append(d.Residuals, y[i]-d.Intercept-sum)
	}
	return d
}

// FitDual minimises ‖y − Kα − b‖² + λαᵀKα for λ > 0, given K's rows. Where λ is lost in the rounding
// of K it takes a larger one, and Doubt is infinite. It reports false if K is not finite.
func FitDual(rows [][]float64, y []float64, lambda float64, intercept bool) (*Dense, bool) {
	n, largest := len(y), 0.0
	for i, row := range rows {
		largest = max(largest, row[i])
	}
	d := &Dense{factor: upper(n, n, make([]float64, n*n)), lambda: lambda, dual: true}
	for !d.factorise(rows) {
		const growth = 100
		if d.lambda = growth * max(d.lambda, rounding*largest); !(d.lambda <= math.MaxFloat64) {
			return nil, false
		}
		d.Doubt = math.Inf(1)
	}
	d.Weights = d.solve(y)
	if intercept {
		d.level = d.solve(slices.Repeat([]float64{1}, n))
		d.levelSum = floats.Sum(d.level)
		d.Intercept = floats.Sum(d.Weights) / d.levelSum
		floats.AddScaled(d.Weights, -d.Intercept, d.level)
	}
	d.NormSquared = max(floats.Dot(d.Weights, d.sums(rows)), 0)
	d.Residuals = floats.ScaleTo(make([]float64, n), d.lambda, d.Weights)
	return d, true
}

func (d *Dense) factorise(rows [][]float64) bool {
	n, data := len(rows), d.factor.Data
	for i, row := range rows {
		copy(data[i*n+i:], row[i:])
		data[i*n+i] += d.lambda
	}
	_, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: data})
	return ok
}

func (d *Dense) solve(v []float64) []float64 {
	v = slices.Clone(v)
	blas64.Trsv(blas.Trans, d.factor, vectorOf(v))
	blas64.Trsv(blas.NoTrans, d.factor, vectorOf(v))
	return v
}

// sums returns Weights·row for each row, and raises Doubt to what cancels in them.
func (d *Dense) sums(rows [][]float64) []float64 {
	sums, terms := make([]float64, len(rows)), make([]float64, len(d.Weights))
	for i, row := range rows {
		sums[i] = floats.Sum(floats.MulTo(terms, row, d.Weights))
		d.Doubt = max(d.Doubt, rounding*math.Sqrt(floats.Dot(terms, terms)))
	}
	return sums
}

// Variance is Basis.Variance at the point with this row, whose kernel value with itself is own.
func (d *Dense) Variance(row []float64, own float64) float64 {
	// A primal fit's factor starts with the constant, if it has one.
	v := append(slices.Repeat([]float64{1}, d.factor.N-len(row)), row...)
	blas64.Trsv(blas.Trans, d.factor, vectorOf(v))
	if !d.dual {
		return floats.Dot(v, v)
	}
	unexplained := max(own-floats.Dot(v, v), 0)
	if d.level != nil {
		share := 1 - floats.Dot(d.level, row)
		unexplained += share * share / d.levelSum
	}
	return unexplained / d.lambda
}

// Leverage returns the diagonal of the matrix that takes y to the fitted values.
// A primal fit asks for the row of each fitted point.
func (d *Dense) Leverage(row func(i int) []float64) []float64 {
	n := len(d.Residuals)
	leverage := make([]float64, n)
	for i := range leverage {
		if !d.dual {
			leverage[i] = d.Variance(row(i), 0)
			continue
		}
		// H = I − λ(K + λI)⁻¹, and row i of the factor's inverse starts at column i.
		v := make([]float64, n-i)
		v[0] = 1
		blas64.Trsv(blas.Trans, upper(n-i, n, d.factor.Data[i*n+i:]), vectorOf(v))
		inverse := floats.Dot(v, v)
		if d.level != nil {
			inverse -= d.level[i] * d.level[i] / d.levelSum
		}
		leverage[i] = 1 - d.lambda*inverse
	}
	return leverage
}
