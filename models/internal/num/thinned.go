package num

import (
	"math"

	"marginalia/models/lists"
)

// Thinned keeps at most count values, evenly spread and with both ends.
func Thinned(values []float64, count int) []float64 {
	if len(values) <= count {
		return values
	}
	return lists.Make(count, func(i int) float64 {
		return values[int(math.Round(float64(i*(len(values)-1))/float64(count-1)))]
	})
}
