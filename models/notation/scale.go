package notation

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Scale says what the numbers along an axis stand for.
type Scale int

// The scales.
const (
	Plain Scale = iota
	Dates       // decimal years
	Hours       // times of day, or durations
	Log         // base-10 logarithms
)

// Value writes what v stands for, as finely as it takes to find it in a range.
func (s Scale) Value(r [2]float64, v float64) string {
	const month = 1.0 / 12
	switch {
	case s == Log:
		return Number(math.Pow(10, v), 4)
	case s == Hours:
		return Clock(v, r[1]-r[0] < 1)
	case s == Plain || v < 1 || v >= 9999:
		return Number(v, max(4, DigitsWithin(r, v)))
	case r[1]-r[0] < month:
		return Time(v).Round(time.Second).Format("2 Jan 2006 15:04:05")
	}
	return Time(v).Format("2 Jan 2006")
}

// Unit is what the numbers on an axis of dates or times count, and is empty for any other.
func (s Scale) Unit() string { return map[Scale]string{Dates: "years", Hours: "hours"}[s] }

// Typed writes what v stands for as it can be typed again: to the second, or to ten digits.
func (s Scale) Typed(v float64) string {
	switch {
	case s == Log:
		return strconv.FormatFloat(Round(math.Pow(10, v), 10), 'g', 10, 64)
	case s == Hours:
		return strings.TrimSuffix(Clock(v, true), ":00")
	case s == Dates && v >= 1000 && v < 9999:
		return strings.TrimSuffix(strings.TrimSuffix(Time(v).Round(time.Second).Format(time.DateTime), ":00"), " 00:00")
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

var (
	poweredX = regexp.MustCompile(`\bx([⁰¹²³⁴-⁹]+)`)
	bareX    = regexp.MustCompile(`(^|[ \x{a0}(])x($|[ \x{a0})/,ᵢ])`)
)

// OnScales rewrites a formula "y = … x …" of the numbers that were fitted, so that it holds for what the axes show.
func OnScales(formula string, x, y Scale) string {
	const log = "log₁₀\u00a0"
	if formula == "" {
		return ""
	}
	if x == Log {
		formula = poweredX.ReplaceAllString(bareX.ReplaceAllString(formula, "${1}"+log+"x${2}"), "("+log+"x)${1}")
	}
	if y == Log {
		formula = log + formula
	}
	for i, scale := range []Scale{x, y} {
		if unit := scale.Unit(); unit != "" {
			formula += fmt.Sprintf(", %c\u00a0in\u00a0%s", "xy"[i], unit)
		}
	}
	return formula
}

// Clock writes hours as 9:30, or with seconds as 9:30:00.
func Clock(hours float64, withSeconds bool) string {
	sign, minutes, seconds := "", math.Round(60*math.Abs(hours)), ""
	if hours < 0 {
		sign = "−"
	}
	if withSeconds {
		all := math.Round(3600 * math.Abs(hours))
		minutes, seconds = math.Floor(all/60), fmt.Sprintf(":%02.0f", math.Mod(all, 60))
	}
	return fmt.Sprintf("%s%.0f:%02.0f%s", sign, math.Floor(minutes/60), math.Mod(minutes, 60), seconds)
}

// ScaleOf returns the scale of a column from what is known of it.
func ScaleOf(isDate, isTime, isLog bool) Scale {
	switch {
	case isDate:
		return Dates
	case isTime:
		return Hours
	case isLog:
		return Log
	}
	return Plain
}
