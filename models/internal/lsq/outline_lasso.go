package lsq

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
	"marginalia/models/internal/vector"
	"marginalia/models/lists"
)

// Lassos is Ridges for the lasso. It follows each target's path once: in float64 where the features are far from
// collinear, and else as a [Lasso] does.
func Lassos(ctx context.Context, d Design, b Batch, places [][]float64) [][]Outline {
	order := num.Indices(len(b.Lambdas))
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(b.Lambdas[j], b.Lambdas[i]) })
	falling, outlines, plain := num.Pick(b.Lambdas, order), make([][]Outline, len(order)), newPlainLasso(d, places)
	for _, y := range b.levelled() {
		along := plain.along(b, y, falling)
		if along == nil {
			along = wideAlong(ctx, d, b, y, falling, places)
		}
		if along == nil {
			return nil
		}
		for k, l := range order {
			outlines[l] = append(outlines[l], along[k])
		}
	}
	return outlines
}

func wideAlong(ctx context.Context, d Design, b Batch, y, falling []float64, places [][]float64) (along []Outline) {
	l, ok := NewLasso(d, y)
	if !ok || !l.determined(d) {
		return nil
	}
	others := l.columnsAt(places)
	for _, lambda := range falling {
		if !l.Descend(ctx, lambda, nil) {
			return nil
		}
		p, _ := l.Fit()
		along = append(along, b.outline(y, p.rounded, l.values, others))
	}
	return along
}

// leastVaried is the share of a feature's size that must be left once it is centred.
const leastVaried = 1e-4

// A plainLasso holds the features themselves: centred if there is an intercept, and scaled to length 1.
type plainLasso struct {
	fitted, others [][]float64
	prices         []float64 // of each scaled feature's weight
	products       [][]float64
	intercept      bool
}

// newPlainLasso returns nil where float64 would lose digits.
func newPlainLasso(d Design, places [][]float64) *plainLasso {
	own := [][]float64{d.X}
	for _, in := range d.Further {
		own = append(own, in.Values)
	}
	l := &plainLasso{fitted: d.features(own), others: d.features(places), intercept: d.Intercept}
	for j, column := range l.fitted {
		whole := math.Sqrt(vector.Dot(column, column))
		if d.Intercept {
			mean := floats.Sum(column) / float64(len(column))
			floats.AddConst(-mean, column)
			floats.AddConst(-mean, l.others[j])
		}
		length := math.Sqrt(vector.Dot(column, column))
		if !(length > max(leastVaried*whole, num.LeastSquarable)) {
			return nil
		}
		floats.Scale(1/length, column)
		floats.Scale(1/length, l.others[j])
		l.prices, l.products = append(l.prices, 1/length), append(l.products, dots(l.fitted[:j+1], column))
	}
	if _, inverse := newRoot(l.products); !(rounding*inverse*float64(len(l.products)) <= mostQuickDoubt) {
		return nil
	}
	return l
}

// features returns the penalised features at places, as columns.
func (d Design) features(places [][]float64) (columns [][]float64) {
	fitted := func(values []float64, u Units) []float64 {
		return lists.Map(values, func(v float64) float64 { return (v - u.Centre) / u.Scale })
	}
	z, power := fitted(places[0], d.Units), slices.Repeat([]float64{1}, len(places[0]))
	for _, gain := range d.Gains[1:] {
		floats.Mul(power, z)
		columns = append(columns, floats.ScaleTo(make([]float64, len(z)), gain, power))
	}
	for j, in := range d.Further {
		columns = append(columns, fitted(places[1+j], in.Units))
	}
	return columns
}

// along outlines falling λ. It returns nil unless every one meets the conditions of the optimum.
func (l *plainLasso) along(b Batch, y, falling []float64) (along []Outline) {
	if l == nil {
		return nil
	}
	if l.intercept {
		mean := floats.Sum(y) / float64(len(y))
		y, b.Offset = slices.Clone(y), b.Offset+mean
		floats.AddConst(-mean, y)
	}
	pulls := dots(l.fitted, y)
	path, size := newPlainPath(l, pulls), floats.Norm(pulls, math.Inf(1))
	for _, lambda := range falling {
		weights := path.descend(lambda / 2)
		o := b.outline(y, weights, l.fitted, l.others)
		if !l.optimal(weights, pulls, lambda/2, size) || !o.keepsDigits(y) {
			return nil
		}
		along = append(along, o)
	}
	return along
}

func (l *plainLasso) optimal(weights, pulls []float64, level, size float64) bool {
	const slack = 1e-11
	for j, pull := range pulls {
		for k, w := range weights {
			pull -= w * l.products[max(j, k)][min(j, k)]
		}
		miss := math.Abs(pull) - level*l.prices[j]
		if weights[j] != 0 {
			miss = math.Abs(pull - math.Copysign(level*l.prices[j], weights[j]))
		}
		if !(miss <= slack*size) {
			return false
		}
	}
	return true
}

// A plainPath is a Lasso's state in float64. Its system is square, with y's row last.
type plainPath struct {
	system               [][]float64
	prices, signs, tilts []float64
	knots                int
}

func newPlainPath(l *plainLasso, pulls []float64) *plainPath {
	size := len(pulls)
	p := &plainPath{prices: l.prices, signs: make([]float64, size), tilts: make([]float64, size)}
	for j := range size {
		row := append(make([]float64, 0, size), l.products[j]...)
		for _, below := range l.products[j+1:] {
			row = append(row, below[j])
		}
		p.system = append(p.system, row)
	}
	p.system = append(p.system, slices.Clone(pulls))
	return p
}

// descend passes the knots above a level, and returns the weights there. It gives up where ties send it in a circle.
func (p *plainPath) descend(level float64) []float64 {
	const knotsEach = 20
	bases := p.system[len(p.signs)]
	for ; p.knots < knotsEach*len(bases); p.knots++ {
		highest, feature := level, -1
		for j, base := range bases {
			side, closing := math.Copysign(1, base), -p.tilts[j]
			if p.signs[j] == 0 {
				closing += side * p.prices[j]
			}
			if side != p.signs[j] && closing*side > 0 && base/closing > highest {
				highest, feature = base/closing, j
			}
		}
		if feature < 0 {
			break
		}
		p.toggle(feature)
	}
	weights := make([]float64, len(bases))
	for j, sign := range p.signs {
		if sign != 0 {
			weights[j] = bases[j] + level*p.tilts[j]
		}
	}
	return weights
}

// toggle sweeps feature k in or out.
func (p *plainPath) toggle(k int) {
	own := p.system[k]
	pivot := own[k]
	if p.signs[k] = 0; pivot > 0 {
		p.signs[k] = math.Copysign(1, p.system[len(own)][k])
	}
	for i, row := range p.system {
		if entry := row[k]; i != k {
			vector.AddScaled(row, -entry/pivot, own)
			row[k] = entry / math.Abs(pivot)
		}
	}
	floats.Scale(1/math.Abs(pivot), own)
	own[k] = -1 / pivot
	clear(p.tilts)
	for i, sign := range p.signs {
		if sign != 0 {
			vector.AddScaled(p.tilts, sign*p.prices[i], p.system[i])
		}
	}
}
