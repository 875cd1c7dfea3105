package models

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Gaussian is the convolution of two narrower ones, and the trapezoid rule gives that integral to
// rounding error. So on each axis exp(−γ(u − v)²) = gain · Σ exp(−2γ(u − g)²)·exp(−2γ(v − g)²), over
// the nodes g of a lattice. A sum of kernels can then be spread on the nodes once, and read off
// anywhere at a cost that does not grow with its terms.
const (
	// window is how many nodes of an axis a point touches.
	window = 36
	// nodeSpacing, over √γ, leaves the rule and the window each an error of about exp(−40).
	nodeSpacing = 0.248
	// spacingBits is the precision of the spacing, and farthestNode the highest number of a node.
	// Together they keep the nodes' positions exact.
	spacingBits, farthestNode = 8, 1 << 44
	// maxNodes bounds a lattice to 32 MB.
	maxNodes = 4 << 20
	// windowCost is what a point costs on a lattice, in kernel values.
	windowCost = 250
)

// A latticeAxis keeps only the blocks of nodes that some point touches, so that a far point is cheap.
type latticeAxis struct {
	narrow  rbfKernel
	spacing float64
	gain    float64
	width   int           // the window, or 1 where all coordinates are the same
	blocks  map[int64]int // where each block of window nodes starts
	size    int
	offsets [window]vector
}

func newLatticeAxis(gamma float64, axis int, groups ...[]vector) (a *latticeAxis, ok bool) {
	fraction, exponent := math.Frexp(nodeSpacing / math.Sqrt(gamma))
	spacing := math.Ldexp(math.Round(math.Ldexp(fraction, spacingBits)), exponent-spacingBits)
	a = &latticeAxis{
		narrow: rbfKernel{2 * gamma}, spacing: spacing, gain: 2 * spacing * math.Sqrt(gamma/math.Pi),
		width: window, blocks: map[int64]int{},
	}
	constant, last := true, int64(-1)
	for _, points := range groups {
		for _, p := range points {
			if !(math.Abs(p[axis]) < farthestNode/2*spacing) {
				return nil, false
			}
			constant = constant && p[axis] == groups[0][0][axis]
			if block := (a.firstNode(p[axis]) + farthestNode) / window; block != last {
				a.blocks[block], a.blocks[block+1], last = 0, 0, block
			}
		}
	}
	if constant {
		return &latticeAxis{gain: 1, width: 1, size: 1}, true
	}
	for _, block := range slices.Sorted(maps.Keys(a.blocks)) {
		a.blocks[block], a.size = a.size, a.size+window
	}
	for j := range a.offsets {
		a.offsets[j][0] = float64(j-window/2) * spacing
	}
	return a, true
}

func (a *latticeAxis) firstNode(u float64) int64 {
	return int64(math.Floor(u/a.spacing)) - (window/2 - 1)
}

// touch sets dst to the narrow Gaussian at the nodes around u, and returns where the first is kept.
func (a *latticeAxis) touch(dst []float64, u float64) int {
	if a.width == 1 {
		dst[0] = 1
		return 0
	}
	first := a.firstNode(u)
	middle := float64(first+window/2) * a.spacing
	a.narrow.column(dst, a.offsets[:], vector{u - middle})
	return a.blocks[(first+farthestNode)/window] + int((first+farthestNode)%window)
}

// A lattice is a sum of RBF kernels, spread on nodes.
type lattice struct {
	x, y  *latticeAxis
	nodes []float64
}

// spread returns the sum's lattice for reading at these points, or nil if it would be too large.
func (s rbfSurface) spread(points []vector) *lattice {
	x, okX := newLatticeAxis(s.gamma, 0, s.centres, points)
	y, okY := newLatticeAxis(s.gamma, 1, s.centres, points)
	if !okX || !okY || x.size > maxNodes/y.size {
		return nil
	}
	l := &lattice{x, y, make([]float64, x.size*y.size)}
	across, up := make([]float64, x.width), make([]float64, y.width)
	for c, centre := range s.centres {
		corner := x.touch(across, centre[0]) + y.touch(up, centre[1])*x.size
		weight := s.weights[c] * x.gain * y.gain
		for j, factor := range up {
			floats.AddScaled(l.nodes[corner+j*x.size:][:x.width], weight*factor, across)
		}
	}
	return l
}

func (l *lattice) add(dst []float64, points []vector) {
	across, up := make([]float64, l.x.width), make([]float64, l.y.width)
	for i, p := range points {
		corner := l.x.touch(across, p[0]) + l.y.touch(up, p[1])*l.x.size
		var sum float64
		for j, factor := range up {
			sum += factor * floats.Dot(l.nodes[corner+j*l.x.size:][:l.x.width], across)
		}
		dst[i] += sum
	}
}
