package num

import "math"

// Thinned keeps at most count values, evenly spread and with both ends.
func Thinned(values []float64, count int) []float64 {
	if len(values) <= count {
		return values
	}
	kept := make([]float64, count)
	for i := range kept {
		kept[i] = values[int(math.Round(float64(i*(len(values)-1))/float64(count-1)))]
	}
	return kept
}
