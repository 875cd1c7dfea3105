package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/qp"
)

const (
	// An α of hopelessAlpha / k(x, x) would leave f no correct digit, so it counts as infinite.
	hopelessAlpha = 1e15
	// The primal is tried at up to primalTrials prices, each priceGrowth times the last.
	primalTrials, priceGrowth = 12, 1e5
	// primalSlack is how far below 1 a y·f may be in a primal solution that counts as having no slack.
	primalSlack = 1e-6
)

// solveHard finds the widest margin with no point inside it, or says why there is none.
func (m *machine) solveHard(ctx context.Context, r *Result) (certificate, error) {
	c, err := m.separate(ctx)
	if err != nil || c.separates && (c.gap <= certifiedGap || !m.convex) {
		return c, err
	}
	helps := !c.separates && !r.Params.Bool("standardize") && separableIfStandardized(ctx, r)
	if k, explicit := m.kernel.(explicitKernel); explicit && (helps || c.separates) {
		if other, ok := m.separateByWeights(ctx, k); ok && !(c.separates && c.primal() <= other.primal()) {
			return other, nil
		}
	}
	remedy := "try the RBF kernel"
	if r.Kernel().Width != nil {
		remedy = "raise γ"
	}
	switch {
	case c.separates:
		return c, nil
	case helps:
		return c, &Error{Code: CodeNotSeparable, Remedy: "standardize", Message: "The classes can be separated, " +
			"but at this scale no such boundary was found. Standardize the inputs, or switch the hard margin off."}
	case ctx.Err() != nil:
		return c, Errorf(CodeNotSeparable, "No boundary that separates the classes was found in time. "+
			"Switch the hard margin off to allow violations.")
	}
	return c, Errorf(CodeNotSeparable, "No boundary was found that separates the two classes with this kernel. "+
		"Switch the hard margin off to allow violations, or %s.", remedy)
}

// separate solves the dual, with a price that stands for infinity.
func (m *machine) separate(ctx context.Context) (certificate, error) {
	for i := 1; i < len(m.sites); i++ {
		if m.sites[i] == m.sites[i-1] {
			return certificate{}, Errorf(CodeNotSeparable, "Points of both classes lie on the same spot, so no "+
				"boundary can separate them. Move or remove one, or switch the hard margin off.")
		}
	}
	price := hopelessAlpha / max(median(magnitudes(m.diagonal)), 1/largestTrace)
	m.prices = slices.Repeat([]float64{price}, len(m.sites))
	return m.solve(ctx)
}

// separableIfStandardized reports whether the same request would succeed with standardize.
func separableIfStandardized(ctx context.Context, r *Result) bool {
	probe := *r
	probe.Params, probe.hint = r.Params.With("standardize", true), nil
	probe.sample = newSample(Request{Model: r.Model, Points: r.Sample()}, probe.Params)
	if r.Params.Number("gamma") == r.sample.defaultGamma() || r.Kernel().Powers {
		probe.Params["gamma"] = probe.sample.defaultGamma()
	}
	probe.Signs = make([]float64, len(r.sample.used))
	for k, i := range r.sample.used {
		probe.Signs[k] = r.Signs[i]
	}
	c, err := newClassMachine(&probe).separate(ctx)
	return err == nil && c.separates
}

// separateByWeights solves the primal, which keeps its digits on badly scaled inputs. A soft margin
// whose price is high enough to leave no slack is the hard margin.
func (m *machine) separateByWeights(ctx context.Context, k explicitKernel) (certificate, bool) {
	soft := *m
	soft.hard, soft.prices = false, slices.Clone(m.prices)
	floats.Scale(1/hopelessAlpha, soft.prices)
	for range primalTrials {
		if floats.Scale(priceGrowth, soft.prices); ctx.Err() != nil || !(soft.prices[0] < largestTrace) {
			break
		}
		estimate := qp.Interior(ctx, soft.dual(), k.features(m.sites))
		c := soft.withWeights(certificate{}, k, estimate.Weights)
		least := math.Inf(1)
		for i := range m.sites {
			least = min(least, 1+soft.excess(&c, i))
		}
		if !(least >= 1-primalSlack) {
			continue
		}
		product := make([]float64, len(m.sites))
		gram{k, m.sites}.AddProduct(product, estimate.Beta)
		dual := soft.certify(qp.Solution{Beta: estimate.Beta, Product: product})
		floats.Scale(1/least, estimate.Weights)
		c = soft.withWeights(dual, k, estimate.Weights)
		c.loss, c.separates = 0, true
		return c, finite(c.gap, c.dual)
	}
	return certificate{}, false
}
