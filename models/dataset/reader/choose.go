package reader

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"marginalia/models/dataset/internal/spelling"
)

// choice is the columns that Import does not show: those of the marks, or −1.
type choice struct {
	outlier, test int
	exported      bool // the columns are those of WriteCSV
	guessedClass  bool
}

// matchName finds a name as written, then in any letter case, then without its spaces and punctuation.
func matchName(names []string, wanted string) int {
	wanted = strings.TrimSpace(wanted)
	if i := slices.Index(names, wanted); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(norm.NFC.String(name), norm.NFC.String(wanted)) }); i >= 0 {
		return i
	}
	folded := fold(wanted)
	if spelling.AllDigits(folded) {
		return -1
	}
	return slices.IndexFunc(names, func(name string) bool { return fold(name) == folded })
}

// lookUp finds a column or sheet by its name, or else by its position from 1. It returns −1 for none.
func lookUp(names []string, wanted string) int {
	if i := matchName(names, wanted); i >= 0 {
		return i
	}
	if position := spelling.Integer(strings.TrimSpace(wanted)); position >= 1 && position <= len(names) {
		return position - 1
	}
	return -1
}

// chooser settles imp.X, imp.Y and imp.Class.
type chooser struct {
	choice
	imp     *Import
	columns []columnProfile
}

func choose(t *table, columns []columnProfile, opts Options, imp *Import) (choice, error) {
	c := chooser{findMarks(columns), imp, columns}
	err := cmp.Or(c.take(&imp.X, opts.X), c.take(&imp.Y, opts.Y), c.take(&imp.Class, opts.Class))
	wanted := !opts.NoClass && (opts.WantClass || opts.Positive != "" || opts.Negative != "")
	if imp.Class < 0 && !opts.NoClass && (wanted || opts.X == "" || opts.Y == "" || c.exported) {
		imp.Class = c.likeliestClass(wanted)
		c.guessedClass = imp.Class >= 0
	}
	if label := len(columns) - 1; t.sparse && imp.Y < 0 && c.isFree(label) && len(columns[label].distinct) > mostClasses {
		imp.Y = label // a regression in LIBSVM's format
	}
	c.chooseAxes()
	switch {
	case err != nil:
		return c.choice, err
	case imp.X < 0 || imp.Y < 0:
		return c.choice, c.tooFewColumns()
	case wanted && imp.Class < 0:
		return c.choice, invalid("No column looks like a class, with a few repeated values. Choose one of %s.", quoteList(imp.Columns))
	}
	imp.XLabel, imp.YLabel = cmp.Or(columns[imp.X].name, imp.Columns[imp.X]), cmp.Or(columns[imp.Y].name, imp.Columns[imp.Y])
	return c.choice, nil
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
		c.outlier = slices.IndexFunc(columns, func(column columnProfile) bool { return fold(column.name) == "outlier" })
		return c
	}
	c.exported = columns[0].isNumeric() && columns[1].isNumeric()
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
	return j != c.imp.X && j != c.imp.Y && j != c.imp.Class && j != c.outlier && j != c.test
}

// How well a column serves as an axis, best first.
const (
	measurement = iota
	patchy      // mostly empty, or only two values
	counter     // 1, 2, 3, … under a name that may mean something, or long whole numbers that lead unnamed rows
	constant
	identifier
)

func (c *chooser) rank(j int) int {
	column := &c.columns[j]
	unnamed := j == 0 && column.name == "" && c.columns[len(c.columns)-1].name != ""
	switch {
	case column.isIdentifier(), unnamed && !column.fractions && !column.isDate():
		return identifier
	case column.countsRows() && column.rows > 2, j == 0 && column.name == "" && !column.fractions && column.first >= 100_000:
		return counter
	case len(column.distinct) == 1 && column.rows > 1:
		return constant
	case 2*(column.numbers+column.dates) < column.rows, len(column.distinct) == 2 && column.rows > 4:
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
	candidates := c.axisCandidates()
	if imp.X < 0 && imp.Y < 0 && len(candidates) >= 2 {
		// Time goes along x, wherever its column stands.
		if i := slices.IndexFunc(candidates, func(j int) bool { return c.columns[j].isDate() && c.rank(j) == measurement }); i >= 0 {
			candidates = slices.Concat(candidates[i:i+1], candidates[:i], candidates[i+1:])
		} else {
			slices.Sort(candidates[:2])
		}
	}
	for _, axis := range []*int{&imp.X, &imp.Y} {
		if *axis < 0 && len(candidates) > 0 {
			*axis, candidates = candidates[0], candidates[1:]
			if c.rank(*axis) == identifier && countNumeric(c.columns) > 1 {
				imp.warn("row_numbers", "%s looks like row numbers, and was used for want of another column of numbers.", quote(imp.Columns[*axis]))
			}
		}
	}
}

func (c *chooser) tooFewColumns() error {
	for j := range c.columns {
		if c.isFree(j) && c.columns[j].words > 0 && !c.columns[j].isNumeric() {
			return invalid("Two columns of numbers are needed, but %s holds text such as %s. The columns are %s.",
				quote(c.imp.Columns[j]), quote(c.columns[j].firstWord), quoteList(c.imp.Columns))
		}
	}
	return invalid("Two columns of numbers are needed. The columns are %s.", quoteList(c.imp.Columns))
}

// likeliestClass returns −1 if no column will do. Unless a class is wanted, only
// one that is obvious and costs no row will.
func (c *chooser) likeliestClass(wanted bool) int {
	if c.exported && c.outlier == 3 && c.isFree(2) {
		return 2
	}
	if c.exported && !wanted {
		return -1
	}
	needed := 0
	for _, axis := range []int{c.imp.X, c.imp.Y} {
		if axis < 0 {
			needed++
		}
	}
	axes := slices.DeleteFunc(c.axisCandidates(), func(j int) bool { return c.rank(j) == identifier })
	x, y, named := c.namedAxes()
	best, bestScore := -1, 0
	for j := range c.columns {
		column := &c.columns[j]
		if !c.isFree(j) || len(axes) <= needed && slices.Contains(axes, j) || named && needed > 0 && (j == x || j == y) {
			continue
		}
		score := classScore(column, j == len(c.columns)-1)
		if (wanted || score >= obviousClass && column.unclassed == 0) && score > bestScore {
			best, bestScore = j, score
		}
	}
	return best
}

const obviousClass = 10

// classScore is 0 for a column that cannot be the class.
func classScore(column *columnProfile, last bool) int {
	classes := len(column.distinct)
	if classes == 0 || classes > mostClasses || column.isDate() {
		return 0
	}
	repeats := classes < column.rows-column.unclassed
	score := 0
	switch name := fold(column.name); {
	case slices.Contains([]string{"class", "label", "target", "species", "category", "group", "outcome", "diagnosis"}, name) && (!column.fractions || classes == 2):
		score = 30
	case classes == 1 || column.fractions && classes > 2 || !repeats && (classes > 2 || !last):
		return 0
	case !column.isNumeric(), classes == 2 && last && repeats:
		score = obviousClass
	case column.isIdentifier():
		return 0
	default:
		score = 1
	}
	for _, merit := range []bool{last, last, classes == 2, column.unclassed == 0, column.unclassed == 0} {
		if merit {
			score++
		}
	}
	return score
}
