package kernel

import (
	"cmp"
	"context"
	"math"
	"slices"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/internal/refusal"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

var laplacianSpec = Spec{
	Name: "laplacian", Title: "Laplacian", Formula: `\exp(-\gamma\, \|u - v\|_1)`,
	Help:       "Curves with corners, made of sharp exponential peaks.",
	Parameters: []param.Parameter{Gamma},
	Width:      func(p param.Params) float64 { return 1 / p.Number("gamma") },
	New:        func(p param.Params, inputs int) Kernel { return laplacian{p.Number("gamma"), inputs} },
	Python:     "laplacian_kernel(U, V, gamma=gamma)",
	Imports:    []string{"from sklearn.metrics.pairwise import laplacian_kernel"},
}

// laplacian is exp(−γ‖u − v‖₁).
type laplacian struct {
	gamma  float64
	inputs int
}

func (k laplacian) At(u, v []float64) float64 {
	return vector.Decayed(vector.BlockDistance(u, v), k.gamma)
}

func (k laplacian) column(dst []float64, points Rows, v []float64) {
	vector.BlockDistances(dst, points.Data, v)
	vector.Decay(dst, k.gamma)
}

func (k laplacian) Ridge(_ context.Context, x, y []float64, scale, lambda float64, intercept bool) (lsq.Curve, error) {
	if !num.Finite(k.gamma / scale) {
		return nil, refusal.Overflow()
	}
	return lsq.FitMarkov(x, y, k.gamma/scale, lambda, intercept), nil
}

// sweepCost is about what a point costs in a sweep, in kernel values.
const sweepCost = 150

func (k laplacian) productCost() int {
	if k.inputs > 2 {
		return 0
	}
	return sweepCost
}

func (k laplacian) sum(centres Rows, weights []float64) Surface {
	return laplacianSum{terms{k, centres, weights}, k}
}

type laplacianSum struct {
	terms
	laplacian
}

func (s laplacianSum) addGrid(dst []float64, g Grid) { s.onGrid(g).addProducts(dst, g.Xs, g.Ys) }

// A stop is a centre, which has a weight, or a point, or both. A sweep passes them in order of x.
type stop struct {
	x, y, weight, sum float64
	point             int // or −1
}

// Add sweeps over a large sum of one or two inputs, and takes any other term by term.
func (s laplacianSum) Add(dst []float64, points Rows) {
	count, n := len(s.weights), points.Len()
	if s.productCost() == 0 || count*n <= sweepCost*(count+n) {
		s.terms.Add(dst, points)
		return
	}
	stops := lists.Make(n, func(i int) stop { return stop{x: points.at(i, 0), y: points.at(i, 1), point: i} })
	atPoints := slices.Equal(s.centres.Data, points.Data)
	for c, weight := range s.weights {
		if atPoints {
			stops[c].weight, stops[c].sum = weight, weight // a sweep leaves out a stop's own term
		} else {
			stops = append(stops, stop{x: s.centres.at(c, 0), y: s.centres.at(c, 1), weight: weight, point: -1})
		}
	}
	slices.SortFunc(stops, func(a, b stop) int { return cmp.Compare(a.y, b.y) })
	w := sweeper{s.gamma, make([]stop, len(stops)), make([]float64, 2*len(stops)), make([]int, len(stops))}
	w.sweep(stops)
	for _, at := range stops {
		if at.point >= 0 {
			dst[at.point] += at.sum
		}
	}
}

// A sweeper sums the kernel between all pairs of stops in n log n. Along x, the sum of the terms passed
// so far only decays from one stop to the next. Across a line of constant y, the kernel is that in x times
// each side's decay to the line. So it halves the stops by y, and sweeps each half's terms over the other.
type sweeper struct {
	gamma   float64
	merged  []stop
	factors []float64
	sides   []int
}

// sweep takes stops in order of y, and leaves them in order of x.
func (w sweeper) sweep(stops []stop) {
	n := len(stops)
	merged, gaps, toLine, sides := w.merged[:n], w.factors[:n], w.factors[n:2*n], w.sides[:n]
	line, facing := stops[n/2].y, 1
	if stops[0].y == stops[n-1].y {
		// They all lie on the line, as with one input, and each meets the terms of its own side.
		slices.SortFunc(stops, func(a, b stop) int { return cmp.Compare(a.x, b.x) })
		clear(sides)
		facing = 0
	} else {
		halves := [2][]stop{stops[:n/2], stops[n/2:]}
		for _, half := range halves {
			if len(half) > 1 {
				w.sweep(half)
			}
		}
		for i := range merged {
			side := 0
			if len(halves[0]) == 0 || len(halves[1]) > 0 && halves[1][0].x < halves[0][0].x {
				side = 1
			}
			merged[i], sides[i], halves[side] = halves[side][0], side, halves[side][1:]
		}
		copy(stops, merged)
	}
	for i := range stops {
		gaps[i], toLine[i] = stops[i].x-stops[max(i-1, 0)].x, math.Abs(stops[i].y-line)
	}
	vector.Decay(w.factors[:2*n], w.gamma)
	var ahead, behind [2]float64
	for i, j := 0, n-1; i < n; i, j = i+1, j-1 {
		ahead[0], ahead[1] = ahead[0]*gaps[i], ahead[1]*gaps[i]
		stops[i].sum += toLine[i] * ahead[sides[i]^facing]
		ahead[sides[i]] += toLine[i] * stops[i].weight

		stops[j].sum += toLine[j] * behind[sides[j]^facing]
		behind[sides[j]] += toLine[j] * stops[j].weight
		behind[0], behind[1] = behind[0]*gaps[j], behind[1]*gaps[j]
	}
}
