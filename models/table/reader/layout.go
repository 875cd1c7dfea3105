package reader

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
)

// layout is how the start of a text looks when it is split by one separator.
type layout struct {
	rows      iter.Seq[row]
	separator separator
	sample    []sampleRow
	whole     bool    // the sample is all the rows
	hasUnits  bool    // some column has a unit in most cells
	width     int     // the cells in a row of the table
	numeric   []bool  // by column: most rows have a number or a date there
	score     float64 // about the number of rows that this reading explains
}

type sampleRow struct {
	row
	kinds  []spelling.Kind
	values int
	aloof  bool // a blank line, or one of a single cell, sets it apart from what follows
}

func (r sampleRow) valueCells() (cells []string) {
	for j, cell := range r.cells {
		if r.kinds[j] == spelling.Value {
			cells = append(cells, cell)
		}
	}
	return cells
}

// bestLayout tries each separator. The earlier ones are less likely to occur by
// chance, so a later one must do clearly better.
func bestLayout(text string, separators []separator) layout {
	var best layout
	for _, s := range separators {
		if !s.isWhite() && strings.IndexByte(text, byte(s)) < 0 {
			continue
		}
		if l := newLayout(s.rows(text), s); l.score > 1.1*best.score {
			best = l
		}
	}
	return best
}

func newLayout(rows iter.Seq[row], s separator) layout {
	l := layout{rows: rows, separator: s}
	l.sample, l.whole = sampleRows(rows)
	l.admitUnits()
	for i := 1; i < len(l.sample); i++ {
		l.sample[i-1].aloof = l.isSetApart(i-1) ||
			used(l.sample[i].cells) == 1 && strings.HasSuffix(l.sample[i].cells[0], ":")
	}
	// A row votes for every width that its trailing empty cells allow.
	votes := map[int]float64{}
	for _, r := range l.sample {
		weight := r.weight(s)
		for width := max(2, used(r.cells)); width <= len(r.cells) && weight > 0; width++ {
			votes[width] += weight
		}
	}
	for width, vote := range votes {
		if vote > l.score || vote == l.score && width < l.width {
			l.width, l.score = width, vote
		}
	}
	if l.score == 0 {
		return l
	}
	l.setWidth(l.width)
	l.gatherRaggedText()
	if above := l.anchor() - 1; above >= 0 && l.exactHeader(l.sample[above]) != nil {
		l.score *= 1.3
	}
	return l
}

func sampleRows(rows iter.Seq[row]) (sample []sampleRow, whole bool) {
	const mostRows, mostCells, fewestRows = 1000, 20000, 12
	cells := 0
	for r := range rows {
		r.cells = slices.Clone(r.cells)
		kinds := lists.Map(r.cells, spelling.KindOf)
		sample = append(sample, sampleRow{row: r, kinds: kinds, values: lists.Tally(kinds)[spelling.Value]})
		if cells += len(r.cells); len(sample) == mostRows || cells > mostCells && len(sample) >= fewestRows {
			return sample, false
		}
	}
	return sample, true
}

// kindWithUnit also takes "170 cm" for a value.
func kindWithUnit(cell string) spelling.Kind {
	if hasUnit(cell) {
		return spelling.Value
	}
	return spelling.KindOf(cell)
}

// admitUnits counts cells such as "170 cm" as values where most cells of their column, or of a long row, are values.
func (l *layout) admitUnits() {
	type place struct{ row, column int }
	var places []place
	inRow, inColumn, words, filled := map[int]int{}, map[int]int{}, map[int]int{}, map[int]int{}
	for i, r := range l.sample {
		for j, kind := range r.kinds {
			if kind != spelling.Missing && len(r.cells) > 1 {
				filled[j]++
			}
			if kind == spelling.Word && hasUnit(r.cells[j]) {
				places, inRow[i], inColumn[j] = append(places, place{i, j}), inRow[i]+1, inColumn[j]+1
			} else if kind == spelling.Word && len(r.cells) > 1 {
				words[j]++
			}
		}
	}
	for _, p := range places {
		r := &l.sample[p.row]
		across := len(l.sample) < inRow[p.row] && inRow[p.row] >= len(r.cells)-1
		// A lone one may be a name, such as 5K, but not with another row above it.
		if across || (inColumn[p.column] > 1 || p.row > 0 && words[p.column] > 0) &&
			2*words[p.column] <= filled[p.column] {
			r.kinds[p.column], r.values, l.hasUnits = spelling.Value, r.values+1, true
		}
	}
}

