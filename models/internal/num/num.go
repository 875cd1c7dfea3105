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

// Divide is exact where a value is the divisor, which scaling by its inverse is not.
func Divide(values []float64, by float64) {
	for i := range values {
		values[i] /= by
	}
}

// MeanAndDeviation divides by n. It is exact for constant values, and works on differences so
// that an offset costs no digits.
func MeanAndDeviation(values []float64) (mean, sd float64) {
	if len(values) == 0 {
		return 0, 0
	}
	n, least := float64(len(values)), values[0]
	for _, v := range values {
		if v < least {
			least = v
		}
	}
	var sum, lost, squares float64
	for _, v := range values {
		offset := v - least
		next := sum + offset
		part := next - sum
		sum, lost = next, lost+((sum-(next-part))+(offset-part))
	}
	mean = (sum + lost) / n
	for _, v := range values {
		squares += (v - least - mean) * (v - least - mean)
	}
	if sd = math.Sqrt(squares / n); !(sd > LeastSquarable && sd <= math.MaxFloat64) {
		offsets := slices.Clone(values)
		floats.AddConst(-least, offsets)
		floats.AddConst(-mean, offsets)
		sd = RootMeanSquare(offsets)
	}
	return least + mean, sd
}

// LeastSquarable is a size from which on no square that counts underflows.
const LeastSquarable = 1e-100

// Length scales the values only where their squares would leave the range of float64, since that is slow.
func Length(values []float64) float64 {
	if length := math.Sqrt(vector.Dot(values, values)); length > LeastSquarable && length <= math.MaxFloat64 {
		return length
	}
	return floats.Norm(values, 2)
}

// RootMeanSquare returns the square root of the mean square.
func RootMeanSquare(values []float64) float64 {
	return Length(values) / math.Sqrt(float64(len(values)))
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
