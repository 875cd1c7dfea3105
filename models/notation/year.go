package notation

import (
	"math"
	"time"
)

// DecimalYear returns t's year plus the share of that year that has passed, in UTC.
func DecimalYear(t time.Time) float64 {
	year := t.UTC().Year()
	start, length := yearSpan(year)
	return float64(year) + float64(t.Sub(start))/float64(length)
}

// Time undoes DecimalYear, to the millisecond.
func Time(decimalYear float64) time.Time {
	year := math.Floor(decimalYear)
	start, length := yearSpan(int(year))
	return start.Add(time.Duration((decimalYear - year) * float64(length))).Round(time.Millisecond)
}

func yearSpan(year int) (start time.Time, length time.Duration) {
	start = time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC)
	return start, start.AddDate(1, 0, 0).Sub(start)
}
