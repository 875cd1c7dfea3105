package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/param"
)

// Each fast path must give what the kernel's own At gives term by term.
func TestFastPathsAgreeWithTheFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(count, width int) Rows {
		rows := NewRows(count, width)
		for i := range rows.Data {
			if rows.Data[i] = random.NormFloat64(); i%3 == 0 {
				rows.Data[i] = math.Round(rows.Data[i]) // ties
			}
		}
		return rows
	}
	for _, spec := range BuiltIn {
		for _, inputs := range []int{1, 2, 3, 13} {
			for _, coef0 := range []float64{0, 1.5} {
				if spec.Series && inputs > 1 {
					continue
				}
				k := spec.New(param.Params{"gamma": 0.7 / float64(inputs), "degree": 3, "coef0": coef0, "period": 1.3}, inputs)
				centres, points, weights := draw(400, inputs), draw(400, inputs), draw(400, 1).Data
				floats.AddConst(-floats.Sum(weights)/400, weights) // so that a constant in the kernel changes nothing
				same := func(what string, got, want []float64) {
					t.Helper()
					if miss := floats.Distance(got, want, math.Inf(1)); !(miss <= 1e-12*(1+floats.Norm(want, math.Inf(1)))) {
						t.Errorf("%s in %d inputs: %s misses by %g", spec.Name, inputs, what, miss)
					}
				}
				plain := Sum(Func(k.At), centres, weights)
				want := Evaluate(t.Context(), k, plain, points)
				simpler, lifted, back := Lift(k, centres)
				sums := map[string]Surface{"sum": Sum(k, centres, weights), "lift": back(Sum(simpler, lifted, weights))}
				for what, s := range sums {
					same(what, Evaluate(t.Context(), k, s, points), want)
					same(what+" at its centres", Evaluate(t.Context(), k, s, centres), Evaluate(t.Context(), k, plain, centres))
					if inputs > 1 {
						g := Grid{points.Row(1), inputs - 1, 0, draw(40, 1).Data, draw(40, 1).Data}
						got, want := make([]float64, 1600), make([]float64, 1600)
						AddGrid(s, got, g)
						AddGrid(plain, want, g)
						same("the grid of its "+what, got, want)
					}
				}
				if explicit, ok := k.(Explicit); ok {
					product := explicit.Constant() * explicit.Constant()
					for _, column := range Features(explicit, points.Range(0, 2)) {
						product += column[0] * column[1]
					}
					same("the features' product", []float64{product}, []float64{k.At(points.Row(0), points.Row(1))})
				}
			}
		}
	}
}
