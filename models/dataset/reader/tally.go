package reader

import (
	"math"
	"slices"
)

// moments describe the numbers of a column (Welford's method).
type moments struct {
	extent
	sum, mean, squares float64 // squares is Σ (v − mean)²
	decimals           int
}

func (m *moments) add(v float64) {
	m.extent.add(v)
	step := v - m.mean
	m.sum += v
	m.mean += step / float64(m.count)
	m.squares += step * (v - m.mean)
	m.decimals = decimalsOf(v, m.decimals)
}

func (m moments) variance(lost int) float64 { return m.squares / float64(m.count-lost) }
func (m moments) deviation() float64        { return math.Sqrt(m.variance(1)) }

// decimalsOf counts the decimals that v needs, from least on.
func decimalsOf(v float64, least int) int {
	const most, noise = 9, 1e-13
	for ; least < most; least++ {
		if scaled := v * math.Pow10(least); math.Abs(scaled-math.Round(scaled)) <= noise*math.Abs(scaled) {
			break
		}
	}
	return least
}

// tally describes the rows of a table: each column, and the line through the first two.
type tally struct {
	rows    int
	columns []moments
	x, y    moments // of the rows that have both
	product float64 // Σ (x − mean)(y − mean)
}

// add passes over a value that is NaN.
func (t *tally) add(values []float64) {
	t.rows++
	for j, v := range values {
		if !math.IsNaN(v) {
			t.columns[j].add(v)
		}
	}
	if x, y := values[0], values[1]; !math.IsNaN(x + y) {
		step := x - t.x.mean
		t.x.add(x)
		t.y.add(y)
		t.product += step * (y - t.y.mean)
	}
}

// with returns a tally of these rows and some more.
func (t tally) with(entries ...[]entry) tally {
	t.columns = slices.Clone(t.columns)
	for _, e := range slices.Concat(entries...) {
		t.add(e.values)
	}
	return t
}

// isBrokenBy says whether a row lies far from the others or off their line, or is finer than they are.
func (t tally) isBrokenBy(values []float64) bool {
	const farRanges, offDeviations, offShare = 3, 3, 0.05
	finer := 0
	for j, m := range t.columns {
		if m.width() > 0 && m.gap(values[j]) > farRanges*m.width() {
			return true
		}
		if !math.IsNaN(values[j]) && decimalsOf(values[j], 0) > m.decimals {
			finer++
		}
	}
	slope := t.product / t.x.squares
	scatter := math.Sqrt(max(0, t.y.squares-slope*t.product) / float64(t.x.count-2))
	off := math.Abs(values[1] - t.y.mean - slope*(values[0]-t.x.mean))
	return finer >= 2 || off > max(offDeviations*scatter, offShare*math.Abs(values[1]))
}

// resembles says whether a row could be one of the others: within three deviations, and with no more decimals.
func (t tally) resembles(values []float64) bool {
	for j, m := range t.columns {
		if v := values[j]; !math.IsNaN(v) && (math.Abs(v-m.mean) > 3*m.deviation() || decimalsOf(v, 0) > m.decimals) {
			return false
		}
	}
	return true
}
