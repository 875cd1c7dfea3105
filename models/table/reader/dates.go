package reader

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

func spellDate(year float64) string { return notation.Time(year).Format("2 January 2006") }

func (c *column) readDates(read func(cell string) spelling.Candidates) {
	c.kind, c.read, c.unreadable = table.Date, read, "is not a date"
}

// asSpans reads 2005-06 or 2001-03 as the year in which it starts, if the spans are alike or some can be no months.
func (c *column) asSpans(h habits) bool {
	if len(c.dates) <= len(c.numbers) || len(c.classes) < 2 || h.Overrules(readSeasons) {
		return false
	}
	alike, adjoin, months := true, true, true
	var above, length int
	for i, cell := range c.dates {
		first, last, ok := spelling.Span(cell)
		if !ok {
			return false
		}
		alike, adjoin = alike && (i == 0 || last-first == length), adjoin && (i == 0 || first == above+1)
		months, above, length = months && spelling.Date(cell).Valid(), last, last-first
	}
	if months && !alike && !adjoin {
		return false
	}
	c.kind, c.seasonal, c.unreadable = table.Number, true, "is not a span of years"
	c.read = func(cell string) spelling.Candidates {
		first, _, ok := spelling.Span(cell)
		return spelling.If(float64(first), ok)
	}
	c.note(readSeasons, "%s holds spans of years, each read as the year in which it starts: %s is %s.",
		quote(c.dates[0]), c.spell(c.dates[0]))
	return true
}

// asDays reads Mar 10, Mar 17 as days of this year. Spreadsheets write months as Mar-10, and Dec 10, Jan 11 are months.
func (c *column) asDays(h habits) bool {
	var days []time.Time
	for _, cell := range c.dates {
		day, ok := spelling.DayOfYear(cell)
		if !ok {
			return false
		}
		days = append(days, day)
	}
	if len(days) <= len(c.numbers) {
		return false
	}
	hyphen, months, newYear, year := strings.Contains(c.dates[0], "-"), true, 0, cmp.Or(h.thisYear, time.Now().Year())
	for i := 1; i < len(days); i++ {
		step, back := days[i].Day()-days[i-1].Day(), days[i-1].Month()-days[i].Month()
		nextYear := step == 1 && (back > 0 || hyphen)
		if months = months && (nextYear || step == 0 || hyphen && back != 0); back > 6 {
			newYear++
		}
	}
	first, last := days[0], days[len(days)-1]
	months = months && (hyphen || first.Day() != last.Day())
	if couldBeMonths := spelling.Date(c.dates[0]).Valid(); couldBeMonths && (months || h.Overrules(readDays)) {
		return false
	}
	// A log that runs on over New Year ends in this year.
	before := func(day time.Time) int {
		if newYear == 1 && last.Before(first) && !day.Before(first) {
			return 1
		}
		return 0
	}
	for leap, _ := spelling.DayOfYear("Feb 29"); slices.Contains(days, leap) && (year-before(leap))%4 != 0; {
		year--
	}
	c.readDates(func(cell string) spelling.Candidates {
		day, ok := spelling.DayOfYear(cell)
		return spelling.If(notation.DecimalYear(day.AddDate(year-before(day)-day.Year(), 0, 0)), ok)
	})
	c.note(readDays, "The dates in %s have no year, so %s was read as %s.", quote(c.dates[0]),
		spellDate(c.read(c.dates[0]).Value[0]))
	return true
}

