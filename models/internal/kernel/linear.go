package kernel

import (
	"math"
	"slices"

	"marginalia/models/internal/param"
	"marginalia/models/internal/vector"
)

var linearSpec = Spec{
	Name: "linear", Title: "Linear", Formula: `u \cdot v`, Straight: true, InScikit: true,
	Help: "Straight lines and flat planes: the plain dot product.",
	New:  func(_ param.Params, inputs int) Kernel { return linear{inputs} },
}

// linear is u·v. Its features are the inputs themselves.
type linear struct{ inputs int }

func (linear) At(u, v []float64) float64 { return dot(u, v) }

func (k linear) Rank() int { return k.inputs }

func (linear) Constant() float64 { return 0 }

func (linear) Expand(dst, u []float64) { copy(dst, u) }

func (linear) Weigh(w []float64) Surface { return Plane(slices.Clone(w)) }

func (linear) Gains() (first int, gains []float64) { return 1, []float64{0, 1} }

// sum works in twice the precision, since at a large C its terms cancel to a tiny part of their size.
func (k linear) sum(centres Rows, weights []float64) Surface {
	moments := make([]twofold, k.inputs)
	for i, weight := range weights {
		for j, v := range centres.Row(i) {
			moments[j].add(twofold{high: weight}.times(v))
		}
	}
	plane := make(Plane, k.inputs)
	for j, moment := range moments {
		plane[j] = moment.value()
	}
	return plane
}

// A Plane is the function w·u.
type Plane []float64

// Add implements Surface.
func (w Plane) Add(dst []float64, points Rows) {
	dst = dst[:points.Len()]
	if len(w) == 2 {
		for i := range dst {
			dst[i] += w[0]*points.Data[2*i] + w[1]*points.Data[2*i+1]
		}
		return
	}
	for i := range dst {
		dst[i] += vector.Dot(w, points.Row(i))
	}
}

// Coefficients implements Polynomial.
func (w Plane) Coefficients() []float64 { return []float64{0, w[0]} }

func (w Plane) addGrid(dst []float64, g Grid) {
	bivariate{{dot(w, g.base()), w[g.Up]}, {w[g.Across]}}.addOver(dst, g.Xs, g.Ys)
}

// dot spares two inputs the cost of a call.
func dot(u, v []float64) float64 {
	if len(u) == 2 {
		return u[0]*v[0] + u[1]*v[1]
	}
	return vector.Dot(u, v)
}

// A twofold is a number held as an unevaluated sum, with about 32 digits (Dekker, 1971).
type twofold struct{ high, low float64 }

func (t twofold) value() float64 { return t.high + t.low }

func (t twofold) times(v float64) twofold {
	high := float64(t.high * v) // the conversion forbids fusing this product with a later sum
	return twofold{high, math.FMA(t.high, v, -high) + t.low*v}
}

func (t *twofold) add(u twofold) {
	sum := t.high + u.high
	part := sum - t.high
	t.low += (t.high - (sum - part)) + (u.high - part) + u.low
	t.high = sum
}
