package dense

import (
	"math"
	"slices"
	"testing"

	"marginalia/models/budget"
)

func TestAFactorIsTheSameOnOneCoreAndOnSeveral(t *testing.T) {
	const n = manyStrips*side + 3
	m := NewSymmetric(n, func(dst []float64, j int) {
		for i := range dst {
			dst[i] = math.Exp(-math.Abs(math.Sin(float64(i)) - math.Sin(float64(j))))
		}
	})
	defer func(cores int) { budget.Cores = cores }(budget.Cores)
	var factors [2]Factor
	for k, cores := range []int{1, 4} {
		budget.Cores = cores
		if factors[k].Set(t.Context(), m, func(i int) float64 { return 300 - float64(i) }) {
			t.Errorf("on %d cores, a matrix that is not definite is factored", cores)
		}
		if !factors[k].Set(t.Context(), m, func(int) float64 { return 0.5 }) {
			t.Fatalf("on %d cores, a definite matrix is refused", cores)
		}
	}
	if !slices.Equal(factors[0].data, factors[1].data) {
		t.Error("the factors differ")
	}
	solution := factors[1].Solve(slices.Repeat([]float64{1}, n))
	product, _ := m.Product(solution)
	for i, v := range product {
		if got := v + 0.5*solution[i]; math.Abs(got-1) > 1e-12 {
			t.Fatalf("entry %d of the product with the solution is %v, want 1", i, got)
		}
	}
}

func BenchmarkFactor(b *testing.B) {
	m := NewSymmetric(2000, func(dst []float64, j int) { copy(dst, slices.Repeat([]float64{1}, j+1)) })
	var f Factor
	for b.Loop() {
		f.Set(b.Context(), m, func(int) float64 { return 1 })
	}
}
