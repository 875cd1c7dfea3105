package analysis_test

import (
	"context"
	"math"
	"testing"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/analysis/tabs"
	"marginalia/models/notebook"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// five has x̄ = 3, ȳ = 4, Σ(x − x̄)² = 10, Σ(x − x̄)(y − ȳ) = 6 and Σ(y − ȳ)² = 6.
func five() notebook.Data {
	return notebook.Data{Points: []notebook.Point{{X: 1, Y: 2}, {X: 2, Y: 4}, {X: 3, Y: 5}, {X: 4, Y: 4}, {X: 5, Y: 5}}}
}

// gap has one class at x = −1 and −2, and the other at 1 and 2. Its widest margin has w = (1, 0) and b = 0.
func gap() notebook.Data {
	return notebook.Data{Points: []notebook.Point{{X: -2}, {X: -1}, {X: 1, Class: 1}, {X: 2, Class: 1}}}
}

// cellOf has the given fits, or else the usual ones: OLS with ridge in focus, or an SVM.
func cellOf(cellType string, params models.Params, fits ...notebook.Fit) notebook.Cell {
	return notebook.Cell{ID: "cell", Type: cellType, Settings: notebook.Settings{Params: params}, Fits: fits}
}

func storedFit(model string, params models.Params) notebook.Fit {
	return notebook.Fit{Model: model, Settings: notebook.Settings{Params: params}}
}

func evaluate(t *testing.T, cell notebook.Cell, data notebook.Data) *analysis.Evaluation {
	t.Helper()
	e, err := analysis.Evaluate(t.Context(), cell, notebook.Sets{"": data})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// open computes a tab, such as NewSweep.
func open[T any](
	t *testing.T, cell notebook.Cell, data notebook.Data, tab func(context.Context, *analysis.Evaluation, tabs.SoFar[T]) (*T, error),
) *T {
	t.Helper()
	numbers, err := tab(t.Context(), evaluate(t, cell, data), nil)
	if err != nil {
		t.Fatal(err)
	}
	return numbers
}

// outcome lets edits follow one another.
type outcome struct{ *edit.Edited }

func apply(t *testing.T, change edit.Edit, cell notebook.Cell, data notebook.Data) outcome {
	t.Helper()
	return outcome{&edit.Edited{Cell: cell, Data: notebook.Sets{"": data}}}.then(t, change)
}

func (d outcome) then(t *testing.T, change edit.Edit) outcome {
	t.Helper()
	edited, err := change.Apply(t.Context(), d.Cell, d.Data)
	if err != nil {
		t.Fatal(err)
	}
	return outcome{edited}
}

func (d outcome) evaluated(t *testing.T) *analysis.Evaluation {
	t.Helper()
	e, err := analysis.Evaluate(t.Context(), d.Cell, d.Data)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func (d outcome) points() []notebook.Point { return d.Data[d.Key()].Points }
