package analysis

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
)

// unlessNoise gives 0 for a value that is only the rounding of numbers of some scale.
func unlessNoise(value, scale float64) *float64 {
	const noise = 1e-12
	if math.Abs(value) < noise*scale {
		value = 0
	}
	return &value
}

func squaredError(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
	return ofFit(func(f *Fit) *float64 {
		miss := e.Tidy(OrNaN(f.Metrics.RMSE))
		return new(miss * miss * float64(len(f.Sample.Used())))
	})(ctx, e, fit)
}

// lineSlope is along the input on show, where a plane has several.
func lineSlope(f *Fit) *float64 {
	if inputs := f.Sample.Inputs(); inputs > 1 && len(f.Weights) == inputs {
		return &f.Weights[f.Sample.Input]
	}
	if slope, straight := f.LineSlope(); straight {
		return &slope
	}
	return nil
}

func intercept(f *Fit) *float64 {
	if f.Several() || f.Warned(models.WarnWeightsLeftOut) || len(f.Fitted) == 0 {
		return nil
	}
	return unlessNoise(f.Intercept, math.Abs(f.Fitted[0])+math.Abs(f.Fitted[len(f.Fitted)-1]))
}

func weight(j int) func(*Fit) *float64 {
	return func(f *Fit) *float64 {
		if j >= len(f.Weights) {
			return nil
		}
		return &f.Weights[j]
	}
}

func prediction(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
	return ofFit(func(f *Fit) *float64 { return new(f.Predict(e.ProbePoint())) })(ctx, e, fit)
}

func probe(_ context.Context, e *Evaluation, _ *Fit) *float64 { return new(e.Probe()) }

// moments are those of the fitted points, along the input on show. For a line, xx is XᵀX and xy is Xᵀy.
type moments struct{ meanX, meanY, xx, xy float64 }

func ofMoments(value func(moments) float64) measuring {
	return func(_ context.Context, e *Evaluation, fit *Fit) *float64 {
		sample := e.Sample
		if fit != nil {
			sample = fit.Sample
		}
		var xs, ys []float64
		for _, i := range sample.Used() {
			xs, ys = append(xs, sample.Across(i)), append(ys, sample.Points[i].Y)
		}
		if xs == nil {
			return nil
		}
		m := moments{meanX: stat.Mean(xs, nil), meanY: stat.Mean(ys, nil)}
		floats.AddConst(-m.meanX, xs)
		floats.AddConst(-m.meanY, ys)
		m.xx, m.xy = floats.Dot(xs, xs), floats.Dot(xs, ys)
		return new(value(m))
	}
}

func testMisclassified(f *Fit) *float64 {
	if f.Metrics.TestAccuracy == nil {
		return nil
	}
	return new(math.Round((1 - *f.Metrics.TestAccuracy) * float64(f.Data.HeldOut())))
}

// classPush is half of Σα, since the two classes' sums are equal.
func classPush(f *Fit) *float64 {
	if !f.Has(models.OffersMargins) {
		return nil
	}
	return new(floats.Sum(f.Alpha) / 2)
}

func ghostSlope(ctx context.Context, e *Evaluation, _ *Fit) *float64 {
	return ofFit(lineSlope)(ctx, e, e.Ghost)
}

// withSlack counts the points that a margin or a tube charges for.
func withSlack(f *Fit) *float64 {
	rings := f.Rings()
	if rings == nil {
		return nil
	}
	counts, charged := f.CountRoles(), 0
	for _, ring := range rings[1:] {
		charged += counts[ring.Role]
	}
	return counted(charged)
}

// calledPositive counts the fitted points of one side that a fit of two classes gives to the +1 class.
func calledPositive(side float64) func(*Fit) *float64 {
	return func(f *Fit) *float64 {
		if f.Several() {
			return nil
		}
		called := 0
		for _, i := range f.Sample.Used() {
			if f.Sign(i) == side && f.Predicted[i] == 1 {
				called++
			}
		}
		return counted(called)
	}
}
