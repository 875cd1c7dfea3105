package spelling

import (
	"regexp"
	"strings"
	"time"
)

var (
	spanPattern = regexp.MustCompile(`^(\d{4}) ?[-/–] ?(\d\d|\d{4})$`)
	dayPattern  = regexp.MustCompile(`^(?:([a-z]{3,9})\.?[ -](\d\d?)|(\d\d?)\.?[ -]([a-z]{3,9})\.?)$`)
)

// Span reads 2005-06, 2005/2006 or 1990–94 as its first and last year.
func Span(cell string) (first, last int, ok bool) {
	const longest = 50
	if len(cell) < 7 || len(cell) > 13 || !AllDigits(cell[:4]) {
		return 0, 0, false
	}
	m := spanPattern.FindStringSubmatch(cell)
	if m == nil {
		return 0, 0, false
	}
	if first, last = Integer(m[1]), Integer(m[2]); len(m[2]) == 2 {
		last = first + (last+100-first%100)%100
	}
	return first, last, first >= 1500 && first <= 2200 && last > first && last-first <= longest
}

// DayOfYear reads Mar 10, March 10th or 10-Mar as a day of a leap year.
func DayOfYear(cell string) (time.Time, bool) {
	if len(cell) < 5 || len(cell) > 30 || !hasDigit(cell) {
		return time.Time{}, false
	}
	m := dayPattern.FindStringSubmatch(bareDate(strings.ToLower(cell)))
	if m == nil {
		return time.Time{}, false
	}
	return dayOf("2000", m[1]+m[4], m[2]+m[3])
}

// IsDate says whether a cell is a date, with or without its year, or a span of years.
func IsDate(cell string) bool {
	if Date(cell).Valid() {
		return true
	}
	_, _, isSpan := Span(cell)
	_, isDay := DayOfYear(cell)
	return isSpan || isDay
}
