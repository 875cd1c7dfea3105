package kernel

import (
	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

// Gram is the matrix K of a kernel between some points, computed on demand.
type Gram struct {
	Kernel Kernel
	Points Rows
}

// At returns one entry.
func (g Gram) At(i, j int) float64 { return g.Kernel.At(g.Points.Row(i), g.Points.Row(j)) }

// Column sets dst to the start of column j.
func (g Gram) Column(dst []float64, j int) {
	Column(g.Kernel, dst, g.Points.Range(0, len(dst)), g.Points.Row(j))
}

// AddProduct adds Kv to dst.
func (g Gram) AddProduct(dst, v []float64) { g.Sum(v).Add(dst, g.Points) }

// Sum returns the function Σ weights[i]·k(point i, ·), without the terms that are 0.
func (g Gram) Sum(weights []float64) Surface {
	support := lists.Where(weights, func(w float64) bool { return w != 0 })
	return Sum(g.Kernel, g.Points.Pick(support), num.Pick(weights, support))
}
