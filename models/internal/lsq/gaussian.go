package lsq

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/vector"
)

// The Gaussian kernel is a convolution of two narrower Gaussians:
//
//	exp(−(u − v)²) = 2/√π ∫ exp(−2(u − t)²) exp(−2(v − t)²) dt.
//
// The trapezoid rule at this spacing gives the integral to 1e-15, and each factor is below that
// beyond band/2 nodes. So the kernel has explicit features, of which a point touches only band,
// and kernel ridge is a banded problem that costs O(n) at any γ.
const (
	spacing = 0.265
	band    = 32
)

// settledStep is the share of the weights below which a step of refinement is the last.
const settledStep = 1e-8

// A stretch is a run of points that share nodes. Stretches do not affect each other, so each is
// solved alone, and the gaps between them need no nodes.
type stretch struct {
	origin       float64 // its least x
	first, count int     // its nodes
	from, to     int     // its points, in Gaussian.order
}

// Gaussian is a kernel ridge fit with the kernel exp(−(rate·(u − v))²).
type Gaussian struct {
	Fit

	x         []float64
	order     []int   // of x, rising
	pace      float64 // nodes per unit of x
	lambda    float64
	stretches []stretch
	nodes     int
	weights   []float64
	// With an intercept, level holds the weights of the fit to a constant 1, and levelCost its objective.
	level     []float64
	levelCost float64
}

// A row holds a point's features, which start at node first of its stretch.
type row struct {
	first  int
	values [band]float64
}

// FitGaussian minimises ‖y − Kα − b‖² + λαᵀKα. Its only error is that of ctx.
func FitGaussian(ctx context.Context, x, y []float64, rate, lambda float64, intercept bool) (*Gaussian, error) {
	g := &Gaussian{x: x, pace: rate / spacing, lambda: lambda}
	g.layOut()
	targets := slices.Clone(y)
	if intercept {
		g.Intercept = floats.Min(y)/2 + floats.Max(y)/2
		floats.AddConst(-g.Intercept, targets)
	}
	g.weights, g.Residuals = make([]float64, g.nodes), targets
	// The fit is linear in y − b, so b follows from the fit to a constant.
	weights, residuals := make([]float64, g.nodes), slices.Repeat([]float64{1}, len(y))
	err := g.eachStretch(ctx, func(s stretch, rows []row, factor banded) error {
		if err := g.solve(ctx, s, rows, factor, g.weights, g.Residuals); err != nil || !intercept {
			return err
		}
		return g.solve(ctx, s, rows, factor, weights, residuals)
	})
	if err != nil {
		return nil, err
	}
	if intercept {
		cost := vector.Dot(residuals, residuals) + lambda*vector.Dot(weights, weights)
		b := (vector.Dot(residuals, g.Residuals) + lambda*vector.Dot(weights, g.weights)) / cost
		g.Intercept += b
		vector.AddScaled(g.weights, -b, weights)
		vector.AddScaled(g.Residuals, -b, residuals)
		g.level, g.levelCost = weights, cost
	}
	g.NormSquared = vector.Dot(g.weights, g.weights)
	return g, nil
}

func (g *Gaussian) layOut() {
	sorted := slices.Clone(g.x)
	g.order = make([]int, len(sorted))
	floats.Argsort(sorted, g.order)
	for i, x := range sorted {
		if i == 0 || (x-sorted[i-1])*g.pace > band {
			g.stretches = append(g.stretches, stretch{origin: x, first: g.nodes, from: i})
		}
		s := &g.stretches[len(g.stretches)-1]
		s.count, s.to = int((x-s.origin)*g.pace)+band, i+1
		g.nodes = s.first + s.count
	}
}

// stretchOf returns the last stretch that starts at or before x, or −1.
func (g *Gaussian) stretchOf(x float64) int {
	return sort.Search(len(g.stretches), func(k int) bool { return cmp.Less(x, g.stretches[k].origin) }) - 1
}

