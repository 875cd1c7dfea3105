package reader

import (
	"math"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset/internal/spelling"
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

// axis turns the cells of one column into coordinates. It observes them all,
// settles on one spelling, and then reads them.
type axis struct {
	name   string
	column int
	isDate bool
	stored bool // see table

	seen               evidence
	compact, numbers   int    // cells like 20200304, and all numbers
	percent, shortYear string // a cell of each kind, if any
	placeholder        string // a cell like -999

	convention int
	strict     bool // a cell in the other convention is refused
	isCompact  bool
}

func (a *axis) observe(cell string) {
	if a.isDate {
		d := spelling.Date(cell)
		a.seen.add(d.Readings, cell)
		if d.ShortYear && d.Valid() {
			a.shortYear = cell
		}
		return
	}
	number := a.number(cell)
	if !number.Valid() {
		return
	}
	a.seen.add(number, cell)
	a.numbers++
	if _, ok := spelling.CompactDate(cell); ok {
		a.compact++
	}
	if strings.Contains(cell, "%") {
		a.percent = cell
	}
	switch number.Under(spelling.DecimalPoint) {
	case -999, -9999, -99.99, -999.9, -999.99:
		a.placeholder = cell
	}
}

func (a *axis) number(cell string) spelling.Readings {
	if a.stored {
		if v, err := strconv.ParseFloat(cell, 64); err == nil && !math.IsNaN(v) && !math.IsInf(v, 0) {
			return spelling.Unanimous(v)
		}
	}
	return spelling.Number(cell)
}

// settle chooses the convention. file is the evidence of the decimal mark in all columns.
func (a *axis) settle(file evidence, s separator, opts Options, imp *Import) {
	usual := spelling.DecimalPoint
	if s == ';' {
		usual = spelling.DecimalComma
	}
	if a.isDate {
		mark, _ := file.verdict(usual)
		a.settleDates(mark == spelling.DecimalComma, opts.DateOrder, imp)
		return
	}
	a.settleNumbers(file, s, opts.Decimal, imp)
	if a.percent != "" {
		imp.warn("percent", "In %s the percent sign was dropped: %s is %s.", quote(a.name), quote(a.percent), spelling.FormatNumber(a.number(a.percent).Under(a.convention)))
	}
	if a.placeholder != "" {
		imp.warn("placeholder", "In %s, %s was read as a number. If it stands for a missing value, empty those cells.", quote(a.name), quote(a.placeholder))
	}
	if a.isCompact = a.numbers > 1 && a.compact == a.numbers; a.isCompact {
		imp.warn("compact_date", "%s was read as dates, written as year, month and day in eight digits.", quote(a.name))
	}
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
		sure = agreed && (hasComma || elsewhere == spelling.DecimalPoint) || s == ',' && !hasComma && elsewhere == spelling.DecimalPoint
	}
	if cell != "" && !sure {
		r := spelling.Number(cell)
		imp.warn("ambiguous_number", "In %s, %s was read as %s. If it means %s, set the decimal mark to %s.",
			quote(a.name), quote(cell), spelling.FormatNumber(r.Value[a.convention]), spelling.FormatNumber(r.Value[1-a.convention]),
			[]string{"comma", "point"}[a.convention])
	}
}

func (a *axis) settleDates(continental bool, asked string, imp *Import) {
	cell := a.seen.ambiguous
	usual := spelling.MonthFirst
	if continental || !strings.Contains(cell, "/") {
		usual = spelling.DayFirst
	}
	var sure bool
	a.convention, sure = a.seen.verdict(usual)
	a.strict = true
	if asked != "" {
		a.convention, sure = map[string]int{"dmy": spelling.DayFirst, "mdy": spelling.MonthFirst}[asked], true
	}
	spell := func(cell string, convention int) string {
		return notation.Time(spelling.Date(cell).Under(convention)).Format("2 January 2006")
	}
	if cell != "" && !sure {
		imp.warn("ambiguous_date", "In %s, %s was read as %s. If it means %s, set the date order to %s.",
			quote(a.name), quote(cell), spell(cell, a.convention), spell(cell, 1-a.convention), []string{"mdy", "dmy"}[a.convention])
	}
	if a.shortYear != "" {
		imp.warn("short_year", "In %s, %s was read as %s. If that is wrong, write the years with four digits.",
			quote(a.name), quote(a.shortYear), spell(a.shortYear, a.convention))
	}
}

// What can be wrong with a cell, as the end of a sentence about it.
const (
	notGiven   = "is missing"
	notNumber  = "is not a number"
	notDate    = "is not a date"
	otherMark  = "has the other decimal mark"
	otherOrder = "has day and month in the other order"
	tooBig     = "is larger than 1e15"
)

func (a *axis) read(cell string) (v float64, problem string) {
	var r spelling.Readings
	unreadable, otherConvention := notNumber, otherMark
	switch {
	case a.isDate:
		r, unreadable, otherConvention = spelling.Date(cell).Readings, notDate, otherOrder
	case a.isCompact:
		if v, ok := spelling.CompactDate(cell); ok {
			return v, ""
		}
	default:
		r = a.number(cell)
	}
	switch v = r.Under(a.convention); {
	case !r.Valid() && spelling.IsMissing(cell):
		return 0, notGiven
	case !r.Valid():
		return 0, unreadable
	case a.strict && !r.OK[a.convention]:
		return 0, otherConvention
	case math.Abs(v) > models.MaxCoordinate:
		return 0, tooBig
	}
	return v, ""
}

func (a *axis) explain(cell, problem string) string {
	if problem == notGiven {
		return quote(a.name) + " " + problem
	}
	return quote(cell) + " in " + quote(a.name) + " " + problem
}
