package reader

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
)

// mostSeries bounds the lines of a table that is read across unasked.
const mostSeries = 12

// series is a line of a table that runs across: a name, and then one cell for each point.
type series struct {
	line    int
	name    string
	cells   []string
	numeric bool
}

func seriesNames(all []series) []string {
	return lists.Map(all, func(s series) string { return s.name })
}

// acrossTable turns a table that runs across, as textbooks print them, and returns nil for any other.
func (l *layout) acrossTable(opts Options) (*grid, error) {
	if opts.Overrules(readAcross) || !opts.Across && (!l.whole || len(l.sample) > mostSeries || opts.Header != "") {
		return nil, nil
	}
	all, others := l.series()
	if !opts.Across && (len(others) > len(all)+1 || !runsAcross(all, opts.askedColumns())) {
		return nil, nil
	}
	if !l.whole || len(all) < 2 {
		return nil, invalid("The table cannot be read across: that takes a few lines, " +
			"each with as many cells as there are points.")
	}
	t := &grid{separator: l.separator, around: others, across: true, names: seriesNames(all)}
	t.rows = pointRows(all[0].line, lists.Map(all, func(s series) []string { return s.cells }), true)
	if !opts.Across {
		t.warn(readAcross, "The table runs across, so each of its columns was read as one point.")
	}
	return t, nil
}

// series takes the lines that are as long as the longest line of values. It returns none if that would lose values.
func (l *layout) series() (all []series, others []Skipped) {
	indent, length := maxColumns, 0
	for _, r := range l.sample {
		if r.values >= 2 {
			indent = min(indent, slices.IndexFunc(r.cells, isFilled))
		}
	}
	named := slices.ContainsFunc(l.sample,
		func(r sampleRow) bool { return r.values >= 2 && r.kinds[indent] == spelling.Word })
	for _, r := range l.sample {
		s := l.cutName(r, indent, named)
		if all = append(all, s); s.numeric {
			length = max(length, used(s.cells))
		}
	}
	kept := all[:0]
	for i, s := range all {
		filled := used(s.cells)
		switch {
		case filled == length && !spelling.IsRule(s.cells), s.numeric && !l.separator.isWhite() && 2*filled > length:
			s.cells = padded(slices.Clone(s.cells[:filled]), length)
			kept = append(kept, s)
		case s.numeric && (l.sample[i].values > 2 || !l.separator.isWhite()):
			return nil, nil
		default:
			others = append(others, Skipped{s.line, notARow})
		}
	}
	return kept, others
}

// cutName parts a line's name, which between spaces may be several words, from its cells.
func (l *layout) cutName(r sampleRow, indent int, named bool) series {
	start := min(indent, len(r.cells))
	end := start
	if named && start < len(r.cells) {
		end++
		for l.separator == spaces && r.values >= 2 && end < len(r.cells) && r.kinds[end] == spelling.Word {
			end++
		}
	}
	name, cells := strings.TrimRight(strings.Join(r.cells[start:end], " "), " :="), r.cells[end:]
	kinds := lists.Tally(lists.Map(cells, kindWithUnit))
	return series{r.line, name, cells, kinds[spelling.Value] >= 2 && kinds[spelling.Value] > 2*kinds[spelling.Word]}
}

// runsAcross tells a few long lines of values from a few rows of a wide table.
func runsAcross(all []series, asked []string) bool {
	const clearRatio = 4.0
	names, numeric := seriesNames(all), lists.Keep(all, func(s series) bool { return s.numeric })
	if len(numeric) < 2 || slices.ContainsFunc(asked, func(name string) bool { return lookUp(names, name) < 0 }) {
		return false
	}
	lines, points := len(numeric), len(all[0].cells)
	named := lists.Count(numeric, func(s series) bool { return spelling.KindOf(s.name) == spelling.Word })
	switch {
	case slices.ContainsFunc(asked, func(name string) bool { return spelling.MatchName(names, name) > 0 }):
		return named == lines
	case named == 0 && all[0].name == "" && len(all) == lines:
		return lines <= 3 && points >= 5*(lines-1)
	case named < lines-1 || named < lines && numeric[0].name != "" || points <= lines || points < len(all):
		return false
	case !all[0].numeric && 2*len(lists.Distinct(all[0].cells)) > points: // the first line could be a header
		return lines <= 3 && points >= lines+2 && linesDiffer(numeric) > clearRatio
	}
	rising := slices.IsSorted(lists.Map(numeric[0].cells, plainValue))
	return lines == 2 || points >= lines+2 && (linesDiffer(numeric) > 1/clearRatio || rising)
}

// linesDiffer is the variance in magnitude between the lines over that between the columns.
// Values of one quantity are alike in magnitude, so it is large where each line is a quantity.
func linesDiffer(all []series) float64 {
	byLine, byColumn := make([]float64, len(all)), make([]float64, len(all[0].cells))
	for i, s := range all {
		for j, cell := range s.cells {
			number, _ := spelling.Quantity(cell)
			size := math.Log1p(math.Abs(plainValue(number)))
			byLine[i] += size / float64(len(byColumn))
			byColumn[j] += size / float64(len(byLine))
		}
	}
	return stat.Variance(byLine, nil) / stat.Variance(byColumn, nil)
}

func plainValue(cell string) float64 { return spelling.Number(cell).Under(spelling.DecimalPoint) }
