package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"marginalia/models/internal/num"
)

const (
	// A line is printed with leastLineDigits or more, and centred if it would need over plainLineDigits.
	leastLineDigits, plainLineDigits, allDigits = 3, 5, 17
)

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
		reach := max(math.Abs(b.low[j]-other.Centre[j]), math.Abs(b.high[j]-other.Centre[j]))
		miss += math.Abs(w-l.Weights[j])*(b.high[j]-b.low[j]) + num.Epsilon*math.Abs(w)*reach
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
		for digits = leastLineDigits; digits <= allDigits; digits++ {
			short = Line{slices.Clone(l.Centre), make([]float64, len(l.Weights)), round(l.Intercept, 1)}
			for j, w := range l.Weights {
				short.Weights[j] = round(w, max(math.Abs(b.low[j]-l.Centre[j]), math.Abs(b.high[j]-l.Centre[j])))
			}
			if r.Line.miss(short, b) <= tolerance {
				break
			}
		}
		return short, digits
	}
	plain, plainDigits := shorten(r.Line.centredOn(make([]float64, len(b.low))))
	if plainDigits <= plainLineDigits {
		return plain, true
	}
	// An input whose range comes near 0 is left as it is.
	centre := slices.Clone(r.Line.Centre)
	for j := range centre {
		if math.Abs(centre[j]) <= remoteSpreads*(b.high[j]-b.low[j]) {
			centre[j] = 0
		}
	}
	if centred, digits := shorten(r.Line.centredOn(centre)); digits < plainDigits || r.Weights == nil {
		return centred, true
	}
	return plain, true
}
