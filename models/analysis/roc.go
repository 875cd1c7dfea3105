package analysis

import (
	"context"
	"math"
	"slices"

	"marginalia/models/study"
)

// ROCTab names the tab during which the figure's boundary follows the threshold.
const ROCTab = "roc"

// ROC is how a classifier of two classes fares as the threshold on f moves.
type ROC struct {
	*study.ROCCurve
	Fit *Fit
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

// Threshold returns the f at which the figure draws a fit's boundary.
func (e *Evaluation) Threshold(fit *Fit) float64 {
	if e.Cell.Tab != ROCTab || fit != e.Lead() || !e.Classified || fit.Several() {
		return 0
	}
	return e.Cell.Study.Threshold
}

// ROC computes the ROC tab.
func (e *Evaluation) ROC(context.Context, Progress) (*ROC, error) {
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	if fit.Several() {
		return nil, fit.NeedsMachine("ROC")
	}
	roc, err := fit.roc(e.Cell.Study.Threshold)
	if err != nil {
		return nil, err
	}
	for _, other := range e.Succeeded() {
		if other == fit || other.Sample.Key != fit.Sample.Key {
			continue
		}
		if rival, err := other.roc(0); err == nil {
			roc.Rivals = append(roc.Rivals, rival)
		}
	}
	return roc, nil
}

// roc measures on the test points if they are of both classes.
func (f *Fit) roc(threshold float64) (*ROC, error) {
	fitted, decisions, err := study.Decisions(f.Request, f.Result)
	if err != nil {
		return nil, err
	}
	r := &ROC{Fit: f, Threshold: threshold}
	r.OnTest = slices.ContainsFunc(decisions, func(d study.Decision) bool { return d.Positive != decisions[0].Positive })
	if !r.OnTest {
		decisions = fitted
	}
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

func rocArea(f *Fit) *float64 {
	roc, err := f.roc(0)
	if err != nil {
		return nil
	}
	return &roc.Area
}
