package kernel

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

// This file serves the kernels of the form exp(−Σ d(uⱼ − vⱼ)), which are products over the inputs.

// onGrid returns the same sum in the grid's two inputs. The other inputs' factors join the weights.
func (s terms) onGrid(g Grid) terms {
	if s.centres.Width == 2 && g.Across == 0 {
		return s
	}
	flat, nearest := terms{s.kernel, NewRows(len(s.weights), 2), slices.Clone(s.weights)}, slices.Clone(g.Through)
	for i := range s.weights {
		centre := s.centres.Row(i)
		nearest[g.Across], nearest[g.Up] = centre[g.Across], centre[g.Up]
		flat.centres.Data[2*i], flat.centres.Data[2*i+1] = centre[g.Across], centre[g.Up]
		flat.weights[i] *= s.kernel.At(centre, nearest)
	}
	return flat
}

// gridBatch is how many centres are multiplied out at a time.
const gridBatch = 16

// addProducts adds a sum in two inputs on a grid, which is one matrix product.
func (s terms) addProducts(dst, xs, ys []float64) {
	k, across := s.kernel.(columnKernel), make([]float64, gridBatch*len(xs))
	onY, factors := make([]float64, gridBatch), make([]float64, gridBatch)
	for first := 0; first < len(s.weights); first += gridBatch {
		// Centres come in order of x, so that a narrow kernel leaves most of a row untouched.
		count, from, to := min(gridBatch, len(s.weights)-first), len(xs), 0
		for c := range count {
			centre, row := s.centres.Row(first+c), across[c*len(xs):][:len(xs)]
			k.column(row, Rows{1, xs}, centre[:1])
			for i, v := range row {
				if v != 0 {
					from, to = min(from, i), max(to, i+1)
				}
			}
			onY[c] = centre[1]
		}
		for j := 0; j < len(ys) && from < to; j++ {
			up := factors[:count]
			k.column(up, Rows{1, onY[:count]}, ys[j:j+1])
			if floats.Max(up) > 0 {
				floats.Mul(up, s.weights[first:][:count])
				vector.GatherRows(dst[j*len(xs):][from:to], across[from:], len(xs), up)
			}
		}
	}
}
