// Package contour traces the level sets of a sampled field by marching squares.
package contour

import (
	"math"
	"slices"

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
	t := tracer{Field: f, sign: sign, level: level, stride: f.Columns + 2}
	t.inside = make([]bool, t.stride*(f.Rows+2))
	t.visited = make([]bool, len(t.inside))
	for j := range f.Rows {
		row := t.inside[(j+1)*t.stride+1:]
		for i, value := range f.Values[j*f.Columns : (j+1)*f.Columns] {
			row[i] = sign*value > level
		}
	}
	t.room = make([]vertex, 0, 3*(f.Columns+f.Rows))
	var region Region
	for node := range len(t.inside) - 1 {
		if t.inside[node] && !t.inside[node+1] && !t.visited[node] {
			region.add(t.ring(node))
		}
	}
	return region
}

type tracer struct {
	Field
	sign, level     float64
	stride          int
	inside, visited []bool
	// room is used again for each ring.
	room []vertex
}

type vertex struct {
	vg.Point
	onEdge bool
}

// ring walks with the region on its left, from the edge between start and the node to its right.
func (t *tracer) ring(start int) []vertex {
	ring := t.room[:0]
	steps := [4]int{1, t.stride, -1, -t.stride}
	for in, side := start, 0; ; {
		out, ahead := in+steps[side], steps[(side+1)%4]
		if side == 0 {
			t.visited[in] = true
		}
		ring = append(ring, t.crossing(in, out))
		left, right := t.inside[in+ahead], t.inside[out+ahead]
		// At a saddle, the cell's mean says whether the two inside corners join.
		if right && !left && t.value(in)+t.value(out)+t.value(in+ahead)+t.value(out+ahead) <= 0 {
			right = false
		}
		switch {
		case right:
			in, side = out+ahead, (side+3)%4
		case left:
			in += ahead
		default:
			side = (side + 1) % 4
		}
		if in == start && side == 0 {
			t.room = ring
			return ring
		}
	}
}

func (t *tracer) cell(node int) (i, j int) { return node%t.stride - 1, node/t.stride - 1 }

func (t *tracer) value(node int) float64 {
	i, j := t.cell(node)
	return t.sign*t.Values[j*t.Columns+i] - t.level
}

func (t *tracer) crossing(in, out int) vertex {
	i, j := t.cell(in)
	k, l := t.cell(out)
	onEdge, share := k < 0 || l < 0 || k == t.Columns || l == t.Rows, 0.0
	if !onEdge {
		if share = t.value(in) / (t.value(in) - t.value(out)); math.IsNaN(share) {
			share = 0.5
		}
	}
	size := t.Area.Size()
	return vertex{t.Area.Min.Add(vg.Point{
		X: size.X * vg.Length((float64(i)+share*float64(k-i))/float64(t.Columns-1)),
		Y: size.Y * vg.Length((float64(j)+share*float64(l-j))/float64(t.Rows-1)),
	}), onEdge}
}

func (r *Region) add(ring []vertex) {
	if first := slices.IndexFunc(ring, func(v vertex) bool { return v.onEdge }); first > 0 {
		slices.Reverse(ring[:first])
		slices.Reverse(ring[first:])
		slices.Reverse(ring)
	}
	ring = append(ring, ring[0])
	var outline []vg.Point
	points := make([]vg.Point, 0, len(ring))
	for len(ring) > 0 {
		onEdge, start := ring[0].onEdge, len(points)
		for ; len(ring) > 0 && ring[0].onEdge == onEdge; ring = ring[1:] {
			points = append(points, ring[0].Point)
		}
		run := Simplify(slices.Clip(points[start:]))
		if outline = append(outline, run...); !onEdge && len(run) > 1 {
			r.Lines = append(r.Lines, run)
		}
	}
	r.Rings = append(r.Rings, outline)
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
	length := max(chord.Dot(chord), 1e-12)
	worst, at := vg.Length(tolerance*tolerance), 0
	for i := 1; i < len(line)-1; i++ {
		offset := line[i].Sub(from)
		offset = offset.Sub(chord.Scale(min(max(offset.Dot(chord)/length, 0), 1)))
		if distance := offset.Dot(offset); distance > worst {
			worst, at = distance, i
		}
	}
	if at == 0 {
		return append(kept, to)
	}
	return simplify(simplify(kept, line[:at+1]), line[at:])
}
