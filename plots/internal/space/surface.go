package space

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

// Surface is the translucent graph of a function over the floor, cut off at the top and the bottom of the box.
type Surface struct {
	// Height may return NaN, which leaves a hole.
	Height func(x, y float64) float64
	// Flat says that it is a plane, and so needs few samples.
	Flat bool
	// Style is that of its rim, and gives the ink. Tint is how opaque it is, and Mesh rules it with lines.
	Style canvas.Style
	Tint  float64
	Mesh  bool
	Label string
	// Attrs go on its rim.
	Attrs []string
}

// A surface has meshCells between its lines each way, and one that bends is sampled finer times as closely.
const meshCells, finer = 8, 4

// A sheet is a surface with its heights on a grid, in the unit cube.
type sheet struct {
	Surface
	cells   int
	heights []float64
}

// Surface adds a surface. Add the one that matters most last.
func (s *Inside) Surface(surface Surface) {
	sh := &sheet{Surface: surface, cells: meshCells}
	if !surface.Flat {
		sh.cells *= finer
	}
	value := func(axis, step int) float64 {
		r := s.axes[axis].Range
		return r[0] + (r[1]-r[0])*float64(step)/float64(sh.cells)
	}
	for j := range sh.cells + 1 {
		for i := range sh.cells + 1 {
			sh.heights = append(sh.heights, s.unit(Point{2: surface.Height(value(0, i), value(1, j))})[2])
		}
	}
	s.surfaces = append(s.surfaces, sh)
}

func (sh *sheet) node(i, j int) Point {
	return Point{float64(i) / float64(sh.cells), float64(j) / float64(sh.cells), sh.heights[j*(sh.cells+1)+i]}
}

// over returns how far a place in the cube is above the surface.
func (sh *sheet) over(u Point) float64 {
	x, y := u[0]*float64(sh.cells), u[1]*float64(sh.cells)
	i, j := min(max(int(x), 0), sh.cells-1), min(max(int(y), 0), sh.cells-1)
	near := between(sh.node(i, j), sh.node(i+1, j), x-float64(i))
	far := between(sh.node(i, j+1), sh.node(i+1, j+1), x-float64(i))
	return u[2] - between(near, far, y-float64(j))[2]
}

// hides reports whether the way from a place to the viewer passes through the surface.
func (sh *sheet) hides(u, sight Point) bool {
	const beyondCube = 2
	from, to, visible := clipped(u,
		Point{u[0] + beyondCube*sight[0], u[1] + beyondCube*sight[1], u[2] + beyondCube*sight[2]})
	if !visible || !inCube(u) {
		return false
	}
	side := sh.over(from)
	for step := 1; step <= sh.cells; step++ {
		if side*sh.over(between(from, to, float64(step)/float64(sh.cells))) < 0 {
			return true
		}
	}
	return false
}

func (sh *sheet) draw(s *Inside) {
	var fill, mesh vg.Path
	var rim [][]vg.Point
	stride := sh.cells / meshCells
	for j := range sh.cells {
		for i := range sh.cells {
			patch := []Point{sh.node(i, j), sh.node(i+1, j), sh.node(i+1, j+1), sh.node(i, j+1)}
			if math.IsNaN(patch[0][2] + patch[1][2] + patch[2][2] + patch[3][2]) {
				continue
			}
			patch = cut(cut(patch, 0, 1), 1, -1)
			outline := make([]vg.Point, len(patch))
			for k, u := range patch {
				outline[k] = s.pixel(u)
				switch next := patch[(k+1)%len(patch)]; {
				case onOneFace(u, next):
					rim = append(rim, []vg.Point{s.pixel(u), s.pixel(next)})
				case i%stride == 0 && u[0] == next[0] && u[0] == sh.node(i, j)[0],
					j%stride == 0 && u[1] == next[1] && u[1] == sh.node(i, j)[1]:
					mesh = chart.Segment(mesh, s.pixel(u), s.pixel(next))
				}
			}
			if len(outline) > 2 {
				fill = canvas.Join(fill, anticlockwise(outline))
			}
		}
	}
	s.Frame.Group(func() {
		if sh.Tint > 0 {
			s.Frame.Shape(fill, canvas.Style{Fill: sh.Style.Stroke, Opacity: sh.Tint})
		}
		if sh.Mesh {
			s.Frame.Shape(mesh, canvas.Style{Stroke: sh.Style.Stroke, Width: 0.8, Opacity: 0.45})
		}
		s.Frame.Lines(chained(rim), sh.Style, sh.Label, sh.Attrs...)
	}, "pointer-events", "none")
}

// cut keeps the part of a polygon that is above a level, or with a side of −1 below it.
func cut(polygon []Point, level, side float64) (kept []Point) {
	for k, u := range polygon {
		next := polygon[(k+1)%len(polygon)]
		if side*(u[2]-level) >= 0 {
			kept = append(kept, u)
		}
		if (u[2]-level)*(next[2]-level) < 0 {
			kept = append(kept, with(between(u, next, (level-u[2])/(next[2]-u[2])), 2, level))
		}
	}
	return kept
}

func onOneFace(a, b Point) bool {
	for axis := range a {
		if a[axis] == b[axis] && (a[axis] == 0 || a[axis] == 1) {
			return true
		}
	}
	return false
}

// anticlockwise winds all patches one way, so that those of a fold do not cancel each other's fill.
func anticlockwise(outline []vg.Point) []vg.Point {
	var area vg.Length
	for k, p := range outline {
		next := outline[(k+1)%len(outline)]
		area += p.X*next.Y - next.X*p.Y
	}
	if area < 0 {
		slices.Reverse(outline)
	}
	return outline
}

// chained joins segments end to start, so that dashes run on along them.
func chained(segments [][]vg.Point) (lines [][]vg.Point) {
	key := func(p vg.Point) [2]int {
		return [2]int{int(math.Round(16 * float64(p.X))), int(math.Round(16 * float64(p.Y)))}
	}
	starting, used := map[[2]int]int{}, make([]bool, len(segments))
	for i, segment := range segments {
		starting[key(segment[0])] = i
	}
	for first := range segments {
		line := []vg.Point{segments[first][0]}
		for i, found := first, true; found && !used[i]; i, found = starting[key(segments[i][1])] {
			line, used[i] = append(line, segments[i][1]), true
		}
		if len(line) > 1 {
			lines = append(lines, line)
		}
	}
	return lines
}
