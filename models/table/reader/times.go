package reader

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/notation"
	"marginalia/models/table"
)

func (c *column) asTimes(h habits) bool {
	c.read = c.number
	bare := extentOf(c.valuesOf(c.numbers))
	var open, fixed []string // 3:45 may be hours or minutes, unlike 3:45:00, 3:45.2 and 3:45 PM
	stopwatch := false
	for _, cell := range c.times {
		short := strings.Count(cell, ":") == 1 && !hasHalf(cell)
		if short && !strings.ContainsAny(cell, ".,") {
			open = append(open, cell)
		} else {
			fixed, stopwatch = append(fixed, cell), stopwatch || short
		}
	}
	underAMinute := bare.low >= 0 && bare.high < 60 && (stopwatch || 4*len(c.times) >= len(c.numbers))
	if len(c.times) <= 10*countFunc(c.words, spelling.IsRatio) || len(c.times) <= len(c.numbers) && !underAMinute {
		return false
	}
	c.kind, c.read, c.unreadable = table.Time, spelling.Clock, "is not a time"
	asHours, whole := extentOf(c.valuesOf(open)), extentOf(c.valuesOf(fixed))
	// Beside 1:19:05, 24:30 is less than an hour. Beside 8:30:15, 9:00 is not.
	minutes := stopwatch || len(fixed) > 0 && asHours.high > 2*whole.low &&
		(whole.low < 6 || whole.low < 12 && asHours.high > hoursADay) &&
		!slices.ContainsFunc(fixed, hasHalf)
	if minutes && !h.Overrules(readMinutes) || !minutes && h.Overrules(readTimes) {
		c.convention = spelling.MinutesFirst
	}
	switch {
	case len(open) == 0:
	case minutes && !h.Overrules(readMinutes):
		c.note(readMinutes, "In %s, %s stands beside %s, and was read as minutes and seconds.", quote(open[0]),
			quote(fixed[0]))
	case !minutes && !h.Overrules(readTimes):
		c.note(readTimes, "In %s, %s was read as hours and minutes.", quote(open[0]))
	}
	// A bare number is the smaller unit, as 59.02 is beside 1:03.90, unless it is like the larger: 8 beside 8:30.
	if smaller := stopwatch || len(open) > 0 && bare.high > 3*asHours.high; len(c.numbers) > 0 && underAMinute {
		c.readBareTimes(smaller, stopwatch)
	}
	if !h.verbatim {
		c.findWrap(h)
	}
	return true
}

// hasHalf says whether a time has AM or PM.
func hasHalf(cell string) bool { return strings.ContainsAny(cell, "mM") }

func (c *column) readBareTimes(smaller, stopwatch bool) {
	perHour := 1.0
	if c.convention == spelling.MinutesFirst || stopwatch {
		perHour = 60
	}
	if smaller {
		perHour *= 60
	}
	c.read = func(cell string) spelling.Candidates {
		if number := c.number(cell); number.Valid() {
			return spelling.Unanimous(number.Under(spelling.DecimalPoint) / perHour)
		}
		return spelling.Clock(cell)
	}
	c.note("bare_time", "In %s, %s stands among times, and was read as %s.", quote(c.numbers[0]),
		map[float64]string{1: "hours", 60: "minutes", 3600: "seconds"}[perHour])
}

// A wrap makes the times before some hour later by so many hours. Its zero value changes none.
type wrap struct{ before, by float64 }

// of rounds, so that 0:20 becomes the very number that 24:20 is read as.
func (w wrap) of(hours float64) float64 {
	if w.by == 0 || hours >= w.before {
		return hours
	}
	return math.Round((hours+w.by)*3600e6) / 1e6 / 3600
}

const hoursADay, noon = 24, 12

var (
	nightName    = regexp.MustCompile(`(?i)bed|asleep|night|nacht|lights|onset`)
	durationName = regexp.MustCompile(`(?i)dura[tc]|dauer|durée|elapsed|(?:^|\PL)(?:length|laps?|splits?|pace|` +
		`took|taken|spent|delay|wait(?:ing)?|total|hours|hrs|minutes|mins?|mm:ss|` +
		`(?:run|race|screen|up|down).?time)(?:\PL|$)`)
)

// findWrap lets times count on past noon or midnight, where chance cannot explain how close together that brings them.
// Otherwise it only says that they may.
func (c *column) findWrap(h habits) {
	const unlikely = 1e-3
	times, halves := c.valuesOf(c.times), slices.ContainsFunc(c.times, hasHalf)
	if slices.IsSorted(times) || !halves && (durationName.MatchString(c.title) ||
		c.convention == spelling.MinutesFirst) {
		return
	}
	w, code, passes := wrap{noon, hoursADay}, readMidnight, "midnight"
	if e := extentOf(times); !halves && e.low >= 1 && e.high < noon+1 {
		w, code, passes = wrap{times[0], noon}, readNoon, "noon"
	}
	moved, first := mapped(times, w.of), slices.IndexFunc(times, func(t float64) bool { return t < w.before })
	example := c.times[max(first, 0)]
	if first < 0 || h.Overrules(code) || code == readMidnight && !isNight(times, halves) ||
		code == readNoon && (len(times) < 4 || !slices.IsSorted(moved) || example[0] == '0' ||
			moved[first]-moved[first-1] > 4) {
		return
	}
	certain := closeness(moved, w.by) <= unlikely || code == readMidnight && nightName.MatchString(c.title)
	switch hours := notation.Hours.Typed(moved[first]); {
	case certain:
		c.wrap = w
		c.note(code, "%s runs on past %s, so %s is %s.", passes, quote(example), hours)
	case h.Overrules(keptTimes):
		c.wrap = w
	default:
		c.note(keptTimes, "%s may run on past %s, where %s would be %s. It was read as written.", passes,
			quote(example), hours)
	}
}

// isNight says whether times come close to midnight from both sides, leave the day empty, and do not rise from 0:00.
func isNight(times []float64, halves bool) bool {
	const widestNightGap, narrowestDayGap, emptyAroundNoon = 5, 10, 2
	morning := extentOf(keep(times, func(t float64) bool { return t < noon }))
	evening := extentOf(keep(times, func(t float64) bool { return t >= noon }))
	elapsed := !halves && morning.low == 0 && (times[0] == 0 && times[1] < noon || evening.high == hoursADay)
	return !elapsed && morning.low >= 0 && evening.high <= hoursADay &&
		morning.low+hoursADay-evening.high <= widestNightGap && evening.low-morning.high >= narrowestDayGap &&
		morning.high <= noon-emptyAroundNoon && evening.low >= noon+emptyAroundNoon
}

// closeness is the chance that n times, drawn evenly round a dial, lie within a share s of it: n·sⁿ⁻¹, and 1/n! of that
// if they are also in order. Four or more in equal steps are no chance at all.
func closeness(times []float64, dial float64) float64 {
	n, even := float64(len(times)), len(times) >= 4
	chance := n * math.Pow(extentOf(times).width()/dial, n-1)
	if !slices.IsSorted(times) {
		return chance
	}
	for i := 2; i < len(times); i++ {
		even = even && math.Abs(times[i]-times[i-1]-times[1]+times[0]) < 1e-9
	}
	if even {
		return 0
	}
	return chance / math.Gamma(n+1)
}
