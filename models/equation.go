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
)

// equation returns the fit with all its digits, in a variable that is centred on the fitted points.
// It is nil for several inputs, and where a coefficient overflows.
func (p *polynomial) equation() *Equation {
	if len(p.further) > 0 {
		return nil
	}
	return exactEquation(p, p.x)
}

// An expandable is a fit that can be written in powers of x.
type expandable interface {
	at(Point) float64
	expand(x lsq.Units, further []lsq.Input) (powers, weights []float64)
}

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
	var probes []Point
	for _, i := range p.used {
		probes = append(probes, p.points[i])
	}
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

	plain, plainDigits := shortEquation(p, lsq.DataUnits, whole, fitted)
	if plainDigits <= 5 || low == high {
		return plain, true
	}
	if centred, digits := shortEquation(p, roundUnits(low, high), whole, fitted); digits < plainDigits {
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

// shortEquation returns the equation in one variable, and the digits it needs; 18 if none suffice.
func shortEquation(p expandable, u lsq.Units, whole, fitted trace) (Equation, int) {
	exact, _ := p.expand(u, nil)
	reach := max(math.Abs(whole.x[0]-u.Centre), math.Abs(whole.x[len(whole.x)-1]-u.Centre)) / u.Scale
	for j, c := range exact {
		if reach > 0 && math.Abs(c)*num.Power(reach, j) <= negligibleTerm*fitted.tolerance {
			exact[j] = 0 // rounding noise, such as the intercept of y = 2x
		}
	}
	e := Equation{Centre: u.Centre, Scale: u.Scale, Coefficients: make([]float64, len(exact))}
	for digits := 3; digits <= 17; digits++ {
		for j, c := range exact {
			e.Coefficients[j] = num.Round(c, digits)
		}
		if e.follows(whole) && e.follows(fitted) {
			return e, digits
		}
	}
	return e, 18
}

func (e Equation) follows(t trace) bool {
	for i, x := range t.x {
		var f float64
		for _, c := range slices.Backward(e.Coefficients) {
			f = f*((x-e.Centre)/e.Scale) + c
		}
		if !(math.Abs(f-t.f[i]) <= t.tolerance) {
			return false
		}
	}
	return true
}
