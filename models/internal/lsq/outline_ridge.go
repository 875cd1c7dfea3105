package lsq

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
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
	var trace float64
	for k, row := range products {
		trace += row[k]
	}
	plain, inverse := newRoot(products)
	var penalty [][]float64
	var reach float64
	if slices.Max(b.Lambdas) > 0 {
		penalty, reach = t.penalty(d)
	}
	targets, others, pulls := b.levelled(), t.columnsAt(places), [][]float64{}
	for _, y := range targets {
		pulls = append(pulls, dots(t.values, y))
	}
	outlines, factor := make([][]Outline, len(b.Lambdas)), make(root, len(plain))
	for l := 0; l < len(outlines) && ctx.Err() == nil; l++ {
		d.Lambda = b.Lambdas[l]
		quick := rounding*inverse*(trace+reach*math.Sqrt(trace*d.Lambda)) <= mostQuickDoubt
		if quick {
			factor.setWith(plain, d.Lambda, penalty)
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
		divide(rest, r.span)
		columns = append(columns, rest)
	}
	return columns
}

// penalty is monomials in float64, as the rows of the matrix that takes coefficients in the frame to penalised
// weights. Reach bounds that matrix's size before any terms cancel, and so its rounding error.
func (f *frame) penalty(d Design) (rows [][]float64, reach float64) {
	size := f.powers() + len(d.Further)
	expand := func(signed func(float64) float64) [][]float64 {
		m := [][]float64{make([]float64, size)}
		m[0][0] = 1
		for k, node := range f.nodes {
			next := floats.ScaleTo(make([]float64, size), signed((d.Centre-node)/f.spans[k]), m[k])
			vector.AddScaled(next[1:], d.Scale/f.spans[k], m[k])
			m = append(m, next)
		}
		m = m[f.first:]
		for _, r := range f.further {
			next, units := make([]float64, size), d.Further[r.input].Units
			next[0], next[f.powers()+r.input] = signed(units.Centre), units.Scale
			for k, multiple := range r.multiples {
				vector.AddScaled(next, signed(-multiple), m[k])
			}
			divide(next, r.span)
			m = append(m, next)
		}
		return m
	}
	m, sizes := expand(func(v float64) float64 { return v }), expand(math.Abs)
	for j := range size {
		if j == 0 && (d.Intercept || f.first == 1) {
			continue
		}
		row, gain := make([]float64, len(m)), 1.0
		if j < len(d.Gains) {
			gain = d.Gains[j]
		}
		for k := range m {
			row[k], reach = m[k][j]/gain, reach+num.Power(sizes[k][j]/gain, 2)
		}
		rows = append(rows, row)
	}
	return rows, math.Sqrt(reach)
}
