package tabs

import (
	"context"
	"slices"

	"marginalia/models/analysis"
	"marginalia/models/lists"
)

// Testing is how the cell's fits do on held-out points.
type Testing struct {
	// Fits have a result, and test points.
	Fits []*analysis.Fit
	// Confusion counts the test points of a classifier in focus: by true class, then by predicted class.
	Confusion [][]int
}

// NewTesting computes the Test points tab.
func NewTesting(_ context.Context, e *analysis.Evaluation, _ SoFar[Testing]) (*Testing, error) {
	if e.Data.HeldOut() == 0 {
		return &Testing{}, nil
	}
	fit, err := e.Need()
	if err != nil {
		return nil, err
	}
	t := &Testing{Fits: slices.DeleteFunc(e.Succeeded(), func(f *analysis.Fit) bool { return f.Data.HeldOut() == 0 })}
	if !e.Classified {
		return t, nil
	}
	t.Confusion = lists.Map(e.Data.Classes, func(string) []int { return make([]int, len(e.Data.Classes)) })
	for i, p := range e.Data.Points {
		if p.Test {
			t.Confusion[p.Class][slices.Index(e.Data.Classes, fit.Whole().PredictedClass(i))]++
		}
	}
	return t, nil
}
