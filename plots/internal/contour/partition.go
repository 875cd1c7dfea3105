package contour

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Partition divides an area among owners, with no gap and no overlap.
type Partition struct {
	// Rings enclose each owner's part, and fill by the nonzero rule. Neighbours share their vertices.
	Rings map[int][][]vg.Point
	// Borders are the lines between different owners, each once.
	Borders [][]vg.Point
}

// Signs has bit k set where cut k is positive.
type Signs uint32

// Divide splits an area along the zeros of up to 32 cuts, which share one grid, and gives each piece to the owner
// (0 or more) of its signs. Each cut is taken as linear on the two triangles of a grid cell, so that borders end
// exactly where they meet.
func Divide(cuts []Field, owner func(Signs) int) Partition {
	d := divider{Field: cuts[0], cuts: cuts, owner: owner, strokes: map[sides][]stroke{}}
	d.signs = make([]Signs, len(d.Values))
	for k, cut := range cuts {
		d.levels = append(d.levels, nudge(k, cut.Values))
		for node, value := range cut.Values {
			if value > d.levels[k] {
				d.signs[node] |= 1 << k
			}
		}
	}
	for j := range d.Rows - 1 {
		for node := j * d.Columns; node < (j+1)*d.Columns-1; node++ {
			d.triangle([3]int{node, node + 1, node + d.Columns + 1})
			d.triangle([3]int{node, node + d.Columns + 1, node + d.Columns})
		}
	}
	node := 0
	for side, step := range []int{1, d.Columns, -1, -d.Columns} {
		for range []int{d.Columns, d.Rows}[side%2] - 1 {
			d.rim(node, node+step, outside-side)
			node += step
		}
	}
	return d.assemble()
}

// nudge is a level just above 0, and different for each cut, so that no two cuts coincide and no three share a point.
func nudge(k int, values []float64) float64 {
	const share = 1e-9 // of a usual value: far above rounding, and far below a pixel
	usual := min(math.Abs(values[0])+math.Abs(values[len(values)/2])+math.Abs(values[len(values)-1]), 1)
	return share * usual * math.Sqrt(float64(k)+math.Pi)
}

// Beyond each side of the area lies an owner of its own, from outside down, so that no corner is simplified away.
const outside = -1

type sides struct{ left, right int }

// A joint names a place by what meets there, so that rounding cannot part two strokes.
type joint struct {
	// nodes are the ends of a grid edge, or two corners that identify a triangle.
	nodes [2]int
	cuts  Signs
}

type stroke struct {
	from, to joint
	points   []vg.Point
}

func (s stroke) reversed() stroke {
	points := slices.Clone(s.points)
	slices.Reverse(points)
	return stroke{s.to, s.from, points}
}

type divider struct {
	Field
	cuts    []Field
	levels  []float64
	signs   []Signs
	owner   func(Signs) int
	strokes map[sides][]stroke
	// order lists the keys of strokes as they arose, so that a figure is always drawn the same.
	order []sides
}

// A stop lies on a grid edge, a share of the way from its first node to its second.
type stop struct {
	joint
	share float64
}

func (d *divider) value(k int, s stop) float64 {
	values := d.cuts[k].Values
	return values[s.nodes[0]] + s.share*(values[s.nodes[1]]-values[s.nodes[0]]) - d.levels[k]
}

func (d *divider) place(s stop) vg.Point {
	size := d.Area.Size()
	at := func(node int) vg.Point {
		return d.Area.Min.Add(vg.Point{
			X: size.X * vg.Length(node%d.Columns) / vg.Length(d.Columns-1),
			Y: size.Y * vg.Length(node/d.Columns) / vg.Length(d.Rows-1),
		})
	}
	return between(at(s.nodes[0]), at(s.nodes[1]), s.share)
}

func between(a, b vg.Point, share float64) vg.Point { return a.Add(b.Sub(a).Scale(vg.Length(share))) }

// zeroShare is how far from one value to the other a linear function is 0.
func zeroShare(from, to float64) float64 {
	if share := from / (from - to); !math.IsNaN(share) {
		return share
	}
	return 0.5
}

func atNode(node int) stop { return stop{joint: joint{nodes: [2]int{node, node}}} }

func (d *divider) crossing(k, a, b int) stop {
	a, b = min(a, b), max(a, b)
	return stop{joint{[2]int{a, b}, 1 << k}, zeroShare(d.value(k, atNode(a)), d.value(k, atNode(b)))}
}

func (s Signs) each(visit func(k int)) {
	for ; s != 0; s &= s - 1 {
		visit(bits.TrailingZeros32(uint32(s)))
	}
}

