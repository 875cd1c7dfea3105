package chart

import (
	"fmt"
	"math"
	"strings"
	"time"

	"marginalia/models/notation"
)

const day = 24 * time.Hour

// timeSteps are the round lengths of time from a second up to two weeks.
var timeSteps = []time.Duration{
	time.Second, 2 * time.Second, 5 * time.Second, 10 * time.Second, 15 * time.Second, 30 * time.Second,
	time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 15 * time.Minute, 30 * time.Minute,
	time.Hour, 2 * time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour, day, 2 * day, 4 * day, 7 * day, 14 * day,
}

// timeStep returns the least round step of at least so many hours, and how many decimals of a second it needs.
// Past two weeks it returns 0.
func timeStep(hours float64) (step time.Duration, decimals int) {
	for power, decimals := time.Nanosecond, 9; power < time.Second; power, decimals = 10*power, decimals-1 {
		for _, step := range []time.Duration{power, 2 * power, 5 * power} {
			if step.Hours() >= hours {
				return step, decimals
			}
		}
	}
	for _, step := range timeSteps {
		if step.Hours() >= hours {
			return step, 0
		}
	}
	return 0, 0
}

// dateTicks marks an axis of decimal years, about rough years apart.
func dateTicks(low, high, rough float64) (ticks []Tick) {
	start := notation.Time(low).Add(-time.Millisecond) // Time rounds
	step, decimals := timeStep(rough * 365 * 24)
	at, next, layout := start.Truncate(step), func(t time.Time) time.Time { return t.Add(step) }, time.TimeOnly
	switch {
	case step == 0:
		at, layout = time.Date(start.Year(), 1, 1, 0, 0, 0, 0, time.UTC), "Jan 2006"
		for _, months := range []int{12, 6, 3, 2, 1} {
			if float64(months) >= rough*12*0.8 {
				next = func(t time.Time) time.Time { return t.AddDate(0, months, 0) }
			}
		}
	case step >= day:
		layout = "2 Jan 2006"
	case step >= time.Minute:
		layout = "2 Jan 15:04"
	case decimals > 0:
		layout += "." + strings.Repeat("0", decimals)
	}
	for ; notation.DecimalYear(at) <= high; at = next(at) {
		if value := notation.DecimalYear(at); value >= low {
			ticks = append(ticks, Tick{Value: value, Label: at.Format(layout)})
		}
	}
	return ticks
}

// clockTicks marks an axis of hours, about rough hours apart, which is less than a day.
func clockTicks(low, high, rough float64) (ticks []Tick) {
	step, decimals := timeStep(rough)
	for i := 0.0; i < mostTicks; i++ {
		seconds := (math.Ceil(3600*low/step.Seconds()) + i) * step.Seconds()
		if seconds/3600 > high {
			break
		}
		label := notation.Clock(seconds/3600, step < time.Minute)
		if decimals > 0 {
			perSecond := math.Pow10(decimals)
			parts := math.Round(math.Abs(seconds) * perSecond)
			label = notation.Clock(math.Floor(parts/perSecond)/3600, true) +
				fmt.Sprintf(".%0*.0f", decimals, math.Mod(parts, perSecond))
			if seconds < 0 {
				label = "−" + label
			}
		}
		ticks = append(ticks, Tick{Value: seconds / 3600, Label: label})
	}
	return ticks
}
