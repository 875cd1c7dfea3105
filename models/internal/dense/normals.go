package dense

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

// leastNormalPivot is the share of its diagonal entry that each squared pivot must keep for normal equations to serve.
const leastNormalPivot = 1e-6

// Normals solves least squares by the normal equations. Like a Triangle it is for searches, and it is several times
// quicker where the columns are far from collinear.
type Normals struct {
	// gathered holds some rows as strips, one after another.
	gathered []float64
	products Symmetric
	factor   Factor
}

// Solve sets weights to the best for some of the rows, each of which has its columns and then its target.
// It reports false if those rows need a Triangle.
func (s *Normals) Solve(weights []float64, rows [][]float64, chosen []int) bool {
	columns, m := len(weights), &s.products
	m.n = columns + 1
	length := len(chosen) * side
	s.gathered = slices.Grow(s.gathered[:0], m.count()*length)[:m.count()*length]
	clear(s.gathered[(m.count()-1)*length:])
	for at, i := range chosen {
		for k := range m.count() {
			copy(s.gathered[k*length+at*side:][:side], rows[i][k*side:m.n])
		}
	}
	m.data = slices.Grow(m.data[:0], m.size())[:m.size()]
	clear(m.data)
	for j := range m.count() {
		for i := range j + 1 {
			vector.SubtractProduct(block(m.strip(j), i), s.gathered[i*length:][:length], s.gathered[j*length:][:length])
		}
	}
	floats.Scale(-1, m.data)
	// The target's column moves to the right-hand side, and leaves padding.
	for i := range m.n {
		if i < columns {
			weights[i] = *m.at(i, columns)
		}
		*m.at(i, columns) = 0
	}
	m.n = columns
	if !s.factor.Set(context.Background(), m, func(int) float64 { return 0 }) {
		return false
	}
	for i := range columns {
		if pivot := *s.factor.at(i, i); !(pivot*pivot > leastNormalPivot**m.at(i, i)) {
			return false
		}
	}
	copy(weights, s.factor.Solve(weights))
	return true
}
