package models

import (
	"context"

	"marginalia/models/internal/num"
	"marginalia/models/lists"
)

// Parts returns a classifier's two-class results: its Machines, or with two classes the result itself.
func (r *Result) Parts() []*Result {
	if len(r.Machines) > 0 {
		return r.Machines
	}
	return []*Result{r}
}

// Decide returns the index in Classes that is predicted where each of Parts has these values of f.
// Where classes tie, in votes or in the largest f, it is the first of them.
func (r *Result) Decide(values []float64) (class int, tied bool) {
	if len(r.Machines) == 0 {
		return side(values[0]), values[0] == 0
	}
	scores := values
	if r.Machines[0].Sides[0] != Rest {
		var votes [MaxClasses]float64
		for k, m := range r.Machines {
			votes[m.Sides[side(values[k])]]++
		}
		scores = votes[:len(r.Classes)]
	}
	for c := 1; c < len(scores); c++ {
		if scores[c] > scores[class] {
			class, tied = c, false
		} else if scores[c] == scores[class] {
			tied = true
		}
	}
	return class, tied
}

// side is the index of the class that a two-class f predicts.
func side(f float64) int {
	if f > 0 {
		return 1
	}
	return 0
}

// decideAll is Decide at many places, given each part's values there.
func (r *Result) decideAll(values [][]float64) (classes []int, tied []bool) {
	classes, tied = make([]int, len(values[0])), make([]bool, len(values[0]))
	here := make([]float64, len(values))
	for i := range classes {
		for k := range values {
			here[k] = values[k][i]
		}
		classes[i], tied[i] = r.Decide(here)
	}
	return classes, tied
}

// ClassOf returns the index in Classes that a classifier predicts at a point, and whether it won a tie.
func (r *Result) ClassOf(p Point) (class int, tied bool) {
	values := lists.Map(r.Parts(), func(m *Result) float64 { return m.Predict(p) })
	return r.Decide(values)
}

// ClassAt is ClassOf the point (x, y).
func (r *Result) ClassAt(x, y float64) (class int, tied bool) { return r.ClassOf(Point{X: x, Y: y}) }

// ClassSlice is ClassOf on a grid, laid out as by Slice.
func (r *Result) ClassSlice(through Point, across, up int, xs, ys []float64) (classes []int, tied []bool) {
	fields := lists.Map(r.Parts(), func(m *Result) []float64 { return m.Slice(through, across, up, xs, ys) })
	return r.decideAll(fields)
}

// ClassField is ClassAt on a grid, laid out as by Field.
func (r *Result) ClassField(xs, ys []float64) (classes []int, tied []bool) {
	return r.ClassSlice(Point{}, 0, 1, xs, ys)
}

// predict sets Predictions, and a classifier's Labels.
func (r *Result) predict(ctx context.Context, points []Point) {
	var values [][]float64
	for _, m := range r.Machines {
		m.predict(ctx, points)
		values = append(values, m.Predictions)
	}
	if values == nil {
		r.Predictions = append([]float64{}, r.function.values(ctx, points)...) // JSON has [] for none
		values = [][]float64{r.Predictions}
	}
	if r.Classes != nil {
		classes, _ := r.decideAll(values)
		r.Labels = num.Pick(r.Classes, classes)
	}
}

// An election stands in for f where there are several machines. Its value is the predicted class's index.
type election struct{ *Result }

func (e election) values(ctx context.Context, points []Point) []float64 {
	values := lists.Map(e.Machines, func(m *Result) []float64 { return m.function.values(ctx, points) })
	classes, _ := e.decideAll(values)
	return asFloats(classes)
}

func (e election) slice(through Point, across, up int, xs, ys []float64) []float64 {
	classes, _ := e.ClassSlice(through, across, up, xs, ys)
	return asFloats(classes)
}

func asFloats(indices []int) []float64 {
	return lists.Map(indices, func(index int) float64 { return float64(index) })
}

// Hint returns the multipliers from which a fit of nearly the same request can start; see Request.Hint.
// It is nil for a model that would not use them.
func (r *Result) Hint() (hint [][]float64) {
	if !r.spec.Has(OffersSupportVectors) {
		return nil
	}
	return sameMultipliers(r, 1)
}
