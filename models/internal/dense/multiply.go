package dense

import (
	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

// Multiply sets dst to Mv. It is Product for a solver's inner loop.
func (m *Symmetric) Multiply(dst, v []float64) []float64 {
	clear(dst)
	for k := range m.count() {
		strip, from := m.strip(k), k*side
		var own, sums [side]float64
		copy(own[:], v[from:])
		vector.SubtractRows(&sums, strip, v[:from])
		vector.SubtractColumns(dst[:from], strip, &own)
		// The block on the diagonal is 0 below it, and both of its products have the diagonal.
		corner := block(strip, k)
		vector.SubtractRows(&sums, corner[:], own[:])
		vector.SubtractColumns(sums[:], corner[:], &own)
		for i := range min(side, m.n-from) {
			dst[from+i] = sums[i] + corner[i*side+i]*own[i]
		}
	}
	floats.Scale(-1, dst)
	return dst
}
