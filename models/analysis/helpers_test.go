package analysis

import (
	"math"
	"testing"

	"marginalia/models"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// five has x̄ = 3, ȳ = 4, Σ(x − x̄)² = 10, Σ(x − x̄)(y − ȳ) = 6 and Σ(y − ȳ)² = 6.
func five() Data {
	return Data{Points: []Point{{X: 1, Y: 2}, {X: 2, Y: 4}, {X: 3, Y: 5}, {X: 4, Y: 4}, {X: 5, Y: 5}}}
}

// gap has one class at x = −1 and −2, and the other at 1 and 2. Its widest margin has w = (1, 0) and b = 0.
func gap() Data {
	return Data{Points: []Point{{X: -2}, {X: -1}, {X: 1, Class: 1}, {X: 2, Class: 1}}}
}

func cellOf(cellType string, params models.Params) Cell {
	return Cell{ID: "cell", Type: cellType, Params: params}
}

func evaluate(t *testing.T, cell Cell, data Data) *Evaluation {
	t.Helper()
	e, err := Evaluate(t.Context(), cell, data)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func open(t *testing.T, cell Cell, data Data, tab string) *Panel {
	t.Helper()
	p, err := evaluate(t, cell, data).Open(t.Context(), tab, nil)
	if err != nil {
		t.Fatal(err)
	}
	if p.Obstacle != "" {
		t.Fatal(p.Obstacle)
	}
	return p
}

func apply(t *testing.T, edit Edit, cell Cell, data Data) *Edited {
	t.Helper()
	edited, err := edit.Apply(t.Context(), cell, data)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}
