package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"marginalia/models/internal/num"
)

// leastFreedom is the n − tr H below which the residuals say nothing of the noise. Below slightFreedom they
// say next to nothing: Student's t at 95% is then above 1e128.
const leastFreedom, slightFreedom = 0.001, 0.01

// Interval holds the low and high ends of both bands at one point.
type Interval struct {
	// Confidence is for the curve, and Prediction for a new point.
	Confidence [2]float64 `json:"confidence"`
	Prediction [2]float64 `json:"prediction"`
}

func (s *Spec) checkInterval(level float64) error {
	switch {
	case !s.Has(OffersBands):
		return Errorf(CodeInvalid,
			"The model %s has no intervals. Leave interval out, or choose another model.", s.Name)
	case !(level > 0 && level < 1):
		return errInterval(level)
	}
	return nil
}

func errInterval(level float64) error {
	return Errorf(CodeInvalid, "The interval must be a level above 0 and below 1, such as 0.95, not %v.", level)
}

// Bands returns f ± t·s·√h and f ± t·s·√(1 + h) at each point, for a level such as 0.95 and a model
// that has OffersBands. With a penalty they are a Bayesian model's. Ask for all points at once: a
// call costs about as much as the fit. The error is that of ctx or an *Error, whose code is
// CodeTooFewPoints where the fit leaves no residuals to estimate the noise from.
func (r *Result) Bands(ctx context.Context, level float64, points []Point) ([]Interval, error) {
	if err := r.spec.checkInterval(level); err != nil {
		return nil, err
	}
	noise, freedom := r.Noise()
	if freedom == 0 {
		return nil, Errorf(CodeTooFewPoints, "The fit can pass through every point, so nothing is left to "+
			"estimate the noise from and there are no bands. Add points, or make the fit smoother.")
	}
	points = slices.Clone(points)
	for i, p := range points {
		points[i] = r.sample.complete(p)
	}
	variances, err := r.function.(smoother).variances(ctx, points)
	if err != nil {
		return nil, err
	}
	reach := noise * studentsT(level, freedom)
	intervals := make([]Interval, len(points))
	for i, h := range variances {
		f, curve, point := r.Predict(points[i]), reach*math.Sqrt(max(h, 0)), reach*math.Sqrt(1+h)
		if !num.Finite(f-point, f+point) {
			return nil, Errorf(CodeOutOfReach, "The bands are too wide to compute. Add points, or lower the level.")
		}
		intervals[i] = Interval{
			Confidence: [2]float64{f - curve, f + curve}, Prediction: [2]float64{f - point, f + point},
		}
	}
	return intervals, nil
}

// studentsT returns the t with P(|T| < t) = level. Far out, where the library's inverse underflows, the
// chance of more is xᵃ / (a·B(a, ½)) to rounding error, with a = freedom / 2 and x = freedom / t². As in
// SciPy, x stops at the least normal float64, which holds t to about 1e152.
func studentsT(level, freedom float64) float64 {
	const farOut, leastX = -40, 0x1p-1022
	a := freedom / 2
	if logX := (math.Log(a*(1-level)) + mathext.Lbeta(a, 0.5)) / a; logX < farOut {
		return math.Sqrt(freedom) / math.Sqrt(max(math.Exp(logX), leastX))
	}
	return -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 - level) / 2)
}

// Noise returns s = √(‖e‖² / freedom) with freedom = n − tr H, which estimates the noise's standard
// deviation. Both are 0 where no freedom is left, and for a model without OffersSmoother.
func (r *Result) Noise() (s, freedom float64) {
	leverage := r.leverage()
	freedom = float64(len(leverage)) - floats.Sum(leverage)
	if !(freedom >= leastFreedom) {
		return 0, 0
	}
	return *r.Metrics.RMSE * math.Sqrt(float64(len(leverage))/freedom), freedom
}

// WeightErrors returns the standard errors of the intercept, if there is one, and then of the weights
// in the data's units; 0 for a weight that the fit had to fix at 0. It is nil where Noise has no
// freedom, and for a model without OffersStandardErrors.
func (r *Result) WeightErrors() []float64 {
	p, ok := r.function.(*polynomial)
	if !ok || !r.spec.Has(OffersStandardErrors) {
		return nil
	}
	noise, freedom := r.Noise()
	powers, further := p.basis.Deviations()
	deviations := slices.Concat(powers, make([]float64, len(p.gains)-len(powers)), further)
	if !p.design.Intercept {
		deviations = deviations[1:]
	}
	if floats.Scale(noise, deviations); freedom == 0 || !num.Finite(deviations...) {
		return nil
	}
	return deviations
}

// reportIntervals answers a request's Interval. A fit that has no bands is still returned, with the reason.
func (r *Result) reportIntervals(ctx context.Context, req Request) {
	var err error
	r.StandardErrors = r.WeightErrors()
	if r.Intervals, err = r.Bands(ctx, req.Interval, req.Predict); err == nil {
		if _, freedom := r.Noise(); freedom < slightFreedom {
			r.warn(warnBoundlessIntervals, "The fit all but passes through every point, so the intervals are too "+
				"wide to mean anything. Add points, or make the fit smoother.")
		}
		return
	}
	if ctx.Err() != nil {
		r.warn(warnNoIntervals, "Time ran out before the intervals were computed. Predict at fewer points.")
	} else {
		r.warn(warnNoIntervals, "%v", err)
	}
}
