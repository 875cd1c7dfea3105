package reader

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// mostClasses is the most distinct values of a column that is taken for classes unasked.
const mostClasses = 20

// column is what its cells show of a column, and how to read any one of them. It is judged as a whole, since a
// single cell can pass for several things.
type column struct {
	role
	name, title string // its own in the table, and as written
	stored      bool   // see grid
	verbatim    bool   // see habits

	cells                        []string // of the rows that were examined
	numbers, dates, times, words []string // those that are not missing, by their look
	spoiled                      int
	marks                        evidence       // of the decimal mark
	classes                      map[string]int // stops growing past models.MaxInputs
	unclassed                    int

	kind       table.Kind
	unit       string
	units      []string // every one that the cells have
	seasonal   bool     // its numbers stand for spans of years
	read       func(cell string) spelling.Candidates
	unreadable string // what is wrong with a cell that read refuses
	convention int
	strict     bool // a cell in the other convention is refused
	wrap       wrap
	codes      []float64 // for a missing value
	naIsClass  bool
	merged     map[string]string // see mergeSpellings
	values     []float64         // of the examined cells that have one
	notes      []models.Warning
}

// habits is what the whole file says about the spelling of a column.
type habits struct {
	Options
	marks     evidence
	separator separator
	exported  bool // the columns are those of WriteCSV
	verbatim  bool // and so is their spelling: every row is a point, and every cell is meant
}

// sortCells takes the cells by their look.
func (c *column) sortCells(cells []string) {
	*c = column{role: c.role, name: c.name, title: c.title, stored: c.stored, cells: cells, classes: map[string]int{}}
	for _, cell := range cells {
		if len(c.classes) <= max(mostClasses, models.MaxInputs) {
			c.classes[spelling.ClassName(cell)]++
		}
		switch number := c.number(cell); {
		case number.Valid():
			c.numbers = append(c.numbers, cell)
			c.marks.add(number, cell)
		case spelling.IsMissing(cell):
		case spelling.IsSpoiled(cell):
			c.spoiled++
		case spelling.IsDate(cell):
			c.dates = append(c.dates, cell)
		case spelling.Clock(cell).Valid():
			c.times = append(c.times, cell)
		default:
			c.words = append(c.words, cell)
			if digits, unit := spelling.Quantity(cell); unit != "" {
				c.marks.add(spelling.Number(digits), digits)
			}
		}
	}
	c.unclassed = c.classes[""]
	delete(c.classes, "")
}

// number trusts a stored number's point. A workbook's text that only looks like one is led by a sign: see spell.
func (c *column) number(cell string) spelling.Candidates {
	if c.stored && !strings.HasPrefix(cell, "+") {
		if v, err := strconv.ParseFloat(cell, 64); err == nil && !math.IsNaN(v) && !math.IsInf(v, 0) {
			return spelling.Unanimous(v)
		}
	}
	return spelling.Number(cell)
}

func (c *column) filled() int {
	return len(c.numbers) + len(c.dates) + len(c.times) + len(c.words) + c.spoiled
}

// settle finds the column's kind and spelling, and notes what it assumes.
func (c *column) settle(h habits) {
	if !c.asSpans(h) && !c.asDays(h) && !c.asDates(h) && !c.asTimes(h) && !c.asFeet() && !c.asCompactDates(h) {
		c.asNumbers(h)
	}
	c.values, c.verbatim = c.valuesOf(c.cells), h.verbatim
	c.settleNA(h)
	// Cells in another unit or convention are listed as skipped, and do not make the column text.
	readable := c.spoiled + lists.Count(c.cells, func(cell string) bool { return c.read(cell).Valid() })
	if readable == 0 || 2*readable < c.filled() {
		c.kind = table.Text
		if classes := c.classCount(); 4*classes <= 3*c.filled() && len(c.classes) <= models.MaxInputs {
			c.kind = table.Category
		}
	}
}

func (c *column) isNumeric() bool { return c.kind.Numeric() }

func (c *column) note(code, format string, args ...any) {
	c.notes = append(c.notes, warning(code, format, append([]any{quote(c.name)}, args...)...))
}

// label is what an axis calls the column. It takes the unit from the cells.
func (c *column) label() string {
	name := spelling.Unmarked(cmp.Or(c.title, c.name))
	if c.unit == "" || !c.isNumeric() || c.mentions(c.unit) {
		return name
	}
	return name + " (" + c.unit + ")"
}

func (c *column) mentions(unit string) bool {
	words := strings.FieldsFunc(c.title, func(r rune) bool { return strings.ContainsRune(" _()[],", r) })
	return strings.Contains(" "+strings.ToLower(strings.Join(words, " "))+" ", " "+strings.ToLower(unit)+" ")
}

// What can be wrong with a cell, as the end of a sentence about it.
const (
	notGiven      = "is missing"
	notCalculated = "is a formula that was never calculated"
)

// value is NaN where there is a problem.
func (c *column) value(cell string) (v float64, problem string) {
	r := c.read(cell)
	switch v = r.Under(c.convention); {
	case r.Valid() && c.strict && !r.OK[c.convention] && c.kind == table.Date:
		problem = "has day and month in the other order"
	case r.Valid() && c.strict && !r.OK[c.convention]:
		problem = "has the other decimal mark"
	case r.Valid() && slices.Contains(c.codes, v):
		problem = "stands for a missing value"
	case r.Valid():
		return c.wrap.of(v), ""
	case spelling.IsMissing(cell):
		problem = notGiven
	case cell == spelling.Uncalculated:
		problem = notCalculated
	case len(c.units) > 1 && c.unit != "" && unitOf(cell) != "":
		problem = "has another unit than the rest"
	default:
		problem = c.unreadable
	}
	return math.NaN(), problem
}

func (c *column) valuesOf(cells []string) []float64 {
	values := make([]float64, 0, len(cells))
	for _, cell := range cells {
		if v, problem := c.value(cell); problem == "" {
			values = append(values, v)
		}
	}
	return values
}

// explain says why a cell has no value.
func (c *column) explain(cell string) string {
	_, problem := c.value(cell)
	if problem == notGiven || problem == notCalculated {
		return quote(c.name) + " " + problem
	}
	return quote(cell) + " in " + quote(c.name) + " " + problem
}

// evidence gathers what cells say about the convention that they follow.
type evidence struct {
	only      [2]int // cells that can be read under just that convention
	ambiguous string // the first cell that the two read differently
}

func (e *evidence) add(r spelling.Candidates, cell string) {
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
	for convention, cells := range e.only {
		if others := e.only[1-convention]; cells > others {
			return convention, others == 0
		}
	}
	return fallback, false
}

// extent is the range of some numbers.
type extent struct{ low, high float64 }

func extentOf(values []float64) extent {
	if len(values) == 0 {
		return extent{}
	}
	return extent{slices.Min(values), slices.Max(values)}
}

// gap is how far v lies outside.
func (e extent) gap(v float64) float64 { return max(e.low-v, v-e.high, 0) }

func (e extent) width() float64 { return e.high - e.low }

func isFraction(v float64) bool { return v != math.Trunc(v) }
