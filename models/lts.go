package models

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
	"marginalia/models/internal/robust"
)

// Least trimmed squares minimises the sum of the h smallest eᵢ², where h = ⌈keep × n⌉.
var ltsSpec = Spec{
	Name: LTS, Title: "Trimmed", Help: "least squares on the points that agree best", Task: Regression,
	Parameters: []Parameter{
		degreeParameter,
		{
			Name: "keep", Label: "Share kept", Kind: "number", Default: 0.75, Min: 0.5, Max: 1,
			Help:      "The share of the points that are fitted. The others, which fit worst, are trimmed.",
			SliderMin: 0.5, SliderMax: 1, Low: "resists outliers", High: "like least squares", Own: true,
		},
		interceptParameter, standardizeParameter,
	},
	Strength:  "keep",
	Offers:    OffersTrimmed,
	Objective: func(Params) string { return `\min \sum_{i \le h} e_{(i)}^2` },
	Python:    scripted(python.Trimmed),
	Fit:       fitTrimmed,
}

func fitTrimmed(ctx context.Context, r *Result) error {
	const shareRounding = 1e-9 // 0.55 × 100 is a little above 55
	s, degree, intercept := r.sample, int(r.Params.Number("degree")), r.Params.Bool("intercept")
	n, coefficients := len(s.used), degree+len(s.further)
	if intercept {
		coefficients++
	}
	size := min(max(int(math.Ceil(r.Params.Number("keep")*float64(n)-shareRounding)), coefficients+1), n)
	order, data, _ := s.inOrder()
	if !intercept {
		data.Y = num.Pick(s.y, order)
	}
	best, proved := robust.Trim(ctx, data, degree, intercept, size)

	// The kept points are fitted as by OLS, and then all are scored.
	r.sample = s.only(num.Pick(order, best))
	p := newPolynomial(r, plainPowers(r.Params))
	if err := p.factorise(r); err != nil {
		return err
	}
	p.settle(p.basis.Solve(p.targets))
	loss := floats.Dot(p.residuals, p.residuals)
	r.Trimmed, p.residuals = make([]bool, len(s.points)), make([]float64, n)
	for k, i := range s.used {
		r.Trimmed[i], p.residuals[k] = true, s.y[k]-p.at(s.points[i])
	}
	for _, i := range r.sample.used {
		r.Trimmed[i] = false
	}
	r.sample, p.sample, r.Converged = s, s, proved
	p.report(r)
	r.setObjective(loss, 0)
	switch {
	case proved:
	case ctx.Err() != nil:
		r.warn(warnNotConverged, "Time ran out in the search for the points to trim, so this fit is provisional. "+
			"Use fewer points or inputs.")
	default:
		r.warn(warnNotConvex, "There are too many ways of trimming these points to try them all, so this is the "+
			"best fit from many starts.")
	}
	return nil
}
