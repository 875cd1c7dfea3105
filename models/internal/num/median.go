package num

import (
	"math"
	"math/rand/v2"
	"slices"
)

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
	for random := (rand.PCG{}); len(v) > 1; {
		pivot := v[uint64(uint32(random.Uint64()))*uint64(len(v))>>32]
		below := bringForward(v, pivot)
		if below == 0 { // the pivot is the least, and may have equals
			if below = bringForward(v, math.Nextafter(pivot, math.Inf(1))); at < below || below == 0 {
				break
			}
		}
		if at < below {
			v = v[:below]
		} else {
			v, at = v[below:], at-below
		}
	}
	return v[at]
}

// bringForward puts the values below a limit first, and counts them.
func bringForward(v []float64, limit float64) (below int) {
	for i, value := range v {
		v[i], v[below] = v[below], value
		below += Bit(value < limit)
	}
	return below
}

// Bit is 1 or 0. Adding it is quicker than a branch that cannot be foreseen.
func Bit(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
