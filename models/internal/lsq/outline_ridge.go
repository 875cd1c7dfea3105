package lsq

import (
	"context"
	"slices"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

// Ridges outlines a Design, whatever its own Lambda, at places: their x, and then each further input. All the fits
// share one frame and one factor in float64, and a λ that needs more bits has one Basis for all the targets. It
// returns nil unless the points alone determine every weight.
func Ridges(ctx context.Context, d Design, b Batch, places [][]float64) [][]Outline {
	var first int
	if !d.Intercept && d.Gains[0] == 0 {
		first = 1
	}
	t := newTable(d, first, false)
	products, ok := t.products()
	if !ok || len(products) == 0 || !t.determined(d) {
		return nil
	}
	s := t.plainSystem(d, products, slices.Max(b.Lambdas) > 0)
	targets, others := b.levelled(), t.columnsAt(places)
	pulls := lists.Map(targets, func(y []float64) []float64 { return dots(t.values, y) })
	outlines, factor := make([][]Outline, len(b.Lambdas)), make(root, len(products))
	for l := 0; l < len(outlines) && ctx.Err() == nil; l++ {
		d.Lambda = b.Lambdas[l]
		quick := s.doubt(d.Lambda) <= mostQuickDoubt
		if quick {
			factor.setWith(s.root, d.Lambda, s.penalty)
		}
		var basis *Basis
		for k, y := range targets {
			var o Outline
			if quick {
				o = b.outline(y, factor.solve(pulls[k]), t.values, others)
			}
			if !o.keepsDigits(y) {
				if basis == nil {
					if basis, ok = NewBasis(d); !ok {
						break
					}
				}
				o = b.outline(y, basis.Polynomial(basis.Solve(y)).rounded, t.values, others)
			}
			outlines[l] = append(outlines[l], o)
		}
		if len(outlines[l]) < len(targets) {
			outlines[l] = nil
		}
	}
	return outlines
}

func (t *table) determined(d Design) bool { return t.Degree == len(d.Gains)-1 && t.Redundant == nil }

// columnsAt is at for many places, given and returned as columns.
func (f *frame) columnsAt(places [][]float64) [][]float64 {
	columns := [][]float64{slices.Repeat([]float64{1}, len(places[0]))}
	for k, node := range f.nodes {
		next := make([]float64, len(places[0]))
		for i, x := range places[0] {
			next[i] = columns[k][i] * (x - node) / f.spans[k]
		}
		columns = append(columns, next)
	}
	columns = columns[f.first:]
	for _, r := range f.further {
		rest := slices.Clone(places[1+r.input])
		for k, multiple := range r.multiples {
			vector.AddScaled(rest, -multiple, columns[k])
		}
		num.Divide(rest, r.span)
		columns = append(columns, rest)
	}
	return columns
}
