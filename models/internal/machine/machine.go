package machine

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/qp"
	"marginalia/models/internal/refusal"
	"marginalia/models/lists"
)

// largestTrace bounds the sum of k(x, x), so that the solver's sums do not overflow.
const largestTrace = 1e250

// A demand asks that sign·(f − target) ≥ 0 at a point, and each unit by which f falls short has a price.
// A classifier makes one for each point, and support-vector regression two.
type demand struct {
	point               int
	sign, target, price float64
}

// A machine minimises ½‖w‖² plus the price of its unmet demands. Identical demands are merged into one
// site, and the sites are sorted, so that neither stacking nor row order affects the solver.
type machine struct {
	// The kernel and the sites are lifted, and back turns a sum over them into a surface of the inputs.
	gram kernel.Gram
	back func(kernel.Surface) kernel.Surface
	// At each site: its demand, how many times it is made, k(site, site), and any α to start from.
	signs, targets, prices, counts, diagonal, hint []float64
	// stacked says that a site is on the same spot as the one before it.
	stacked []bool

	siteOf []int // for each demand
	origin []float64
	convex bool
	tube   bool // it is a regression
	hard   bool
}

func newMachine(p Problem, demands []demand) *machine {
	n, data, width := len(demands), p.Points.Data, p.Points.Width
	order := num.Indices(n)
	slices.SortFunc(order, func(i, j int) int {
		a, b := &demands[i], &demands[j]
		if u, v := data[a.point*width], data[b.point*width]; u < v {
			return -1
		} else if u > v {
			return 1
		}
		return cmp.Or(slices.Compare(p.Points.Row(a.point), p.Points.Row(b.point)), cmp.Compare(a.sign, b.sign),
			cmp.Compare(a.target, b.target), cmp.Compare(a.price, b.price))
	})
	list := func() []float64 { return make([]float64, 0, n) }
	m := &machine{
		convex: !p.Indefinite, origin: p.Origin, siteOf: make([]int, n), stacked: make([]bool, 0, n),
		signs: list(), targets: list(), prices: list(), counts: list(),
	}
	points := make([]int, 0, n)
	for at, i := range order {
		d, last := &demands[i], &demands[order[max(at-1, 0)]]
		stacked := at > 0 && data[d.point*width] == data[last.point*width] &&
			slices.Equal(p.Points.Row(d.point), p.Points.Row(last.point))
		if !stacked || d.sign != last.sign || d.target != last.target || d.price != last.price {
			points, m.counts, m.stacked = append(points, d.point), append(m.counts, 0), append(m.stacked, stacked)
			m.signs, m.targets, m.prices = append(m.signs, d.sign), append(m.targets, d.target), append(m.prices, d.price)
		}
		m.counts[len(points)-1]++
		m.siteOf[i] = len(points) - 1
	}
	m.gram.Kernel, m.gram.Points, m.back = kernel.Lift(p.Kernel, p.Points.Pick(points))
	m.diagonal = lists.Make(len(points), func(i int) float64 { return m.gram.At(i, i) })
	return m
}

// takeHint gathers a hint by site. The function place turns a point's entry into a demand and its α.
// An indefinite kernel takes none, since its answer would depend on it.
func (m *machine) takeHint(hint []float64, place func(point int, alpha float64) (int, float64)) {
	if hint == nil || !m.convex {
		return
	}
	m.hint = make([]float64, len(m.signs))
	for point, given := range hint {
		if demand, alpha := place(point, given); alpha > 0 && num.Finite(alpha) {
			m.hint[m.siteOf[demand]] += alpha
		}
	}
}

// bound is the most that a site's α may be.
func (m *machine) bound(site int) float64 { return m.prices[site] * m.counts[site] }

func (m *machine) overflows() bool { return !(floats.Norm(m.diagonal, 1) < largestTrace) }

// dual states the problem: minimise ½βᵀKβ − targetsᵀβ subject to Σβ = 0 and 0 ≤ signᵢ·βᵢ ≤ boundᵢ.
func (m *machine) dual() qp.Problem {
	n := len(m.signs)
	p := qp.Problem{
		Matrix: m.gram, Targets: m.targets, Indefinite: !m.convex, Unbounded: m.hard,
		Diagonal: m.diagonal, Lower: make([]float64, n), Upper: make([]float64, n),
	}
	for i, sign := range m.signs {
		p.Lower[i], p.Upper[i] = min(sign*m.bound(i), 0), max(sign*m.bound(i), 0)
	}
	return p
}

func (m *machine) solve(ctx context.Context) (certificate, error) {
	if m.overflows() {
		return certificate{}, refusal.Overflow()
	}
	problem := m.dual()
	if m.hint != nil {
		warm, ok := qp.Resume(ctx, problem, floats.MulTo(make([]float64, len(m.hint)), m.hint, m.signs))
		if ok {
			if c := m.certify(warm); c.gap <= hintedGap && (c.separates || !m.hard) {
				return c, nil
			}
		}
	}
	if k, explicit := m.gram.Kernel.(kernel.LowRank); explicit && !m.hard {
		return m.solveExplicit(ctx, problem, k), nil
	}
	return m.certify(qp.Solve(ctx, problem, nil)), nil
}

func (m *machine) solveExplicit(ctx context.Context, problem qp.Problem, k kernel.LowRank) certificate {
	// From nothing the active set costs about n², and the interior point n × rank².
	// Many inputs leave fewer points on the wrong side, which favours the active set.
	const pointsPerInput = 22
	var estimate qp.Estimate
	if n, rank := len(m.signs), k.Rank()+1; n > rank*rank/6+2*rank+20 && n > pointsPerInput*(m.gram.Points.Width-2) {
		estimate = qp.Interior(ctx, problem, kernel.Features(k, m.gram.Points))
	}
	c := m.certify(qp.Solve(ctx, problem, estimate.Beta))
	if c.gap <= certifiedGap {
		return c
	}
	if estimate.Beta == nil {
		if ctx.Err() != nil {
			return c
		}
		estimate = qp.Interior(ctx, problem, kernel.Features(k, m.gram.Points))
		if again := m.certify(qp.Solve(ctx, problem, estimate.Beta)); again.gap < c.gap {
			c = again
		}
	}
	if !(c.gap <= certifiedGap) {
		if other := m.withWeights(c, k, estimate.Weights); other.primal() < c.primal() {
			return other
		}
	}
	return c
}

// surface returns a certificate's f − b.
func (m *machine) surface(c *certificate) kernel.Surface {
	if c.surface != nil {
		return c.surface
	}
	return m.gram.Sum(c.beta)
}
