package machine

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/qp"
)

const (
	// certifiedGap is the largest relative duality gap of a fit that is called optimal.
	certifiedGap = 1e-6
	// hintedGap is the largest at which a fit from a hint is kept, rather than made afresh.
	hintedGap = certifiedGap / 10
	// An f whose range is within flatNoises times its rounding error is constant. That range is held
	// between alwaysFlat and neverFlat.
	flatNoises, alwaysFlat, neverFlat = 8, 1e-12, 1e-5
	// A point is on its margin within marginBlurs times the error in the optimality conditions. That
	// distance is held between sharpestMargin and bluntestMargin.
	marginBlurs, sharpestMargin, bluntestMargin = 4, 1e-10, 1e-4
	// primalMargin is that distance where f comes from the interior point's weights.
	primalMargin = 1e-5
	// An α within nearBound of a bound, as a share, is judged as if on it. Within onBound it is put there.
	nearBound, onBound = 1e-9, 1e-12
	// evenPrices is the share of their total within which two sums of prices are equal.
	evenPrices = 1e-11
	// A lift clears the margin by clearNoises times the rounding error, and by leastClearance at least.
	clearNoises, leastClearance = 16, 1e-13
	// harmlessSlack is the share of Σα below which the price of rounding error needs no lift.
	harmlessSlack = 1e-11
	// tubeRounding, times the size of a target, or 1 for a typical one, is the rounding error
	// in its distance from f.
	tubeRounding = 8 * num.Epsilon
)

// A certificate judges multipliers by the primal and dual objectives alone, whatever found them.
type certificate struct {
	beta, values []float64 // at each site: sign·α, and f − b
	shares       []float64 // for each demand: its equal part of its site's β
	b            float64
	surface      kernel.Surface // f − b where it is not the sum over beta
	leeway       float64        // the width of the interval of best b
	tolerance    float64        // how near to its target an f counts as on it
	noise        float64        // the rounding error in f
	flat         bool           // w = 0
	separates    bool
	settled      bool // the solver met its own conditions

	normSquared, loss, dual, gap float64
}

func (c *certificate) primal() float64 { return c.loss + c.normSquared/2 }

// loose reports whether b is not unique.
func (c *certificate) loose() bool { return c.leeway > marginBlurs*c.tolerance }

// excess returns by how much f meets a site's demand. For a classifier it is y·f − 1.
func (m *machine) excess(c *certificate, site int) float64 {
	return m.signs[site] * (c.values[site] + c.b - m.targets[site])
}

func (m *machine) certify(s qp.Solution) certificate {
	c := certificate{beta: s.Beta, values: s.Product, settled: s.Settled, noise: s.Noise}
	spread := floats.Max(c.values) - floats.Min(c.values)
	c.flat = !m.hard && s.Settled && spread <= min(max(flatNoises*s.Noise, alwaysFlat), neverFlat)
	c.b, c.leeway = Intercept(m.signs, m.targets, c.values, m.bound)
	least, blur, largest := math.Inf(1), s.Noise, floats.Norm(c.beta, math.Inf(1))
	for i, sign := range m.signs {
		excess := m.excess(&c, i)
		least = min(least, 1+excess)
		// How far the KKT conditions miss says how sharply the margin is known.
		alpha := sign * c.beta[i]
		if alpha > nearBound*largest {
			blur = max(blur, excess)
		}
		if alpha < (1-nearBound)*m.bound(i) {
			blur = max(blur, -excess)
		}
	}
	c.separates = !m.tube && least > 0 && !s.Unbounded
	c.tolerance = min(max(marginBlurs*blur, sharpestMargin), bluntestMargin)
	if c.separates {
		m.lift(&c, least, s.Noise+m.interceptNoise(c.beta))
	}
	c.shares = make([]float64, len(m.siteOf))
	for k, site := range m.siteOf {
		c.shares[k] = c.beta[site] / m.counts[site]
		if math.Abs(c.beta[site]) >= m.bound(site) {
			c.shares[k] = m.signs[site] * m.prices[site]
		}
	}
	if m.origin != nil {
		m.balance(&c)
	}
	m.measure(&c)
	return c
}

// measure computes both objectives and their gap.
func (m *machine) measure(c *certificate) {
	// Σβ = 0, so taking out a typical value changes nothing, and it keeps the terms small.
	typical := c.values[floats.MaxIdx(c.beta)]
	c.normSquared = typical * floats.SumCompensated(c.beta)
	for i, beta := range c.beta {
		c.normSquared += beta * (c.values[i] - typical)
	}
	if m.convex {
		c.normSquared = max(c.normSquared, 0)
	}
	c.loss, c.dual = m.loss(c), floats.Dot(m.targets, c.beta)-c.normSquared/2
	if c.gap = math.Abs(c.primal() - c.dual); c.gap != 0 {
		c.gap /= max(c.primal(), c.dual)
	}
}

