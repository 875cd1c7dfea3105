package vector

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// TestBothWaysAgree holds the assembly to the plain Go, at every length of a tail.
func TestBothWaysAgree(t *testing.T) {
	if !wide {
		t.Skip("this processor has no AVX2")
	}
	defer func() { wide = true }()
	for n := 1; n < 70; n++ {
		results := func(useWide bool) map[string][]float64 {
			wide = useWide
			random := rand.New(rand.NewPCG(1, uint64(n)))
			list := func(count int, scale float64) []float64 {
				values := make([]float64, count)
				for i := range values {
					values[i] = scale * random.Float64()
				}
				return values
			}
			sum, distances, decayed := list(n, 1), list(n%9, 1), append(list(n, 40), math.Inf(1), math.NaN(), 0, 1e300)
			AddScaled(sum, -0.3, list(n, 1))
			SquaredDistances(distances, list(n%9*n, 1), list(n, 1))
			Decay(decayed, 2)
			product, quotient, upper := Block(list(64, 1)), Block(list(64, 1)), Block(list(64, 1))
			SubtractProduct(&product, list(Side*(n-1), 1), list(Side*(n-1), 1))
			floats.AddConst(1, upper[:])
			Divide(&quotient, &upper)
			residual, bar := list(n, 1), list(n, 0)
			bar[n/2] = math.Inf(-1)
			first := ShiftAndPick(residual, bar, list(n, 1), list(n, 1), 0.2)
			bar[n/2] = math.Inf(1)
			second := PickPartner(residual, bar, list(n, 2), list(n, 0.2), max(first, 0))
			window, rows := list(Window, 1), list(n*(Window+3), 1)
			ScatterRows(window, rows, Window+3, list(n, 1))
			GatherRows(window, rows, Window+3, list(n, 1))
			short, long := [Side]float64(list(Side, 1)), list(n, 1)
			SubtractRows(&short, list(Side*n, 1), list(n, 1))
			SubtractColumns(long, list(Side*n, 1), &short)
			blocks := list(n, 1)
			BlockDistances(blocks, list(2*n, 1), list(2, 1))
			for i, v := range decayed {
				decayed[i] = max(math.Log(v), -100)
			}
			return map[string][]float64{
				"Dot": {Dot(list(n, 1), list(n, 1))}, "AddScaled": sum, "SquaredDistances": distances, "Decay": decayed,
				"SubtractProduct": product[:], "Divide": quotient[:], "residuals": residual,
				"picks": {float64(first), float64(second)}, "GatherRows": window, "ScatterRows": rows,
				"SubtractRows": short[:], "SubtractColumns": long, "BlockDistances": blocks,
			}
		}
		want := results(false)
		for name, got := range results(true) {
			if !floats.EqualApprox(got, want[name], 1e-13) {
				t.Errorf("%s of %d: got %v, want %v", name, n, got, want[name])
			}
		}
	}
}
