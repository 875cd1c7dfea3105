package lsq

import (
	"context"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// maxKnots stops a path that ties have sent round in a circle. Real ones have hundreds at most.
	maxKnots = 20000
	// knotRounding is how near, as a share, a λ must be to a knot to count as on it.
	knotRounding = 1e-13
	// targetRounding is the share of ‖y‖ below which what a column could explain is only rounding.
	targetRounding = 1e-14
	// tieRounding is how near, as a share, a column's pull must be to the penalty's to tie with it.
	tieRounding = 1e-9
)

// A Lasso minimises ‖y − p(X)‖² + λ‖w‖₁ over a Design's polynomials.
//
// Between knots, where a weight leaves 0 or returns to it, the weights are linear in λ (Osborne,
// Presnell and Turlach, 2000). It follows them down from w = 0. The inner products come from the
// well-conditioned frame, and are carried to the plain powers in as many bits as those need.
type Lasso struct {
	table
	design   Design
	y        []float64
	bits     uint
	features wideMatrix // the constant, if there is one, and each feature, in the frame
	free     int        // 1 if there is a constant

	// system holds the lower triangle of the features' inner products, with y last. The active ones
	// are swept out (Goodnight, 1979), which leaves their least-squares weights in y's row.
	system  wideMatrix
	squares []big.Float // its diagonal before any sweep
	signs   []int       // of the active weights, and 0 for the others
	// An active weight, and half the loss's pull on any other, is system[y][j] + level·tilts[j].
	tilts   []big.Float
	level   *big.Float // λ/2
	leaving int        // the weight that is just reaching 0, or −1
}

// A Knot is a corner of the path.
type Knot struct {
	Lambda, Loss float64
	Weights      []float64
}

// NewLasso starts at w = 0. It ignores d.Lambda, and reports false where the numbers are out of range.
func NewLasso(d Design, y []float64) (*Lasso, bool) {
	l := &Lasso{design: d, y: y, leaving: -1}
	if d.Intercept {
		l.free = 1
	}
	l.table = newTable(d, 1-l.free, true)
	products, ok := l.products()
	if !ok || !(floats.Max(d.Gains) <= math.MaxFloat64) {
		return nil, false
	}
	// Sweeping a column in costs the digits of the condition number squared, and so does sweeping it out.
	l.bits = baseBits + 4*exponentRange(l.inFeatures(baseBits))
	if l.bits > maxBits {
		return nil, false
	}
	l.invert(l.inFeatures(l.bits))
	l.assemble(products)
	if d.Intercept {
		l.sweep(0)
	}
	return l, true
}

// inFeatures returns each function of the frame as weights of the features.
func (l *Lasso) inFeatures(bits uint) wideMatrix {
	d := l.design
	m := l.monomials(d.Units, d.Further, bits)
	for _, column := range m {
		for j := 1; j < min(len(column), len(d.Gains)); j++ {
			column[j].Quo(&column[j], big.NewFloat(d.Gains[j]))
		}
	}
	return m
}

// invert finds the features in the frame, from the frame in the features.
func (l *Lasso) invert(monomials wideMatrix) {
	var factor big.Float
	for k, column := range monomials {
		feature := wideVector(k+1, l.bits)
		feature[k].SetInt64(1)
		for j := range k {
			addScaled(feature, factor.Neg(&column[l.first+j]), l.features[j])
		}
		for j := range feature {
			feature[j].Quo(&feature[j], &column[l.first+k])
		}
		l.features = append(l.features, feature)
	}
}

func (l *Lasso) assemble(products [][]float64) {
	size := len(l.features)
	l.signs, l.tilts, l.squares = make([]int, size), wideVector(size, l.bits), wideVector(size+1, l.bits)
	inFrame, pulls := make(wideMatrix, size), wideVector(size, l.bits)
	for k := range inFrame {
		inFrame[k] = wideVector(size, l.bits)
		for j := range size {
			inFrame[k][j].SetFloat64(products[max(j, k)][min(j, k)])
		}
		pulls[k].SetFloat64(floats.Dot(l.values[k], l.y))
	}
	addRow := func(withFrame []big.Float, count int) {
		row := wideVector(len(l.system)+1, l.bits)
		for j, feature := range l.features[:count] {
			addProducts(&row[j], feature, withFrame)
		}
		l.system = append(l.system, row)
	}
	for k, feature := range l.features {
		withFrame := wideVector(k+1, l.bits)
		for j := range feature {
			addScaled(withFrame, &feature[j], inFrame[j][:k+1])
		}
		addRow(withFrame, k+1)
	}
	addRow(pulls, size)
	l.system[size][size].SetFloat64(floats.Dot(l.y, l.y))
	for k := range l.squares {
		l.squares[k].Set(&l.system[k][k])
	}
}

func (l *Lasso) entry(i, j int) *big.Float { return &l.system[max(i, j)][min(i, j)] }

// base is feature j's entry in y's row.
func (l *Lasso) base(j int) *big.Float { return l.entry(len(l.features), j) }

// sweep takes feature k into the least-squares fit, or out if it is in: its diagonal is then negative.
func (l *Lasso) sweep(k int) {
	pivot, ratios := l.entry(k, k), wideVector(len(l.system), l.bits)
	var product big.Float
	for i, row := range l.system {
		if i == k {
			continue
		}
		ratios[i].Quo(l.entry(i, k), pivot)
		for j := range row {
			if j != k {
				row[j].Sub(&row[j], product.Mul(&ratios[i], l.entry(k, j)))
			}
		}
	}
	for i := range ratios {
		if pivot.Sign() < 0 {
			ratios[i].Neg(&ratios[i])
		}
		if i != k {
			l.entry(i, k).Set(&ratios[i])
		}
	}
	pivot.Quo(big.NewFloat(-1), pivot)
}

