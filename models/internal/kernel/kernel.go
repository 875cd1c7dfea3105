// Package kernel holds the kernels, one to a file.
//
// A kernel need only give k(u, v). The functions here then compute its columns, sums and grids term by
// term. A kernel that knows a quicker way declares it by having the method of one of the interfaces below.
package kernel

import (
	"context"
	"errors"
	"slices"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/vector"
)

// Kernel is a similarity k(u, v) between two vectors of one length.
type Kernel interface {
	At(u, v []float64) float64
}

// Func is a kernel that has only its formula.
type Func func(u, v []float64) float64

// At implements Kernel.
func (f Func) At(u, v []float64) float64 { return f(u, v) }

// A Surface is a function of the inputs, such as a weighted sum of kernels.
type Surface interface {
	// Add adds its value at point i to dst[i].
	Add(dst []float64, points Rows)
}

// The fast paths of a kernel.
type (
	// A columnKernel computes many values at once; see Column.
	columnKernel interface {
		column(dst []float64, points Rows, v []float64)
	}
	// A sumKernel has its own form of a weighted sum; see Sum.
	sumKernel interface {
		sum(centres Rows, weights []float64) Surface
	}
	// A spreadKernel's sum costs its terms plus the points, and not their product; see ProductCost.
	spreadKernel interface {
		productCost() int
	}
	// A liftedKernel is a simpler kernel in other coordinates; see Lift.
	liftedKernel interface {
		lift(points Rows) (Kernel, Rows, func(Surface) Surface)
	}

	// Explicit is a kernel with a finite list of features: k(u, v) = Constant² + φ(u)·φ(v).
	Explicit interface {
		Kernel
		// Rank counts the features φ, which may be far too many to list.
		Rank() int
		Constant() float64
		// Expand sets dst to φ(u).
		Expand(dst, u []float64)
	}
	// LowRank is a kernel whose sums cost no more than its features do.
	LowRank interface {
		Explicit
		// Weigh returns the function w·φ.
		Weigh(w []float64) Surface
	}
	// Powers is a kernel whose features in one input z are gains[j]·zʲ, for j from first.
	Powers interface {
		Gains() (first int, gains []float64)
	}
	// Curves is a kernel that solves kernel ridge of one input, x / scale, in time proportional to the points.
	Curves interface {
		Ridge(ctx context.Context, x, y []float64, scale, lambda float64, intercept bool) (lsq.Curve, error)
	}
)

// The fast paths of a surface.
type (
	// A gridSurface is quicker on a grid; see AddGrid.
	gridSurface interface {
		addGrid(dst []float64, g Grid)
	}
	// Polynomial is a surface that, in one input, has these coefficients of the powers from 0.
	Polynomial interface {
		Coefficients() []float64
	}
)

// Column sets dst[i] to k(point i, v).
func Column(k Kernel, dst []float64, points Rows, v []float64) {
	dst = dst[:points.Len()]
	if fast, ok := k.(columnKernel); ok {
		fast.column(dst, points, v)
		return
	}
	for i := range dst {
		dst[i] = k.At(points.Row(i), v)
	}
}

// Sum returns the function Σ weights[i]·k(centre i, ·).
func Sum(k Kernel, centres Rows, weights []float64) Surface {
	if fast, ok := k.(sumKernel); ok {
		return fast.sum(centres, weights)
	}
	return terms{k, centres, weights}
}

// ProductCost returns how many columns cost as much as a sum of any length at the same points, or 0 if
// there is no such bound.
func ProductCost(k Kernel) int {
	if fast, ok := k.(spreadKernel); ok {
		return fast.productCost()
	}
	return 0
}

// Lift returns the kernel and the points that a solver should work with. They have the same values of k,
// but for a constant. The function back turns a sum of the new kernel into a surface of the inputs.
func Lift(k Kernel, points Rows) (simpler Kernel, lifted Rows, back func(Surface) Surface) {
	if fast, ok := k.(liftedKernel); ok {
		return fast.lift(points)
	}
	return k, points, unchanged
}

func unchanged(s Surface) Surface { return s }

// Features returns the features at some points, one column each.
func Features(k Explicit, points Rows) [][]float64 {
	n, row := points.Len(), make([]float64, k.Rank())
	columns, all := make([][]float64, len(row)), make([]float64, n*len(row))
	for i := range n {
		k.Expand(row, points.Row(i))
		for j, v := range row {
			all[j*n+i] = v
		}
	}
	for j := range columns {
		columns[j] = all[j*n:][:n:n]
	}
	return columns
}

// Evaluate returns a sum of k at some points. It works in batches, so that it can stop once ctx is cancelled.
func Evaluate(ctx context.Context, k Kernel, s Surface, points Rows) []float64 {
	batch, values := 64, make([]float64, points.Len())
	if ProductCost(k) > 0 {
		batch = 8192 // each batch pays for all the terms
	}
	for from := 0; from < len(values) && !errors.Is(ctx.Err(), context.Canceled); from += batch {
		s.Add(values[from:], points.Range(from, min(from+batch, len(values))))
	}
	return values
}

// A Grid is a slice through the inputs: two of them take all pairs of values, and the others stay put.
type Grid struct {
	Through    []float64
	Across, Up int
	Xs, Ys     []float64
}

// AddGrid adds the surface's value at (Xs[i], Ys[j]) to dst[j*len(Xs)+i].
func AddGrid(s Surface, dst []float64, g Grid) {
	if fast, ok := s.(gridSurface); ok {
		fast.addGrid(dst, g)
		return
	}
	line := Rows{len(g.Through), slices.Repeat(g.Through, len(g.Xs))}
	for j, y := range g.Ys {
		for i, x := range g.Xs {
			line.Row(i)[g.Across], line.Row(i)[g.Up] = x, y
		}
		s.Add(dst[j*len(g.Xs):], line)
	}
}

// base returns the grid's point at which its two inputs are 0.
func (g Grid) base() []float64 {
	base := slices.Clone(g.Through)
	base[g.Across], base[g.Up] = 0, 0
	return base
}

// terms is a sum that is evaluated term by term.
type terms struct {
	kernel  Kernel
	centres Rows
	weights []float64
}

func (s terms) Add(dst []float64, points Rows) {
	column := make([]float64, len(s.weights))
	for i := range points.Len() {
		Column(s.kernel, column, s.centres, points.Row(i))
		dst[i] += vector.Dot(column, s.weights)
	}
}
