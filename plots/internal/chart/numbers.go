package chart

import "math"

// Each returns one value for each item.
func Each[T, V any](items []T, value func(T) V) []V {
	values := make([]V, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

// Largest returns the largest finite absolute value.
func Largest(values []float64) (size float64) {
	for _, v := range values {
		if !math.IsInf(v, 0) && math.Abs(v) > size {
			size = math.Abs(v)
		}
	}
	return size
}
