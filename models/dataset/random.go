package dataset

import (
	"math"
	"math/rand/v2"
)

// Random draws from PCG's raw output, which is fixed by the algorithm, so that
// a seed in a saved notebook means the same under every version of Go.
type Random struct{ source *rand.PCG }

// NewRandom starts the draws of a seed.
func NewRandom(seed uint64) Random { return Random{rand.NewPCG(seed, 0x9e3779b97f4a7c15)} }

// Uniform is in [0, 1).
func (r Random) Uniform() float64 {
	return float64(r.source.Uint64()>>11) / (1 << 53)
}

func (r Random) uniforms(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = r.Uniform()
	}
	return values
}

// normals returns two independent standard normal values (Box–Muller).
func (r Random) normals() (a, b float64) {
	radius := math.Sqrt(-2 * math.Log(1-r.Uniform()))
	sin, cos := math.Sincos(2 * math.Pi * r.Uniform())
	return radius * cos, radius * sin
}
