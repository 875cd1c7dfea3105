package num

import "slices"

// Median leaves values as they are. It selects, since sorting would take a third of a line's fit.
func Median(values []float64) float64 {
	v, middle := slices.Clone(values), len(values)/2
	if upper := Select(v, middle); len(v)%2 == 0 {
		return (slices.Max(v[:middle]) + upper) / 2
	}
	return v[middle]
}

// Select returns the value that sorting would put at an index. It puts it there, with none larger before it
// and none smaller after (Hoare, 1961).
func Select(v []float64, at int) float64 {
	const worthSplitting = 32
	// All before low are at most those from low to high, and all after high at least.
	low, high := 0, len(v)-1
	for high-low > worthSplitting && low <= at && at <= high {
		i, j, pivot := low, high, v[at]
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
		if j < at {
			low = i
		}
		if at < i {
			high = j
		}
	}
	if low < high {
		slices.Sort(v[low : high+1])
	}
	return v[at]
}
