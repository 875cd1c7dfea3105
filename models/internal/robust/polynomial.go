package robust

import (
	"context"
	"math"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
)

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
	pick := func(values []float64) []float64 { return num.Pick(values, subset) }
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
// starts from the least-trimmed-squares fit of two thirds, and takes back every point that the fit so far
// predicts to within its own uncertainty.
func PolynomialOutliers(ctx context.Context, data Data, degree int, noise float64) []bool {
	n := len(data.X)
	outlying := make([]bool, n)
	if n < degree+len(data.Further)+4 {
		return outlying
	}
	kept, _ := Trim(ctx, data, degree, true, (2*n+degree+len(data.Further)+3)/3)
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