func (c *column) asDates(h habits) bool {
	if len(c.dates) <= len(c.numbers) || len(c.dates) < len(c.times) {
		return false
	}
	var order evidence
	var years []int
	short := ""
	for _, cell := range c.dates {
		d := spelling.Date(cell)
		if order.add(d.Candidates, cell); d.ShortYear && d.Valid() {
			years, short = append(years, d.YearDigits), cmp.Or(short, cell)
		}
	}
	firstYear := centuryOf(years, h.Options)
	c.readDates(func(cell string) spelling.Candidates { return spelling.DateFrom(cell, firstYear).Candidates })

	usualMark, usual, cell := spelling.DecimalPoint, spelling.MonthFirst, order.ambiguous
	if h.separator == ';' {
		usualMark = spelling.DecimalComma
	}
	if mark, _ := h.marks.verdict(usualMark); mark == spelling.DecimalComma || !strings.Contains(cell, "/") {
		usual = spelling.DayFirst
	}
	convention, sure := order.verdict(usual)
	if c.convention, c.strict = convention, true; h.DateOrder != "" {
		c.convention, sure = slices.Index([]string{"dmy", "mdy"}, h.DateOrder), true
	}
	if r := c.read(cell); cell != "" && !sure {
		c.note("ambiguous_date", "In %s, %s was read as %s. If it means %s, set the date order to %s.", quote(cell),
			spellDate(r.Under(c.convention)), spellDate(r.Under(1-c.convention)), []string{"mdy", "dmy"}[c.convention])
	}
	if short != "" && !h.Overrules(readShortYears) {
		c.note(readShortYears, "In %s the years have two digits, and %s was read as %s.", quote(short),
			spellDate(c.read(short).Under(c.convention)))
	}
	return true
}

// centuryOf starts the hundred years in which years of two digits lie. Those end with this year, unless that
// would tear a run of years apart: the run then stays whole, and may reach a little into the future.
func centuryOf(short []int, opts Options) int {
	const nearFuture, clearGap = 5, 3
	now := cmp.Or(opts.thisYear, time.Now().Year())
	years := lists.Map(lists.Distinct(short), func(digits int) int { return now - (now-digits)%100 })
	slices.Sort(years)
	if years == nil {
		return now - 99
	}
	first, last := years[0], years[len(years)-1]
	widest := clearGap * (first + 100 - last)
	for i, year := range years[1:] {
		if gap := year - years[i]; gap > widest {
			widest, first, last = gap, year, years[i]+100
		}
	}
	if last > now+nearFuture {
		first -= 100
	}
	switch {
	case !opts.Overrules(readShortYears):
		return first
	case first < now-now%100:
		return first + 100
	}
	return first - 100
}

var timeName = regexp.MustCompile(`(?i)month|date|period|time|^y+m+$|monat|datum|mois|^mes$`)

// serialDate reads a spreadsheet's count of days, from the 1950s to the 2060s.
func serialDate(cell string) (float64, bool) {
	days := spelling.Integer(cell)
	date := time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC)
	return notation.DecimalYear(date), days >= 20_000 && days < 60_000
}

// asCompactDates doubts six digits, which a few prices can fit by chance, unless their name or their closeness bears
// them out. Five are a count of days only in a column called date.
func (c *column) asCompactDates(h habits) bool {
	var dates []float64
	read := spelling.CompactDate
	if len(c.numbers) > 0 && len(c.numbers[0]) == len("44259") && c.isNamed([]string{"date", "datum", "fecha"}) {
		read = serialDate
	}
	for _, cell := range c.numbers {
		date, ok := read(cell)
		if !ok || len(cell) != len(c.numbers[0]) {
			return false
		}
		dates = append(dates, date)
	}
	doubtful := !timeName.MatchString(c.title) && extentOf(dates).width() >= float64(len(dates))
	if len(dates) < 2 || h.exported || c.isIdentifier() || h.Overrules(readCompact) ||
		len(c.numbers[0]) == len("202010") && doubtful {
		return false
	}
	c.readDates(func(cell string) spelling.Candidates { return spelling.If(read(cell)) })
	c.note(readCompact, "%s was read as dates: %s is %s.", quote(c.numbers[0]), spellDate(dates[0]))
	return true
}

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
	if len(c.times) <= 10*lists.Count(c.words, spelling.IsRatio) || len(c.times) <= len(c.numbers) && !underAMinute {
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
	moved, first := lists.Map(times, w.of), slices.IndexFunc(times, func(t float64) bool { return t < w.before })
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
	morning := extentOf(lists.Keep(times, func(t float64) bool { return t < noon }))
	evening := extentOf(lists.Keep(times, func(t float64) bool { return t >= noon }))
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
