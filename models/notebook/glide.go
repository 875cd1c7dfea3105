package notebook

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"marginalia/models"
	"marginalia/models/lists"
)

// A Glide is a moment on the way from one state of a figure to another, as between two steps.
type Glide struct {
	// Cell and Sets are the figure that is being left.
	Cell Cell `json:"cell"`
	Sets Sets `json:"sets"`
	// Share is how much of the way lies behind, from 0 to 1.
	Share float64 `json:"share"`
}

// mostEmerging is how many new points can each come out of an old one. More are a new set, and simply appear.
const mostEmerging = 20

// Towards returns the figure at this moment, to be fitted like any other. Points, axes, numeric parameters and
// hand-placed lines are part of the way there. Whatever cannot be halfway is as it will be.
func (g Glide) Towards(cell Cell, sets Sets) (Cell, Sets, error) {
	if g.Share < 0 || g.Share > 1 {
		return cell, nil, invalid("A glide's share is between 0 and 1, not %g.", g.Share)
	}
	cell, sets, err := Normalized(cell, sets)
	from, fromSets, fromErr := Normalized(g.Cell, g.Sets)
	if err = cmp.Or(err, fromErr); err != nil || !cell.HasFigure() || from.Type != cell.Type || g.Share == 1 {
		return cell, sets, err
	}
	cell.Params = g.params(cell, from.Params, cell.Params)
	for i, fit := range cell.Fits {
		if at := from.Styled(fit.Style); at >= 0 && from.Fits[at].Model == fit.Model {
			cell.Fits[i].Params = g.params(cell, from.Form(from.Fits[at]).Params, fit.Params)
		}
	}
	a, b := from.View(fromSets), cell.View(sets)
	sameAxes := from.Input == cell.Input && a.Pair == b.Pair && a.Along == b.Along
	if !sameAxes || !sameScales(fromSets[from.Data], sets[cell.Data]) {
		return cell, sets, nil
	}
	if from.MyLine != nil && cell.MyLine != nil {
		cell.MyLine = new(g.line(*from.MyLine, *cell.MyLine))
	}
	if a, b := from.MyBoundary, cell.MyBoundary; a != nil && b != nil {
		cell.MyBoundary = &Boundary{g.line(a.Line, b.Line), g.number(a.Margin, b.Margin)}
	}
	view, axes := b, g.line(Line{a.X, a.Y}, Line{b.X, b.Y})
	view.X, view.Y = axes.X, axes.Y
	for key, data := range sets {
		data.Points = g.points(fromSets[key].Points, data.Points, b)
		data.View = &view
		sets[key] = data
	}
	return cell, sets, nil
}

func sameScales(a, b Data) bool { return a.XScale() == b.XScale() && a.YScale() == b.YScale() }

// number never leaves the range between its ends, not even by rounding.
func (g Glide) number(from, to float64) float64 {
	return min(max(from+g.Share*(to-from), min(from, to)), max(from, to))
}

func (g Glide) line(from, to Line) (l Line) {
	for end := range 2 {
		l.X[end], l.Y[end] = g.number(from.X[end], to.X[end]), g.number(from.Y[end], to.Y[end])
	}
	return l
}

// params moves each number as its slider would: λ and C by equal factors, a degree by whole numbers.
func (g Glide) params(cell Cell, from, to models.Params) models.Params {
	between := maps.Clone(to)
	for _, p := range cell.Parameters() {
		a, known := from[p.Name].(float64)
		b, isNumber := to[p.Name].(float64)
		switch {
		case !known || !isNumber || a == b:
		case p.Kind == "integer":
			between[p.Name] = math.Round(g.number(a, b))
		case p.Log && a > 0 && b > 0:
			between[p.Name] = min(max(a*math.Pow(b/a, g.Share), min(a, b)), max(a, b))
		default:
			between[p.Name] = g.number(a, b)
		}
	}
	return between
}

// points leaves alone those that stay. The others come, in order, from the places that are given up, and any that
// remain from the nearest old point, so that a fit bends towards a new outlier and does not jump.
func (g Glide) points(from, to []Point, view View) []Point {
	type place struct{ x, y float64 }
	staying := map[place]int{}
	for _, p := range from {
		staying[place{p.X, p.Y}]++
	}
	var arriving []int
	for i, p := range to {
		if at := (place{p.X, p.Y}); staying[at] > 0 {
			staying[at]--
		} else {
			arriving = append(arriving, i)
		}
	}
	leaving := lists.Drop(from, func(p Point) bool {
		staying[place{p.X, p.Y}]--
		return staying[place{p.X, p.Y}] < 0
	})
	between := slices.Clone(to)
	for n, i := range arriving {
		source := to[i]
		if n < len(leaving) {
			source = leaving[n]
		} else if len(from) > 0 && len(arriving)-len(leaving) <= mostEmerging {
			source = nearest(from, to[i], view)
		}
		between[i].X, between[i].Y = g.number(source.X, to[i].X), g.number(source.Y, to[i].Y)
	}
	return between
}

func nearest(points []Point, to Point, view View) Point {
	distance := func(p Point) float64 { return math.Hypot((p.X-to.X)/view.Width(), (p.Y-to.Y)/view.Height()) }
	return slices.MinFunc(points, func(a, b Point) int { return cmp.Compare(distance(a), distance(b)) })
}
