package notebook

import (
	"math"
	"slices"
)

// View is the least range that each axis shows.
type View struct {
	X [2]float64 `json:"x"`
	Y [2]float64 `json:"y"`
	// Input is the input that X is a range of. A cell that shows another ignores the view.
	Input int `json:"input,omitempty"`
	// Pair is likewise the two of a classifier's many inputs that X and Y are ranges of.
	Pair Pair `json:"pair,omitzero"`
	// Along is likewise "w" or "f", for a classifier that is seen along that.
	Along string `json:"along,omitempty"`
}

// PlaceOf returns where a point stands on the view's axes, if those are inputs.
func (v View) PlaceOf(p Point) (x, y float64) {
	if v.Pair.Chosen() {
		return p.Coordinate(v.Pair[0]), p.Coordinate(v.Pair[1])
	}
	return p.Input(v.Input), p.Y
}

// Drawable returns the view with ranges that are wide enough to draw.
func (v View) Drawable() View {
	v.X, v.Y = drawable(v.X), drawable(v.Y)
	return v
}

// View returns the cell's stored view, or else one that holds the points of all its fits.
func (c Cell) View(sets Sets) View {
	stored := sets[c.Data].View
	if stored != nil && stored.Input == c.Input && stored.Pair == c.Pair && stored.Along == "" {
		return stored.Drawable()
	}
	v := c.spanning(sets, View{Input: c.Input, Pair: c.Pair})
	switch {
	case v.X[0] <= v.X[1]:
		v.X, v.Y = padded(v.X), padded(v.Y)
		return v
	case c.Classifies():
		return View{X: [2]float64{-3, 3}, Y: [2]float64{-3, 3}, Pair: c.Pair}
	}
	return View{X: [2]float64{0, 10}, Y: [2]float64{0, 10}, Input: c.Input}
}

// InputRange returns a range that holds input j of the points of all a cell's fits, with a little room.
func (c Cell) InputRange(sets Sets, j int) [2]float64 {
	if r := c.spanning(sets, View{Input: j}).X; r[0] <= r[1] {
		return padded(r)
	}
	return [2]float64{0, 10}
}

// spanning gives a view's axes the least ranges that hold the points of all the cell's fits.
func (c Cell) spanning(sets Sets, v View) View {
	left, right, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, key := range c.DataKeys() {
		for _, p := range sets[key].Points {
			x, y := v.PlaceOf(p)
			left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
		}
	}
	v.X, v.Y = [2]float64{left, right}, [2]float64{bottom, top}
	return v
}

// tryView takes a view if it holds the points, and otherwise lets the axes follow them.
func (d *Data) tryView(v *View) {
	if d.View = v; v != nil && !v.Holds(d.Points...) {
		d.View = nil
	}
}

// Holds reports whether every point is in view.
func (v View) Holds(points ...Point) bool {
	return !slices.ContainsFunc(points, func(p Point) bool {
		if v.Along != "" || max(v.Pair[0], v.Pair[1]) > 1+p.Inputs.Len() {
			return false // only a fit, or other points, could say
		}
		x, y := v.PlaceOf(p)
		return x < v.X[0] || x > v.X[1] || y < v.Y[0] || y > v.Y[1]
	})
}

// Width is the span of x.
func (v View) Width() float64 { return v.X[1] - v.X[0] }

// Height is the span of y.
func (v View) Height() float64 { return v.Y[1] - v.Y[0] }

// Within reports whether neither axis spans so many times the other.
func (v View) Within(factor float64) bool {
	return v.Width() < factor*v.Height() && v.Height() < factor*v.Width()
}

func padded(r [2]float64) [2]float64 {
	const room = 0.08
	r = drawable(r)
	pad := room * (r[1] - r[0])
	return [2]float64{r[0] - pad, r[1] + pad}
}

// drawable widens a range that is one value, or only rounding noise.
func drawable(r [2]float64) [2]float64 {
	const noise, shortest, widening = 4e-15, 1e-100, 1e-6
	middle := (r[0] + r[1]) / 2
	if r[1]-r[0] > max(noise*math.Abs(middle), shortest) {
		return r
	}
	half := max(1, widening*math.Abs(middle))
	return [2]float64{middle - half, middle + half}
}
