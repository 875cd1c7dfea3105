package reader

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"marginalia/models"
	"marginalia/models/internal/spelling"
)

// choice is the columns that Import does not show: those of the marks, or −1.
type choice struct {
	outlier, test int
	exported      bool // the columns are those of WriteCSV
	verbatim      bool // and so is their spelling: every row is a point, and every name is meant
	guessedClass  bool
}

// chooser settles imp.X, imp.Y and imp.Class.
type chooser struct {
	choice
	imp     *Import
	columns []columnProfile
	parts   map[int]int // see findDateParts
}

func choose(t *table, columns []columnProfile, opts Options, imp *Import) (choice, error) {
	c := chooser{findMarks(columns), imp, columns, findDateParts(columns)}
	err := cmp.Or(c.take(&imp.X, opts.X), c.take(&imp.Y, opts.Y), c.take(&imp.Class, opts.Class))
	wanted := !opts.NoClass && (opts.WantClass || opts.picksClasses())
	err = cmp.Or(err, c.takeInputs(opts.Inputs, wanted || imp.Class >= 0))
	if imp.Class < 0 && !opts.NoClass && imp.Inputs == nil && (wanted || opts.X == "" || opts.Y == "" || c.exported) {
		imp.Class = c.likeliestClass(wanted)
		c.guessedClass = imp.Class >= 0
	}
	for j := range columns {
		isLabel := t.sparse && j == len(columns)-1 && len(columns[j].distinct) > mostClasses
		if imp.Y < 0 && c.isFree(j) &&
			(isLabel || columns[j].target && !columns[j].category && columns[j].isNumeric()) {
			imp.Y = j // the file says what is to be predicted
		}
	}
	c.chooseAxes()
	switch {
	case err != nil:
		return c.choice, err
	case imp.X < 0 || imp.Y < 0:
		return c.choice, c.tooFewColumns()
	case wanted && imp.Class < 0:
		return c.choice, invalid("No column looks like a class, with a few repeated values. Choose one of %s.",
			quoteList(imp.Columns))
	}
	return c.choice, nil
}

// takeInputs takes the further inputs that are asked for or, failing any choice, those that our own file marks.
func (c *chooser) takeInputs(asked []string, classifies bool) error {
	imp := c.imp
	for j := range c.columns {
		if asked == nil && c.exported && !classifies && j > 1 && c.isFree(j) &&
			strings.HasSuffix(c.columns[j].name, spelling.InputMark) {
			imp.Inputs = append(imp.Inputs, j)
		}
	}
	for _, name := range items(asked, imp.Columns) {
		var j int
		if err := c.take(&j, name); err != nil {
			return err
		}
		if classifies {
			return invalid("Further inputs are for a regression. A classifier takes two columns and a class.")
		}
		if j == imp.X || j == imp.Y || slices.Contains(imp.Inputs, j) {
			return invalid("%s is already x, y or an input, and cannot be a further input too.", quote(imp.Columns[j]))
		}
		imp.Inputs = append(imp.Inputs, j)
	}
	if len(imp.Inputs) >= models.MaxInputs {
		return invalid("A regression takes at most %d further inputs, not %d.", models.MaxInputs-1, len(imp.Inputs))
	}
	return nil
}

// findMarks trusts a column named test only where WriteCSV puts it: elsewhere it is as likely a diagnosis.
func findMarks(columns []columnProfile) choice {
	is := func(j int, name string) bool { return j < len(columns) && strings.EqualFold(columns[j].name, name) }
	c := choice{outlier: -1, test: -1}
	switch {
	case is(2, "class") && is(3, "outlier"):
		c.outlier = 3
	case is(2, "outlier"):
		c.outlier = 2
	default:
		c.outlier = slices.IndexFunc(columns, func(column columnProfile) bool { return spelling.Fold(column.name) == "outlier" })
		return c
	}
	c.exported = columns[0].isNumeric() && columns[1].isNumeric()
	marks := &columns[c.outlier]
	c.verbatim = c.exported && marks.distinct["true"]+marks.distinct["false"] == marks.rows
	if is(c.outlier+1, "test") {
		c.test = c.outlier + 1
	}
	return c
}

func (c *chooser) take(column *int, wanted string) error {
	if wanted == "" {
		return nil
	}
	if *column = lookUp(c.imp.Columns, wanted); *column < 0 {
		return invalid("There is no column %s. The columns are %s.", quote(wanted), quoteList(c.imp.Columns))
	}
	return nil
}

func (c *chooser) isFree(j int) bool {
	return j != c.imp.X && j != c.imp.Y && j != c.imp.Class && j != c.outlier && j != c.test &&
		!c.columns[j].unwanted && !slices.Contains(c.imp.Inputs, j)
}

// How well a column serves as an axis, best first.
const (
	measurement = iota
	patchy      // mostly empty, or only two values
	counter     // 1, 2, 3, … under a name that may mean something, or long whole numbers that lead unnamed rows
	constant
	category // numbers that the file itself calls names
	identifier
)

