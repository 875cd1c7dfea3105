package plots

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

const (
	// crowd is the number of points above which they hide what lies beneath.
	crowd = 300
	// mostSeparateMarks is the number of points above which marks are merged into a few paths.
	mostSeparateMarks = 2000
)

// markRadius shrinks marks as they crowd a frame.
func markRadius(f *chart.Frame, count int) vg.Length {
	room := math.Sqrt(float64(f.Size().X*f.Size().Y) / float64(max(count, 1)))
	return vg.Length(math.Round(2*max(min(room/9, float64(f.Size().Y)/45, 5), 2)) / 2)
}

// points draws a cell's points, one element each so that the browser can find and move them.
// Whatever must follow a point, such as its ring, carries data-of.
func points(e *notebook.Evaluation, roles []models.Role) chart.Mark {
	if len(e.Data.Points) > mostSeparateMarks {
		return mergedPoints(e, roles, batch(e, "merged")...)
	}
	return func(f *chart.Frame) {
		radius := markRadius(f, len(e.Data.Points))
		inBatches(f, e, "points", func(i int) {
			attrs := append(make([]string, 0, 4), "data-point", strconv.Itoa(i))
			if roles != nil {
				attrs = append(attrs, "data-role", string(roles[i]))
			}
			at := f.At(e.Data.Points[i].X, e.Data.Points[i].Y)
			if !f.Holds(at) {
				f.Shape(nil, canvas.Style{}, attrs...)
				return
			}
			glyphOf(e, i).draw(f, at, radius, attrs...)
			f.Avoid(at)
		})
		inBatches(f, e, "rings", func(i int) { adorn(f, e, i, roles, radius) })
		f.Group(func() { stacks(f, e, radius) }, "pointer-events", "none")
	}
}

// inBatches draws a layer of all the points in small groups. A drag changes few of them, and static/js/page/patch.js skips the rest.
func inBatches(f *chart.Frame, e *notebook.Evaluation, name string, draw func(i int)) {
	const size = 16
	f.Group(func() {
		for first := 0; first < len(e.Data.Points); first += size {
			f.Group(func() {
				for i := first; i < min(first+size, len(e.Data.Points)); i++ {
					draw(i)
				}
			}, batch(e, name+strconv.Itoa(first))...)
		}
	}, "data-layer", name)
}

func batch(e *notebook.Evaluation, name string) []string {
	return []string{"data-batch", "", "id", e.Cell.ID + "." + name}
}

// withPoints draws lines under the points, or over them where the points would bury the lines.
func withPoints(e *notebook.Evaluation, roles []models.Role, lines chart.Mark) chart.Mark {
	if len(e.Data.Points) > crowd {
		return together(points(e, roles), func(f *chart.Frame) { f.Halo = true }, lines)
	}
	return together(lines, points(e, roles))
}

func adorn(f *chart.Frame, e *notebook.Evaluation, i int, roles []models.Role, radius vg.Length) {
	p := e.Data.Points[i]
	at, owner := f.At(p.X, p.Y), strconv.Itoa(i)
	if !f.Holds(at) {
		return
	}
	if roles != nil {
		if style, ringed := ringStyles[roles[i]]; ringed {
			f.Dot(at, 2.1*radius, thinned(style, radius), "data-of", owner)
		}
	}
	if p.Test {
		f.Shape(cross.outline(nil, at, 0.55*radius), stroke(glyphOf(e, i).ink, min(1.2, radius*radius/20)), "data-of", owner)
	}
	if p.Outlier && e.Cell.Type == notebook.SVM {
		outlierGlyph.draw(f, at.Add(vg.Point{X: 1.7 * radius, Y: 1.7 * radius}), max(0.75*radius, 3), "data-of", owner)
	}
}

// thinned scales a ring's line to a smaller mark.
func thinned(style canvas.Style, radius vg.Length) canvas.Style {
	style.Width *= min(1, 0.2+radius/5)
	return style
}

// mostCountedStacks is how many counts a figure can carry before they hide the points.
const mostCountedStacks = 12

// stackSizes counts the points that lie exactly on one another, by the index of the uppermost.
func stackSizes(e *notebook.Evaluation) map[int]int {
	sizes, tops := map[int]int{}, make(map[[2]float64]int, len(e.Data.Points))
	for i, p := range slices.Backward(e.Data.Points) {
		if top, taken := tops[[2]float64{p.X, p.Y}]; taken {
			sizes[top] = max(sizes[top], 1) + 1
		} else {
			tops[[2]float64{p.X, p.Y}] = i
		}
	}
	return sizes
}

// stacks writes the count beside each stack of points, or where there are many, enlarges their marks.
func stacks(f *chart.Frame, e *notebook.Evaluation, radius vg.Length) {
	sizes := stackSizes(e)
	for _, i := range slices.Sorted(maps.Keys(sizes)) {
		switch at := f.At(e.Data.Points[i].X, e.Data.Points[i].Y); {
		case !f.Holds(at):
		case len(sizes) > mostCountedStacks:
			glyphOf(e, i).draw(f, at, 1.4*radius)
		default:
			at = at.Add(vg.Point{X: 1.7 * radius, Y: -2.8 * radius})
			f.Text("×"+strconv.Itoa(sizes[i]), at, canvas.TextStyle{Ink: canvas.Black, Size: 5 + 1.4*radius, Halo: true})
		}
	}
}

// mergedPoints draws one path for each look, and one mark for each pixel.
func mergedPoints(e *notebook.Evaluation, roles []models.Role, attrs ...string) chart.Mark {
	type look struct {
		glyph
		role models.Role
	}
	type spot struct {
		look
		x, y int
	}
	return func(f *chart.Frame) {
		radius := markRadius(f, len(e.Data.Points))
		var order []look
		places, taken := map[look][]vg.Point{}, map[spot]bool{}
		for i, p := range e.Data.Points {
			at, l := f.At(p.X, p.Y), look{glyph: glyphOf(e, i)}
			if roles != nil {
				l.role = roles[i]
			}
			if s := (spot{l, int(at.X / radius), int(at.Y / radius)}); f.Holds(at) && !taken[s] {
				if places[l] == nil {
					order = append(order, l)
				}
				places[l], taken[s] = append(places[l], at), true
				f.Avoid(at)
			}
		}
		f.Group(func() {
			for _, l := range order {
				var marks, rings vg.Path
				ring, ringed := ringStyles[l.role]
				for _, at := range places[l] {
					if marks = l.shape.outline(marks, at, radius); ringed {
						rings = canvas.Circle(rings, at, 1.8*radius)
					}
				}
				style := l.style(radius)
				if !l.hollow {
					style = tint(l.ink, 0.8)
				}
				f.Shape(marks, style)
				f.Shape(rings, faded(stroke(ring.Stroke, 0.6, ring.Dashes...), 0.6))
			}
		}, attrs...)
	}
}

// spotlight circles and numbers one point.
func spotlight(e *notebook.Evaluation, i int, name string) chart.Mark {
	return func(f *chart.Frame) {
		if at := f.At(e.Data.Points[i].X, e.Data.Points[i].Y); f.Holds(at) {
			f.Dot(at, 10, stroke(canvas.Purple, 2.5))
			f.Name(at, 10, name, canvas.Purple)
		}
	}
}

func pointName(i int) string { return "point " + strconv.Itoa(i+1) }