// A turn is where a walk crosses a cut.
type turn struct {
	joint
	cut   int
	share float64
}

// triangle records the borders within three nodes, which run anticlockwise.
func (d *divider) triangle(nodes [3]int) {
	first := d.signs[nodes[0]]
	changing := (first ^ d.signs[nodes[1]]) | (first ^ d.signs[nodes[2]])
	changing.each(func(k int) {
		// Walk along cut k with its positive side on the left.
		var from, to stop
		for i, a := range nodes {
			b := nodes[(i+1)%3]
			if here, there := d.signs[a]>>k&1, d.signs[b]>>k&1; here > there {
				from = d.crossing(k, a, b)
			} else if here < there {
				to = d.crossing(k, a, b)
			}
		}
		signs, turns := first&^changing, []turn(nil)
		(changing &^ (1 << k)).each(func(other int) {
			start, end := d.value(other, from), d.value(other, to)
			if start > 0 {
				signs |= 1 << other
			}
			if start > 0 != (end > 0) {
				turns = append(turns, turn{joint{[2]int{nodes[0], nodes[1]}, 1<<k | 1<<other}, other,
					zeroShare(start, end)})
			}
		})
		d.walk(from, to, signs, turns, func(s Signs) sides { return sides{d.owner(s | 1<<k), d.owner(s)} })
	})
}

// rim records the owners along one grid edge of the area's outline.
func (d *divider) rim(a, b, beyond int) {
	var turns []turn
	(d.signs[a] ^ d.signs[b]).each(func(k int) {
		turns = append(turns, turn{d.crossing(k, a, b).joint, k,
			zeroShare(d.value(k, atNode(a)), d.value(k, atNode(b)))})
	})
	d.walk(atNode(a), atNode(b), d.signs[a], turns, func(s Signs) sides { return sides{d.owner(s), beyond} })
}

// walk records each stretch of a straight way that has different owners on its two sides.
func (d *divider) walk(from, to stop, signs Signs, turns []turn, owners func(Signs) sides) {
	slices.SortFunc(turns, func(a, b turn) int { return cmp.Compare(a.share, b.share) })
	start, end, last := d.place(from), d.place(to), turn{joint: from.joint}
	for _, next := range append(turns, turn{joint: to.joint, share: 1}) {
		if pair := owners(signs); pair.left != pair.right {
			s := stroke{last.joint, next.joint,
				[]vg.Point{between(start, end, last.share), between(start, end, next.share)}}
			if pair.left < pair.right {
				s, pair = s.reversed(), sides{pair.right, pair.left}
			}
			if d.strokes[pair] == nil {
				d.order = append(d.order, pair)
			}
			d.strokes[pair] = append(d.strokes[pair], s)
		}
		last, signs = next, signs^1<<next.cut
	}
}

// assemble simplifies each border once, and then uses it for the owners on both its sides.
func (d *divider) assemble() Partition {
	p, outlines := Partition{Rings: map[int][][]vg.Point{}}, map[int][]stroke{}
	for _, pair := range d.order {
		for _, border := range chained(d.strokes[pair]) {
			border.points = Simplify(border.points)
			outlines[pair.left] = append(outlines[pair.left], border)
			if pair.right > outside {
				outlines[pair.right] = append(outlines[pair.right], border.reversed())
				p.Borders = append(p.Borders, border.points)
			}
		}
	}
	for owner, outline := range outlines {
		for _, ring := range chained(outline) {
			p.Rings[owner] = append(p.Rings[owner], ring.points)
		}
	}
	return p
}

// chained joins strokes end to start.
func chained(strokes []stroke) (chains []stroke) {
	starting, entered := make(map[joint][]int, len(strokes)), make(map[joint]bool, len(strokes))
	for i, s := range strokes {
		starting[s.from], entered[s.to] = append(starting[s.from], i), true
	}
	// Open chains come first, each from its beginning. What is left is closed.
	for _, closed := range []bool{false, true} {
		for _, s := range strokes {
			if len(starting[s.from]) == 0 || entered[s.from] != closed {
				continue
			}
			chain := stroke{s.from, s.from, []vg.Point{s.points[0]}}
			for ways := starting[chain.to]; len(ways) > 0; ways = starting[chain.to] {
				next := strokes[ways[0]]
				starting[chain.to] = ways[1:]
				chain.to, chain.points = next.to, append(chain.points, next.points[1:]...)
			}
			chains = append(chains, chain)
		}
	}
	return chains
}
