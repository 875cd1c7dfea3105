package vector

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestBothWaysEliminateAlike(t *testing.T) {
	if !wide {
		t.Skip("this processor has no AVX2")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for width := 1; width < 12; width++ {
		got := make([]Lanes, width*(width+1)/2+1)
		for k := range Side * len(got) {
			got[k/Side][k%Side] = random.Float64()
		}
		want := slices.Clone(got)
		wide = false
		Eliminate(want[width:], want[:width], &want[0])
		wide = true
		Eliminate(got[width:], got[:width], &got[0])
		for k := range got {
			if !floats.EqualApprox(got[k][:], want[k][:], 1e-15) {
				t.Errorf("width %d: entry %d is %v, want %v", width, k, got[k], want[k])
			}
		}
	}
}
