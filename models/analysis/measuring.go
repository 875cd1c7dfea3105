package analysis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/study"
)

func counted(n int) *float64 { return new(float64(n)) }

func ofFit(value func(*Fit) *float64) measuring {
	return func(_ context.Context, _ *Evaluation, fit *Fit) *float64 {
		if fit.OK() && !fit.Provisional() {
			return value(fit)
		}
		return nil
	}
}

// ofWhole measures all classes, whichever machine is looked into.
func ofWhole(value func(*Fit) *float64) measuring {
	return func(ctx context.Context, e *Evaluation, fit *Fit) *float64 { return ofFit(value)(ctx, e, fit.Whole()) }
}

func ofSample(count func(*Sample) int) measuring {
	return func(_ context.Context, e *Evaluation, fit *Fit) *float64 {
		if fit == nil {
			return counted(count(e.Sample))
		}
		return counted(count(fit.Whole().Sample))
	}
}

// slopeOf measures the given fit if it is of that model, and else the cell's first that is.
func slopeOf(model string) measuring {
	return func(_ context.Context, e *Evaluation, given *Fit) *float64 {
		fit, _ := lists.Find(append([]*Fit{given}, e.Fits...), func(f *Fit) bool { return f != nil && f.Stored.Model == model })
		return straightSlope(fit)
	}
}

func straightSlope(f *Fit) *float64 {
	if slope, straight := f.LineSlope(); straight {
		return &slope
	}
	return nil
}

func settingOf(name string) measuring {
	return func(_ context.Context, _ *Evaluation, fit *Fit) *float64 {
		if !fit.OK() || fit.Params[name] == nil || name == "degree" && !fit.Form.Kernel.Powers {
			return nil
		}
		return new(fit.Params.Number(name))
	}
}

// SupportVectors counts them, or is nil for a model that has none.
func SupportVectors(f *Fit) *float64 {
	if f.Metrics.SupportVectors == nil {
		return nil
	}
	return counted(*f.Metrics.SupportVectors)
}

func misclassified(f *Fit) *float64 {
	if f.Has(models.OffersMargins) {
		return counted(f.CountRoles()[models.RoleMisclassified])
	}
	right, of := f.RightCount()
	return counted(of - right)
}

func largestLeverage(f *Fit) *float64 {
	if leverage := f.Influence().Leverage; leverage != nil {
		return new(slices.Max(leverage))
	}
	return nil
}

func percentAbove(value, best float64) *float64 {
	if best <= 0 {
		return nil
	}
	return new(max(0, 100*(value/best-1)))
}

func descentExcess(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
	if !fit.OK() || !fit.Has(models.OffersMargins) {
		return nil
	}
	descent, err := fit.Descend(ctx, e.Cell.Study)
	if err != nil {
		return nil
	}
	return percentAbove(descent.Current.Objective, descent.Optimum)
}

// validationError is the height of the cross-validation curve at the fit's own settings.
func validationError(ctx context.Context, e *Evaluation, fit *Fit) *float64 {
	if !fit.OK() {
		return nil
	}
	return ValidationError(ctx, fit.Request, e.Cell.Study.Folds, e.Cell.Study.FoldSeed)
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
	return straightSlope(f)
}

func intercept(f *Fit) *float64 {
	if f.Several() || f.Warned(models.WarnWeightsLeftOut) || len(f.Fitted) == 0 {
		return nil
	}
	return new(unlessNoise(f.Intercept, math.Abs(f.Fitted[0])+math.Abs(f.Fitted[len(f.Fitted)-1])))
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

// withSlack counts the support vectors that the loss charges for.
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
		return counted(lists.Count(f.Sample.Used(), func(i int) bool { return f.Sign(i) == side && f.Predicted[i] == 1 }))
	}
}

func leastRecall(f *Fit) *float64 {
	least := 1.0
	for _, class := range f.Recall {
		least = min(least, class.Recall)
	}
	return &least
}

func rocArea(f *Fit) *float64 {
	decisions, _, _ := f.Decisions() // without any, there is no curve either
	roc, err := study.ROC(decisions)
	if err != nil {
		return nil
	}
	return &roc.Area
}

func nonZeroWeights(f *Fit) *float64 {
	weights := f.Penalised()
	if weights == nil || f.Sample.Classified {
		return nil
	}
	return counted(countNonZero(weights))
}
