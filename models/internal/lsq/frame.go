package lsq

import (
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

const (
	// inputRounding is the share of its size by which an input may miss an exact relation to others
	// and still count as following it. It covers data that was written with 15 digits.
	inputRounding = 1e-13
	// mostRounding bounds that allowance as a share of the input's range, for inputs far from 0.
	mostRounding = 1e-7
	// usualColumns is room for a frame's values that needs no allocation.
	usualColumns = 80
)

// A frame is a list of well-conditioned functions that span a Design's: what Gaussian elimination
// with row pivoting makes of its columns. Each is ±1 at a point of its own, no larger at any other,
// and 0 at the points of those before it.
//
// For the powers of x those are the Newton polynomials on Leja points (Reichel, 1990). They are
// products of differences, so they keep their digits on years, timestamps and clustered x.
type frame struct {
	// N₀ = 1 and Nₖ₊₁ = Nₖ·(x − nodes[k])/spans[k].
	nodes, spans []float64
	first        int // 1 where the functions pass through the origin, so that N₀ is not among them
	further      []remainder
}

// A remainder is (a further input − Σ multiples[k]·function k) / span.
type remainder struct {
	input     int
	multiples []float64
	span      float64
}

// Reach is what the data can determine of a Design.
type Reach struct {
	// Degree is the highest power of x that counts.
	Degree int
	// Redundant lists the further inputs that, at the data, follow from the columns before them.
	Redundant []int
}

// A table is a frame with its values at the data.
type table struct {
	frame
	Reach
	values [][]float64
	pivots []int // the point of each function, or −1 if it is 0 at them all
}

// newTable leaves out the functions that are 0 at every point, unless a penalty will settle them.
func newTable(d Design, first int, penalised bool) table {
	t := table{frame: frame{first: first}}
	t.chooseNodes(d, penalised)
	t.values, t.pivots = t.values[first:], t.pivots[first:]
	for j := range d.Further {
		t.eliminate(d, j, penalised)
	}
	return t
}

// chooseNodes picks each node where the last polynomial is largest.
// Once every distinct x is a node, the rest are exactly 0 at the data.
func (t *table) chooseNodes(d Design, penalised bool) {
	t.values, t.pivots = [][]float64{slices.Repeat([]float64{1}, len(d.X))}, []int{floats.MinIdx(d.X)}
	node := d.X[t.pivots[0]]
	if t.first == 1 {
		node = 0
	}
	for k := range len(d.Gains) - 1 {
		next := make([]float64, len(d.X))
		span, nextNode, pivot := 0.0, node, -1
		for i, x := range d.X {
			next[i] = t.values[k][i] * (x - node)
			if size := math.Abs(next[i]); size > span || size == span && size > 0 && x < nextNode {
				span, nextNode, pivot = size, x, i
			}
		}
		switch {
		case span > 0:
			t.Degree++
		case penalised:
			span = 1
		default:
			return
		}
		num.Divide(next, span)
		t.nodes, t.spans, node = append(t.nodes, node), append(t.spans, span), nextNode
		t.values, t.pivots = append(t.values, next), append(t.pivots, pivot)
	}
}

// eliminate adds what is left of further input j.
func (t *table) eliminate(d Design, j int, penalised bool) {
	rest := slices.Clone(d.Further[j].Values)
	r := remainder{input: j, multiples: make([]float64, len(t.values))}
	for k, column := range t.values {
		if at := t.pivots[k]; at >= 0 {
			r.multiples[k] = rest[at] / column[at]
			vector.AddScaled(rest, -r.multiples[k], column)
		}
	}
	var pivot int
	for i, v := range rest {
		if math.Abs(v) > r.span {
			r.span, pivot = math.Abs(v), i
		}
	}
	if r.span == 0 || t.isRounding(d, r, rest) {
		if t.Redundant = append(t.Redundant, j); !penalised {
			return
		}
		clear(rest)
		r.span, pivot = 1, -1
	}
	num.Divide(rest, r.span)
	t.further, t.values, t.pivots = append(t.further, r), append(t.values, rest), append(t.pivots, pivot)
}

// isRounding reports whether, at every point, the rest is no more than the rounding error of its terms.
func (t *table) isRounding(d Design, r remainder, rest []float64) bool {
	own := d.Further[r.input].Values
	least, most := own[0], own[0]
	for _, v := range own {
		if v < least {
			least = v
		} else if v > most {
			most = v
		}
	}
	if r.span > mostRounding*(most-least) && t.first == 0 {
		return false
	}
	sizes := make([]float64, len(rest))
	add := func(factor float64, values []float64) {
		for i, v := range values {
			sizes[i] += math.Abs(factor * v)
		}
	}
	add(1, own)
	for k, multiple := range r.multiples {
		add(multiple, t.values[k])
		if j := k + t.first - t.powers(); j >= 0 {
			add(multiple/t.further[j].span, d.Further[t.further[j].input].Values)
		} else if k+t.first > 0 {
			add(multiple/t.spans[0], d.X)
		}
	}
	// Elimination also spreads the pivots' errors to every point.
	typical := slices.Sorted(slices.Values(sizes))[len(sizes)/2]
	for i, v := range rest {
		if math.Abs(v) > inputRounding*(sizes[i]+typical) {
			return false
		}
	}
	return true
}

// powers counts the powers of x in the frame's span, from power 0.
func (f *frame) powers() int { return len(f.nodes) + 1 }

// at appends each function's value at a point to the empty dst.
func (f *frame) at(dst []float64, x float64, further []float64) []float64 {
	product := 1.0
	if f.first == 0 {
		dst = append(dst, product)
	}
	for k, node := range f.nodes {
		product = product * (x - node) / f.spans[k]
		dst = append(dst, product)
	}
	for _, r := range f.further {
		rest, before := further[r.input], dst[:len(r.multiples)]
		for k, multiple := range r.multiples {
			rest -= multiple * before[k]
		}
		dst = append(dst, rest/r.span)
	}
	return dst
}

// sum returns Σ coefficients[k]·function k at a point.
func (f *frame) sum(coefficients []float64, x float64, further []float64) float64 {
	if len(f.further) > 0 {
		var room [usualColumns]float64
		return floats.Dot(coefficients, f.at(room[:0], x, further))
	}
	sum, product := 0.0, 1.0
	for k := range f.first + len(coefficients) {
		if k > 0 {
			product = product * (x - f.nodes[k-1]) / f.spans[k-1]
		}
		if k >= f.first {
			sum += coefficients[k-f.first] * product
		}
	}
	return sum
}

// step sets factor to Nₖ₊₁/Nₖ, as a line in the units' z.
func (f *frame) step(factor []big.Float, k int, x Units) {
	span := big.NewFloat(f.spans[k])
	factor[0].Sub(big.NewFloat(x.Centre), big.NewFloat(f.nodes[k])).Quo(&factor[0], span)
	factor[1].Quo(big.NewFloat(x.Scale), span)
}

// monomials returns each function's coefficients in the powers of x from 0, and then in the further
// inputs, all in the given units.
func (f *frame) monomials(x Units, further []Input, bits uint) wideMatrix {
	m := wideMatrix{wideVector(1, bits)}
	m[0][0].SetInt64(1)
	factor := wideVector(2, bits)
	for k := range f.nodes {
		f.step(factor, k, x)
		next := wideVector(k+2, bits)
		addScaled(next, &factor[0], m[k])
		addScaled(next[1:], &factor[1], m[k])
		m = append(m, next)
	}
	m = m[f.first:]
	for _, r := range f.further {
		units, next := further[r.input].Units, wideVector(f.powers()+r.input+1, bits)
		next[0].SetFloat64(units.Centre)
		next[len(next)-1].SetFloat64(units.Scale)
		for k, multiple := range r.multiples {
			addScaled(next, big.NewFloat(-multiple), m[k])
		}
		for j := range next {
			next[j].Quo(&next[j], big.NewFloat(r.span))
		}
		m = append(m, next)
	}
	return m
}

// products returns the lower triangle of the functions' inner products at the data.
// It reports false where the frame is beyond the range of float64.
func (t *table) products() ([][]float64, bool) {
	for k, span := range t.spans {
		if !(span <= math.MaxFloat64) || math.IsInf(t.nodes[k], 0) {
			return nil, false
		}
	}
	products := make([][]float64, len(t.values))
	for k, column := range t.values {
		products[k] = lists.Make(k+1, func(j int) float64 { return vector.Dot(column, t.values[j]) })
		if floats.HasNaN(products[k]) {
			return nil, false
		}
	}
	return products, true
}
