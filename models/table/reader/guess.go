package reader

import (
	"regexp"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// What columns are called, in lower case and without spaces.
var (
	classNames  = strings.Fields("class label target species category group outcome diagnosis")
	targetNames = strings.Fields("target response outcome output dependent y label")
	idNames     = strings.Fields("id idx index row rowid rowname rownames rownumber no nr obs unnamed0 serialno sno")
)

func (c *column) isNamed(names []string) bool { return slices.Contains(names, spelling.Fold(c.title)) }

func (c *column) hasFractions() bool { return slices.ContainsFunc(c.values, isFraction) }

// isDate is also true of spans of years, which take a date's place.
func (c *column) isDate() bool { return c.kind == table.Date || c.seasonal }

// countsRows says whether a column runs 0, 1, 2, … or 1, 2, 3, …, give or take some deleted rows.
func (c *column) countsRows() bool {
	v, steps := c.values, 0
	for i := 1; i < len(v); i++ {
		if v[i] == v[i-1]+1 {
			steps++
		}
	}
	return len(v) > 2 && c.kind == table.Number && (v[0] == 0 || v[0] == 1) && v[len(v)-1]-v[0] >= float64(len(v)-1) &&
		10*steps >= 8*(len(v)-1) && !c.hasFractions()
}

var idEnding = regexp.MustCompile(`^#$|(?i:[_ ]id)$|Id$|\p{Ll}ID$`)

// isIdentifier says whether a column's name marks it as a row number or an id.
func (c *column) isIdentifier() bool {
	return (c.isNamed(idNames) || idEnding.MatchString(c.title)) && !c.isDate() && !c.hasFractions()
}

// The parts of a date, coarsest first, each with its name in a few languages and its largest value.
var dateParts = []struct {
	names string
	most  float64
}{
	{"year yr yyyy yy jahr année annee año ano anno jaar", 2200},
	{"quarter qtr quartal", 4},
	{"month mon mo mnth monat mois mes mês mese maand", 12},
	{"week wk woche kw", 53},
	{"day dy dd doy dayofyear weekday tag jour dia día giorno dag", 366},
	{"hour hr hh stunde heure hora", 24},
	{"minute", 59},
}

// datePart gives a column's place among the parts of a date, or else 0. Beside a year, a column without a name is the
// month if it runs up to 12, and the year with its fraction ranks before them all.
func (r *job) datePart(j int) int {
	c, e := &r.columns[j], extentOf(r.columns[j].values)
	if c.kind != table.Number || e.low < 0 {
		return 0
	}
	isYears := func(j int) bool {
		e := extentOf(r.columns[j].values)
		return e.low >= 1500 && e.high <= 2200 && !r.columns[j].hasFractions()
	}
	if c.hasFractions() {
		if year := extentOf(r.columns[0].values); isYears(0) && year.gap(e.low) < 1 && year.gap(e.high) < 1 {
			return 1
		}
		return 0
	}
	for rank, part := range dateParts {
		if c.isNamed(strings.Fields(part.names)) && e.high <= part.most {
			return 2 + rank
		}
	}
	if j <= 1 && c.title == "" && len(r.columns) > 2 && isYears(0) && extentOf(r.columns[1].values).high <= 12 {
		return 2 + 2*j
	}
	return 0
}

// How well a column serves as an axis, best first.
const (
	measurement = iota
	patchy      // mostly empty, or only two values
	counter     // 1, 2, 3, … under a name that may mean something, or long whole numbers that lead unnamed rows
	constant
	category // numbers that the file itself calls names, or yes and no
	identifier
)

func (r *job) rank(j int) int {
	c := &r.columns[j]
	leadsUnnamed := j == 0 && c.title == "" && c.kind == table.Number && c.unit == "" && !c.seasonal &&
		!c.hasFractions()
	switch {
	case c.category || !c.isNumeric():
		return category
	case c.isIdentifier(), leadsUnnamed && r.columns[len(r.columns)-1].title != "":
		return identifier
	case c.countsRows(), leadsUnnamed && len(c.values) > 0 && c.values[0] >= 100_000:
		return counter
	case len(c.classes) == 1 && len(c.cells) > 1 && c.spoiled == 0:
		return constant
	case 2*(len(c.values)+c.spoiled) < len(c.cells), len(c.classes) == 2 && len(c.cells) > 4:
		return patchy
	}
	return measurement
}

// canBeAxis says whether a column holds numbers, or two texts that are answers such as yes and no.
func (c *column) canBeAxis() bool {
	return c.isNumeric() || c.classCount() == 2 && lists.Every(c.words, func(cell string) bool {
		_, ok := readMark(cell)
		return ok
	})
}

// axisCandidates lists the free columns that could be an axis, best first.
func (r *job) axisCandidates() (candidates []int) {
	ranks := make([]int, len(r.columns))
	for j := range r.columns {
		if r.isFree(j) && r.columns[j].canBeAxis() {
			candidates, ranks[j] = append(candidates, j), r.rank(j)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return ranks[a] - ranks[b] })
	return candidates
}

// namedAxes returns the columns that the file itself calls x and y, if it has both.
func (r *job) namedAxes() (x, y int, ok bool) {
	if r.exported {
		return 0, 1, true
	}
	named := func(name string) int {
		// R's read.csv calls the row numbers X, beside a true x.
		if j := slices.Index(r.imp.Columns, name); j >= 0 {
			return j
		}
		return slices.Index(r.imp.Columns, strings.ToUpper(name))
	}
	x, y = named("x"), named("y")
	return x, y, x >= 0 && y >= 0 && r.columns[x].isNumeric() && r.columns[y].isNumeric()
}

// target is the column that the file says is to be predicted, or −1.
func (r *job) target() int {
	for j := range r.columns {
		if c := &r.columns[j]; c.target && r.isFree(j) && c.isNumeric() && !c.category {
			return j
		}
	}
	_, _, named := r.namedAxes()
	for _, name := range targetNames {
		j := slices.IndexFunc(r.columns, func(c column) bool { return c.isNamed([]string{name}) })
		if !named && r.imp.Class < 0 && r.isFree(j) && r.columns[j].isNumeric() &&
			(name != "label" || len(r.columns[j].classes) > mostClasses) {
			return j
		}
	}
	return -1
}

func (r *job) guessAxes() {
	imp := r.imp
	if imp.Y < 0 {
		imp.Y = r.target()
	}
	x, y, named := r.namedAxes()
	if named && imp.X < 0 && r.isFree(x) {
		imp.X = x
	}
	if named && imp.Y < 0 && r.isFree(y) {
		imp.Y = y
	}
	candidates, given := r.axisCandidates(), []int{imp.X, imp.Y}
	if imp.X < 0 && imp.Y < 0 && len(candidates) >= 2 {
		imp.X = r.firstAxis(candidates)
		candidates = r.axisCandidates()
	}
	tellsWhen := func(j int) bool {
		return r.datePart(j) > 0 || r.columns[j].isDate() || r.columns[j].kind == table.Time
	}
	if imp.X >= 0 && imp.Y < 0 && tellsWhen(imp.X) { // the rest of a date is no measure
		candidates = append(lists.Keep(candidates, func(j int) bool { return !tellsWhen(j) && r.rank(j) < constant }),
			candidates...)
	}
	for _, axis := range []*int{&imp.X, &imp.Y} {
		if *axis < 0 && len(candidates) > 0 {
			*axis, candidates = candidates[0], candidates[1:]
		}
	}
	for _, j := range []int{imp.X, imp.Y} {
		if min(imp.X, imp.Y) >= 0 && !slices.Contains(given, j) && r.rank(j) == identifier {
			imp.warn("row_numbers", "%s looks like row numbers, and was used for want of another column of numbers.",
				quote(imp.Columns[j]))
		}
	}
}

// firstAxis picks x: a date, wherever its column stands, or else the earlier of the two best columns.
// If one of those is a part of a date, it is the coarsest part that changes.
func (r *job) firstAxis(candidates []int) int {
	dates := lists.Keep(candidates, func(j int) bool { return r.columns[j].isDate() && r.rank(j) == measurement })
	if len(dates) > 0 {
		return dates[0]
	}
	parts := lists.Keep(candidates, func(j int) bool { return r.datePart(j) > 0 && r.rank(j) < constant })
	if slices.Contains(parts, candidates[0]) || slices.Contains(parts, candidates[1]) {
		return slices.MinFunc(parts, func(a, b int) int { return r.datePart(a) - r.datePart(b) })
	}
	return min(candidates[0], candidates[1])
}

// likeliestNames is the first column, or the one after the rows' numbers, if no two of its texts are the same.
func (r *job) likeliestNames() int {
	j := 0
	if first := &r.columns[0]; first.isNumeric() && len(r.columns) > 1 &&
		(r.rank(0) == identifier || first.countsRows()) {
		j = 1
	}
	c := &r.columns[j]
	names := lists.Keep(c.cells, func(cell string) bool { return !spelling.IsMissingClass(cell) })
	if !r.isFree(j) || c.isNumeric() || 2*len(names) <= len(c.cells) || len(lists.Distinct(names)) < len(names) {
		return -1
	}
	return j
}

// likeliestClass returns −1 if no column will do. Unless a class is wanted, only
// one that is obvious and costs no row will.
func (r *job) likeliestClass(wanted bool) int {
	if r.exported && r.outlier == 3 && r.isFree(2) {
		return 2
	}
	if r.exported && !wanted {
		return -1
	}
	needed := lists.Count([]int{r.imp.X, r.imp.Y}, func(j int) bool { return j < 0 })
	axes := r.axisCandidates()
	if good := lists.Keep(axes, func(j int) bool { return r.rank(j) < category }); len(good) >= needed || wanted {
		axes = good
	}
	x, y, named := r.namedAxes()
	best, bestScore := -1, 0
	for j := range r.columns {
		c := &r.columns[j]
		if !r.isFree(j) || len(axes) <= needed && slices.Contains(axes, j) ||
			named && needed > 0 && (j == x || j == y) {
			continue
		}
		score := c.classScore(j == len(r.columns)-1, wanted)
		if (wanted || score >= obviousClass && c.unclassed == 0) && score > bestScore {
			best, bestScore = j, score
		}
	}
	return best
}

const obviousClass = 10

// classScore is 0 for a column that cannot be the class.
func (c *column) classScore(last, wanted bool) int {
	classes, classed := c.classCount(), len(c.cells)-c.unclassed
	if classes == 0 || classes > mostClasses || c.isDate() {
		return 0
	}
	score, repeats, fractions := 0, classes < classed, c.isNumeric() && c.hasFractions()
	switch {
	case c.target && (c.category || !c.isNumeric()):
		score = 50
	case !wanted && c.isNumeric() && c.isNamed(targetNames[:3]) && classes > max(2, classed/2): // more likely y
		return 0
	case c.isNamed(classNames) && (!fractions || classes == 2):
		score = 30
	case classes == 1 || fractions && classes > 2 || !repeats && (classes > 2 || !last):
		return 0
	case !c.isNumeric(), c.category, classes == 2 && last && repeats:
		score = obviousClass
	case c.isIdentifier():
		return 0
	default:
		score = 1
	}
	return score + lists.Tally([]bool{last, last, classes == 2, c.unclassed == 0, c.unclassed == 0})[true]
}
