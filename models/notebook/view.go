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
}

// View returns the cell's stored view, or else one that holds the points of all its fits.
func (c Cell) View(sets Sets) View {
	if stored := sets[c.Data].View; stored != nil && stored.Input == c.Input {
		return View{X: drawable(stored.X), Y: drawable(stored.Y), Input: c.Input}
	}
	v := View{X: [2]float64{math.Inf(1), math.Inf(-1)}, Y: [2]float64{math.Inf(1), math.Inf(-1)}}
	for _, key := range c.DataKeys() {
		for _, p := range sets[key].Points {
			v.X = [2]float64{min(v.X[0], p.Input(c.Input)), max(v.X[1], p.Input(c.Input))}
			v.Y = [2]float64{min(v.Y[0], p.Y), max(v.Y[1], p.Y)}
		}
	}
	switch {
	case v.X[0] <= v.X[1]:
		return View{X: padded(v.X), Y: padded(v.Y), Input: c.Input}
	case c.Classifies():
		return View{X: [2]float64{-3, 3}, Y: [2]float64{-3, 3}}
	}
	return View{X: [2]float64{0, 10}, Y: [2]float64{0, 10}, Input: c.Input}
}

// Holds reports whether every point is in view.
func (v View) Holds(points ...Point) bool {
	return !slices.ContainsFunc(points, func(p Point) bool {
		x := p.Input(v.Input)
		return x < v.X[0] || x > v.X[1] || p.Y < v.Y[0] || p.Y > v.Y[1]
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
