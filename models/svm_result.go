package models

import (
	"context"
	"errors"
	"math"
	"slices"
)

// decision is an SVM's f.
type decision struct {
	units
	surface surface
	b       float64
}

func (d *decision) at(x, y float64) float64 {
	value := []float64{d.b}
	d.surface.add(value, []vector{d.fitted(x, y)})
	return value[0]
}

func (d *decision) values(ctx context.Context, points []Point) []float64 {
	const batch = 64
	values, inputs := slices.Repeat([]float64{d.b}, len(points)), make([]vector, 0, batch)
	for from := 0; from < len(points) && !errors.Is(ctx.Err(), context.Canceled); from += batch {
		inputs = inputs[:0]
		for _, p := range points[from:min(from+batch, len(points))] {
			inputs = append(inputs, d.fitted(p.X, p.Y))
		}
		d.surface.add(values[from:], inputs)
	}
	return append([]float64{}, values...)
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
	d.surface.addGrid(field, us, vs)
	return field
}

// report fills in the result from a certificate.
func (m *machine) report(ctx context.Context, r *Result, c certificate) {
	if c.surface == nil {
		c.surface = gram{m.kernel, m.sites}.surface(c.beta)
	}
	d := &decision{units: m.units, surface: c.surface, b: c.b}
	r.function, r.Intercept = d, c.b
	if c.flat {
		// What is left of w is rounding noise, which would draw contours.
		d.surface, d.b, c.normSquared = polySurface{{0, 0}, {0}}, math.Round(c.b+c.values[0])+0, 0
		c.b, c.values = d.b, make([]float64, len(c.values))
	}
	if r.Params.Text("kernel") == "linear" {
		plane := d.surface.(polySurface)
		r.Weights = []float64{plane[1][0] / m.units.scale[0], plane[0][1] / m.units.scale[1]}
		r.Intercept = d.b - r.Weights[0]*m.units.centre[0] - r.Weights[1]*m.units.centre[1]
	}
	r.NormSquared, r.Loss, r.Penalty, r.Dual = c.normSquared, c.loss, c.normSquared/2, c.dual
	r.Objective = r.Loss + r.Penalty
	if m.convex {
		r.DualityGap, r.Converged = new(c.gap), c.gap <= certifiedGap
	}
	if c.normSquared > 0 && m.convex {
		r.Metrics.MarginWidth = new(2 / math.Sqrt(c.normSquared))
	}
	m.reportPoints(r, &c)
	r.scoreLeftOut(ctx)
	m.reportWarnings(ctx, r, &c)
}

func (m *machine) reportPoints(r *Result, c *certificate) {
	n := len(r.sample.points)
	r.Alpha, r.Slack, r.Fitted = make([]float64, n), make([]float64, n), make([]float64, n)
	r.Roles = slices.Repeat([]Role{RoleExcluded}, n)
	var correct, supporting int
	for k, i := range r.sample.used {
		site := m.siteOf[k]
		sign, f := m.signs[site], c.values[site]+c.b
		r.Fitted[i], r.Roles[i] = f, c.role(sign*f)
		r.Alpha[i] = m.snap(math.Abs(c.shares[k]), r.Roles[i])
		if r.Roles[i] != RoleOutside {
			supporting++
		}
		if r.Roles[i] == RoleInside || r.Roles[i] == RoleMisclassified {
			r.Slack[i] = 1 - sign*f
		}
		if (f > 0) == (sign > 0) {
			correct++
		}
	}
	r.Metrics.Accuracy, r.Metrics.SupportVectors = new(float64(correct)/float64(len(m.siteOf))), &supporting
}

// snap puts α exactly on its bound where the role says that it is there, but for rounding.
func (m *machine) snap(alpha float64, role Role) float64 {
	switch {
	case m.hard:
	case role == RoleOutside && alpha < 1e-12*m.cost:
		return 0
	case alpha > m.cost || role != RoleMargin && alpha > (1-1e-12)*m.cost:
		return m.cost
	}
	return alpha
}

// scoreLeftOut evaluates f at the points that were not fitted, and scores the held-out ones.
func (r *Result) scoreLeftOut(ctx context.Context) {
	var indices []int
	var points []Point
	for i, role := range r.Roles {
		if role == RoleExcluded {
			indices, points = append(indices, i), append(points, r.sample.points[i])
		}
	}
	var tested, correct float64
	for k, f := range r.function.values(ctx, points) {
		r.Fitted[indices[k]] = f
		if points[k].Test {
			tested++
			if points[k].Class == r.predictedClass(f) {
				correct++
			}
		}
	}
	if tested > 0 {
		r.Metrics.TestAccuracy = new(correct / tested)
	}
}

func (r *Result) predictedClass(f float64) string {
	if f > 0 {
		return r.Classes[1]
	}
	return r.Classes[0]
}

func (m *machine) reportWarnings(ctx context.Context, r *Result, c *certificate) {
	if !m.convex {
		r.warn(warnNotConvex, "The sigmoid kernel is not a true inner product, so this boundary may not be the best one and no optimum is claimed. Choose the RBF kernel for a certified fit.")
	}
	if m.convex && !r.Converged || !m.convex && !c.settled {
		cause := "The solver could not prove that this boundary is the best one"
		if ctx.Err() != nil {
			cause = "Time ran out before the solver found the best boundary"
		}
		r.warn(warnNotConverged, "%s, so it is provisional. %s", cause, m.remedy(r.Params))
		return
	}
	switch {
	case c.flat && c.b == 0:
		r.warn(warnNoBoundary, "There is no boundary: the best w is 0, and f = 0 favours neither class anywhere. Move a point, or try another kernel.")
	case c.flat:
		r.warn(warnNoBoundary, "There is no boundary: the best w is 0, so class %s is predicted everywhere. Move a point, or try another kernel.", quote(r.predictedClass(c.b)))
	}
	if m.convex && !m.hard && c.leeway > 4*c.tolerance {
		r.warn(warnInterceptNotUnique, "No point on the margin pins the boundary down: every b in an interval of width %.3g is equally good, and this is its midpoint. A larger C usually settles it.", c.leeway)
	}
}

func (m *machine) remedy(params Params) string {
	lower := "lower C"
	if m.hard {
		lower = "switch the hard margin off"
	}
	if params.Text("kernel") == "poly" {
		lower += " or lower the degree"
	}
	if params.Bool("standardize") {
		return "To make the problem easier, " + lower + "."
	}
	return "To make the problem easier, standardize the inputs, or " + lower + "."
}
