package reader

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/notation"
)

// axis turns the cells of one column into coordinates. It observes them all,
// settles on one spelling, and then reads them.
type axis struct {
	name     string
	column   int
	form     form
	unit     string
	stored   bool // see table
	verbatim bool // the file is one of our own, and holds no codes
	log      bool

	seen       evidence
	example    string // a cell for the warning about the form
	percent    string // a cell with that sign
	otherUnit  string // a cell with another unit than most
	currencies []string
	shortYears shortYears
	sieves     [2]sieve // under each decimal mark
	nights     [2]night // under each convention of a time
	dial       dial

	convention   int
	strict       bool // a cell in the other convention is refused
	wrap         wrap
	firstYear    int
	placeholders []float64
}

func (a *axis) observe(cell string) {
	switch a.form {
	case dateForm:
		d := spelling.Date(cell)
		a.seen.add(d.Readings, cell)
		if d.ShortYear && d.Valid() {
			a.shortYears[d.YearDigits], a.example = true, cmp.Or(a.example, cell)
		}
	case clockForm:
		a.observeTime(cell)
	case seasonForm, compactForm, feetForm:
		if a.example == "" && a.readings(cell).Valid() {
			a.example = cell
		}
	case numberForm, unitForm:
		a.observeNumber(cell)
	}
}

func (a *axis) observeNumber(cell string) {
	number := a.readings(cell)
	if !number.Valid() {
		if a.otherUnit == "" && a.hasOtherUnit(cell) {
			a.otherUnit = cell
		}
		return
	}
	a.seen.add(number, a.digits(cell))
	for mark := range a.sieves {
		a.sieves[mark].add(number.Under(mark))
	}
	if strings.Contains(cell, "%") {
		a.percent = cell
	}
	if sign := spelling.Currency(cell); sign != "" && !slices.Contains(a.currencies, sign) {
		a.currencies = append(a.currencies, sign)
	}
}

// digits is a cell without the column's unit.
func (a *axis) digits(cell string) string {
	if a.form == unitForm {
		if digits, unit := spelling.Quantity(cell); spelling.UnitKey(unit) == spelling.UnitKey(a.unit) {
			return digits
		}
	}
	return cell
}

func (a *axis) hasOtherUnit(cell string) bool {
	_, unit := spelling.Quantity(cell)
	return a.form == unitForm && unit != ""
}

func (a *axis) readings(cell string) spelling.Readings {
	switch a.form {
	case dateForm:
		return spelling.DateFrom(cell, a.firstYear).Readings
	case clockForm:
		return spelling.Clock(cell)
	case feetForm:
		return inches(cell)
	case seasonForm:
		year, ok := spelling.Season(cell)
		return spelling.Readings{Value: [2]float64{float64(year)}, OK: [2]bool{ok}}
	case compactForm:
		year, ok := spelling.CompactDate(cell)
		return spelling.Readings{Value: [2]float64{year}, OK: [2]bool{ok}}
	case numberForm, unitForm:
	}
	if a.stored {
		if v, err := strconv.ParseFloat(cell, 64); err == nil && !math.IsNaN(v) && !math.IsInf(v, 0) {
			return spelling.Unanimous(v)
		}
	}
	return spelling.Number(a.digits(cell))
}

// settle chooses the convention, and says what it assumes. file is the evidence of the decimal mark in all columns.
func (a *axis) settle(file evidence, s separator, opts Options, imp *Import) {
	name, example := quote(a.name), quote(a.example)
	switch first := a.readings(a.example).Value[0]; a.form {
	case dateForm:
		usual := spelling.DecimalPoint
		if s == ';' {
			usual = spelling.DecimalComma
		}
		mark, _ := file.verdict(usual)
		a.settleDates(mark == spelling.DecimalComma, opts, imp)
	case clockForm:
		a.settleTimes(opts, imp)
	case seasonForm:
		imp.warn(readSeasons, "%s holds seasons, each read as the year in which it starts: %s is %.0f.", name, example,
			first)
	case feetForm:
		a.unit = "in"
		imp.warn("feet", "%s holds feet and inches, read as inches: %s is %s.", name, example,
			spelling.FormatNumber(first))
	case compactForm:
		imp.warn(readCompact, "%s was read as dates: %s is %s.", name, example,
			notation.Time(first).Format("2 January 2006"))
	case numberForm, unitForm:
		a.settleNumbers(file, s, opts.Decimal, imp)
		a.settleSigns(imp)
		if !a.verbatim && !opts.Overrules(readPlaceholders) {
			a.settlePlaceholders(imp)
		}
	}
}

