package models

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/qp"
)

// The SVM minimises ½‖w‖² + C Σ ξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0. It is solved through
// its dual, in the signed multipliers βᵢ = αᵢyᵢ.
var svmSpec = Spec{
	Name: SVM, Title: "SVM", Help: "the widest margin", Task: Classification,
	Parameters: []Parameter{
		kernelParameter("linear", "poly", "rbf", "sigmoid"),
		{
			Name: "c", Label: "Cost C", Symbol: "C", Kind: "number", Default: 1.0, Min: 1e-6, Max: 1e9,
			Help:      "The price of each unit of slack: a small C buys a wider margin with more violations.",
			SliderMin: 1e-3, SliderMax: 1e6, Log: true, Low: "wide margin", High: "few violations",
			Smoother: -1, Own: true, Unless: "hard_margin",
		},
		{
			Name: "hard_margin", Label: "Hard margin", Kind: "bool", Default: false, Own: true, Minor: true,
			Help: "Allows no point inside the margin, which is the limit of an infinite C.",
		},
		standardizeParameter,
	},
	Strength: "c",
	Offers:   OffersDual | OffersSupportVectors | OffersMargins,
	Objective: func(p Params) string {
		if p.Bool("hard_margin") {
			return `\min \tfrac12\|w\|^2`
		}
		return `\min \tfrac12\|w\|^2 + C\sum\xi_i`
	},
	Suggest: func(*Result) Params { return Params{"c": firmCost} },
	Fit:     fitSVM,
}

// firmCost is a C at which a boundary follows inputs of about unit scale, and its margin still shows.
const firmCost = 3.0

// A machine is an SVM's training set. Identical points are merged into one site, and the sites
// are sorted, so that neither stacking nor row order affects the solver.
type machine struct {
	kernel kernel
	units  units
	sites  []vector
	signs  []float64 // y at each site
	counts []float64 // the points at each site
	siteOf []int     // for each fitted point
	cost   float64
	hard   bool
	convex bool
	remote bool // the sites were centred, and lie far from the data's origin
}

func fitSVM(ctx context.Context, r *Result) error {
	var err error
	if r.Classes, err = r.sample.classes(); err != nil {
		return err
	}
	m := newMachine(r)
	problem, err := m.dual()
	if err != nil {
		return err
	}
	c := m.solve(ctx, problem)
	if m.hard && !c.separates {
		if ctx.Err() != nil {
			return Errorf(CodeNotSeparable, "No boundary that separates the classes was found in time. Switch the hard margin off to allow violations.")
		}
		return errNotSeparable(r.Params)
	}
	m.report(ctx, r, c)
	return nil
}

func (m *machine) solve(ctx context.Context, problem qp.Problem) certificate {
	k, explicit := m.kernel.(polyKernel)
	if !explicit || m.hard {
		return m.certify(qp.Solve(ctx, problem, nil))
	}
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
		m.preferPrimal(&c, k.weigh(estimate.Weights), floats.Dot(estimate.Weights, estimate.Weights))
	}
	return c
}

func errNotSeparable(params Params) error {
	remedy := "try the RBF kernel"
	if params.Text("kernel") == "rbf" {
		remedy = "raise γ"
	}
	return Errorf(CodeNotSeparable, "No boundary was found that separates the two classes with this kernel. Switch the hard margin off to allow violations, or %s.", remedy)
}

func newMachine(r *Result) *machine {
	s, name := r.sample, r.Params.Text("kernel")
	m := &machine{
		kernel: newKernel(r.Params), units: s.units, siteOf: make([]int, len(s.used)),
		cost: r.Params.Number("c"), hard: r.Params.Bool("hard_margin"), convex: name != "sigmoid",
	}
	// A shift changes only the linear kernel's b, and far from the origin it saves digits.
	if name == "linear" && !r.Params.Bool("standardize") {
		m.units.centre = [2]float64{median(s.x), median(s.y)}
		spread := math.Hypot(floats.Max(s.x)-floats.Min(s.x), floats.Max(s.y)-floats.Min(s.y))
		m.remote = math.Hypot(m.units.centre[0], m.units.centre[1]) > 2*spread
	}
	type entry struct {
		site  vector
		sign  float64
		index int
	}
	entries := make([]entry, len(s.used))
	for k, i := range s.used {
		entries[k] = entry{m.units.fitted(s.x[k], s.y[k]), -1, k}
		if s.points[i].Class == r.Classes[1] {
			entries[k].sign = 1
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.site[0] != b.site[0] {
			return cmp.Compare(a.site[0], b.site[0])
		}
		return cmp.Or(cmp.Compare(a.site[1], b.site[1]), cmp.Compare(a.sign, b.sign))
	})
	for k, e := range entries {
		if k == 0 || e.site != entries[k-1].site || e.sign != entries[k-1].sign {
			m.sites, m.signs, m.counts = append(m.sites, e.site), append(m.signs, e.sign), append(m.counts, 0)
		}
		m.counts[len(m.sites)-1]++
		m.siteOf[e.index] = len(m.sites) - 1
	}
	return m
}

// dual states the problem: minimise ½βᵀKβ − yᵀβ subject to Σβ = 0 and 0 ≤ yᵢβᵢ ≤ C.
func (m *machine) dual() (qp.Problem, error) {
	n := len(m.sites)
	p := qp.Problem{
		Matrix: gram{m.kernel, m.sites}, Targets: m.signs, Indefinite: !m.convex,
		Diagonal: make([]float64, n), Lower: make([]float64, n), Upper: make([]float64, n),
	}
	_, p.LowRank = m.kernel.(polyKernel)
	for i, site := range m.sites {
		p.Diagonal[i] = m.kernel.at(site, site)
		if m.hard && i > 0 && site == m.sites[i-1] {
			return p, Errorf(CodeNotSeparable, "Points of both classes lie on the same spot, so no boundary can separate them. Move or remove one, or switch the hard margin off.")
		}
	}
	if !(floats.Norm(p.Diagonal, 1) < 1e250) {
		return p, errOverflow()
	}
	if m.hard {
		// A multiplier this large would leave f no correct digit, so it counts as infinite.
		m.cost, p.Unbounded = 1e15/max(median(magnitudes(p.Diagonal)), 1e-250), true
	}
	for i, sign := range m.signs {
		bound := sign * m.cost * m.counts[i]
		p.Lower[i], p.Upper[i] = math.Min(bound, 0), math.Max(bound, 0)
	}
	return p, nil
}

// gram is the kernel matrix of the sites, computed on demand.
type gram struct {
	kernel kernel
	sites  []vector
}

func (g gram) At(i, j int) float64 { return g.kernel.at(g.sites[i], g.sites[j]) }

func (g gram) Column(dst []float64, j int) { g.kernel.column(dst, g.sites, g.sites[j]) }

func (g gram) AddProduct(dst, v []float64) { g.surface(v).add(dst, g.sites) }

// surface returns Σ βᵢ k(siteᵢ, ·).
func (g gram) surface(beta []float64) surface {
	var centres []vector
	var weights []float64
	for i, b := range beta {
		if b != 0 {
			centres, weights = append(centres, g.sites[i]), append(weights, b)
		}
	}
	return g.kernel.sum(centres, weights)
}
