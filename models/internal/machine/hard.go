package machine

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/kernel"
	"marginalia/models/internal/num"
	"marginalia/models/internal/qp"
	"marginalia/models/internal/refusal"
)

const (
	// An α of hopelessAlpha / k(x, x) would leave f no correct digit, so it counts as infinite.
	hopelessAlpha = 1e15
	// The primal is tried at up to primalTrials prices, each priceGrowth times the last.
	primalTrials, priceGrowth = 12, 1e5
	// primalSlack is how far below 1 a y·f may be in a primal solution that counts as having no slack.
	primalSlack = 1e-6
)

// ErrNoBoundary says that a hard margin found no boundary that separates the classes.
var ErrNoBoundary = errors.New("no boundary separates the classes")

// Hard finds the widest margin with no point inside it. Where the dual finds no boundary it tries harder
// if one is known to exist, which it asks only then.
func Hard(ctx context.Context, p Problem, signs []float64, exists func() bool) (Solution, error) {
	m := newHardMachine(p, signs)
	c, err := m.separate(ctx)
	if err != nil {
		return Solution{}, err
	}
	proved := c.separates && (c.gap <= certifiedGap || !m.convex)
	if k, explicit := m.gram.Kernel.(kernel.LowRank); explicit && !proved && (c.separates || exists()) {
		if other, ok := m.separateByWeights(ctx, k); ok && !(c.separates && c.primal() <= other.primal()) {
			c = other
		}
	}
	if !c.separates {
		return Solution{}, ErrNoBoundary
	}
	return m.reportMargins(c), nil
}

// Separable reports whether the dual of a hard margin finds a boundary.
func Separable(ctx context.Context, p Problem, signs []float64) bool {
	c, err := newHardMachine(p, signs).separate(ctx)
	return err == nil && c.separates
}

func newHardMachine(p Problem, signs []float64) *machine {
	m := newClassMachine(p, signs, slices.Repeat([]float64{1}, len(signs)))
	m.hard = true
	return m
}

// separate solves the dual, with a price that stands for infinity.
func (m *machine) separate(ctx context.Context) (certificate, error) {
	if slices.Contains(m.stacked, true) {
		return certificate{}, refusal.Errorf(refusal.NotSeparable, "Points of both classes lie on the same spot, so no "+
			"boundary can separate them. Move or remove one, or switch the hard margin off.")
	}
	price := hopelessAlpha / max(num.Median(num.Magnitudes(m.diagonal)), 1/largestTrace)
	m.prices = slices.Repeat([]float64{price}, len(m.signs))
	return m.solve(ctx)
}

// separateByWeights solves the primal, which keeps its digits on badly scaled inputs. A soft margin
// whose price is high enough to leave no slack is the hard margin.
func (m *machine) separateByWeights(ctx context.Context, k kernel.LowRank) (certificate, bool) {
	soft := *m
	soft.hard, soft.prices = false, slices.Clone(m.prices)
	floats.Scale(1/hopelessAlpha, soft.prices)
	for range primalTrials {
		if floats.Scale(priceGrowth, soft.prices); ctx.Err() != nil || !(soft.prices[0] < largestTrace) {
			break
		}
		estimate := qp.Interior(ctx, soft.dual(), kernel.Features(k, m.gram.Points))
		c := soft.withWeights(certificate{}, k, estimate.Weights)
		least := math.Inf(1)
		for i := range m.signs {
			least = min(least, 1+soft.excess(&c, i))
		}
		if !(least >= 1-primalSlack) {
			continue
		}
		product := make([]float64, len(m.signs))
		m.gram.AddProduct(product, estimate.Beta)
		dual := soft.certify(qp.Solution{Beta: estimate.Beta, Product: product})
		floats.Scale(1/least, estimate.Weights)
		c = soft.withWeights(dual, k, estimate.Weights)
		c.loss, c.separates = 0, true
		return c, num.Finite(c.gap, c.dual)
	}
	return certificate{}, false
}
