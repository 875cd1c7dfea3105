package spelling

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	timePattern = regexp.MustCompile(`^([-−]?)(\d{1,6})(?::([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?)?` +
		`[\s\pZ]*(?:([ap])\.? ?m\.?|h|uhr)?$`)
	ratioPattern = regexp.MustCompile(`^\d+:\d+$`)
)

// The conventions of a time with two fields, such as 3:45, as indices of Candidates.
const (
	HoursFirst = iota
	MinutesFirst
)

// Clock reads a time of day or a duration as hours: 8:30, 08:30:15, 8:30 PM, 8pm, 26:10, or 1:23.4 in minutes.
func Clock(cell string) Candidates {
	if len(cell) > 40 || !strings.ContainsAny(cell, ":mM") {
		return Candidates{}
	}
	m := timePattern.FindStringSubmatch(strings.ToLower(cell))
	if m == nil {
		return Candidates{}
	}
	sign, first, second, third, fraction, half := m[1], Integer(m[2]), Integer(m[3]), m[4], m[5], m[6]
	if half != "" && (first < 1 || first > 12) {
		return Candidates{}
	}
	first = hourOfDay(first, half)
	hours := func(wholeSeconds int) float64 {
		seconds, _ := strconv.ParseFloat(strconv.Itoa(wholeSeconds)+"."+fraction, 64) // only digits
		if sign != "" {
			seconds = 0 - seconds
		}
		return seconds / 3600
	}
	long, short := hours(3600*first+60*second+Integer(third)), hours(60*first+second)
	switch {
	case third != "" || half != "":
		return Unanimous(long)
	case fraction != "":
		return Unanimous(short)
	}
	return Candidates{[2]float64{long, short}, [2]bool{true, true}}
}

// hourOfDay applies AM or PM, if there is one.
func hourOfDay(hour int, half string) int {
	switch {
	case half == "":
		return hour
	case half[0] == 'p':
		return hour%12 + 12
	}
	return hour % 12
}

// FormatClock spells hours as h:mm:ss, with as few decimals as Clock reads back to the same number.
func FormatClock(hours float64) (text string) {
	const mostDecimals = 16
	sign := ""
	if hours < 0 {
		sign = "-"
	}
	for decimals := range mostDecimals {
		whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(hours)*3600, 'f', decimals, 64), ".")
		s := Integer(whole)
		text = strings.TrimSuffix(fmt.Sprintf("%s%d:%02d:%02d.%s", sign, s/3600, s/60%60, s%60, fraction), ".")
		if Clock(text).Under(HoursFirst) == hours {
			break
		}
	}
	return text
}

// IsRatio spots 2:1 and 1:100, which show that a column's 1:20 is no time.
func IsRatio(cell string) bool {
	return len(cell) < 20 && ratioPattern.MatchString(cell) && !Clock(cell).Valid()
}