func (c *chooser) rank(j int) int {
	column := &c.columns[j]
	unnamed := j == 0 && column.name == "" && c.columns[len(c.columns)-1].name != ""
	switch {
	case column.category:
		return category
	case column.isIdentifier(), unnamed && !column.fractions && column.form == numberForm:
		return identifier
	case column.countsRows() && column.rows > 2, j == 0 && column.name == "" && !column.fractions &&
		column.form == numberForm && column.first >= 100_000:
		return counter
	case len(column.distinct) == 1 && column.rows > 1 && column.spoiled == 0:
		return constant
	case 2*column.values() < column.rows, len(column.distinct) == 2 && column.rows > 4:
		return patchy
	}
	return measurement
}

// axisCandidates lists the free numeric columns, best first.
func (c *chooser) axisCandidates() []int {
	var candidates []int
	ranks := make([]int, len(c.columns))
	for j := range c.columns {
		if c.isFree(j) && c.columns[j].isNumeric() {
			candidates, ranks[j] = append(candidates, j), c.rank(j)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return ranks[a] - ranks[b] })
	return candidates
}

// namedAxes returns the columns that the file itself calls x and y, if it has both.
func (c *chooser) namedAxes() (x, y int, ok bool) {
	if c.exported {
		return 0, 1, true
	}
	named := func(name string) int {
		// R's read.csv calls the row numbers X, beside a true x.
		if j := slices.Index(c.imp.Columns, name); j >= 0 {
			return j
		}
		return slices.Index(c.imp.Columns, strings.ToUpper(name))
	}
	x, y = named("x"), named("y")
	return x, y, x >= 0 && y >= 0 && c.columns[x].isNumeric() && c.columns[y].isNumeric()
}

func (c *chooser) chooseAxes() {
	imp := c.imp
	if x, y, ok := c.namedAxes(); ok {
		if imp.X < 0 && c.isFree(x) {
			imp.X = x
		}
		if imp.Y < 0 && c.isFree(y) {
			imp.Y = y
		}
	}
	candidates, given := c.axisCandidates(), []int{imp.X, imp.Y}
	if imp.X < 0 && imp.Y < 0 && len(candidates) >= 2 {
		imp.X = c.firstAxis(candidates)
		candidates = c.axisCandidates()
	}
	if imp.X >= 0 && imp.Y < 0 && c.tellsWhen(imp.X) { // the rest of a date is no measure
		measures := slices.DeleteFunc(slices.Clone(candidates),
			func(j int) bool { return c.tellsWhen(j) || c.rank(j) >= constant })
		candidates = append(measures, candidates...)
	}
	for _, axis := range []*int{&imp.X, &imp.Y} {
		if *axis < 0 && len(candidates) > 0 {
			*axis, candidates = candidates[0], candidates[1:]
		}
	}
	for _, j := range []int{imp.X, imp.Y} {
		if j >= 0 && !slices.Contains(given, j) && c.rank(j) == identifier && countNumeric(c.columns) > 1 {
			imp.warn("row_numbers", "%s looks like row numbers, and was used for want of another column of numbers.",
				quote(imp.Columns[j]))
		}
	}
}

// tellsWhen says whether a column is a date, a time or a part of a date.
func (c *chooser) tellsWhen(j int) bool {
	_, isPart := c.parts[j]
	return isPart || c.columns[j].isDate() || c.columns[j].form == clockForm
}

// firstAxis picks x: a date, wherever its column stands, or else the earlier of the two best columns.
// If one of those is a part of a date, it is the coarsest part that changes.
func (c *chooser) firstAxis(candidates []int) int {
	if i := slices.IndexFunc(candidates,
		func(j int) bool { return c.columns[j].isDate() && c.rank(j) == measurement }); i >= 0 {
		return candidates[i]
	}
	parts := slices.DeleteFunc(slices.Clone(candidates), func(j int) bool {
		_, isPart := c.parts[j]
		return !isPart || c.rank(j) >= constant
	})
	if slices.Contains(parts, candidates[0]) || slices.Contains(parts, candidates[1]) {
		return slices.MinFunc(parts, func(a, b int) int { return c.parts[a] - c.parts[b] })
	}
	return min(candidates[0], candidates[1])
}

func (c *chooser) tooFewColumns() error {
	for j := range c.columns {
		switch column := &c.columns[j]; {
		case column.mixesUnits():
			return mixedUnits(c.imp.Columns[j], column.units.names())
		case column.unwanted && column.isNumeric() && j != c.imp.X && j != c.imp.Y:
			return invalid("Two columns of numbers are needed, but %s is hidden or marked to be ignored. "+
				"Choose it to use it.", quote(c.imp.Columns[j]))
		}
	}
	// Text that starts with a digit, such as 5'6", was likelier meant as a number than a name was.
	for _, digit := range []bool{true, false} {
		for j := range c.columns {
			column := &c.columns[j]
			if c.isFree(j) && column.words > 0 && !column.isNumeric() &&
				digit == (strings.IndexFunc(column.firstWord, unicode.IsDigit) == 0) {
				return invalid("Two columns of numbers are needed, but %s holds text such as %s. The columns are %s.",
					quote(c.imp.Columns[j]), quote(column.firstWord), quoteList(c.imp.Columns))
			}
		}
	}
	return invalid("Two columns of numbers are needed. The columns are %s.", quoteList(c.imp.Columns))
}