func (a *axis) settleSigns(imp *Import) {
	name := quote(a.name)
	if a.percent != "" {
		imp.warn("percent", "In %s the percent sign was dropped: %s is %s.",
			name, quote(a.percent), spelling.FormatNumber(a.readings(a.percent).Under(a.convention)))
	}
	if a.otherUnit != "" {
		imp.warn("mixed_units", "%s mixes units. Most values are in %s, and those such as %s were left out.",
			name, quote(a.unit), quote(a.otherUnit))
	}
	if len(a.currencies) > 1 {
		imp.warn("mixed_units", "%s mixes the units %s, and nothing was converted.", name, quoteList(a.currencies))
	}
}

func (a *axis) settlePlaceholders(imp *Import) {
	a.placeholders = a.sieves[a.convention].placeholders()
	for _, v := range a.placeholders {
		imp.warn(readPlaceholders, "In %s, %s lies far outside the other values, and was read as a missing value.",
			quote(a.name), spelling.FormatNumber(v))
	}
}

// label moves the cells' unit to the axis's name.
func (a *axis) label(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" _()[],", r) })
	if a.form != unitForm && a.form != feetForm || slices.ContainsFunc(words,
		func(word string) bool { return strings.EqualFold(word, a.unit) }) {
		return name
	}
	return name + " (" + a.unit + ")"
}

// What can be wrong with a cell, as the end of a sentence about it.
const (
	notGiven      = "is missing"
	notNumber     = "is not a number"
	notDate       = "is not a date"
	notCalculated = "is a formula that was never calculated"
	notPositive   = "is not positive, as a log scale needs"
	otherMark     = "has the other decimal mark"
	otherOrder    = "has day and month in the other order"
	otherUnit     = "has another unit than the rest"
	aPlaceholder  = "stands for a missing value"
	tooBig        = "is larger than 1e15"
)

var unreadable = [...]string{
	numberForm: notNumber, unitForm: notNumber, dateForm: notDate, compactForm: notDate,
	seasonForm: "is not a season", clockForm: "is not a time", feetForm: "is not in feet and inches",
}

// value is a cell's value before any logarithm.
func (a *axis) value(cell string) (v float64, problem string) {
	r := a.readings(cell)
	switch v = r.Under(a.convention); {
	case r.Valid() && a.strict && !r.OK[a.convention] && a.form == dateForm:
		return 0, otherOrder
	case r.Valid() && a.strict && !r.OK[a.convention]:
		return 0, otherMark
	case r.Valid() && slices.Contains(a.placeholders, v):
		return 0, aPlaceholder
	case r.Valid():
		return a.wrap.of(v), ""
	case spelling.IsMissing(cell):
		return 0, notGiven
	case cell == spelling.Uncalculated:
		return 0, notCalculated
	case a.hasOtherUnit(cell):
		return 0, otherUnit
	}
	return 0, unreadable[a.form]
}

func (a *axis) read(cell string) (v float64, problem string) {
	switch v, problem = a.value(cell); {
	case problem != "":
		return 0, problem
	case a.log && v <= 0:
		return 0, notPositive
	case a.log:
		return spelling.Log10(v), ""
	case math.Abs(v) > models.MaxCoordinate:
		return 0, tooBig
	}
	return v, ""
}

func (a *axis) explain(cell, problem string) string {
	if problem == notGiven || problem == notCalculated {
		return quote(a.name) + " " + problem
	}
	return quote(cell) + " in " + quote(a.name) + " " + problem
}
