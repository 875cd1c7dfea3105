package models

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/python"
	"marginalia/models/internal/refusal"
	"marginalia/models/internal/robust"
)

// The Theil–Sen line has the median of the slopes between all pairs of points, and the median of
// y − slope·x as its intercept. It minimises nothing, so its Objective is ‖e‖².
var theilSenSpec = Spec{
	Name: TheilSen, Title: "Theil–Sen", Help: "the median slope of all pairs", Task: Regression,
	Parameters: []Parameter{standardizeParameter},
	OneInput:   true,
	ByRule:     true,
	Objective:  func(Params) string { return `w = \operatorname{median}\, (y_j - y_i) / (x_j - x_i)` },
	Python:     scripted(python.TheilSen),
	Estimator:  estimated(python.TheilSenEstimator),
	Fit:        fitTheilSen,
}

func fitTheilSen(ctx context.Context, r *Result) error {
	s, p := r.sample, newPolynomial(r, powers{first: 1, gains: []float64{0, 1}})
	order, data, _ := s.inOrder()
	slope, err := robust.MedianSlope(ctx, data.X, num.Pick(s.y, order))
	if err != nil {
		return err
	}
	if floats.Min(s.x) == floats.Max(s.x) {
		r.warnOfAny(warnNotUnique, p.undetermined(lsq.Reach{}).OfPowers())
	}
	// Measured from the middle of x, the intercept keeps its digits on timestamps.
	centre := num.Median(s.x)
	p.residuals = make([]float64, len(s.x))
	for k, x := range s.x {
		p.residuals[k] = p.targets[k] - slope*(x-centre)
	}
	if !num.Finite(p.residuals...) {
		return refusal.Overflow()
	}
	level := num.Median(p.residuals)
	floats.AddConst(-level, p.residuals)
	p.curve, r.Converged = lsq.Line(centre, level, slope), true
	p.report(r)
	return nil
}
