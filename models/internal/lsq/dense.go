package lsq

import (
	"context"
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
	Fit
	Weights []float64
	// Doubt estimates the rounding error of a fitted value.
	Doubt float64
}

// A RowAt returns the row of point i, and the point's kernel value with itself.
type RowAt func(i int) (row []float64, own float64)

// Primal is a Dense fit of explicit features.
type Primal struct {
	Dense
	factor blas64.Triangular
}

func vectorOf(values []float64) blas64.Vector {
	return blas64.Vector{N: len(values), Inc: 1, Data: values}
}

// FitPrimal minimises ‖y − Φw − b‖² + λ‖w‖² for λ > 0, by the QR factors of [1 Φ y; 0 √λI 0].
func FitPrimal(rows [][]float64, y []float64, lambda float64, intercept bool) *Primal {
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

	d := &Primal{factor: blas64.Triangular{
		Uplo: blas.Upper, Diag: blas.NonUnit, N: size, Stride: size, Data: make([]float64, size*size),
	}}
	for i := range size {
		for j := i; j < size; j++ {
			d.factor.Data[i*size+j] = a.Data[j*length+i]
		}
	}
	solution := slices.Clone(a.Data[size*length:][:size])
	blas64.Trsv(blas.NoTrans, d.factor, vectorOf(solution))
	d.Intercept, d.Weights = floats.Sum(solution[:free]), solution[free:]
	d.NormSquared = floats.Dot(d.Weights, d.Weights)
	terms := make([]float64, features)
	for i, row := range rows {
		d.Residuals = append(d.Residuals, y[i]-d.Intercept-floats.Sum(floats.MulTo(terms, row, d.Weights)))
		d.Doubt = max(d.Doubt, rounding*math.Sqrt(floats.Dot(terms, terms))) // what cancels in that sum
	}
	return d
}

// Variances is Basis.Variance at the points with these rows. Its only error is that of ctx.
func (d *Primal) Variances(ctx context.Context, count int, rowAt RowAt) ([]float64, error) {
	variances := make([]float64, count)
	for i := 0; i < count && ctx.Err() == nil; i++ {
		row, _ := rowAt(i)
		// The factor starts with the constant, if there is one.
		v := append(slices.Repeat([]float64{1}, d.factor.N-len(row)), row...)
		blas64.Trsv(blas.Trans, d.factor, vectorOf(v))
		variances[i] = floats.Dot(v, v)
	}
	return variances, ctx.Err()
}

// Leverage returns the diagonal of the matrix that takes y to the fitted values, given each fitted point's row.
func (d *Primal) Leverage(rowAt RowAt) []float64 {
	leverage, _ := d.Variances(context.Background(), len(d.Residuals), rowAt) // nothing here can fail
	return leverage
}
