package reader

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/internal/spelling"
)

// mostClasses is the most distinct values of a column that is taken for classes unasked.
const mostClasses = 20

// columnProfile is what the first rows show of a column.
type columnProfile struct {
	role
	name string
	form form
	// Each cell counts in rows, and in one of the next five unless it is missing.
	rows, numbers, dates, times, spoiled, words int

	seasons, ratios int            // cells like 2005-06, and like 2:1
	compact         compactDates   // numbers like 202010
	units           unitCounter    // of numbers like 170 cm
	feet            feetCounter    // lengths like 5'6"
	unclassed, na   int            // cells that name no class, and those of them that say NA
	distinct        map[string]int // stops growing past mostClasses
	naIsClass       bool
	firstWord       string

	fractions   bool // some number is not whole
	span        extent
	first, last float64
	counting    int      // numbers that are one more than the one above
	ties, falls int      // rows in which the column to the left stood still, and in which this one then fell
	marks       evidence // of the decimal mark
}

func profile(t *table, opts Options) ([]columnProfile, error) {
	const mostCells, fewestRows, mostText = 300_000, 20, 5000
	columns := make([]columnProfile, len(t.names))
	for j, name := range t.names {
		name = clip(strings.Join(strings.Fields(spelling.Name(clip(name, 1000))), " "), 200)
		columns[j] = columnProfile{role: t.roles[j], name: name, distinct: map[string]int{}}
	}
	rows, text := 0, 0
	for r := range t.rows {
		if r.fault != "" && r.fault != anotherTable && r.fault != hiddenRow {
			if text += 1 + len(r.text)/200; text > mostText && text > 5*rows {
				return nil, noTableDownTo(r.line)
			}
		}
		if r.fault != "" || !slices.ContainsFunc(r.cells, func(cell string) bool { return !spelling.IsMissing(cell) }) {
			continue
		}
		leftStill := false
		for j := range columns {
			leftStill = columns[j].add(r.cell(j), leftStill)
		}
		if rows++; rows >= fewestRows && rows*len(columns) > mostCells {
			break
		}
	}
	for j := range columns {
		columns[j].settleForm(opts)
		columns[j].settleNA(opts)
	}
	return columns, nil
}

// add says whether the cell repeats the number above it.
func (c *columnProfile) add(cell string, leftStill bool) (still bool) {
	c.rows++
	class := cell
	if number := spelling.Number(cell); number.Valid() {
		still = c.addNumber(number, cell, leftStill)
		if len(c.distinct) <= mostClasses {
			class = spelling.FormatNumber(c.last)
		}
	} else if !spelling.IsMissing(cell) {
		c.addOther(cell)
	}
	if cell == "NA" {
		c.na++
	}
	if spelling.IsMissingClass(cell) {
		c.unclassed++
	} else if len(c.distinct) <= mostClasses {
		c.distinct[class]++
	}
	return still
}

func (c *columnProfile) addNumber(number spelling.Readings, cell string, leftStill bool) (still bool) {
	v := number.Under(spelling.DecimalPoint)
	c.marks.add(number, cell)
	c.compact.add(cell)
	c.span.add(v)
	c.fractions = c.fractions || v != math.Trunc(v)
	switch {
	case c.numbers == 0:
		c.first = v
	case v == c.last+1:
		c.counting++
	case v < c.last && leftStill:
		c.falls++
	}
	if leftStill {
		c.ties++
	}
	still = c.numbers > 0 && v == c.last
	c.numbers, c.last = c.numbers+1, v
	return still
}

func (c *columnProfile) addOther(cell string) {
	if _, ok := spelling.Season(cell); ok {
		c.seasons++
		c.dates++
		return
	}
	switch {
	case spelling.IsSpoiled(cell):
		c.spoiled++
	case spelling.Date(cell).Valid():
		c.dates++
	case spelling.Clock(cell).Valid():
		c.times++
	default:
		c.words++
		c.feet.add(cell)
		c.firstWord = cmp.Or(c.firstWord, cell)
		if digits, unit := spelling.Quantity(cell); unit != "" {
			c.units.add(unit)
			c.marks.add(spelling.Number(digits), digits)
		} else if spelling.IsRatio(cell) {
			c.ratios++
		}
	}
}

// values counts the cells that could be coordinates.
func (c *columnProfile) values() int {
	values := c.numbers + c.dates + c.spoiled
	if c.form == clockForm {
		values += c.times
	}
	if c.form == feetForm {
		values += c.feet.count
	}
	if c.form == unitForm {
		values += c.units.total
	}
	return values
}

func (c *columnProfile) isNumeric() bool {
	return c.values() > 0 && 2*c.values() >= c.numbers+c.dates+c.times+c.spoiled+c.words
}

// isDate is also true of seasons, which take a date's place.
func (c *columnProfile) isDate() bool {
	return c.form == dateForm || c.form == compactForm || c.form == seasonForm
}

// countsRows says whether a column runs 0, 1, 2, … or 1, 2, 3, …, give or take some deleted rows.
func (c *columnProfile) countsRows() bool {
	return c.numbers > 1 && !c.fractions && (c.first == 0 || c.first == 1) &&
		c.last-c.first >= float64(c.numbers-1) && 10*c.counting >= 8*(c.numbers-1)
}

// isIdentifier says whether a column's name marks it as a row number or an id.
func (c *columnProfile) isIdentifier() bool {
	if c.fractions || c.isDate() {
		return false
	}
	switch spelling.Fold(c.name) {
	case "id", "idx", "index", "row", "rowid", "rowname", "rownames", "rownumber", "no", "nr", "obs", "unnamed0",
		"serialno", "sno":
		return true
	}
	lower := strings.ToLower(c.name)
	return c.name == "#" || strings.HasSuffix(lower, "_id") || strings.HasSuffix(lower, " id") ||
		strings.HasSuffix(c.name, "Id") || strings.HasSuffix(c.name, "ID") && c.counting > c.numbers/2
}

func countNumeric(columns []columnProfile) int {
	count := 0
	for j := range columns {
		if columns[j].isNumeric() {
			count++
		}
	}
	return count
}

// describe fills in what a preview shows of the table, giving every column a name of its own.
func (imp *Import) describe(t *table, columns []columnProfile) {
	const headRows = 6
	taken := map[string]bool{}
	for j := range columns {
		name := columns[j].name
		if name == "" {
			name = "column " + strconv.Itoa(j+1)
		}
		if taken[name] {
			name = fmt.Sprintf("%s (column %d)", name, j+1)
		}
		taken[name] = true
		imp.Columns = append(imp.Columns, name)
		imp.Numeric = append(imp.Numeric, columns[j].isNumeric())
	}
	for r := range t.rows {
		if r.fault != "" {
			continue
		}
		cells := make([]string, len(columns))
		for j := range cells {
			cells[j] = strings.Clone(clip(r.cell(j), 200))
		}
		if imp.Head = append(imp.Head, cells); len(imp.Head) == headRows {
			break
		}
	}
}
