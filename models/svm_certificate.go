package models

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/qp"
)

// certifiedGap is the largest relative duality gap of a fit that is called optimal.
const certifiedGap = 1e-6

// A certificate judges multipliers by the primal and dual objectives alone, whatever found them.
type certificate struct {
	beta, values []float64 // at each site: αy, and f − b
	shares       []float64 // at each fitted point: its equal part of its site's αy
	b            float64
	surface      surface // f − b where it is not the sum over beta
	leeway       float64 // the width of the interval of best b
	tolerance    float64 // how near to 1 a y·f counts as on the margin
	flat         bool    // w = 0
	separates    bool
	settled      bool // the solver met its own conditions

	normSquared, loss, dual, gap float64
}

func (m *machine) certify(s qp.Solution) certificate {
	c := certificate{beta: s.Beta, values: s.Product, settled: s.Settled}
	c.flat = !m.hard && s.Settled && floats.Max(c.values)-floats.Min(c.values) <= min(max(8*s.Noise, 1e-12), 1e-5)
	m.chooseIntercept(&c)
	least, blur, largest := math.Inf(1), s.Noise, floats.Norm(c.beta, math.Inf(1))
	for i, sign := range m.signs {
		margin := sign * (c.values[i] + c.b)
		least = min(least, margin)
		// How far the KKT conditions miss says how sharply the margin is known.
		alpha := sign * c.beta[i]
		if alpha > 1e-9*largest {
			blur = max(blur, margin-1)
		}
		if alpha < (1-1e-9)*m.cost*m.counts[i] {
			blur = max(blur, 1-margin)
		}
	}
	c.separates = least > 0 && !s.Unbounded
	c.tolerance = min(max(4*blur, 1e-10), 1e-4)
	if c.separates {
		m.lift(&c, least, s.Noise+m.interceptNoise(c.beta))
	}
	c.shares = make([]float64, len(m.siteOf))
	for k, site := range m.siteOf {
		c.shares[k] = c.beta[site] / m.counts[site]
		if math.Abs(c.beta[site]) >= m.cost*m.counts[site] {
			c.shares[k] = m.signs[site] * m.cost
		}
	}
	if m.remote {
		m.balance(&c)
	}

	var total float64
	for i, sign := range m.signs {
		total += sign * c.beta[i]
		c.normSquared += c.beta[i] * (c.values[i] + c.b) // Σβ = 0, and adding b keeps the terms small
	}
	c.loss = m.loss(&c)
	c.normSquared -= c.b * floats.SumCompensated(c.beta)
	if m.convex {
		c.normSquared = max(c.normSquared, 0)
	}
	c.dual = total - c.normSquared/2
	primal := c.loss + c.normSquared/2
	c.gap = math.Abs(primal-c.dual) / primal
	return c
}

// loss returns C·Σξ.
func (m *machine) loss(c *certificate) float64 {
	if m.hard {
		return 0
	}
	var slack float64
	for i, sign := range m.signs {
		slack += m.counts[i] * max(0, 1-sign*(c.values[i]+c.b))
	}
	return m.cost * slack
}

// preferPrimal takes f from weights that were found directly, if they do better than uncertified
// multipliers. On badly scaled inputs they still draw the right boundary. The gap stays that of
// the multipliers, so the fit remains provisional.
func (m *machine) preferPrimal(c *certificate, f surface, normSquared float64) {
	other := *c
	other.surface, other.values, other.normSquared = f, make([]float64, len(m.sites)), normSquared
	other.flat, other.tolerance = false, 1e-5
	f.add(other.values, m.sites)
	m.chooseIntercept(&other)
	other.loss = m.loss(&other)
	if other.loss+other.normSquared/2 < c.loss+c.normSquared/2 {
		*c = other
	}
}

// chooseIntercept finds the b with the least total slack. Point i is on its margin at b = yᵢ − (f − b)ᵢ,
// and the slack's slope starts at minus the number of positive points and rises by one at each.
func (m *machine) chooseIntercept(c *certificate) {
	type corner struct{ b, count float64 }
	corners := make([]corner, len(m.signs))
	var slope float64
	for i, sign := range m.signs {
		corners[i] = corner{sign - c.values[i], m.counts[i]}
		slope -= max(sign, 0) * m.counts[i]
	}
	slices.SortFunc(corners, func(p, q corner) int { return cmp.Compare(p.b, q.b) })
	for k, at := range corners {
		if slope += at.count; slope >= 0 {
			end := at
			if slope == 0 {
				end = corners[k+1]
			}
			c.b, c.leeway = (at.b+end.b)/2, end.b-at.b
			return
		}
	}
}

// lift scales a separating solution so that every y·f clears 1 by more than rounding error.
// Otherwise a large C would multiply that error into slack, here or for whoever checks the gap.
func (m *machine) lift(c *certificate, least, noise float64) {
	factor := (1 + min(max(16*noise, 1e-13), certifiedGap/10)) / min(least, 1)
	if !m.hard {
		harmless := m.cost*max(noise, 1-least) < 1e-11*floats.Norm(c.beta, 1)
		if harmless || factor > 1+certifiedGap {
			return
		}
		for i, b := range c.beta {
			if math.Abs(b)*factor > m.cost*m.counts[i] {
				return
			}
		}
	}
	floats.Scale(factor, c.beta)
	floats.Scale(factor, c.values)
	c.b *= factor
	c.tolerance += 2 * min(factor-1, 1e-4)
}

// interceptNoise is the rounding error that b takes on in the data's own coordinates.
func (m *machine) interceptNoise(beta []float64) float64 {
	if !m.remote {
		return 0
	}
	plane := gram{m.kernel, m.sites}.surface(beta).(polySurface)
	return 0x1p-52 * (math.Abs(plane[1][0]*m.units.centre[0]) + math.Abs(plane[0][1]*m.units.centre[1]))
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
	centres := make([]vector, len(c.shares))
	for k, share := range c.shares {
		centres[k] = m.sites[m.siteOf[k]]
		rest := share - float64(excess)*place
		if rest*share > 0 && max(math.Abs(share), math.Abs(rest)) < m.cost {
			c.shares[k], excess = rest, 0
		}
	}
	c.surface = m.kernel.sum(centres, c.shares)
	clear(c.values)
	c.surface.add(c.values, m.sites)
}

func (c *certificate) role(margin float64) Role {
	switch {
	case margin > 1+c.tolerance:
		return RoleOutside
	case margin >= 1-c.tolerance:
		return RoleMargin
	case margin >= -c.tolerance:
		return RoleInside
	}
	return RoleMisclassified
}
