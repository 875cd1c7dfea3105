package chart

import "math"

// Largest returns the largest finite absolute value.
func Largest(values []float64) (size float64) {
	for _, v := range values {
		if !math.IsInf(v, 0) && math.Abs(v) > size {
			size = math.Abs(v)
		}
	}
	return size
}
