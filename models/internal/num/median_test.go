package num

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMedianAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 600; n++ {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(random.IntN([]int{1, 3, 1e6}[n%3]))
		}
		sorted := slices.Sorted(slices.Values(values))
		if want := (sorted[(n-1)/2] + sorted[n/2]) / 2; Median(values) != want || Median(sorted) != want {
			t.Fatalf("%v: got %v, want %v", values, Median(values), want)
		}
	}
}
