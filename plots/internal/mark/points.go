package mark

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"marginalia/models"
	"marginalia/plots/internal/canvas"
	"marginalia/plots/internal/chart"
)

const (
	// Crowd is the number of points above which they hide what lies beneath.
	Crowd = 300
	// MostSeparate is the number of points above which marks are merged into a few paths.
	MostSeparate = 2000
	// mostCountedStacks is how many counts a figure can carry before they hide the points.
	mostCountedStacks = 12
)

// Radius shrinks marks as they crowd a frame.
func Radius(f *chart.Frame, count int) vg.Length {
	room := math.Sqrt(float64(f.Size().X*f.Size().Y) / float64(max(count, 1)))
	return vg.Length(math.Round(2*max(min(room/9, 1.5+math.Sqrt(float64(f.Size().X*f.Size().Y))/125, 5), 2)) / 2)
}

// points draws one element for each dot, so that the browser can find and move it. Whatever must follow a point,
// such as its ring, carries data-of. The id is unique in the page.
func points(id string, dots []Dot) chart.Mark {
	if len(dots) > MostSeparate {
		return Merged(dots, canvas.Batch(id+".merged")...)
	}
	return func(f *chart.Frame) {
		radius, room := Radius(f, len(dots)), make([]string, 0, 4)
		inBatches(f, id, "points", len(dots), func(i int) {
			d, attrs := dots[i], room
			attrs = append(attrs, "data-point", strconv.Itoa(i))
			if d.Role != "" {
				attrs = append(attrs, "data-role", string(d.Role))
			}
			at := f.At(d.X, d.Y)
			if !f.Holds(at) {
				f.Shape(nil, canvas.Style{}, attrs...)
				return
			}
			d.Draw(f, at, radius, attrs...)
			f.Avoid(at)
		})
		inBatches(f, id, "rings", len(dots), func(i int) { adorn(f, dots[i], i, radius) })
		f.Group(func() { stacks(f, dots, radius) }, "pointer-events", "none")
	}
}

// inBatches draws a layer in small groups. A drag changes few of them, and static/js/page/patch.js skips the rest.
func inBatches(f *chart.Frame, id, name string, count int, draw func(i int)) {
	const size = 16
	f.Group(func() {
		// Chromium takes quadratic time to find a group's bounds, unless its first shape already spans them.
		f.Shape(f.Path(), canvas.Style{})
		for first := 0; first < count; first += size {
			f.Group(func() {
				for i := first; i < min(first+size, count); i++ {
					draw(i)
				}
			}, canvas.Batch(id+"."+name+strconv.Itoa(first))...)
		}
	}, "data-layer", name)
}

// WithPoints draws a figure's points, which the page can take hold of, with some lines.
func WithPoints(id string, dots []Dot, lines chart.Mark) chart.Mark {
	return Unburied(lines, points(id, dots), len(dots))
}

// Unburied draws lines under so many points, or over them where the points would bury the lines.
func Unburied(lines, points chart.Mark, count int) chart.Mark {
	if count > Crowd {
		return Together(points, func(f *chart.Frame) { f.Halo = true }, lines)
	}
	return Together(lines, points)
}

func adorn(f *chart.Frame, d Dot, i int, radius vg.Length) {
	at, owner := f.At(d.X, d.Y), strconv.Itoa(i)
	if !f.Holds(at) {
		return
	}
	if style, ringed := RingStyles[d.ring()]; ringed {
		if d.Shaded {
			f.Dot(at, d.RingRadius(radius), RingTint, "data-of", owner, "data-at-bound", "")
		}
		f.Dot(at, d.RingRadius(radius), Thinned(style, radius), "data-of", owner)
	}
	if d.Crossed {
		f.Shape(cross.outline(nil, at, 0.55*radius), canvas.Stroke(d.Ink, min(1.2, radius*radius/20)), "data-of", owner)
	}
	if d.Flagged {
		OutlierGlyph.Draw(f, at.Add(vg.Point{X: 1.7 * radius, Y: 1.7 * radius}), max(0.75*radius, 3), "data-of", owner)
	}
}

// Thinned scales a ring's line to a smaller mark.
func Thinned(style canvas.Style, radius vg.Length) canvas.Style {
	style.Width *= min(1, 0.2+radius/5)
	return style
}

// stacksOf counts the dots that lie exactly on one another, by the index of the uppermost.
func stacksOf(dots []Dot) map[int]int {
	sizes, tops := map[int]int{}, make(map[[2]uint64]int, len(dots))
	for i := len(dots) - 1; i >= 0; i-- {
		// Bits are much quicker to hash than floats. Adding 0 turns −0 into 0.
		place := [2]uint64{math.Float64bits(dots[i].X + 0), math.Float64bits(dots[i].Y + 0)}
		if top, taken := tops[place]; taken {
			sizes[top] = max(sizes[top], 1) + 1
		} else {
			tops[place] = i
		}
	}
	return sizes
}

// stacks writes the count beside each stack of points, or where there are many, enlarges their marks.
func stacks(f *chart.Frame, dots []Dot, radius vg.Length) {
	sizes := stacksOf(dots)
	for _, i := range slices.Sorted(maps.Keys(sizes)) {
		switch at := f.At(dots[i].X, dots[i].Y); {
		case !f.Holds(at):
		case len(sizes) > mostCountedStacks:
			dots[i].Draw(f, at, 1.4*radius)
		default:
			at = at.Add(vg.Point{X: 1.7 * radius, Y: -2.8 * radius})
			f.Text("×"+strconv.Itoa(sizes[i]), at,
				canvas.TextStyle{Ink: canvas.Black, Size: 5 + 1.4*radius, Halo: true})
		}
	}
}

// Merged draws one path for each look, and one mark for each pixel.
func Merged(dots []Dot, attrs ...string) chart.Mark {
	type look struct {
		Glyph
		Role models.Role
	}
	type spot struct {
		look
		x, y int
	}
	return func(f *chart.Frame) {
		radius := Radius(f, len(dots))
		var order []look
		places, taken := map[look][]vg.Point{}, map[spot]bool{}
		for _, d := range dots {
			at, l := f.At(d.X, d.Y), look{d.Glyph, d.ring()}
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
				ring, ringed := RingStyles[l.Role]
				for _, at := range places[l] {
					if marks = l.Shape.outline(marks, at, radius); ringed {
						rings = canvas.Circle(rings, at, 1.8*radius)
					}
				}
				style := l.style(radius)
				if !l.Hollow {
					style = canvas.Tint(l.Ink, 0.8)
				}
				f.Shape(marks, style)
				if len(dots) <= Crowd {
					f.Shape(rings, canvas.Stroke(ring.Stroke, 0.9, ring.Dashes...), "data-rings", string(l.Role))
				} else {
					f.Shape(rings, canvas.Faded(canvas.Stroke(ring.Stroke, 0.6, ring.Dashes...), 0.6))
				}
			}
		}, attrs...)
	}
}

// StackKey explains enlarged marks, if the dots have any.
func StackKey(dots []Dot) []KeyEntry {
	if len(dots) > MostSeparate || len(stacksOf(dots)) <= mostCountedStacks {
		return nil
	}
	return []KeyEntry{{Text: "larger: stacked", Draw: func(s canvas.Surface, at vg.Point) {
		Glyph{Ink: canvas.Muted}.Draw(s, at, 6)
	}}}
}
