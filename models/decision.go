package models

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// decision is the f of two classes.
type decision struct {
	units
	surface surface
	b       float64
}

func (d *decision) values(ctx context.Context, points []Point) []float64 {
	inputs := make([]vector, len(points))
	for i, p := range points {
		inputs[i] = d.fitted(p.X, p.Y)
	}
	return evaluateSurface(ctx, d.surface, d.b, inputs)
}

// evaluateSurface works in batches, so that it can stop once ctx is cancelled.
func evaluateSurface(ctx context.Context, s surface, b float64, inputs []vector) []float64 {
	batch := 64
	if _, ok := s.(rbfSurface); ok {
		batch = 8192 // each batch spreads a lattice
	}
	values := make([]float64, len(inputs))
	for from := 0; from < len(inputs) && !errors.Is(ctx.Err(), context.Canceled); from += batch {
		s.add(values[from:], inputs[from:min(from+batch, len(inputs))])
	}
	floats.AddConst(b, values)
	return values
}

func (d *decision) field(xs, ys []float64) []float64 {
	us, vs := make([]float64, len(xs)), make([]float64, len(ys))
	for i, x := range xs {
		us[i] = d.fitted(x, 0)[0]
	}
	for j, y := range ys {
		vs[j] = d.fitted(0, y)[1]
	}
	field := slices.Repeat([]float64{d.b}, len(xs)*len(ys))
	d.surface.(gridSurface).addGrid(field, us, vs)
	return field
}

// level is the surface of w = 0.
var level = polySurface{{0, 0}, {0}}

// remoteSpreads is how many times their own spread points must lie from the origin to count as far from it.
const remoteSpreads = 2

// workingUnits returns the units that a classifier is solved in, and whether their origin is far
// from the data's. A shift changes only a line's b, and far from the origin it saves digits.
func (r *Result) workingUnits() (u units, remote bool) {
	s := r.sample
	if u = s.units; !r.Kernel().Straight || r.Params.Bool("standardize") {
		return u, false
	}
	u.centre = [2]float64{median(s.x), median(s.y)}
	spread := math.Hypot(floats.Max(s.x)-floats.Min(s.x), floats.Max(s.y)-floats.Min(s.y))
	return u, math.Hypot(u.centre[0], u.centre[1]) > remoteSpreads*spread
}

// adoptDecision makes d the result's f.
func (r *Result) adoptDecision(d *decision) {
	r.function, r.Intercept = d, d.b
	if plane, ok := d.surface.(polySurface); ok && r.Kernel().Straight {
		weights := []float64{plane[1][0] / d.scale[0], plane[0][1] / d.scale[1]}
		r.adoptLine(Line{Centre: d.centre[:], Weights: weights, Intercept: d.b})
	}
}

// The kernel cannot tell points apart whose squared distance in its features is below faintShare
// of their own squares, or below faintSize.
const faintShare, faintSize = 1e-6, 1e-140

// warnFlat explains a constant f: either the best w is 0, or the kernel's values are all alike.
func (r *Result) warnFlat(m *machine, b float64) {
	var distance, net float64
	own, cancels := m.kernel.at(m.sites[0], m.sites[0]), true
	for i, site := range m.sites {
		distance = max(distance, math.Abs(own+m.kernel.at(site, site)-2*m.kernel.at(m.sites[0], site)))
		if net += m.signs[i] * m.counts[i]; i+1 == len(m.sites) || m.sites[i+1] != site {
			cancels, net = cancels && net == 0, 0
		}
	}
	oneSpot := m.sites[0] == m.sites[len(m.sites)-1]
	switch {
	case !cancels && !oneSpot && distance <= faintShare*math.Abs(own)+faintSize:
		r.warn(warnKernelFlat, "At this scale the kernel gives every pair of points almost the same value, so "+
			"the boundary is lost in rounding. Standardize the inputs, or raise γ if the kernel has one.")
	case b == 0:
		r.warn(warnNoBoundary, "There is no boundary: the best w is 0, and f = 0 favours neither class anywhere. "+
			"Move a point, or try another kernel.")
	default:
		r.warn(warnNoBoundary, "There is no boundary: the best w is 0, so class %s is predicted everywhere. "+
			"Move a point, or try another kernel.", quote(r.Classes[side(b)]))
	}
}

// warnProvisional says that the optimum was not reached or not proved, and what would help.
func (r *Result) warnProvisional(ctx context.Context, what string) {
	cause := "The solver could not prove that this " + what + " is the best one"
	if ctx.Err() != nil {
		cause = "Time ran out before the solver found the best " + what
	}
	remedy := "lower C"
	if r.Params.Bool("hard_margin") {
		remedy = "switch the hard margin off"
	}
	if r.Kernel().Powers {
		remedy += " or lower the degree"
	}
	if !r.Params.Bool("standardize") {
		remedy = "standardize the inputs, or " + remedy
	}
	r.warn(warnNotConverged, "%s, so it is provisional. To make the problem easier, %s.", cause, remedy)
}
