// Package num holds the small numerical helpers that the models and their solvers share.
package num

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

// Epsilon is the distance from 1 to the next float64.
const Epsilon = 0x1p-52

// Finite reports whether no value is infinite or NaN.
func Finite(values ...float64) bool {
	for _, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return false
		}
	}
	return true
}

// Magnitudes returns the absolute values.
func Magnitudes(values []float64) []float64 {
	sizes := make([]float64, len(values))
	for i, v := range values {
		sizes[i] = math.Abs(v)
	}
	return sizes
}

// MeanAndDeviation divides by n. It is exact for constant values, and works on differences so
// that an offset costs no digits.
func MeanAndDeviation(values []float64) (mean, sd float64) {
	if len(values) == 0 {
		return 0, 0
	}
	n, least := float64(len(values)), floats.Min(values)
	offsets := slices.Clone(values)
	floats.AddConst(-least, offsets)
	mean = floats.SumCompensated(offsets) / n
	floats.AddConst(-mean, offsets)
	return least + mean, RootMeanSquare(offsets)
}

// LeastSquarable is a size from which on no square that counts underflows.
const LeastSquarable = 1e-100

// RootMeanSquare scales the values only where their squares would leave the range of float64, since that is slow.
func RootMeanSquare(values []float64) float64 {
	length := math.Sqrt(vector.Dot(values, values))
	if !(length > LeastSquarable && length <= math.MaxFloat64) {
		length = floats.Norm(values, 2)
	}
	return length / math.Sqrt(float64(len(values)))
}

// Pick returns the values at some indices.
func Pick[T any](values []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = values[i]
	}
	return picked
}

// Indices returns 0, 1, … n − 1.
func Indices(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// Round rounds to a number of significant digits.
func Round(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return rounded + 0 // turns −0 into 0
}

// Horner returns Σ coefficients[j]·xʲ.
func Horner(coefficients []float64, x float64) float64 {
	var sum float64
	for j := len(coefficients) - 1; j >= 0; j-- {
		sum = sum*x + coefficients[j]
	}
	return sum
}

// Power is quicker than math.Pow for a small exponent.
func Power(base float64, exponent int) float64 {
	result := 1.0
	for range exponent {
		result *= base
	}
	return result
}

// Binomial returns n choose k.
func Binomial(n, k int) float64 {
	result := 1.0
	for i := range k {
		result = result * float64(n-i) / float64(i+1)
	}
	return result
}
