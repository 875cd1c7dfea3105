package lsq

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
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

// A stretch is a run of points that share nodes. Gaps between stretches need no nodes.
type stretch struct {
	origin       float64 // its least x
	first, count int     // its nodes
}

// Gaussian is a kernel ridge fit with the kernel exp(−(rate·(u − v))²).
type Gaussian struct {
	Intercept, NormSquared float64
	Residuals              []float64

	x         []float64
	pace      float64 // nodes per unit of x
	lambda    float64
	stretches []stretch
	nodes     int
	weights   []float64
	// levelShare is what the intercept adds to each point's leverage.
	levelShare []float64
}

// A row holds a point's features, which start at node first.
type row struct {
	first  int
	values [band]float64
}

// FitGaussian minimises ‖y − Kα − b‖² + λαᵀKα. Its only error is that of ctx.
func FitGaussian(ctx context.Context, x, y []float64, rate, lambda float64, intercept bool) (*Gaussian, error) {
	g := &Gaussian{x: x, pace: rate / spacing, lambda: lambda}
	g.layOut()
	rows := g.rows()
	factor, err := g.factor(ctx, rows)
	if err != nil {
		return nil, err
	}
	targets := slices.Clone(y)
	if intercept {
		g.Intercept = floats.Min(y)/2 + floats.Max(y)/2
		floats.AddConst(-g.Intercept, targets)
	}
	if g.weights, g.Residuals, err = g.solve(ctx, factor, rows, targets); err != nil {
		return nil, err
	}
	if intercept {
		// The fit is linear in y − b, so b follows from the fit to a constant.
		weights, residuals, err := g.solve(ctx, factor, rows, slices.Repeat([]float64{1}, len(y)))
		if err != nil {
			return nil, err
		}
		cost := floats.Dot(residuals, residuals) + lambda*floats.Dot(weights, weights)
		b := (floats.Dot(residuals, g.Residuals) + lambda*floats.Dot(weights, g.weights)) / cost
		g.Intercept += b
		floats.AddScaled(g.weights, -b, weights)
		floats.AddScaled(g.Residuals, -b, residuals)
		floats.Mul(residuals, residuals)
		floats.Scale(1/cost, residuals)
		g.levelShare = residuals
	}
	g.NormSquared = floats.Dot(g.weights, g.weights)
	return g, nil
}

func (g *Gaussian) layOut() {
	sorted := slices.Clone(g.x)
	slices.Sort(sorted)
	for i, x := range sorted {
		if i == 0 || (x-sorted[i-1])*g.pace > band {
			g.stretches = append(g.stretches, stretch{origin: x, first: g.nodes})
		}
		s := &g.stretches[len(g.stretches)-1]
		s.count = int((x-s.origin)*g.pace) + band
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

func (g *Gaussian) rows() []row {
	rows := make([]row, len(g.x))
	for i, x := range g.x {
		s := g.stretches[g.stretchOf(x)]
		rows[i].fill((x - s.origin) * g.pace)
		rows[i].first += s.first
	}
	return rows
}

// factor returns the Cholesky factor of ΦᵀΦ + λI.
func (g *Gaussian) factor(ctx context.Context, rows []row) (banded, error) {
	m := make(banded, g.nodes)
	for i := range rows {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r := &rows[i]
		for j, v := range &r.values {
			floats.AddScaled(m[r.first+j][:band-j], v, r.values[j:])
		}
	}
	return m, m.factor(ctx, g.lambda)
}

// solve refines the solution against the true residuals, since ΦᵀΦ squares the condition number.
func (g *Gaussian) solve(ctx context.Context, factor banded, rows []row, y []float64) (weights, residuals []float64, err error) {
	weights, residuals = make([]float64, g.nodes), slices.Clone(y)
	step := make([]float64, g.nodes)
	for range 8 {
		floats.ScaleTo(step, -g.lambda, weights)
		for i := range rows {
			floats.AddScaled(step[rows[i].first:][:band], residuals[i], rows[i].values[:])
		}
		if err := factor.solve(ctx, step); err != nil {
			return nil, nil, err
		}
		floats.Add(weights, step)
		for i := range rows {
			residuals[i] = y[i] - floats.Dot(weights[rows[i].first:][:band], rows[i].values[:])
		}
		if floats.Norm(step, 2) <= 1e-8*floats.Norm(weights, 2) {
			break
		}
	}
	return weights, residuals, nil
}

// At evaluates the fit.
func (g *Gaussian) At(x float64) float64 {
	var sum float64
	var r row
	k := g.stretchOf(x)
	for _, s := range g.stretches[max(k, 0):min(k+2, len(g.stretches))] {
		position := (x - s.origin) * g.pace
		if !(position > -band && position < float64(s.count)) {
			continue
		}
		r.fill(position)
		from, to := max(r.first, 0), min(r.first+band, s.count)
		sum += floats.Dot(g.weights[s.first+from:s.first+to], r.values[from-r.first:to-r.first])
	}
	return sum + g.Intercept
}

// Leverage returns the diagonal of the matrix that takes y to the fitted values.
// It factors again, so that a fit need not hold on to the factor.
func (g *Gaussian) Leverage() []float64 {
	rows := g.rows()
	factor, _ := g.factor(context.Background(), rows)
	leverage := factor.inverseForms(rows)
	if g.levelShare != nil {
		floats.Add(leverage, g.levelShare)
	}
	return leverage
}
