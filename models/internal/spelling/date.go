package spelling

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"marginalia/models/notation"
)

// A zone's name alone, such as CET, is passed over: the time is then read as written.
const zonePattern = ` *(?:z|[a-z]{3,4})? *(?:([+-])(\d\d?):?(\d\d)?)?(?: \(.*\))?$`

var (
	clockPattern   = regexp.MustCompile(`^(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?[\s\pZ]*([ap]\.? ?m\.?)?` + zonePattern)
	periodPattern  = regexp.MustCompile(`^(\d{4})[- ]?([qm])(\d\d?)$|^q(\d)[- /](\d{4})$`)
	weekdayPattern = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +`)
	ordinalPattern = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	fieldsPattern  = regexp.MustCompile(`^(\d+|[a-z]+)([-/., ]*)(\d+|[a-z]+)(?:[-/., ]*(\d+))?\.?$`)
)

// Dated is a cell's decimal year with the day or the month first.
type Dated struct {
	Candidates
	ShortYear bool // the century was assumed
	// YearDigits is the year as written.
	YearDigits int
}

// Date reads 2020-03-04, 4/3/2020, 4.3.20, 4 March 2020, Mar 4, 2020, 2020-03,
// Mar 2020 and 2020Q1, with or without a time of day and a zone.
func Date(cell string) Dated { return DateFrom(cell, 2000) }

// DateFrom puts a year of two digits in the hundred years from firstYear on.
func DateFrom(cell string, firstYear int) Dated {
	if len(cell) < 6 || len(cell) > 80 || !hasDigit(cell) {
		return Dated{}
	}
	if t, err := time.Parse(time.DateOnly, cell); err == nil {
		return Dated{Candidates: Unanimous(notation.DecimalYear(t))}
	}
	text, clock, ok := cutClock(strings.ToLower(cell))
	if !ok {
		return Dated{}
	}
	year, first, second, ordered := dateFields(text)
	if len(year) != 2 && len(year) != 4 || !AllDigits(year) {
		return Dated{}
	}
	d := Dated{ShortYear: len(year) == 2, YearDigits: Integer(year)}
	if d.ShortYear {
		year = strconv.Itoa(firstYear + (d.YearDigits+100-firstYear%100)%100)
	}
	d.Value[DayFirst], d.OK[DayFirst] = calendar(year, second, first, clock)
	if ordered {
		d.Value[MonthFirst], d.OK[MonthFirst] = d.Value[DayFirst], d.OK[DayFirst]
	} else {
		d.Value[MonthFirst], d.OK[MonthFirst] = calendar(year, first, second, clock)
	}
	return d
}

// dateFields splits a date. If it is ordered, first is known to be the day and second the month.
func dateFields(text string) (year, first, second string, ordered bool) {
	if m := periodPattern.FindStringSubmatch(text); m != nil {
		month := Integer(m[3] + m[4])
		if m[2] != "m" {
			month = 3*month - 2
		}
		return m[1] + m[5], "1", strconv.Itoa(month), true
	}
	if strings.ContainsFunc(text, unicode.IsLetter) {
		text = bareDate(text)
	}
	m := fieldsPattern.FindStringSubmatch(text)
	if m == nil {
		return "", "", "", false
	}
	a, separator, b, c := m[1], m[2], m[3], m[4]
	named := !AllDigits(a) || !AllDigits(b)
	yearFirst := len(a) == 4 && AllDigits(a)
	switch {
	case !named && !isNumericDate(text, separator, c != ""):
		return "", "", "", false
	case c == "" && yearFirst:
		return a, "1", b, true
	case c == "" && (len(b) == 4 || !AllDigits(a)):
		return b, "1", a, true
	case yearFirst:
		return a, c, b, true
	case !AllDigits(a):
		return c, b, a, true
	}
	return c, a, b, named
}

// bareDate takes off a weekday, and the ending of 4th.
func bareDate(text string) string {
	return ordinalPattern.ReplaceAllString(weekdayPattern.ReplaceAllString(text, ""), "$1")
}

// isNumericDate keeps "1 2 2020" and "2020.5" from passing for dates.
func isNumericDate(text, separator string, hasDay bool) bool {
	mark := strings.TrimSpace(separator)
	if hasDay {
		return (mark == "-" || mark == "/" || mark == ".") && strings.Count(text, mark) >= 2
	}
	return separator == "-" || separator == "/"
}

// cutClock takes a time of day off a date, and returns it as the time since midnight in UTC.
func cutClock(text string) (rest string, clock time.Duration, ok bool) {
	before, _, found := strings.Cut(text, ":")
	if !found {
		return text, 0, true
	}
	before = strings.TrimRight(before, "0123456789")
	m := clockPattern.FindStringSubmatch(text[len(before):])
	if m == nil {
		return "", 0, false
	}
	hour, minute := Integer(m[1]), Integer(m[2])
	seconds, _ := time.ParseDuration("0" + strings.Replace(m[3], ",", ".", 1) + "s")
	ok = hour <= 24 && minute < 60 && seconds < 61*time.Second && (m[4] == "" || hour <= 12)
	minutes := 60*hourOfDay(hour, m[4]) + minute - 60*Integer(m[5]+m[6]) - Integer(m[5]+m[7])
	return strings.TrimRight(strings.TrimSuffix(before, " at "), "t, _"), time.Duration(minutes)*time.Minute + seconds,
		ok
}

func calendar(year, month, day string, clock time.Duration) (float64, bool) {
	t, ok := dayOf(year, month, day)
	return notation.DecimalYear(t.Add(clock)), ok
}

func dayOf(year, month, day string) (time.Time, bool) {
	m, d := monthNumber(month), Integer(day)
	t := time.Date(Integer(year), time.Month(m), d, 0, 0, 0, 0, time.UTC)
	return t, m >= 1 && m <= 12 && len(day) <= 2 && t.Day() == d
}

func monthNumber(text string) int {
	if len(text) <= 2 {
		return Integer(text)
	}
	for m := time.January; m <= time.December; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), text) {
			return int(m)
		}
	}
	return 0
}

// CompactDate reads 20200304 or 202003, which is a date only if its whole column agrees.
func CompactDate(cell string) (float64, bool) {
	if len(cell) == 6 {
		cell += "01"
	}
	if len(cell) != 8 || !AllDigits(cell) || cell < "1800" || cell > "2200" {
		return 0, false
	}
	return calendar(cell[:4], cell[4:6], cell[6:], 0)
}

// Integer is 0 for anything but an integer.
func Integer(text string) int {
	if strings.Trim(text, "+-") == "" {
		return 0 // spares an error value on every date without a zone
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0
	}
	return n
}
