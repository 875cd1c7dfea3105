package dataset

import (
	"math"
	"math/rand/v2"
)

// random draws from PCG's raw output, which is fixed by the algorithm, so that
// a seed in a saved notebook means the same under every version of Go.
type random struct{ source *rand.PCG }

func newRandom(seed uint64) random {
	return random{rand.NewPCG(seed, 0x9e3779b97f4a7c15)}
}

// uniform is in [0, 1).
func (r random) uniform() float64 {
	return float64(r.source.Uint64()>>11) / (1 << 53)
}

func (r random) uniforms(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = r.uniform()
	}
	return values
}

// normals returns two independent standard normal values (Box–Muller).
func (r random) normals() (a, b float64) {
	radius := math.Sqrt(-2 * math.Log(1-r.uniform()))
	sin, cos := math.Sincos(2 * math.Pi * r.uniform())
	return radius * cos, radius * sin
}