// loss returns the price of all slack.
func (m *machine) loss(c *certificate) (loss float64) {
	if m.hard {
		return 0
	}
	for i, target := range m.targets {
		if slack := -m.excess(c, i); slack > 0 && (!m.tube || slack > tubeRounding*(1+math.Abs(target))) {
			loss += m.bound(i) * slack
		}
	}
	return loss
}

// withWeights takes f from weights that were found directly. On badly scaled inputs they still draw
// the right boundary. The gap stays that of the multipliers, so the fit remains provisional.
func (m *machine) withWeights(c certificate, k kernel.LowRank, weights []float64) certificate {
	c.surface, c.values, c.normSquared = k.Weigh(weights), make([]float64, len(m.signs)), floats.Dot(weights, weights)
	c.flat, c.tolerance = false, primalMargin
	c.surface.Add(c.values, m.gram.Points)
	c.b, c.leeway = Intercept(m.signs, m.targets, c.values, m.bound)
	c.loss = m.loss(&c)
	return c
}

// Intercept returns the middle and the width of the interval of b with the least loss, given the values of f − b.
// Demand i is just met at b = targetᵢ − valueᵢ. The loss's slope starts at minus the price of all demands that b
// can be too low for, and rises at each.
func Intercept(signs, targets, values []float64, price func(i int) float64) (b, leeway float64) {
	type corner struct {
		b    float64
		site int
	}
	corners := make([]corner, len(signs))
	var slope float64
	for i, sign := range signs {
		corners[i] = corner{targets[i] - values[i], i}
		slope -= max(sign, 0) * price(i)
	}
	slices.SortFunc(corners, func(p, q corner) int {
		switch {
		case p.b < q.b:
			return -1
		case p.b > q.b:
			return 1
		}
		return cmp.Compare(values[q.site], values[p.site]) // values may vanish beside the targets
	})
	even := -evenPrices * slope
	for k, at := range corners {
		if slope += price(at.site); slope >= -even {
			end := at
			if slope <= even && k+1 < len(corners) {
				end = corners[k+1]
			}
			return (targets[at.site]+targets[end.site])/2 - (values[at.site]+values[end.site])/2, end.b - at.b
		}
	}
	return 0, 0
}

// lift scales a separating solution so that every y·f clears 1 by more than rounding error.
// Otherwise a large C would multiply that error into slack, here or for whoever checks the gap.
func (m *machine) lift(c *certificate, least, noise float64) {
	factor := (1 + min(max(clearNoises*noise, leastClearance), certifiedGap/10)) / min(least, 1)
	if !m.hard {
		harmless := floats.Max(m.prices)*max(noise, 1-least) < harmlessSlack*floats.Norm(c.beta, 1)
		if harmless || factor > 1+certifiedGap {
			return
		}
		for i, b := range c.beta {
			if math.Abs(b)*factor > m.bound(i) {
				return
			}
		}
	}
	floats.Scale(factor, c.beta)
	floats.Scale(factor, c.values)
	c.b *= factor
	c.tolerance += 2 * min(factor-1, bluntestMargin)
}

// interceptNoise is the rounding error that b takes on in the data's own coordinates.
func (m *machine) interceptNoise(beta []float64) float64 {
	if m.origin == nil {
		return 0
	}
	plane := m.gram.Sum(beta).(kernel.Plane)
	return num.Epsilon * floats.Dot(num.Magnitudes(plane), num.Magnitudes(m.origin))
}

// balance makes Σαy exactly 0, by rounding every α to the last place of the largest and giving
// what is left over to one. Far from the origin, the uncentred kernel would multiply even a
// rounding error in that sum by the square of the distance.
func (m *machine) balance(c *certificate) {
	largest := floats.Norm(c.shares, math.Inf(1))
	place := math.Nextafter(largest, math.Inf(1)) - largest
	var excess int64 // partial sums may wrap around, but the total is small
	for k, share := range c.shares {
		places := math.Round(share / place)
		c.shares[k], excess = places*place, excess+int64(places)
	}
	for k, share := range c.shares {
		rest := share - float64(excess)*place
		if rest*share > 0 && max(math.Abs(share), math.Abs(rest)) < m.prices[m.siteOf[k]] {
			c.shares[k], excess = rest, 0
		}
	}
	c.surface = kernel.Sum(m.gram.Kernel, m.gram.Points.Pick(m.siteOf), c.shares)
	clear(c.values)
	c.surface.Add(c.values, m.gram.Points)
}

// alpha returns demand k's multiplier, exactly on a bound where f says that it is there but for rounding.
func (m *machine) alpha(c *certificate, k int) float64 {
	site := m.siteOf[k]
	alpha, price, excess := math.Abs(c.shares[k]), m.prices[site], m.excess(c, site)
	switch {
	case m.hard:
	case excess > c.tolerance && alpha < onBound*price:
		return 0
	case alpha > price || math.Abs(excess) > c.tolerance && alpha > (1-onBound)*price:
		return price
	}
	return alpha
}
