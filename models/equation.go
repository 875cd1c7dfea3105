package models

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

// Equation is the polynomial Σ Coefficients[j]·uʲ, with u = (x − Centre) / Scale.
type Equation struct {
	Centre, Scale float64
	Coefficients  []float64
}

// Equation returns the fit in a form to show: its coefficients have the fewest digits, at least 3,
// that reproduce the curve over the data to 1e-3 of its spread, or of y's if that is less. It is in plain x
// where that is short, and otherwise centred on a round number. It reports false for RBF and for an SVM.
func (r *Result) Equation() (Equation, bool) {
	p, ok := r.function.(*polynomial)
	if !ok {
		return Equation{}, false
	}
	// Left-out points count too: the curve is drawn past them.
	low, high, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, point := range r.sample.points {
		low, high, bottom, top = min(low, point.X), max(high, point.X), min(bottom, point.Y), max(top, point.Y)
	}
	whole := p.trace(low, high, top-bottom)
	fitted := p.trace(floats.Min(r.sample.x), floats.Max(r.sample.x), top-bottom)

	plain, plainDigits := p.shorten(0, 1, whole, fitted)
	if plainDigits <= 5 || low == high {
		return plain, true
	}
	scale := math.Pow10(int(math.Floor(math.Log10(high - low))))
	centre := roundTo(math.Round((low+high)/2/scale*2)*scale/2, 15)
	if scale >= 0.1 && scale <= 10 {
		scale = 1
	}
	if centred, digits := p.shorten(centre, scale, whole, fitted); digits < plainDigits {
		return centred, true
	}
	return plain, true
}

// A trace samples the curve, with the error that an equation may make there.
type trace struct {
	x, f      []float64
	tolerance float64
}

func (p *polynomial) trace(low, high, height float64) trace {
	t := trace{x: floats.Span(make([]float64, 129), low, high)}
	for _, x := range t.x {
		t.f = append(t.f, p.at(Point{X: x}))
	}
	size := floats.Norm(t.f, math.Inf(1))
	spread := floats.Max(t.f) - floats.Min(t.f)
	if spread <= 1e-14*size {
		spread = size
	} else if height > 0 {
		spread = min(spread, height) // a curve may swing far beyond the figure, which shows the points
	}
	t.tolerance = 0.9e-3 * spread // the rest is for what lies between the samples
	return t
}

// shorten returns the equation in one variable, and the digits it needs; 18 if none suffice.
func (p *polynomial) shorten(centre, scale float64, whole, fitted trace) (Equation, int) {
	exact := p.expand(centre, scale)
	reach := max(math.Abs(whole.x[0]-centre), math.Abs(whole.x[len(whole.x)-1]-centre)) / scale
	for j, c := range exact {
		if reach > 0 && math.Abs(c)*power(reach, j) <= 1e-8*fitted.tolerance {
			exact[j] = 0 // rounding noise, such as the intercept of y = 2x
		}
	}
	e := Equation{Centre: centre, Scale: scale, Coefficients: make([]float64, len(exact))}
	for digits := 3; digits <= 17; digits++ {
		for j, c := range exact {
			e.Coefficients[j] = roundTo(c, digits)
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

func roundTo(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return rounded + 0 // turns −0 into 0
}