// tangled matches text that looks like numbers which the separator failed to part.
var tangled = regexp.MustCompile(`\d[,;|\t]|[,;|\t][-+.]?\d|\d +[-+.]?\d`)

// weight is how much a row looks like data.
func (r sampleRow) weight(s separator) float64 {
	weight := []float64{0, 0.25, 1}[min(r.values, 2)]
	if weight == 0 || isComment(r.cells[0]) {
		return 0
	}
	if r.quoted {
		return weight
	}
	for j, cell := range r.cells {
		if r.kinds[j] == spelling.Word && tangled.MatchString(words.Clip(cell, 100)) {
			return weight / 4
		}
		// In "1,5 200,5" the commas are more likely decimal than "5 200" is a number.
		if s == ',' && strings.Contains(cell, " ") && spelling.AllDigits(strings.ReplaceAll(cell, " ", "")) {
			return weight * 0.8
		}
	}
	return weight
}

func (l *layout) fits(cells []string) bool {
	return used(cells) <= l.width && l.width <= len(cells)
}

func (l *layout) setWidth(width int) {
	l.width = width
	balance, vote := make([]int, width), map[spelling.Kind]int{spelling.Value: 1, spelling.Word: -1}
	for _, r := range l.sample {
		if r.values == 0 || !l.fits(r.cells) {
			continue
		}
		say := 1 + 3*min(r.values-1, 1) // rows with two values outvote prose that happens to hold one
		for j, kind := range r.kinds[:width] {
			balance[j] += say * vote[kind]
		}
	}
	l.numeric = lists.Map(balance, func(votes int) bool { return votes > 0 })
}

// gatherRaggedText makes one column of unquoted names that end rows of spaced numbers.
func (l *layout) gatherRaggedText() {
	if l.separator != spaces {
		return
	}
	text := l.width
	for text > 0 && !l.numeric[text-1] {
		text--
	}
	shorter := func(r sampleRow) bool {
		return len(r.cells) > text && len(r.cells) < l.width && r.values >= 2 && r.kinds[0] == spelling.Value &&
			r.kinds[text] == spelling.Word
	}
	if text > 1 && slices.ContainsFunc(l.sample[l.anchor():], shorter) {
		l.width, l.numeric = text+1, l.numeric[:text+1]
	}
}

// inNumericColumns counts a row's values and words where the table has numbers.
func (l *layout) inNumericColumns(r sampleRow) (values, words int) {
	for j, kind := range r.kinds[:min(len(r.kinds), l.width)] {
		if l.numeric[j] && kind == spelling.Value {
			values++
		} else if l.numeric[j] && kind == spelling.Word {
			words++
		}
	}
	return values, words
}

func (l *layout) isData(r sampleRow) bool {
	values, words := l.inNumericColumns(r)
	endsInText := l.separator == spaces && len(r.cells) > l.width && !l.numeric[l.width-1]
	return values > words*4 && (l.fits(r.cells) || endsInText) && !isComment(r.cells[0])
}

// anchor returns the index of a row that is surely in the table: the start of the
// first run of three rows of data, or else of the longest run.
func (l *layout) anchor() int {
	start, longest, run := 0, 0, 0
	for i, r := range l.sample {
		if !l.isData(r) {
			run = 0
			continue
		}
		if run++; run > longest {
			start, longest = i-run+1, run
		}
		if run == 3 {
			break
		}
	}
	return start
}

func isComment(firstCell string) bool {
	return firstCell == "#" || firstCell == "%" || strings.HasPrefix(firstCell, "//") ||
		strings.HasPrefix(firstCell, "# ") || strings.HasPrefix(firstCell, "% ") || strings.HasPrefix(firstCell, "##")
}

// partsUnits spots "170 cm 60 kg" split at every space, under no header with so many names.
func (l *layout) partsUnits() bool {
	if l.separator != spaces || l.width < 4 || l.width%2 == 1 {
		return false
	}
	for j, numeric := range l.numeric {
		if numeric != (j%2 == 0) {
			return false
		}
	}
	_, named := l.headerAbove(l.anchor(), nil)
	return !named
}

func joinUnits(_ int, r *row) {
	r.cells = joinCells(r.cells, func(left, cell string) bool {
		return spelling.IsNumber(left) && spelling.KindOf(cell) == spelling.Word
	})
}

// joinCells undoes the split between a cell and the one to its left, where they belong together.
func joinCells(cells []string, belong func(left, cell string) bool) (joined []string) {
	for _, cell := range cells {
		if last := len(joined) - 1; last >= 0 && belong(joined[last], cell) {
			joined[last] += " " + cell
		} else {
			joined = append(joined, cell)
		}
	}
	return joined
}
