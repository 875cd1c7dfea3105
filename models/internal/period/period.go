// Package period finds the distance after which a series repeats.
package period

import (
	"cmp"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"marginalia/models/internal/dense"
	"marginalia/models/internal/num"
	"marginalia/models/internal/param"
	"marginalia/models/lists"
)

const (
	// fewestPoints is the least number that can show a cycle.
	fewestPoints = 6
	// oversampling is how many frequencies of the spectrum fall within the width of one peak.
	oversampling = 4
	// mostPeaks is how many of the spectrum's peaks are tried.
	mostPeaks = 5
	// A fit has up to mostHarmonics, and one for each pointsPerHarmonic points.
	mostHarmonics, pointsPerHarmonic = 3, 12
	// Rounding the period may shift the series' far end by mostDrift of a cycle, and add allowedLoss to the squares.
	mostDrift, allowedLoss = 0.05, 0.01
)

// A series holds y, less its trend, against a time t from 0 to 1.
type series struct{ t, y []float64 }

// Find returns the period whose harmonics, with a linear trend, fit y best. It tries the highest peaks of
// the spectrum, and their multiples. Where no cycle can show, the period is twice the range of x, or 1.
func Find(x, y []float64) float64 {
	s, span := newSeries(x, y)
	if span < param.Smallest {
		return 1
	}
	peaks := s.peaks()
	if peaks == nil {
		return num.Round(2*span, 2)
	}
	harmonics := min(max(len(s.t)/pointsPerHarmonic, 1), mostHarmonics)
	best, least := peaks[0], math.Inf(1)
	for _, peak := range peaks {
		if squares := s.squares(peak, 1); squares < least {
			best, least = peak, squares
		}
	}
	best = s.refine(s.refine(best, 1.0/oversampling, 1), 0.25/oversampling, harmonics)
	// The highest peak may be a harmonic, as with two rush hours a day.
	cycles, used, least := best, harmonics, s.score(best, harmonics)
	for multiple := 2; multiple <= 3 && best >= 2*float64(multiple); multiple++ {
		if len(s.t) < pointsPerHarmonic*harmonics*multiple {
			break
		}
		if score := s.score(best/float64(multiple), harmonics*multiple); score < least {
			cycles, used, least = best/float64(multiple), harmonics*multiple, score
		}
	}
	period, squares := max(span/cycles, param.Smallest), s.squares(cycles, used)
	for digits := 1; ; digits++ {
		short := num.Round(period, digits)
		if short == period ||
			math.Abs(short-period) <= mostDrift*period/best && s.squares(span/short, used) <= (1+allowedLoss)*squares {
			return short
		}
	}
}

// newSeries sorts the points, and leaves out any that lie far from the rest in x.
func newSeries(x, y []float64) (s series, span float64) {
	order := num.Indices(len(x))
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(x[i], x[j]), cmp.Compare(y[i], y[j])) })
	low, high := x[order[len(x)/10]], x[order[len(x)-1-len(x)/10]]
	order = slices.DeleteFunc(order, func(i int) bool {
		return high > low && (low-x[i] > 2*(high-low) || x[i]-high > 2*(high-low))
	})
	s = series{num.Pick(x, order), num.Pick(y, order)}
	first, span := s.t[0], s.t[len(order)-1]-s.t[0]
	mean, sd := num.MeanAndDeviation(s.y)
	for i := range s.t {
		s.t[i], s.y[i] = (s.t[i]-first)/span, (s.y[i]-mean)/cmp.Or(sd, 1)
	}
	level, slope := stat.LinearRegression(s.t, s.y, nil, false)
	floats.AddScaled(s.y, -slope, s.t)
	floats.AddConst(-level, s.y)
	return s, span
}

// peaks returns the numbers of cycles at which the spectrum is highest, from about 1 up to half the distinct t.
func (s series) peaks() (cycles []float64) {
	distinct := len(slices.Compact(slices.Clone(s.t)))
	if distinct < fewestPoints || !(floats.Norm(s.y, math.Inf(1)) > 1e-9) {
		return nil
	}
	cells := 2 << bits.Len(uint(distinct))
	binned := make([]float64, oversampling*cells)
	for i, t := range s.t {
		binned[int(math.Round(t*float64(cells)))] += s.y[i]
	}
	power := make([]float64, oversampling*(distinct-1)/2+2)
	for k, c := range fourier.NewFFT(len(binned)).Coefficients(nil, binned)[:len(power)] {
		power[k] = cmplx.Abs(c)
	}
	var tops []int
	for k := oversampling - 1; k+1 < len(power); k++ {
		if power[k] >= power[k-1] && power[k] > power[k+1] {
			tops = append(tops, k)
		}
	}
	slices.SortStableFunc(tops, func(j, k int) int { return cmp.Compare(power[k], power[j]) })
	return lists.Map(tops[:min(len(tops), mostPeaks)], func(k int) float64 { return float64(k) / oversampling })
}

// squares returns what is left by a trend and some harmonics of this many cycles.
func (s series) squares(cycles float64, harmonics int) float64 {
	fit, row := dense.NewTriangle(2+2*harmonics), make([]float64, 3+2*harmonics)
	for i, t := range s.t {
		sin, cos := math.Sincos(2 * math.Pi * cycles * t)
		row[0], row[1], row[len(row)-1] = 1, t, s.y[i]
		for j, wave := 1, complex(cos, sin); j <= harmonics; j, wave = j+1, wave*complex(cos, sin) {
			row[2*j], row[2*j+1] = real(wave), imag(wave)
		}
		fit.Add(row)
	}
	return fit.Squares
}

// score is the Bayesian information criterion. Its floor keeps the rounding of an exact fit from deciding.
func (s series) score(cycles float64, harmonics int) float64 {
	const floor = 1e-4
	n := float64(len(s.t))
	return n*math.Log(s.squares(cycles, harmonics)/n+floor) + 2*float64(harmonics)*math.Log(n)
}

// refine looks for the best number of cycles within some reach, by golden sections.
func (s series) refine(cycles, reach float64, harmonics int) float64 {
	const steps = 12
	far, inner := cycles-reach, cycles+reach*(2/math.Phi-1)
	near, least := cycles+reach, s.squares(inner, harmonics)
	for range steps {
		trial := far + near - inner
		if squares := s.squares(trial, harmonics); squares < least {
			near, inner, least = inner, trial, squares
		} else {
			far, near = near, trial
		}
	}
	return inner
}
