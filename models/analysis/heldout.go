package analysis

import (
	"context"
	"slices"
)

// Testing is how the cell's fits do on held-out points.
type Testing struct {
	// Fits have a result, and test points.
	Fits []*Fit
	// Confusion counts the test points of a classifier in focus: by true class, then by predicted class.
	Confusion [][]int
}

// Test computes the Test points tab.
func (e *Evaluation) Test(context.Context, Progress) (*Testing, error) {
	if e.Data.HeldOut() == 0 {
		return &Testing{}, nil
	}
	fit, err := e.need()
	if err != nil {
		return nil, err
	}
	t := &Testing{Fits: slices.DeleteFunc(e.Succeeded(), func(f *Fit) bool { return f.Data.HeldOut() == 0 })}
	for range e.Data.Classes {
		t.Confusion = append(t.Confusion, make([]int, len(e.Data.Classes)))
	}
	for i, p := range e.Data.Points {
		if p.Test && e.Classified {
			t.Confusion[p.Class][slices.Index(e.Data.Classes, fit.Whole().PredictedClass(i))]++
		}
	}
	if !e.Classified {
		t.Confusion = nil
	}
	return t, nil
}

// Errors returns a fit's error on the fitted and on the test points: RMSE, or a classifier's share misclassified.
// An error that is undefined is NaN.
func (f *Fit) Errors() (training, test float64) {
	if f = f.Whole(); f.Sample.Classified {
		return 1 - orNaN(f.Metrics.Accuracy), 1 - orNaN(f.Metrics.TestAccuracy)
	}
	return orNaN(f.Metrics.RMSE), orNaN(f.Metrics.TestRMSE)
}
