package vector

import "math"

// NegligibleExponent is where exp(−t) falls below 1e-26, and no legal C makes it matter.
const NegligibleExponent = 60

const (
	// decayTable holds exp(−i/decaySteps).
	decaySteps = 64
	// Adding rounder rounds to a multiple of 1/decaySteps, counted in the low bits.
	rounder = 3 << 45
)

var decayTable = func() (table [4096]float64) {
	for i := range table {
		table[i] = math.Exp(-float64(i) / decaySteps)
	}
	return table
}()

// decayConstants are falloff's, for the assembly, which takes the same steps.
var decayConstants = [...]float64{NegligibleExponent, rounder, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720}

// falloff returns exp(−t) for t from 0 to NegligibleExponent. It is just small enough to be inlined. A table and a
// short series are right to two units in the last place, and several times faster than math.Exp.
func falloff(t float64) float64 {
	r := (t + rounder - rounder) - t
	r2, base := r*r, decayTable[math.Float64bits(t+rounder)%uint64(len(decayTable))]
	return base + base*(r+r2*((1.0/2+r*(1.0/6))+r2*((1.0/24+r*(1.0/120))+r2*(1.0/720))))
}

// Decay replaces each t ≥ 0 by exp(−rate·t), or by 0 where that is negligible.
func Decay(values []float64, rate float64) {
	if wide {
		done := len(values) &^ 3
		decay(values[:done], rate, &decayTable, &decayConstants)
		values = values[done:]
	}
	for i, t := range values {
		if t *= rate; t < NegligibleExponent {
			values[i] = falloff(t)
		} else {
			values[i] = 0
		}
	}
}

// Decayed is Decay for one value.
func Decayed(t, rate float64) float64 {
	if t *= rate; t < NegligibleExponent {
		return falloff(t)
	}
	return 0
}
