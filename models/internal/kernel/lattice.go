package kernel

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

// A Gaussian is the convolution of two narrower ones, and the trapezoid rule gives that integral to
// rounding error. So on each axis exp(−γ(u − v)²) = gain · Σ exp(−2γ(u − g)²)·exp(−2γ(v − g)²), over
// the nodes g of a lattice. A sum of kernels can then be spread on the nodes once, and read off
// anywhere at a cost that does not grow with its terms.
const (
	// window is how many nodes of an axis a point touches.
	window = vector.Window
	// nodeSpacing, over √γ, leaves the rule and the window each an error of about exp(−40).
	nodeSpacing = 0.248
	// spacingBits is the precision of the spacing, and farthestNode the highest number of a node.
	// Together they keep the nodes' positions exact.
	spacingBits, farthestNode = 8, 1 << 44
	// maxNodes bounds a lattice to 32 MB.
	maxNodes = 4 << 20
	// windowCost is what a point costs on a lattice, in kernel values.
	windowCost = 150
)

// A latticeAxis keeps only the blocks of nodes that some point touches, so that a far point is cheap.
type latticeAxis struct {
	rate    float64 // of the narrow Gaussian, per squared spacing
	spacing float64
	gain    float64
	width   int           // the window, or 1 where all coordinates are the same
	blocks  map[int64]int // where each block of window nodes starts
	size    int
	falls   [window/2 + 1]float64 // the narrow Gaussian at each number of spacings
}

func newLatticeAxis(gamma float64, axis int, groups ...Rows) (a *latticeAxis, ok bool) {
	fraction, exponent := math.Frexp(nodeSpacing / math.Sqrt(gamma))
	spacing := math.Ldexp(math.Round(math.Ldexp(fraction, spacingBits)), exponent-spacingBits)
	a = &latticeAxis{
		rate: 2 * gamma * spacing * spacing, spacing: spacing, gain: 2 * spacing * math.Sqrt(gamma/math.Pi),
		width: window, blocks: map[int64]int{},
	}
	constant, last := true, int64(-1)
	for _, points := range groups {
		for i := range points.Len() {
			u := points.at(i, axis)
			if !(math.Abs(u) < farthestNode/2*spacing) {
				return nil, false
			}
			constant = constant && u == groups[0].at(0, axis)
			if block := (a.firstNode(u) + farthestNode) / window; block != last {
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
	for j := range a.falls {
		a.falls[j] = math.Exp(-a.rate * float64(j*j))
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
	// exp(−rate·(j − d)²) = exp(−rate·d²) · exp(2·rate·d)ʲ · exp(−rate·j²), where d is from −1 to 0.
	d := (u - float64(first+window/2)*a.spacing) / a.spacing
	peak, ratio := vector.Decayed(d*d, a.rate), vector.Decayed(-d, 2*a.rate)
	nodes, right, left, inverse := (*[window]float64)(dst), peak, peak, 1/ratio
	for j := range window / 2 {
		left *= inverse
		nodes[window/2+j], nodes[window/2-1-j] = right*a.falls[j], left*a.falls[j+1]
		right *= ratio
	}
	return a.blocks[(first+farthestNode)/window] + int((first+farthestNode)%window)
}

// A lattice is a sum of RBF kernels, spread on nodes.
type lattice struct {
	x, y  *latticeAxis
	nodes []float64
}

// spread returns the sum's lattice for reading at these points, or nil if it would be too large.
func (s rbfSum) spread(points Rows) *lattice {
	x, okX := newLatticeAxis(s.gamma, 0, s.centres, points)
	y, okY := newLatticeAxis(s.gamma, 1, s.centres, points)
	if !okX || !okY || x.size > maxNodes/y.size {
		return nil
	}
	l := &lattice{x, y, make([]float64, x.size*y.size)}
	across, up := make([]float64, x.width), make([]float64, y.width)
	for c, weight := range s.weights {
		corner := x.touch(across, s.centres.at(c, 0)) + y.touch(up, s.centres.at(c, 1))*x.size
		floats.Scale(weight*x.gain*y.gain, up)
		vector.ScatterRows(across, l.nodes[corner:], x.size, up)
	}
	return l
}

// spreadFor is spread for a grid. It also returns nil if the lattice has more rows than there are centres.
func (s rbfSum) spreadFor(xs, ys []float64) *lattice {
	edges := make([]float64, 0, 2*(len(xs)+len(ys)))
	for _, x := range xs {
		edges = append(edges, x, ys[0])
	}
	for _, y := range ys {
		edges = append(edges, xs[0], y)
	}
	if rows := (floats.Max(ys) - floats.Min(ys)) * math.Sqrt(s.gamma) / nodeSpacing; rows > float64(len(s.weights)) {
		return nil
	}
	return s.spread(Rows{2, edges})
}

// addGrid reads the rows of nodes at every x, once, and then combines them for each y.
func (l *lattice) addGrid(dst, xs, ys []float64) {
	across, up := make([]float64, l.x.width), make([]float64, l.y.width)
	first := l.y.touch(up, floats.Min(ys))
	count := l.y.touch(up, floats.Max(ys)) + l.y.width - first
	rows := make([]float64, count*len(xs))
	for i, x := range xs {
		corner := l.x.touch(across, x) + first*l.x.size
		for row := range count {
			rows[row*len(xs)+i] = vector.Dot(across, l.nodes[corner+row*l.x.size:])
		}
	}
	for j, y := range ys {
		near := rows[(l.y.touch(up, y)-first)*len(xs):]
		vector.GatherRows(dst[j*len(xs):][:len(xs)], near, len(xs), up)
	}
}

func (l *lattice) add(dst []float64, points Rows) {
	across, up, sums := make([]float64, l.x.width), make([]float64, l.y.width), make([]float64, l.x.width)
	for i := range points.Len() {
		corner := l.x.touch(across, points.at(i, 0)) + l.y.touch(up, points.at(i, 1))*l.x.size
		clear(sums)
		vector.GatherRows(sums, l.nodes[corner:], l.x.size, up)
		dst[i] += vector.Dot(across, sums)
	}
}
