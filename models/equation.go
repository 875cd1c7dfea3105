package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/lsq"
	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
)

// Equation is the polynomial Σ Coefficients[j]·uʲ, with u = (x − Centre) / Scale.
type Equation struct {
	Centre       float64   `json:"centre"`
	Scale        float64   `json:"scale"`
	Coefficients []float64 `json:"coefficients"`
}

const (
	// visibleMiss is the share of y's range by which a formula may miss the curve.
	visibleMiss = 1e-3
	// sampledMiss is the part of that allowed at a trace's samples; the rest is for what lies between.
	sampledMiss = 0.9 * visibleMiss
	// negligibleTerm is the share of the allowed miss below which a term is rounding noise.
	negligibleTerm = 1e-8
	traceSamples   = 129
	// A formula is shown with leastDigits or more, and centred if it would need over plainDigits.
	leastDigits, plainDigits, allDigits = 3, 5, 17
)

// An expandable is a fit that can be written in powers of x.
type expandable interface {
	at(Point) float64
	expand(x lsq.Units, further []lsq.Input) (powers, weights []float64)
}

// exactEquation returns a fit with all its digits, in a variable that is centred on x. It is nil where a
// coefficient overflows.
func exactEquation(p expandable, x []float64) *Equation {
	u := roundUnits(floats.Min(x), floats.Max(x))
	coefficients, _ := p.expand(u, nil)
	if !num.Finite(coefficients...) {
		return nil
	}
	return &Equation{Centre: u.Centre, Scale: u.Scale, Coefficients: coefficients}
}

// roundUnits returns a round centre near the middle of a range, and a power of 10 near its width.
func roundUnits(low, high float64) lsq.Units {
	if high-low < param.Smallest {
		return lsq.Units{Centre: low, Scale: 1}
	}
	scale := math.Pow10(int(math.Floor(math.Log10(high - low))))
	centre := num.Round(math.Round((low+high)/2/scale*2)*scale/2, 15)
	if scale >= 0.1 && scale <= 10 {
		scale = 1
	}
	return lsq.Units{Centre: centre, Scale: scale}
}

// reproducedBy reports whether these coefficients in the data's units, of the powers of x from 0 and
// of the further inputs, give the curve back in float64: both nested and summed term by term.
func (p *polynomial) reproducedBy(powers, further []float64) bool {
	largest := func(values []float64) float64 { return max(floats.Max(values), -floats.Min(values)) }
	bottom, top := floats.Min(p.y), floats.Max(p.y)
	tolerance := max(sampledMiss*(top-bottom), valueRounding*max(top, -bottom))
	terms := num.Horner(num.Magnitudes(powers), largest(p.x))
	for j, w := range further {
		terms += math.Abs(w) * largest(p.further[j].values)
	}
	if valueRounding*terms <= tolerance {
		return true
	}
	probes := num.Pick(p.points, p.used)
	for _, x := range floats.Span(make([]float64, traceSamples), floats.Min(p.x), floats.Max(p.x)) {
		probes = append(probes, p.complete(Point{X: x}))
	}
	return !slices.ContainsFunc(probes, func(point Point) bool {
		rest, sum := p.at(point)-floats.Dot(further, point.Inputs.Values()), 0.0
		for j, c := range powers {
			sum += c * num.Power(point.X, j)
		}
		return !(max(math.Abs(sum-rest), math.Abs(num.Horner(powers, point.X)-rest)) <= tolerance)
	})
}

// Equation returns the fit in a form to show: its coefficients have the fewest digits, at least 3,
// that reproduce the curve over the data to 1e-3 of its spread, or of y's if that is less. It is in
// plain x where that is short, and otherwise centred on a round number. It reports false unless the
// fit is a polynomial of one input.
func (r *Result) Equation() (Equation, bool) {
	p, ok := r.function.(expandable)
	if !ok || r.InputCount() > 1 {
		return Equation{}, false
	}
	// Left-out points count too: the curve is drawn past them.
	low, high, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, point := range r.sample.points {
		low, high, bottom, top = min(low, point.X), max(high, point.X), min(bottom, point.Y), max(top, point.Y)
	}
	whole := newTrace(p, low, high, top-bottom)
	fitted := whole
	if from, to := floats.Min(r.sample.x), floats.Max(r.sample.x); from != low || to != high {
		fitted = newTrace(p, from, to, top-bottom)
	}

	plain, needed := shortEquation(p, lsq.DataUnits, whole, fitted)
	if needed <= plainDigits || low == high {
		return plain, true
	}
	if centred, digits := shortEquation(p, roundUnits(low, high), whole, fitted); digits < needed {
		return centred, true
	}
	return plain, true
}

// A trace samples the curve, with the error that an equation may make there.
type trace struct {
	x, f      []float64
	tolerance float64
}

func newTrace(p expandable, low, high, height float64) trace {
	t := trace{x: floats.Span(make([]float64, traceSamples), low, high), f: make([]float64, traceSamples)}
	for i, x := range t.x {
		t.f[i] = p.at(Point{X: x})
	}
	size := floats.Norm(t.f, math.Inf(1))
	spread := floats.Max(t.f) - floats.Min(t.f)
	if spread <= valueRounding*size {
		spread = size
	} else if height > 0 {
		spread = min(spread, height) // a curve may swing far beyond the figure, which shows the points
	}
	t.tolerance = sampledMiss * spread
	return t
}

