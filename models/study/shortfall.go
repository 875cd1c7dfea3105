package study

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

const (
	// wellAbove is the ratio to the optimum beyond which the end of a run calls for a reason.
	wellAbove = 1.05
	// unlike is the ratio of two inputs' standard deviations that counts as different scales.
	unlike = 4
)

// shortfall says why p, at the end of its run, is well above the optimum. It blames the step size or the
// inputs' scale only after a run without that fault has done better.
func (p *primal) shortfall(
	ctx context.Context, req models.Request, seed uint64, rate float64,
) (why string, unscaled bool) {
	ratio := p.ratio()
	if !(ratio > wellAbove) {
		return "", false
	}
	ending := "The run ends " + aboveOptimum(ratio)
	if rate != 0 && newPrimal(req, p.exact).endRatio(ctx, seed) <= wellAbove {
		return fmt.Sprintf("%s, because a first step size of %.3g does not suit these points; %.3g does.",
			ending, rate, p.defaultRate()), false
	}
	standardized := math.Inf(1)
	if !p.exact.Params.Bool("standardize") {
		req.Params, req.Predict = req.Params.With("standardize", true), nil
		if exact, err := models.Fit(ctx, req); err == nil {
			for _, machine := range exact.Parts() {
				if slices.Equal(machine.Sides, p.exact.Sides) {
					standardized = newPrimal(req, machine).endRatio(ctx, seed)
				}
			}
		}
	}
	switch {
	case standardized <= wellAbove:
		return fmt.Sprintf("%s, because %s. Standardizing mends that.", ending, p.scaleFault(ctx, seed)), true
	case standardized-1 < (ratio-1)/2:
		return fmt.Sprintf("%s, partly because %s. Standardized, it would still end %s at this C.",
			ending, p.scaleFault(ctx, seed), aboveOptimum(standardized)), false
	}
	return fmt.Sprintf("%s, because %s.", ending, p.lengthFault()), false
}

func (p *primal) ratio() float64 { return p.objective() / p.exact.Objective }

// endRatio is where a run with the default step size ends, as a multiple of its optimum.
func (p *primal) endRatio(ctx context.Context, seed uint64) float64 {
	if _, err := p.descend(ctx, seed, 0, 0); err != nil {
		return math.Inf(1)
	}
	return p.ratio()
}

func aboveOptimum(ratio float64) string {
	const double, many = 1.95, 10
	switch {
	case ratio < double:
		return fmt.Sprintf("%.0f%% above the optimum", 100*(ratio-1))
	case ratio < many:
		return fmt.Sprintf("at %.1f times the optimum", ratio)
	}
	return fmt.Sprintf("at %.0f times the optimum", ratio)
}

// scaleFault names what standardizing would change about the inputs.
func (p *primal) scaleFault(ctx context.Context, seed uint64) string {
	means, spreads, values := make([]float64, len(p.w)), make([]float64, len(p.w)), make([]float64, len(p.samples))
	for j := range means {
		for i, s := range p.samples {
			values[i] = s.x[j]
		}
		means[j], spreads[j] = stat.PopMeanStdDev(values, nil)
	}
	// Moving the points changes only the best b, so the optimum stays what it is.
	centred := &primal{
		exact: p.exact, c: p.c, centre: p.centre, scale: p.scale, samples: slices.Clone(p.samples),
		w: make([]float64, len(p.w)),
	}
	for i, s := range p.samples {
		centred.samples[i].x = floats.SubTo(make([]float64, len(s.x)), s.x, means)
	}
	switch {
	case floats.Norm(means, 2) > floats.Norm(spreads, 2) && centred.endRatio(ctx, seed) <= wellAbove:
		return "the points lie far from the origin, where w needs tiny steps and b large ones"
	case floats.Max(spreads) > unlike*floats.Min(spreads) && floats.Min(spreads) > 0:
		return "the inputs have very different scales, and one step size cannot suit all weights"
	}
	return "the step size does not suit inputs of this scale at this C"
}

// lengthFault compares the w that was reached with the best one.
func (p *primal) lengthFault() string {
	const clearly = 1.1 // as a ratio of ‖w‖²
	reached, best := p.penalty(), p.exact.NormSquared/2
	switch {
	case reached > clearly*best:
		return "the pushes made w too long, and at this C it shrinks back very slowly"
	case reached*clearly < best:
		return "this C calls for a long w, and the steps die away before it has grown that far"
	}
	return "the boundary has not settled, and at this C even a little slack costs much"
}
