package reader

import (
	"cmp"
	"strings"
	"time"

	"marginalia/models/internal/spelling"
	"marginalia/models/notation"
)

// evidence gathers what a column's cells say about the convention that they follow.
type evidence struct {
	only      [2]int // cells that can be read under just that convention
	ambiguous string // the first cell that the two read differently
}

func (e *evidence) add(r spelling.Readings, cell string) {
	switch {
	case r.Ambiguous() && e.ambiguous == "":
		e.ambiguous = cell
	case r.OK[0] && !r.OK[1]:
		e.only[0]++
	case r.OK[1] && !r.OK[0]:
		e.only[1]++
	}
}

// verdict returns the convention with more cells, or the fallback, and whether no cell disagrees.
func (e *evidence) verdict(fallback int) (convention int, sure bool) {
	if e.only[0] == e.only[1] {
		return fallback, false
	}
	if e.only[1] > e.only[0] {
		convention = 1
	}
	return convention, e.only[1-convention] == 0
}

func (a *axis) settleNumbers(file evidence, s separator, asked string, imp *Import) {
	if asked != "" {
		if a.strict = true; asked == "comma" {
			a.convention = spelling.DecimalComma
		}
		return
	}
	cell := a.seen.ambiguous
	hasComma := strings.Contains(cell, ",")
	usual := spelling.DecimalPoint
	if s == ';' && hasComma {
		usual = spelling.DecimalComma
	}
	elsewhere, agreed := file.verdict(usual)
	var sure bool
	a.convention, sure = a.seen.verdict(elsewhere)
	if a.seen.only == [2]int{} {
		// 1.234 is taken for thousands only aloud, and for a decimal silently where commas part the cells.
		sure = agreed && (hasComma || elsewhere == spelling.DecimalPoint) ||
			s == ',' && !hasComma && elsewhere == spelling.DecimalPoint
	}
	if cell != "" && !sure {
		r := spelling.Number(cell)
		imp.warn("ambiguous_number", "In %s, %s was read as %s. If it means %s, set the decimal mark to %s.",
			quote(a.name), quote(cell), spelling.FormatNumber(r.Value[a.convention]),
			spelling.FormatNumber(r.Value[1-a.convention]),
			[]string{"comma", "point"}[a.convention])
	}
}

func (a *axis) settleDates(continental bool, opts Options, imp *Import) {
	cell := a.seen.ambiguous
	usual := spelling.MonthFirst
	if continental || !strings.Contains(cell, "/") {
		usual = spelling.DayFirst
	}
	var sure bool
	a.convention, sure = a.seen.verdict(usual)
	a.strict, a.firstYear = true, a.shortYears.firstYear(opts)
	if opts.DateOrder != "" {
		a.convention, sure = map[string]int{"dmy": spelling.DayFirst, "mdy": spelling.MonthFirst}[opts.DateOrder], true
	}
	spell := func(cell string, convention int) string {
		return notation.Time(spelling.DateFrom(cell, a.firstYear).Under(convention)).Format("2 January 2006")
	}
	if cell != "" && !sure {
		imp.warn("ambiguous_date", "In %s, %s was read as %s. If it means %s, set the date order to %s.",
			quote(a.name), quote(cell), spell(cell, a.convention), spell(cell, 1-a.convention),
			[]string{"mdy", "dmy"}[a.convention])
	}
	if a.example != "" && !opts.Overrules(readShortYears) {
		imp.warn(readShortYears, "In %s the years have two digits, and %s was read as %s.",
			quote(a.name), quote(a.example), spell(a.example, a.convention))
	}
}

// shortYears says which years of two digits a column has.
type shortYears [100]bool

// firstYear starts the hundred years in which they lie. Those end with this year, unless that
// would tear a run of years apart: the run then stays whole, and may reach a little into the future.
func (s *shortYears) firstYear(opts Options) int {
	const nearFuture, clearGap = 5, 3
	now := cmp.Or(opts.thisYear, time.Now().Year())
	var years []int
	for year := now - 99; year <= now; year++ {
		if s[year%100] {
			years = append(years, year)
		}
	}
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