// shortEquation returns the equation in one variable, and the digits it needs: more than all if none suffice.
func shortEquation(p expandable, u lsq.Units, whole, fitted trace) (Equation, int) {
	exact, _ := p.expand(u, nil)
	reach := max(math.Abs(whole.x[0]-u.Centre), math.Abs(whole.x[len(whole.x)-1]-u.Centre)) / u.Scale
	for j, c := range exact {
		if reach > 0 && math.Abs(c)*num.Power(reach, j) <= negligibleTerm*fitted.tolerance {
			exact[j] = 0 // rounding noise, such as the intercept of y = 2x
		}
	}
	e := Equation{Centre: u.Centre, Scale: u.Scale, Coefficients: make([]float64, len(exact))}
	for digits := leastDigits; digits <= allDigits; digits++ {
		for j, c := range exact {
			e.Coefficients[j] = num.Round(c, digits)
		}
		if e.follows(whole) && e.follows(fitted) {
			return e, digits
		}
	}
	return e, allDigits + 1
}

func (e Equation) follows(t trace) bool {
	for i, x := range t.x {
		if !(math.Abs(num.Horner(e.Coefficients, (x-e.Centre)/e.Scale)-t.f[i]) <= t.tolerance) {
			return false
		}
	}
	return true
}

// Line is f = Σ Weights[j]·(input j − Centre[j]) + Intercept, in the data's units. Centred near the
// points, it keeps its digits on inputs such as timestamps.
type Line struct {
	Centre    []float64 `json:"centre"`
	Weights   []float64 `json:"weights"`
	Intercept float64   `json:"intercept"`
}

// At returns f at these inputs.
func (l Line) At(inputs ...float64) float64 {
	f := l.Intercept
	for j, w := range l.Weights {
		f += w * (inputs[j] - l.Centre[j])
	}
	return f
}

func (l Line) centredOn(centre []float64) Line { return Line{centre, l.Weights, l.At(centre...)} }

// A box bounds each input over the fitted points.
type box struct{ low, high []float64 }

func (s *sample) box() (b box) {
	for _, in := range s.inputs() {
		b.low, b.high = append(b.low, floats.Min(in.values)), append(b.high, floats.Max(in.values))
	}
	return b
}

// reach returns how far input j gets from a centre.
func (b box) reach(j int, centre float64) float64 { return max(centre-b.low[j], b.high[j]-centre) }

// roundCentre returns a round number near the middle of each input.
func (b box) roundCentre() []float64 {
	centre := slices.Clone(b.low)
	for j, low := range b.low {
		centre[j] = roundUnits(low, b.high[j]).Centre
	}
	return centre
}

// tolerance returns by how much another form of the line may miss it at the fitted points.
func (l Line) tolerance(s *sample) float64 {
	values := make([]float64, len(s.used))
	for j, in := range s.inputs() {
		for k, v := range in.values {
			values[k] += l.Weights[j] * (v - l.Centre[j])
		}
	}
	if spread := floats.Max(values) - floats.Min(values); spread > 0 {
		return sampledMiss * spread
	}
	return sampledMiss * math.Abs(l.Intercept+values[0])
}

// miss bounds how far other lies from l within a box. It includes the rounding of other's terms,
// but not that of a constant which both share.
func (l Line) miss(other Line, b box) float64 {
	miss := math.Abs(other.At(b.low...) - l.At(b.low...))
	for j, w := range other.Weights {
		miss += math.Abs(w-l.Weights[j])*(b.high[j]-b.low[j]) + num.Epsilon*math.Abs(w)*b.reach(j, other.Centre[j])
	}
	return miss
}

// adoptLine sets Line and Intercept, and Weights if they still give the line.
func (r *Result) adoptLine(l Line) {
	b := r.sample.box()
	plain := l.centredOn(make([]float64, len(l.Weights)))
	r.Line, r.Intercept = new(l.centredOn(b.roundCentre())), plain.Intercept
	if !(l.miss(plain, b) > l.tolerance(r.sample)+2*num.Epsilon*math.Abs(l.Intercept)) {
		r.Weights = slices.Clone(l.Weights)
		return
	}
	r.warn(WarnWeightsLeftOut, "The inputs lie so far from 0 that plain weights and an intercept would miss "+
		"the fit, so the weights are left out. Use its centred line instead.")
}

// ShortLine returns Line in a form to show: with the fewest digits, at least 3, that keep f to 1e-3
// of its range over the fitted points. Its Centre is 0 where that is short, and must be printed in
// full where it is not. It reports false if the result has no Line.
func (r *Result) ShortLine() (Line, bool) {
	if r.Line == nil {
		return Line{}, false
	}
	b, tolerance := r.sample.box(), r.Line.tolerance(r.sample)
	shorten := func(l Line) (short Line, digits int) {
		round := func(v, reach float64) float64 {
			if math.Abs(v)*reach <= negligibleTerm*tolerance {
				return 0
			}
			return num.Round(v, digits)
		}
		for digits = leastDigits; digits <= allDigits; digits++ {
			short = Line{slices.Clone(l.Centre), make([]float64, len(l.Weights)), round(l.Intercept, 1)}
			for j, w := range l.Weights {
				short.Weights[j] = round(w, b.reach(j, l.Centre[j]))
			}
			if r.Line.miss(short, b) <= tolerance {
				break
			}
		}
		return short, digits
	}
	plain, needed := shorten(r.Line.centredOn(make([]float64, len(b.low))))
	if needed <= plainDigits {
		return plain, true
	}
	// An input whose range comes near 0 is left as it is.
	centre := slices.Clone(r.Line.Centre)
	for j := range centre {
		if math.Abs(centre[j]) <= remoteSpreads*(b.high[j]-b.low[j]) {
			centre[j] = 0
		}
	}
	if centred, digits := shorten(r.Line.centredOn(centre)); digits < needed || r.Weights == nil {
		return centred, true
	}
	return plain, true
}