// toggle passes the knot of feature k.
func (l *Lasso) toggle(k int) {
	if l.signs[k] == 0 {
		l.signs[k] = l.base(k).Sign()
	} else {
		l.signs[k] = 0
	}
	l.sweep(k)
	for j := range l.tilts {
		tilt := l.tilts[j].SetInt64(0)
		for i, sign := range l.signs {
			if sign > 0 {
				tilt.Add(tilt, l.entry(i, j))
			} else if sign < 0 {
				tilt.Sub(tilt, l.entry(i, j))
			}
		}
	}
}

// spanned reports whether the active features can stand in for the inactive feature j.
func (l *Lasso) spanned(j int) bool {
	var noise big.Float
	noise.SetMantExp(&l.squares[j], -int(l.bits/2+baseBits/6))
	return slices.Contains(l.pivots, -1) && l.entry(j, j).Cmp(&noise) <= 0
}

// idle reports whether only the rounding of y would bring the inactive feature j in.
func (l *Lasso) idle(j int) bool {
	var gain, noise big.Float
	noise.Mul(&l.squares[len(l.features)], l.entry(j, j)).Mul(&noise, big.NewFloat(targetRounding*targetRounding))
	tilt, _ := l.tilts[j].Float64()
	return math.Abs(tilt) <= 1 && gain.Mul(l.base(j), l.base(j)).Cmp(&noise) <= 0
}

// next returns the next knot's level and feature, or 0 and −1 if the path runs straight to its end.
func (l *Lasso) next() (level *big.Float, feature int) {
	level, feature = new(big.Float), -1
	for j := l.free; j < len(l.features); j++ {
		// An active weight runs to 0, and the pull on another to ±level.
		side, closing := l.base(j).Sign(), new(big.Float).Neg(&l.tilts[j])
		if l.signs[j] == 0 {
			closing.Add(closing, big.NewFloat(float64(side)))
		}
		if side == 0 || side == l.signs[j] || closing.Sign() != side {
			continue
		}
		at := closing.Quo(l.base(j), closing)
		if at.Cmp(level) > 0 && (l.signs[j] != 0 || !l.spanned(j) && !l.idle(j)) {
			level, feature = at, j
		}
	}
	if l.level != nil && level.Cmp(l.level) > 0 {
		level = l.level
	}
	return level, feature
}

// Descend follows the path down to lambda, and reports whether it got there. A later call goes on
// to a smaller one. Unless visit is nil, it is given each knot on the way, and the end.
func (l *Lasso) Descend(ctx context.Context, lambda float64, visit func(Knot)) bool {
	for knots := 0; ; knots++ {
		var feature int
		l.level, feature = l.next()
		l.leaving = feature
		at, _ := l.level.Float64()
		arrived := feature < 0 || lambda > 0 && 2*at <= lambda*(1+knotRounding)
		if arrived && 2*at < lambda*(1-knotRounding) {
			l.level, l.leaving = big.NewFloat(lambda/2), -1
		}
		if visit != nil {
			visit(l.knot())
		}
		if arrived || knots == maxKnots || ctx.Err() != nil {
			return arrived
		}
		l.toggle(feature)
	}
}

// weights returns the constant, if there is one, and w.
func (l *Lasso) weights() []big.Float {
	weights := wideVector(len(l.features), l.bits)
	for j := range weights {
		if j < l.free || l.signs[j] != 0 && j != l.leaving {
			weights[j].Mul(l.level, &l.tilts[j]).Add(&weights[j], l.base(j))
		}
	}
	return weights
}

func (l *Lasso) knot() Knot {
	// The loss exceeds that of least squares on the active features by level² × sᵀ(XᵀX)⁻¹s.
	var loss, term big.Float
	for j, sign := range l.signs {
		loss.Sub(&loss, term.Mul(&l.tilts[j], big.NewFloat(float64(sign))))
	}
	loss.Mul(&loss, l.level).Mul(&loss, l.level).Add(&loss, l.base(len(l.features)))
	level, _ := l.level.Float64()
	squares, _ := loss.Float64()
	return Knot{Lambda: 2 * level, Loss: max(squares, 0), Weights: narrow(l.weights()[l.free:])}
}

// Unique reports whether no other weights are as good as those that Descend reached.
func (l *Lasso) Unique() bool {
	for j := l.free; j < len(l.features); j++ {
		tilt, _ := l.tilts[j].Float64()
		if l.signs[j] == 0 && l.spanned(j) && (l.level.Sign() == 0 || math.Abs(tilt) >= 1-tieRounding) {
			return false
		}
	}
	return true
}

// Fit returns the polynomial that Descend reached, and its residuals.
func (l *Lasso) Fit() (Polynomial, []float64) {
	// Expanding from the features themselves keeps a weight of 0 exact.
	d, degree := l.design, len(l.nodes)
	source := frame{
		nodes: slices.Repeat([]float64{d.Centre}, degree), spans: slices.Repeat([]float64{d.Scale}, degree),
		first: l.first,
	}
	for j, in := range d.Further {
		source.further = append(source.further, remainder{j, []float64{in.Centre}, in.Scale})
	}
	p := Polynomial{frame: l.frame, source: source, wide: l.weights(), inputs: len(d.Further), bits: l.bits}
	inFrame := wideVector(len(l.features), l.bits)
	for j, feature := range l.features {
		addScaled(inFrame, &p.wide[j], feature)
	}
	p.rounded = narrow(inFrame)
	for j := 1; j <= degree; j++ {
		p.wide[j-l.first].Mul(&p.wide[j-l.first], big.NewFloat(d.Gains[j]))
	}
	residuals := slices.Clone(l.y)
	floats.Sub(residuals, combine(l.values, p.rounded))
	return p, residuals
}
