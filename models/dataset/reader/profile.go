package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"marginalia/models/dataset/internal/spelling"
)

// mostClasses is the most distinct values of a column that is taken for classes unasked.
const mostClasses = 20

// columnProfile is what the first rows show of a column.
type columnProfile struct {
	name                        string
	rows, numbers, dates, words int
	unclassed                   int            // cells that name no class
	distinct                    map[string]int // stops growing past mostClasses
	fractions                   bool           // some number is not whole
	counting                    int            // cells that are one more than the cell above
	firstWord                   string
	first, last                 int
	marks                       evidence // of the decimal mark
}

func profile(t *table) []columnProfile {
	const mostCells, fewestRows = 300_000, 20
	columns := make([]columnProfile, len(t.names))
	for j, name := range t.names {
		name = spelling.Name(name)
		columns[j] = columnProfile{name: clip(strings.Join(strings.Fields(name), " "), 200), distinct: map[string]int{}}
	}
	rows := 0
	for r := range t.rows {
		if r.fault != "" || !slices.ContainsFunc(r.cells, func(cell string) bool { return !spelling.IsMissing(cell) }) {
			continue
		}
		for j := range columns {
			columns[j].add(r.cell(j))
		}
		if rows++; rows >= fewestRows && rows*len(columns) > mostCells {
			break
		}
	}
	return columns
}

func (c *columnProfile) add(cell string) {
	c.rows++
	class := cell
	switch number := spelling.Number(cell); {
	case number.Valid():
		v := number.Under(spelling.DecimalPoint)
		c.marks.add(number, cell)
		c.fractions = c.fractions || v != float64(int64(v))
		if c.numbers == 0 {
			c.first = int(v)
		} else if v == float64(c.last+1) {
			c.counting++
		}
		c.numbers++
		c.last = int(v)
		if len(c.distinct) <= mostClasses {
			class = spelling.FormatNumber(v)
		}
	case spelling.IsMissing(cell):
	case spelling.Date(cell).Valid():
		c.dates++
	default:
		c.words++
		c.firstWord = cmp.Or(c.firstWord, cell)
	}
	if spelling.IsMissingClass(cell) {
		c.unclassed++
	} else if len(c.distinct) <= mostClasses {
		c.distinct[class]++
	}
}

func (c *columnProfile) isNumeric() bool {
	values := c.numbers + c.dates
	return values > 0 && values >= c.words
}

func (c *columnProfile) isDate() bool { return c.dates > c.numbers }

// countsRows says whether a column runs 0, 1, 2, … or 1, 2, 3, …, give or take some deleted rows.
func (c *columnProfile) countsRows() bool {
	return c.numbers > 1 && !c.fractions && (c.first == 0 || c.first == 1) &&
		c.last-c.first >= c.numbers-1 && 10*c.counting >= 8*(c.numbers-1)
}

// isIdentifier says whether a column's name marks it as a row number or an id.
func (c *columnProfile) isIdentifier() bool {
	if c.fractions || c.isDate() {
		return false
	}
	switch fold(c.name) {
	case "id", "idx", "index", "row", "rowid", "rowname", "rownames", "rownumber", "no", "nr", "obs", "unnamed0", "serialno", "sno":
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

// fold keeps a name's letters and digits, in lower case.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
