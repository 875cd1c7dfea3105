package models

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/qp"
)

const (
	epsilon = 0x1p-52
	// largestTrace bounds the sum of k(x, x), so that the solver's sums do not overflow.
	largestTrace = 1e250
)

// A demand asks that sign·(f − target) ≥ 0 at a site, and each unit by which f falls short has a price.
// A classifier makes one for each point, and support-vector regression two.
type demand struct {
	site                vector
	sign, target, price float64
}

// A machine minimises ½‖w‖² plus the price of its unmet demands. Identical demands are merged, and
// sorted by site, so that neither stacking nor row order affects the solver.
type machine struct {
	kernel kernel
	sites  []vector
	// At each site: its demand, how many times it is made, k(site, site), and any α to start from.
	signs, targets, prices, counts, diagonal, hint []float64

	siteOf []int // for each demand
	convex bool
	tube   bool // it is a regression

	units  units
	hard   bool
	remote bool // the sites were centred, and lie far from the data's origin
}

func newMachine(k kernel, demands []demand) *machine {
	n := len(demands)
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := &demands[i], &demands[j]
		if a.site[0] != b.site[0] {
			return cmp.Compare(a.site[0], b.site[0])
		}
		return cmp.Or(cmp.Compare(a.site[1], b.site[1]), cmp.Compare(a.sign, b.sign),
			cmp.Compare(a.target, b.target), cmp.Compare(a.price, b.price))
	})
	list := func() []float64 { return make([]float64, 0, n) }
	m := &machine{
		kernel: k, convex: true, siteOf: make([]int, n), sites: make([]vector, 0, n),
		signs: list(), targets: list(), prices: list(), counts: list(), diagonal: list(),
	}
	for at, i := range order {
		if d := demands[i]; at == 0 || d != demands[order[at-1]] {
			m.sites, m.counts = append(m.sites, d.site), append(m.counts, 0)
			m.signs, m.targets = append(m.signs, d.sign), append(m.targets, d.target)
			m.prices, m.diagonal = append(m.prices, d.price), append(m.diagonal, k.at(d.site, d.site))
		}
		m.counts[len(m.sites)-1]++
		m.siteOf[i] = len(m.sites) - 1
	}
	return m
}

// takeHint gathers the request's hint by site. The function place turns a fitted point's entry into
// a demand and its α. A sigmoid fit takes none, since its answer would depend on it.
func (m *machine) takeHint(r *Result, place func(k int, alpha float64) (int, float64)) {
	if len(r.hint) != 1 || len(r.hint[0]) != len(r.sample.points) || !m.convex {
		return
	}
	m.hint = make([]float64, len(m.sites))
	for k, i := range r.sample.used {
		if demand, alpha := place(k, r.hint[0][i]); alpha > 0 && finite(alpha) {
			m.hint[m.siteOf[demand]] += alpha
		}
	}
}

// bound is the most that a site's α may be.
func (m *machine) bound(site int) float64 { return m.prices[site] * m.counts[site] }

func (m *machine) overflows() bool { return !(floats.Norm(m.diagonal, 1) < largestTrace) }

// dual states the problem: minimise ½βᵀKβ − targetsᵀβ subject to Σβ = 0 and 0 ≤ signᵢ·βᵢ ≤ boundᵢ.
func (m *machine) dual() qp.Problem {
	n := len(m.sites)
	p := qp.Problem{
		Matrix: gram{m.kernel, m.sites}, Targets: m.targets, Indefinite: !m.convex, Unbounded: m.hard,
		Diagonal: m.diagonal, Lower: make([]float64, n), Upper: make([]float64, n),
	}
	_, p.LowRank = m.kernel.(explicitKernel)
	if _, ok := m.kernel.(rbfKernel); ok {
		p.ProductCost = windowCost
	}
	for i, sign := range m.signs {
		p.Lower[i], p.Upper[i] = min(sign*m.bound(i), 0), max(sign*m.bound(i), 0)
	}
	return p
}

func (m *machine) solve(ctx context.Context) (certificate, error) {
	if m.overflows() {
		return certificate{}, errOverflow()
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
	if k, explicit := m.kernel.(explicitKernel); explicit && !m.hard {
		return m.solveExplicit(ctx, problem, k), nil
	}
	return m.certify(qp.Solve(ctx, problem, nil)), nil
}

func (m *machine) solveExplicit(ctx context.Context, problem qp.Problem, k explicitKernel) certificate {
	// From nothing the active set costs about n², and the interior point n × rank².
	var estimate qp.Estimate
	if rank := k.rank(); len(m.sites) > rank*rank/6+2*rank+20 {
		estimate = qp.Interior(ctx, problem, k.features(m.sites))
	}
	c := m.certify(qp.Solve(ctx, problem, estimate.Beta))
	if c.gap <= certifiedGap {
		return c
	}
	if estimate.Beta == nil {
		if ctx.Err() != nil {
			return c
		}
		estimate = qp.Interior(ctx, problem, k.features(m.sites))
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
func (m *machine) surface(c *certificate) surface {
	if c.surface != nil {
		return c.surface
	}
	return gram{m.kernel, m.sites}.surface(c.beta)
}

// gram is the kernel matrix of the sites, computed on demand.
type gram struct {
	kernel kernel
	sites  []vector
}

func (g gram) At(i, j int) float64 { return g.kernel.at(g.sites[i], g.sites[j]) }

func (g gram) Column(dst []float64, j int) { g.kernel.column(dst, g.sites, g.sites[j]) }

func (g gram) AddProduct(dst, v []float64) { g.surface(v).add(dst, g.sites) }

func (g gram) Part(indices []int) qp.Matrix {
	part := gram{g.kernel, make([]vector, len(indices))}
	for k, i := range indices {
		part.sites[k] = g.sites[i]
	}
	return part
}

// surface returns Σ βᵢ k(siteᵢ, ·).
func (g gram) surface(beta []float64) surface {
	count := floats.Count(func(b float64) bool { return b != 0 }, beta)
	centres, weights := make([]vector, 0, count), make([]float64, 0, count)
	for i, b := range beta {
		if b != 0 {
			centres, weights = append(centres, g.sites[i]), append(weights, b)
		}
	}
	return g.kernel.sum(centres, weights)
}
