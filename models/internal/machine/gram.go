package machine

import (
	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/qp"
)

// gram is the kernel matrix of the sites, computed on demand.
type gram struct {
	kernel kernel.Kernel
	sites  kernel.Rows
}

func (g gram) At(i, j int) float64 { return g.kernel.At(g.sites.Row(i), g.sites.Row(j)) }

func (g gram) Column(dst []float64, j int) {
	kernel.Column(g.kernel, dst, g.sites.Range(0, len(dst)), g.sites.Row(j))
}

func (g gram) AddProduct(dst, v []float64) { g.surface(v).Add(dst, g.sites) }

func (g gram) Part(indices []int) qp.Matrix { return gram{g.kernel, g.sites.Pick(indices)} }

// surface returns Σ βᵢ k(siteᵢ, ·).
func (g gram) surface(beta []float64) kernel.Surface {
	support := make([]int, 0, floats.Count(func(b float64) bool { return b != 0 }, beta))
	for i, b := range beta {
		if b != 0 {
			support = append(support, i)
		}
	}
	return kernel.Sum(g.kernel, g.sites.Pick(support), num.Pick(beta, support))
}
