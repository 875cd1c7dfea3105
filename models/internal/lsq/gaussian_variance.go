package lsq

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A probe is a point's features among the nodes of one stretch.
type probe struct {
	index    int
	position float64
}

// Variances extends the leverage to any x, as φᵀ(ΦᵀΦ + λI)⁻¹φ plus the intercept's share.
// It factors again, so that a fit need not hold on to the factor. Its only error is that of ctx.
func (g *Gaussian) Variances(ctx context.Context, xs []float64) ([]float64, error) {
	probes := map[int][]probe{} // by the first node of their stretch
	for i, x := range xs {
		for s, position := range g.reach(x) {
			probes[s.first] = append(probes[s.first], probe{i, position})
		}
	}
	// The features on no node of any stretch meet the penalty alone. unseen is their ‖φ‖².
	variances, unseen := make([]float64, len(xs)), slices.Repeat([]float64{1}, len(xs))
	shares := slices.Clone(unseen) // 1 minus the fit to a constant
	err := g.eachStretch(ctx, func(s stretch, _ []row, factor banded) error {
		near := probes[s.first]
		slices.SortFunc(near, func(a, b probe) int { return cmp.Compare(a.position, b.position) })
		rows := make([]row, len(near))
		for k, p := range near {
			r := &rows[k]
			r.fill(p.position)
			if outside := r.clip(s.count); unseen[p.index] == 1 {
				unseen[p.index] = outside
			} else {
				unseen[p.index] -= floats.Dot(r.values[:], r.values[:])
			}
			if g.level != nil {
				width := min(band, s.count-r.first)
				shares[p.index] -= floats.Dot(g.level[s.first+r.first:][:width], r.values[:width])
			}
		}
		for k, form := range factor.inverseForms(rows) {
			variances[near[k].index] += form
		}
		return nil
	})
	for i, share := range shares {
		variances[i] += unseen[i] / g.lambda
		if g.level != nil {
			variances[i] += share * share / g.levelCost
		}
	}
	return variances, err
}

// clip removes the features that lie off a stretch of count nodes, and returns their ‖φ‖².
func (r *row) clip(count int) (outside float64) {
	from, to := max(-r.first, 0), min(count-r.first, band)
	before, after := r.values[:from], r.values[to:]
	outside = floats.Dot(before, before) + floats.Dot(after, after)
	clear(r.values[copy(r.values[:], r.values[from:to]):])
	r.first += from
	return outside
}
