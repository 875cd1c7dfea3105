package reader

import (
	"math"
	"regexp"
	"slices"
	"unicode/utf8"

	"marginalia/models/internal/spelling"
)

// form is what a column's values are. It is judged by the whole column, since one cell can pass for several.
type form int

const (
	numberForm  form = iota
	feetForm         // 5'6"
	unitForm         // 170 cm
	dateForm         // 2020-10-01
	compactForm      // 20201001 or 202010
	seasonForm       // 2005-06
	clockForm        // 8:30
)

func (c *columnProfile) settleForm(opts Options) {
	switch {
	case c.dates > c.numbers && c.seasons == c.dates && len(c.distinct) > 1 && !opts.Overrules(readSeasons):
		c.form = seasonForm
	case c.dates > c.numbers && c.dates >= c.times:
		c.form = dateForm
	case c.times > c.numbers && c.times > 10*c.ratios:
		c.form = clockForm
	case c.feet.count > c.numbers && 2*c.feet.count > c.words && c.feet.plausible():
		c.form = feetForm
	case c.units.total > c.numbers && c.units.common() != "":
		c.form = unitForm
	case c.compact.count == c.numbers && c.compact.plausible(c.name) && !c.isIdentifier() &&
		!opts.Overrules(readCompact):
		c.form = compactForm
	}
}

// extent is the range of some numbers.
type extent struct {
	count     int
	low, high float64
}

func (e *extent) add(v float64) {
	if e.count++; e.count == 1 {
		e.low, e.high = v, v
	}
	e.low, e.high = min(e.low, v), max(e.high, v)
}

// gap is how far v lies outside.
func (e extent) gap(v float64) float64 { return max(e.low-v, v-e.high, 0) }

func (e extent) width() float64 { return e.high - e.low }

// compactDates gathers the numbers of a column that could be dates.
type compactDates struct {
	extent
	months int
}

func (d *compactDates) add(cell string) {
	if year, ok := spelling.CompactDate(cell); ok {
		d.extent.add(year)
		if len(cell) == len("202010") {
			d.months++
		}
	}
}

var timeName = regexp.MustCompile(`(?i)month|date|period|time|^y+m+$|monat|datum|mois|^mes$`)

// plausible doubts six digits, which a few prices can fit by chance, unless their name or their closeness bears
// them out.
func (d *compactDates) plausible(name string) bool {
	return d.count > 1 && (d.months == 0 ||
		d.months == d.count && (timeName.MatchString(name) || d.width() < float64(d.count)))
}

// unitCounter counts a column's units, in the order of their first cells.
type unitCounter struct {
	total  int
	counts []ClassCount
}

func (u *unitCounter) add(unit string) {
	const most = 10
	u.total++
	key := spelling.UnitKey(unit)
	if i := slices.IndexFunc(u.counts, func(c ClassCount) bool { return spelling.UnitKey(c.Name) == key }); i >= 0 {
		u.counts[i].Count++
	} else if len(u.counts) < most {
		u.counts = append(u.counts, ClassCount{unit, 1})
	}
}

func (u *unitCounter) names() (names []string) {
	for _, c := range u.counts {
		names = append(names, c.Name)
	}
	return names
}

// common is the unit of more than half the cells, if there is one. Several single letters, as in 7A and 7B, are no
// units.
func (u *unitCounter) common() string {
	if len(u.counts) > 1 && !slices.ContainsFunc(u.counts,
		func(c ClassCount) bool { return utf8.RuneCountInString(c.Name) > 1 }) {
		return ""
	}
	for _, c := range u.counts {
		if 2*c.Count > u.total {
			return c.Name
		}
	}
	return ""
}

// mixesUnits says whether only its differing units keep a column from being numbers.
func (c *columnProfile) mixesUnits() bool {
	return !c.isNumeric() && len(c.units.counts) > 1 && 2*c.units.total > c.words
}

func mixedUnits(name string, units []string) error {
	return invalid("%s mixes the units %s. Write all its values in one unit.", quote(name), quoteList(units))
}

// A part of a date has a rank, coarsest first, a name in a few languages, and a largest value.
var dateParts = []struct {
	name *regexp.Regexp
	most float64
}{
	{regexp.MustCompile(`^(?:year|yr|yyyy|yy|jahr|ann[ée]e|a[ñn]o|anno|jaar)$`), 2200},
	{regexp.MustCompile(`^(?:quarter|qtr|quartal)$`), 4},
	{regexp.MustCompile(`^(?:month|mon|mo|mnth|monat|mois|m[eê]s|mese|maand)$`), 12},
	{regexp.MustCompile(`^(?:week|wk|woche|kw)$`), 53},
	{regexp.MustCompile(`^(?:day|dy|dd|doy|dayofyear|weekday|tag|jour|d[ií]a|giorno|dag)$`), 366},
	{regexp.MustCompile(`^(?:hour|hr|hh|stunde|heure|hora)$`), 24},
	{regexp.MustCompile(`^minute$`), 59},
}

// findDateParts maps each column that is a part of a date to its rank. A column is one by its name, or because
// it counts up within the part to its left. The year with its fraction, beside its parts, ranks before them all.
func findDateParts(columns []columnProfile) map[int]int {
	const firstYear, lastYear = 1500, 2200
	parts, year := map[int]int{}, -1
	for j := range columns {
		c := &columns[j]
		if c.form != numberForm || c.numbers == 0 || c.span.low < 0 {
			continue
		}
		isYear := c.span.low >= firstYear && c.span.high <= lastYear
		if c.fractions {
			if year >= 0 && math.Floor(c.span.low) == columns[year].span.low &&
				math.Floor(c.span.high) == columns[year].span.high {
				parts[j] = -1
			}
			continue
		}
		name, counts := spelling.Fold(c.name), c.ties >= 2 && c.falls == 0 && len(c.distinct) > 1
		for rank, part := range dateParts {
			if part.name.MatchString(name) && c.span.high <= part.most {
				parts[j] = rank
			}
		}
		if _, named := parts[j]; !named && counts && j > 0 {
			if left, ok := parts[j-1]; j-1 == year && c.span.high <= 12 {
				parts[year], parts[j] = 0, 2
			} else if ok && left >= 2 && len(c.name) <= 2 && c.span.high <= 31 {
				parts[j] = left + 2
			}
		}
		if isYear && year < 0 {
			year = j
		}
	}
	return parts
}
