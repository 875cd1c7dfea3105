package chart

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"marginalia/models/notation"
	"marginalia/plots/internal/canvas"
)

const mostTicks = 50

// Tick is a labelled value on an axis.
type Tick struct {
	Value float64
	Label string
}

// Axis is one side of a chart.
type Axis struct {
	Range [2]float64
	Label string
	// Menu, if not empty, names the menu that a click on the label opens, where the page has it.
	Menu  string
	Scale notation.Scale
	// Whole keeps ticks to integers, and Mute leaves them without labels.
	Whole, Mute bool
	// Ticks, if not nil, replaces the automatic ticks.
	Ticks []Tick
}

func (a Axis) labelled() []Tick {
	if a.Mute {
		return nil
	}
	return a.Ticks
}

// ticks returns as many round ticks as fit along a length. gonum/plot's own ticker
// hangs, panics or repeats labels on the extreme ranges that users' data can have.
func (a Axis) ticks(length vg.Length, horizontal bool) []Tick {
	if a.Ticks != nil {
		return a.Ticks
	}
	spacing := vg.Length(52)
	if horizontal {
		spacing = 66
	}
	count := max(2, float64(length/spacing))
	// A lone tick gives no scale, so a short axis is allowed closer ones.
	ticks := a.atMost(count)
	for most := 2 * count; count < most && len(ticks) < 2; ticks = a.atMost(count) {
		count *= 1.25
	}
	fit := func(ticks []Tick) bool {
		return !horizontal || len(ticks) < 2 || widest(ticks)+10 < length*vg.Length(closest(ticks)/span(a.Range))
	}
	for ; ; count *= 0.7 {
		if fit(ticks) {
			return ticks
		}
		if fewer := a.atMost(0.7 * count); len(fewer) >= 2 && count >= 1.5 {
			ticks = fewer
		} else if ends := []Tick{ticks[0], ticks[len(ticks)-1]}; fit(ends) {
			return ends
		} else {
			return ticks[:1]
		}
	}
}

func closest(ticks []Tick) float64 {
	gap := math.Inf(1)
	for i := 1; i < len(ticks); i++ {
		gap = min(gap, ticks[i].Value-ticks[i-1].Value)
	}
	return gap
}

func widest(ticks []Tick) (width vg.Length) {
	for _, tick := range ticks {
		width = max(width, canvas.Width(tick.Label, canvas.TextStyle{Size: TextSize}))
	}
	return width
}

func (a Axis) atMost(count float64) (ticks []Tick) {
	low, high := a.Range[0], a.Range[1]
	rough := max((high-low)/count, 4e-16*max(math.Abs(low), math.Abs(high)))
	switch {
	case a.Scale == notation.Dates && rough < 0.6 && low > 1 && high < 9999:
		return dateTicks(low, high, rough)
	case a.Scale == notation.Hours && rough < 24:
		return clockTicks(low, high, rough)
	case a.Scale == notation.Log && rough < 0.3 && max(-low, high) < 300:
		return ticksWithinDecades(low, high, count)
	case a.Whole || a.Scale != notation.Plain:
		rough = max(rough, 1)
	}
	power := int(math.Floor(math.Log10(rough)))
	unit := 10.0
	for _, u := range []float64{5, 2, 1} {
		if u*math.Pow10(power)*1.2 >= rough {
			unit = u
		}
	}
	if unit == 10 {
		unit, power = 1, power+1
	}
	step := unit * math.Pow10(power)
	for i := 0.0; i < mostTicks; i++ {
		value := (math.Ceil(low/step-1e-9) + i) * step
		if value > high+1e-9*step {
			break
		}
		ticks = append(ticks, Tick{Value: min(max(value, low), high), Label: a.label(value, power)})
	}
	return ticks
}

// label writes a value down to the digit of the given power of ten.
func (a Axis) label(value float64, power int) string {
	if a.Scale == notation.Hours {
		return notation.Clock(value, false)
	}
	if a.Scale == notation.Log {
		return notation.Number(math.Pow(10, value), 1)
	}
	if value == 0 {
		return "0"
	}
	if power < -6 || power > 5 {
		digits := int(math.Floor(math.Log10(math.Abs(value))+1e-9)) - power + 1
		return notation.Number(value, min(max(digits, 1), 17))
	}
	return strings.Replace(strconv.FormatFloat(value, 'f', max(0, -power), 64), "-", "−", 1)
}

// ticksWithinDecades marks 1, 2 and 5 in each decade of a logarithmic axis, or within one decade, even steps.
func ticksWithinDecades(low, high, count float64) (ticks []Tick) {
	if high-low < 1 {
		ticks = Axis{Range: [2]float64{math.Pow(10, low), math.Pow(10, high)}}.atMost(count)
		for i := range ticks {
			ticks[i].Value = min(max(math.Log10(ticks[i].Value), low), high)
		}
		return ticks
	}
	for decade := math.Floor(low); decade <= high; decade++ {
		for _, digit := range []float64{1, 2, 5} {
			if value := decade + math.Log10(digit); value >= low && value <= high {
				ticks = append(ticks, Tick{Value: value, Label: notation.Number(math.Pow(10, value), 1)})
			}
		}
	}
	return ticks
}
