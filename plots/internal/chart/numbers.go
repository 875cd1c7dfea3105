package chart

import (
	"math"
)

// Each returns one number for each item.
func Each[T any](items []T, value func(T) float64) []float64 {
	values := make([]float64, len(items))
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
