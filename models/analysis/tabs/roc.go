package tabs

import (
	"context"
	"math"

	"marginalia/models/analysis"
	"marginalia/models/study"
)

// ROC is how a classifier of two classes fares as the threshold on f moves.
type ROC struct {
	*study.ROCCurve
	Fit *analysis.Fit
	// OnTest says that it is measured on the test points, and else it is on the fitted ones. Points counts them.
	OnTest bool
	Points int
	// Counts are those at the cell's threshold.
	Threshold float64
	Counts    study.Counts
	// Reach is a round number beyond every |f|.
	Reach float64
	// Rivals are the curves of the cell's other fits, on the same points.
	Rivals []*ROC
}

// NewROC computes the ROC tab.
func NewROC(_ context.Context, e *analysis.Evaluation, _ SoFar[ROC]) (*ROC, error) {
	fit := e.Focus
	if fit.Several() {
		return nil, fit.NeedsMachine("ROC")
	}
	roc, err := rocOf(fit, e.Cell.Study.Threshold)
	if err != nil {
		return nil, err
	}
	for _, other := range e.Succeeded() {
		if other == fit || other.Sample.Key != fit.Sample.Key {
			continue
		}
		if rival, err := rocOf(other, 0); err == nil {
			roc.Rivals = append(roc.Rivals, rival)
		}
	}
	return roc, nil
}

func rocOf(f *analysis.Fit, threshold float64) (*ROC, error) {
	decisions, onTest, err := f.Decisions()
	if err != nil {
		return nil, err
	}
	r := &ROC{Fit: f, Threshold: threshold, OnTest: onTest}
	for _, d := range decisions {
		r.Reach = max(r.Reach, math.Abs(d.Value))
	}
	r.Reach, r.Points, r.Counts = math.Floor(r.Reach)+1, len(decisions), study.Confusion(decisions, threshold)
	r.ROCCurve, err = study.ROC(decisions)
	return r, err
}

// Rates returns the shares of the −1 class and of the +1 class that are called +1 at the threshold.
func (r *ROC) Rates() (falsePositive, truePositive float64) {
	c := r.Counts
	return float64(c.FalsePositive) / float64(c.FalsePositive+c.TrueNegative),
		float64(c.TruePositive) / float64(c.TruePositive+c.FalseNegative)
}

// Which names the points that the curve is measured on.
func (r *ROC) Which() string {
	if r.OnTest {
		return "test points"
	}
	return "fitted points"
}