// bell holds the features of a point that lies on a node.
var bell = func() (values [band]float64) {
	for j := range values {
		d := spacing * float64(j-band/2+1)
		values[j] = math.Sqrt(2*spacing/math.SqrtPi) * math.Exp(-2*d*d)
	}
	return values
}()

// fill sets the features of the point at a position, counted in nodes from its stretch's origin.
// Moving off a node multiplies the bell by a geometric sequence, so two exponentials give them all.
func (r *row) fill(position float64) {
	const middle, curvature = band/2 - 1, 2 * spacing * spacing
	whole := math.Floor(position)
	part := position - whole
	r.first = int(whole)
	up, ratio := math.Exp(-curvature*part*part), math.Exp(2*curvature*part)
	down, inverse := up, 1/ratio
	r.values[middle] = bell[middle] * up
	for j := 1; j <= band/2; j++ {
		up, down = up*ratio, down*inverse
		r.values[middle+j] = bell[middle+j] * up
		if j <= middle {
			r.values[middle-j] = bell[middle-j] * down
		}
	}
}

// eachStretch visits the stretches with their rows and the Cholesky factor of their ΦᵀΦ + λI.
func (g *Gaussian) eachStretch(ctx context.Context, visit func(s stretch, rows []row, factor banded) error) error {
	var rows []row
	var m banded
	for _, s := range g.stretches {
		rows, m = slices.Grow(rows[:0], s.to-s.from)[:s.to-s.from], slices.Grow(m[:0], s.count)[:s.count]
		clear(m)
		for k, i := range g.order[s.from:s.to] {
			if k%1024 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			r := &rows[k]
			r.fill((g.x[i] - s.origin) * g.pace)
			for j, v := range &r.values {
				vector.AddScaled(m[r.first+j][:band-j], v, r.values[j:])
			}
		}
		if err := m.factor(ctx, g.lambda); err != nil {
			return err
		}
		if err := visit(s, rows, m); err != nil {
			return err
		}
	}
	return nil
}

// solve fits one stretch: it fills in its weights, and turns its targets into residuals. It refines
// the solution against the true residuals, since ΦᵀΦ squares the condition number.
func (g *Gaussian) solve(ctx context.Context, s stretch, rows []row, factor banded, weights, targets []float64) error {
	weights = weights[s.first:][:s.count]
	members, step := g.order[s.from:s.to], make([]float64, s.count)
	residual := func(k int) float64 {
		return targets[members[k]] - vector.Dot(weights[rows[k].first:][:band], rows[k].values[:])
	}
	for range 8 {
		floats.ScaleTo(step, -g.lambda, weights)
		for k := range rows {
			vector.AddScaled(step[rows[k].first:][:band], residual(k), rows[k].values[:])
		}
		if err := factor.solve(ctx, step); err != nil {
			return err
		}
		floats.Add(weights, step)
		if floats.Norm(step, 2) <= settledStep*floats.Norm(weights, 2) {
			break
		}
	}
	for k, i := range members {
		targets[i] = residual(k)
	}
	return nil
}

// reach yields the stretches that x has features in, with its position among their nodes.
func (g *Gaussian) reach(x float64) iter.Seq2[stretch, float64] {
	return func(yield func(stretch, float64) bool) {
		k := g.stretchOf(x)
		for _, s := range g.stretches[max(k, 0):min(k+2, len(g.stretches))] {
			position := (x - s.origin) * g.pace
			if position > -band && position < float64(s.count) && !yield(s, position) {
				return
			}
		}
	}
}

// At evaluates the fit.
func (g *Gaussian) At(x float64) float64 {
	var sum float64
	var r row
	for s, position := range g.reach(x) {
		r.fill(position)
		from, to := max(r.first, 0), min(r.first+band, s.count)
		sum += vector.Dot(g.weights[s.first+from:s.first+to], r.values[from-r.first:to-r.first])
	}
	return sum + g.Intercept
}
