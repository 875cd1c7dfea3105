package models

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
)

var rbfKernelSpec = KernelSpec{
	Name: "rbf", Title: "RBF",
	Width:      func(p Params) float64 { return 1 / math.Sqrt(2*p.Number("gamma")) },
	Parameters: []Parameter{gammaParameter},
	build:      func(p Params) kernel { return rbfKernel{gamma: p.Number("gamma")} },
}

// rbfKernel is exp(−γ‖u − v‖²).
type rbfKernel struct{ gamma float64 }

func (k rbfKernel) at(u, v vector) float64 {
	var value [1]float64
	k.column(value[:], []vector{u}, v)
	return value[0]
}

func (k rbfKernel) between(u, v []float64) float64 {
	var square float64
	for j := range u {
		square += (u[j] - v[j]) * (u[j] - v[j])
	}
	return math.Exp(-k.gamma * square)
}

// negligibleExponent is where exp(−t) falls below 1e-26, and no legal C makes it matter.
const negligibleExponent = 60

// decayTable holds exp(−i/decaySteps).
const decaySteps = 64

var decayTable = func() (table [4096]float64) {
	for i := range table {
		table[i] = math.Exp(-float64(i) / decaySteps)
	}
	return table
}()

// column is the SVM's inner loop. A table and a short series give exp(−t) to within two units in
// the last place, several times faster than math.Exp.
func (k rbfKernel) column(dst []float64, points []vector, v vector) {
	const rounder = 3 << 45 // adding it rounds to a multiple of 1/decaySteps, counted in the low bits
	dst = dst[:len(points)]
	for i := range points {
		dx, dy := points[i][0]-v[0], points[i][1]-v[1]
		t := k.gamma * (dx*dx + dy*dy)
		if !(t < negligibleExponent) {
			dst[i] = 0
			continue
		}
		shifted := t + rounder
		r := (shifted - rounder) - t
		r2 := r * r
		base := decayTable[math.Float64bits(shifted)%uint64(len(decayTable))]
		dst[i] = base + base*(r+r2*((1.0/2+r*(1.0/6))+r2*((1.0/24+r*(1.0/120))+r2*(1.0/720))))
	}
}

func (k rbfKernel) sum(centres []vector, weights []float64) surface {
	return rbfSurface{k, centres, weights}
}

type rbfSurface struct {
	rbfKernel
	centres []vector
	weights []float64
}

// add takes a large sum through a lattice, and any other term by term.
func (s rbfSurface) add(dst []float64, points []vector) {
	if len(s.centres)*len(points) > windowCost*(len(s.centres)+len(points)) {
		if l := s.spread(points); l != nil {
			l.add(dst, points)
			return
		}
	}
	byX := func(u, v vector) int { return cmp.Compare(u[0], v[0]) }
	prune := len(points) > windowCost && slices.IsSortedFunc(s.centres, byX)
	reach, column := math.Sqrt(negligibleExponent/s.gamma), make([]float64, len(s.centres))
	for i, p := range points {
		from, to := 0, len(s.centres)
		if prune {
			from = sort.Search(to, func(c int) bool { return p[0]-s.centres[c][0] <= reach })
			to = sort.Search(to, func(c int) bool { return s.centres[c][0]-p[0] > reach })
		}
		s.column(column, s.centres[from:to], p)
		dst[i] += floats.Dot(column[:to-from], s.weights[from:to])
	}
}

// gridBatch is how many centres are multiplied out at a time.
const gridBatch = 16

// addGrid uses that the kernel factors by axis, which makes the grid one matrix product: over the
// centres, or if they are many over a lattice's nodes.
func (s rbfSurface) addGrid(dst, xs, ys []float64) {
	if len(s.centres) > 2*window && len(dst) > window*window {
		if l := s.spreadFor(xs, ys); l != nil {
			l.addGrid(dst, xs, ys)
			return
		}
	}
	onX := make([]vector, len(xs))
	for i, x := range xs {
		onX[i][0] = x
	}
	across := make([]float64, gridBatch*len(xs))
	var onY [gridBatch]vector
	var factors [gridBatch]float64
	for first := 0; first < len(s.centres); first += gridBatch {
		// Centres come in order of x, so that a narrow kernel leaves most of a row untouched.
		centres := s.centres[first:min(first+gridBatch, len(s.centres))]
		from, to := len(xs), 0
		for c, centre := range centres {
			row := across[c*len(xs):][:len(xs)]
			s.column(row, onX, vector{centre[0]})
			for i, v := range row {
				if v != 0 {
					from, to = min(from, i), max(to, i+1)
				}
			}
			onY[c][0] = centre[1]
		}
		for j := 0; j < len(ys) && from < to; j++ {
			up := factors[:len(centres)]
			s.column(up, onY[:len(up)], vector{ys[j]})
			if floats.Max(up) > 0 {
				floats.Mul(up, s.weights[first:][:len(up)])
				row := dst[j*len(xs)+from:]
				matrices.Dgemv(blas.Trans, len(up), to-from, 1, across[from:], len(xs), up, 1, 1, row, 1)
			}
		}
	}
}
