package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/machine"
	"marginalia/models/internal/num"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

// A decision is the f of a machine: b + height × a sum of kernels.
type decision struct {
	units     units
	kernel    kernel.Kernel
	surface   kernel.Surface
	b, height float64
}

func (d *decision) values(ctx context.Context, points []Point) []float64 {
	return d.finish(kernel.Evaluate(ctx, d.kernel, d.surface, d.units.rows(points...)))
}

func (d *decision) slice(through Point, across, up int, xs, ys []float64) []float64 {
	fitted := func(input int, values []float64) []float64 {
		return lists.Map(values, func(v float64) float64 { return d.units.fitted(input, v) })
	}
	field := make([]float64, len(xs)*len(ys))
	kernel.AddGrid(d.surface, field, kernel.Grid{
		Through: d.units.rows(through).Data, Across: across, Up: up, Xs: fitted(across, xs), Ys: fitted(up, ys),
	})
	return d.finish(field)
}

func (d *decision) finish(sums []float64) []float64 {
	if d.height != 1 {
		floats.Scale(d.height, sums)
	}
	floats.AddConst(d.b, sums)
	return sums
}

// remoteSpreads is how many times their own spread points must lie from the origin to count as far from it.
const remoteSpreads = 2

// problem returns the fitted points as a machine takes them, and their units. A shift changes only a
// line's b, and far from the origin it saves digits.
func (r *Result) problem() (machine.Problem, units) {
	s, u := r.sample, r.sample.units()
	p := machine.Problem{Kernel: r.kernel, Indefinite: r.Kernel().Indefinite}
	if r.Kernel().Straight && !r.Params.Bool("standardize") {
		var spread float64
		for j, in := range s.inputs() {
			u.centre[j], spread = num.Median(in.values), math.Hypot(spread, floats.Max(in.values)-floats.Min(in.values))
		}
		if s.planar && floats.Norm(u.centre, 2) > remoteSpreads*spread {
			p.Origin = u.centre
		}
	}
	if len(r.hint) == 1 && len(r.hint[0]) == len(s.points) {
		p.Hint = num.Pick(r.hint[0], s.used)
	}
	points := s.points
	if len(s.used) < len(points) {
		points = r.Sample()
	}
	p.Points = u.rows(points...)
	return p, u
}

// adopt makes a machine's solution the result. Roles, if it has any, names each of the places.
func (r *Result) adopt(ctx context.Context, s machine.Solution, u units, roles ...Role) {
	d := &decision{u, r.kernel, s.Surface, s.B, s.Height}
	if d.surface == nil {
		d.surface = make(kernel.Plane, r.InputCount())
	}
	r.function, r.Intercept = d, d.b
	if plane, ok := d.surface.(kernel.Plane); ok && r.Kernel().Straight {
		r.FittedWeights = floats.ScaleTo(make([]float64, len(plane)), d.height, plane)
		r.adoptLine(Line{u.centre, floats.DivTo(make([]float64, len(plane)), r.FittedWeights, u.scale), d.b})
	}
	r.NormSquared, r.Dual, r.Converged = s.NormSquared, s.Dual, s.Certified
	if r.setObjective(s.Loss, s.NormSquared/2); !r.Kernel().Indefinite {
		r.DualityGap = new(s.Gap)
	}
	r.Fitted, r.Alpha = r.sample.scatter(s.Fitted), r.sample.scatter(s.Alpha)
	if r.evaluateLeftOut(ctx); roles == nil {
		return
	}
	r.Slack, r.Metrics.SupportVectors = r.sample.scatter(s.Slack), new(0)
	r.Roles = slices.Repeat([]Role{RoleExcluded}, len(r.Fitted))
	for k, i := range r.sample.used {
		if r.Roles[i] = roles[s.Places[k]]; r.Roles[i].Supports() {
			*r.Metrics.SupportVectors++
		}
	}
}

// evaluateLeftOut fills in Fitted at the points that were not fitted.
func (r *Result) evaluateLeftOut(ctx context.Context) {
	var indices []int
	var points []Point
	used := r.sample.used
	for i, p := range r.sample.points {
		if len(used) > 0 && used[0] == i {
			used = used[1:]
			continue
		}
		indices, points = append(indices, i), append(points, p)
	}
	for k, f := range r.function.values(ctx, points) {
		r.Fitted[indices[k]] = f
	}
}

// warnFlat explains a constant f: either the best w is 0, or the kernel's values are all alike.
func (r *Result) warnFlat(s machine.Solution) {
	switch {
	case s.Surface != nil:
	case s.Faint:
		r.warn(warnKernelFlat, "At this scale the kernel gives every pair of points almost the same value, so "+
			"the boundary is lost in rounding. Standardize the inputs, or raise γ if the kernel has one.")
	case s.B == 0:
		r.warn(warnNoBoundary, "There is no boundary: the best w is 0, and f = 0 favours neither class anywhere. "+
			"Move a point, or try another kernel.")
	default:
		r.warn(warnNoBoundary, "There is no boundary: the best w is 0, so class %s is predicted everywhere. "+
			"Move a point, or try another kernel.", words.Quote(r.Classes[side(s.B)]))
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
