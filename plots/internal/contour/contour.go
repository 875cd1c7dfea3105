// Package contour traces the level sets of a sampled field by marching squares.
package contour

import (
	"bytes"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"
)

// Field is sampled on an even grid that spans Area, with Values[j*Columns+i] at column i and row j.
type Field struct {
	Values        []float64
	Columns, Rows int
	Area          vg.Rectangle
}

// Region is the part of a field beyond a level.
type Region struct {
	// Rings enclose it, holes turning the other way, so that they fill by the nonzero rule.
	Rings [][]vg.Point
	// Lines are the rings without their stretches along the edge of the area.
	Lines [][]vg.Point
}

// tolerance is how far, in pixels, dropping a vertex may move a line.
const tolerance = 0.08

// Beyond traces the region where sign × value > level.
func (f Field) Beyond(sign, level float64) Region {
	// A border of outside nodes makes every contour a closed ring.
	t := tracers.Get().(*tracer)
	defer tracers.Put(t)
	t.Field, t.sign, t.level, t.stride = f, sign, level, f.Columns+2
	defer func() { t.Values = nil }()
	t.nodes = append(t.nodes[:0], make([]byte, t.stride*(f.Rows+2))...)
	for j := range f.Rows {
		values := f.Values[j*f.Columns : (j+1)*f.Columns]
		row := t.nodes[(j+1)*t.stride+1:][:len(values)]
		for i, value := range values {
			var state byte
			if sign*value > level {
				state = within
			}
			row[i] = state
		}
	}
	var region Region
	for node := 0; ; {
		// The next ring starts at the end of a run of inside nodes.
		run := bytes.IndexByte(t.nodes[node:], within)
		if run < 0 {
			return region
		}
		node += run + bytes.IndexByte(t.nodes[node+run:], without)
		if t.nodes[node-1] == within {
			t.add(&region, t.ring(node-1))
		}
	}
}

// The states of a node. One that is traced is inside, and a ring has passed to its right.
const (
	without = iota
	within
	traced
)

type tracer struct {
	Field
	sign, level float64
	stride      int
	nodes       []byte
	// These are used again for each ring.
	room         []vertex
	run, outline []vg.Point
}

var tracers = sync.Pool{New: func() any { return new(tracer) }}

type vertex struct {
	vg.Point
	onEdge bool
}

// ring walks with the region on its left, from the edge between start and the node to its right.
func (t *tracer) ring(start int) []vertex {
	ring := t.room[:0]
	steps := [4]int{1, t.stride, -1, -t.stride}
	for in, side := start, 0; ; {
		out, ahead := in+steps[side], steps[(side+1)&3]
		if side == 0 {
			t.nodes[in] = traced
		}
		ring = append(ring, t.crossing(in, side))
		left, right := t.nodes[in+ahead] != without, t.nodes[out+ahead] != without
		// At a saddle, the cell's mean says whether the two inside corners join.
		if right && !left && t.sum(in, out, in+ahead, out+ahead) <= 0 {
			right = false
		}
		switch {
		case right:
			in, side = out+ahead, (side+3)&3
		case left:
			in += ahead
		default:
			side = (side + 1) & 3
		}
		if in == start && side == 0 {
			t.room = ring
			return ring
		}
	}
}

func (t *tracer) cell(node int) (i, j int) { return node%t.stride - 1, node/t.stride - 1 }

func (t *tracer) value(i, j int) float64 { return t.sign*t.Values[j*t.Columns+i] - t.level }

func (t *tracer) sum(nodes ...int) (sum float64) {
	for _, node := range nodes {
		sum += t.value(t.cell(node))
	}
	return sum
}

// ways leads from a node to its neighbour on each side.
var ways = [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (t *tracer) crossing(in, side int) vertex {
	i, j := t.cell(in)
	k, l := i+ways[side][0], j+ways[side][1]
	onEdge, share := k < 0 || l < 0 || k == t.Columns || l == t.Rows, 0.0
	if !onEdge {
		share = zeroShare(t.value(i, j), t.value(k, l))
	}
	size := t.Area.Size()
	return vertex{t.Area.Min.Add(vg.Point{
		X: size.X * vg.Length((float64(i)+share*float64(k-i))/float64(t.Columns-1)),
		Y: size.Y * vg.Length((float64(j)+share*float64(l-j))/float64(t.Rows-1)),
	}), onEdge}
}

func (t *tracer) add(r *Region, ring []vertex) {
	if first := slices.IndexFunc(ring, func(v vertex) bool { return v.onEdge }); first > 0 {
		slices.Reverse(ring[:first])
		slices.Reverse(ring[first:])
		slices.Reverse(ring)
	}
	ring = append(ring, ring[0])
	var lines [][2]int
	for t.outline = t.outline[:0]; len(ring) > 0; {
		onEdge, start := ring[0].onEdge, len(t.outline)
		for t.run = t.run[:0]; len(ring) > 0 && ring[0].onEdge == onEdge; ring = ring[1:] {
			t.run = append(t.run, ring[0].Point)
		}
		if t.outline = append(t.outline, t.run[0]); len(t.run) > 1 {
			if t.outline = simplify(t.outline, t.run); !onEdge {
				lines = append(lines, [2]int{start, len(t.outline)})
			}
		}
	}
	// The lines are stretches of the ring, and share its memory.
	outline := slices.Clone(t.outline)
	r.Rings = append(r.Rings, outline)
	for _, line := range lines {
		r.Lines = append(r.Lines, slices.Clip(outline[line[0]:line[1]]))
	}
}

// Simplify drops the vertices that a line does not visibly need (Douglas and Peucker).
func Simplify(line []vg.Point) []vg.Point {
	if len(line) < 3 {
		return line
	}
	return simplify(append(make([]vg.Point, 0, 2+len(line)/3), line[0]), line)
}

func simplify(kept, line []vg.Point) []vg.Point {
	from, to := line[0], line[len(line)-1]
	chord := to.Sub(from)
	unit := chord.Scale(1 / max(chord.Dot(chord), 1e-12))
	worst, at := vg.Length(tolerance*tolerance), 0
	for i := 1; i < len(line)-1; i++ {
		offset := line[i].Sub(from)
		if along := offset.Dot(unit); along >= 1 {
			offset = offset.Sub(chord)
		} else if along > 0 {
			offset = offset.Sub(chord.Scale(along))
		}
		if distance := offset.Dot(offset); distance > worst {
			worst, at = distance, i
		}
	}
	if at == 0 {
		return append(kept, to)
	}
	return simplify(simplify(kept, line[:at+1]), line[at:])
}
