package models

import "slices"

// median selects where sorting would take a third of a line's whole fit (Hoare, 1961).
func median(values []float64) float64 {
	const worthSplitting = 32
	v, middle := slices.Clone(values), len(values)/2
	// All before low are at most those from low to high, and all after high at least.
	low, high := 0, len(v)-1
	for high-low > worthSplitting && low <= middle && middle <= high {
		i, j, pivot := low, high, v[middle]
		for i <= j {
			for v[i] < pivot {
				i++
			}
			for v[j] > pivot {
				j--
			}
			if i <= j {
				v[i], v[j], i, j = v[j], v[i], i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
	if low < high {
		slices.Sort(v[low : high+1])
	}
	if len(v)%2 == 1 {
		return v[middle]
	}
	return (slices.Max(v[:middle]) + v[middle]) / 2
}
