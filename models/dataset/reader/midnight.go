package reader

import (
	"math"
	"regexp"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/notation"
)

// Times cluster round midnight if they come close to it from both sides and leave the day empty. All are in hours.
const (
	hoursADay, noon  = 24, 12
	widestNightGap   = 5  // from the last time before midnight to the first after it
	narrowestDayGap  = 10 // from the last in the morning to the first in the evening
	emptyAroundNoon  = 2
	microsecondsHour = 3600e6
)

var durationName = regexp.MustCompile(`(?i)dura[tc]|dauer|durée|elapsed|(?:^|\PL)(?:length|laps?|splits?|pace|` +
	`took|taken|spent|delay|wait(?:ing)?|total|hours|hrs|minutes|mins?|mm:ss|(?:run|race|screen|up|down).?time)(?:\PL|$)`)

// night gathers the times of a column on either side of noon.
type night struct {
	morning, evening extent
	example          string // the first cell of the morning
	amPM             bool   // some cell says so, and is no duration
}

func (n *night) add(hours float64, cell string) {
	n.amPM = n.amPM || strings.ContainsAny(cell, "mM")
	if hours >= noon {
		n.evening.add(hours)
		return
	}
	if n.morning.add(hours); n.example == "" {
		n.example = cell
	}
}

func (n *night) crossesMidnight(name string) bool {
	morning, evening := n.morning, n.evening
	ofDay := morning.low >= 0 && evening.high <= hoursADay && (n.amPM || !durationName.MatchString(name))
	return ofDay && morning.count > 0 && evening.count > 0 &&
		morning.low+hoursADay-evening.high <= widestNightGap && evening.low-morning.high >= narrowestDayGap &&
		morning.high <= noon-emptyAroundNoon && evening.low >= noon+emptyAroundNoon
}

// A wrap makes the times before some hour later by so many hours. Its zero value changes none.
type wrap struct{ before, by float64 }

// of rounds, so that 0:20 becomes the very number that 24:20 is read as.
func (w wrap) of(hours float64) float64 {
	if w.by == 0 || hours >= w.before {
		return hours
	}
	return math.Round((hours+w.by)*microsecondsHour) / 1e6 / 3600
}

func (a *axis) observeTime(cell string) {
	time := spelling.Clock(cell)
	if !time.Valid() {
		return
	}
	if a.example == "" && time.Ambiguous() {
		a.example = cell
	}
	a.dial.add(time.Under(spelling.HoursFirst), cell)
	for convention := range a.nights {
		a.nights[convention].add(time.Under(convention), cell)
	}
}

func (a *axis) settleTimes(opts Options, imp *Import) {
	if opts.Overrules(readTimes) {
		a.convention = spelling.MinutesFirst
	} else if a.example != "" {
		imp.warn(readTimes, "In %s, %s was read as hours and minutes.", quote(a.name), quote(a.example))
	}
	n := &a.nights[a.convention]
	switch {
	case a.verbatim:
	case !opts.Overrules(readNoon) && !opts.Overrules(readTimes) && a.dial.passesNoon(a.name):
		a.wrap = wrap{before: a.dial.first, by: noon}
		hours, _ := a.value(a.dial.example)
		imp.warn(readNoon, "%s runs on past noon, so %s is %s.",
			quote(a.name), quote(a.dial.example), notation.Hours.Typed(hours))
	case !opts.Overrules(readMidnight) && n.crossesMidnight(a.name):
		a.wrap = wrap{before: noon, by: hoursADay}
		hours, _ := a.value(n.example)
		imp.warn(readMidnight, "%s runs across midnight, so its later times count on from 24:00: %s is %s.",
			quote(a.name), quote(n.example), notation.Hours.Typed(hours))
	}
}
