package reader

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
)

// header is where a table starts and what its columns are called.
type header struct {
	names    []string // nil if the table has none
	index    int      // in the sample: the header's row, or else the first row of data
	last     int      // the lowest row of a header of several
	warnings []models.Warning
}

const noHeader = "none"

// findHeader looks upward from the data. It may change the layout's width.
func (l *layout) findHeader(shifts bool, opts Options) (header, error) {
	first := max(0, slices.IndexFunc(l.sample, l.isData))
	if opts.Header != "" {
		return l.askedHeader(opts.Header, first)
	}
	if h, ok := l.headerAbove(l.anchor(), opts.askedColumns()); ok {
		return h, nil
	}
	if l.namesAreNumbers(first) {
		return l.numberedHeader(first), nil
	}
	// Rows with gaps or slips in them may come before the first sound one.
	for first > 0 && l.isFaultyData(l.sample[first-1]) {
		first--
	}
	if first == 0 || l.sample[first-1].values > 0 {
		if l.isNumberedHeader(l.sample[first]) {
			return l.numberedHeader(first), nil
		}
		return header{index: first}, nil
	}
	return l.unevenHeader(first-1, shifts)
}

func (l *layout) askedHeader(line string, firstData int) (header, error) {
	if line == noHeader {
		return header{index: firstData}, nil
	}
	i := slices.IndexFunc(l.sample, func(r sampleRow) bool { return r.line == spelling.Integer(line) })
	if i < 0 {
		return header{}, invalid("Line %s cannot be the header: it is empty, or too far down.", line)
	}
	names := l.exactHeader(l.sample[i])
	if names == nil {
		names = slices.Clone(l.sample[i].cells)
	}
	return header{names: names, index: i}, nil
}

// headerChoices lists the last few lines down to the first row of data.
func (l *layout) headerChoices(h header) []int {
	const most = 10
	last := min(max(h.index, h.last)+1, len(l.sample)-1)
	return slices.Compact(lists.Map(l.sample[max(0, last-most):last+1], func(r sampleRow) int { return r.line }))
}

func (l *layout) isFaultyData(r sampleRow) bool {
	values, words := l.inNumericColumns(r)
	if words > 1 { // such as a line of counts and class names
		return false
	}
	if l.separator.isWhite() {
		return values > 0 && r.kinds[0] != spelling.Word &&
			(l.fits(r.cells) || r.values == len(r.cells) && r.values > 1)
	}
	return values > 0 && len(r.cells) > 1 && !isComment(r.cells[0]) && (l.fits(r.cells) || r.kinds[0] == spelling.Value)
}

// exactHeader returns a row's names if it could be the header as it stands.
func (l *layout) exactHeader(r sampleRow) []string {
	values, words := l.inNumericColumns(r)
	if words == 0 || values > 0 && (values >= words || !l.fits(r.cells) || r.kinds[0] == spelling.Value) ||
		spelling.IsRule(r.cells) {
		return nil
	}
	names := slices.Clone(r.cells)
	lead := names[0]
	if l.separator.isWhite() && (isComment(lead) && len(lead) <= 2 || strings.HasSuffix(lead, ":")) {
		if len(names) == l.width+1 {
			return names[1:] // "# x y" or "Data: y x"
		}
		if first := l.sample[l.anchor()].cells[0]; lead != "#" || first != "0" && first != "1" { // no row numbers
			return nil
		}
	}
	if len(lead) > 1 && (lead[0] == '#' || isComment(lead)) {
		names[0] = strings.TrimLeft(lead, "#%/ ")
	}
	// A spreadsheet pads a title with empty cells, where a header names most columns.
	filled := lists.Count(names, isFilled)
	if !l.fits(names) || filled == 1 && (l.width > 2 || lead != "") {
		return nil
	}
	return names[:l.width]
}

// headingWord is what a first column is called, and no row.
var headingWord = regexp.MustCompile(`(?i)^(?:names?|id|country|land|pays|region|state|student|pupil|subject|` +
	`sample|item|product|team|school|company|species|year|month|date)(?: name)?$`)

// namesAreNumbers spots a header of years ("Country,2019,2020"), of dates above numbers, or of positions (",0,1").
func (l *layout) namesAreNumbers(first int) bool {
	if first+1 >= len(l.sample) {
		return false
	}
	r, below := l.sample[first], l.sample[first+1:]
	positions := r.cells[:used(r.cells)]
	if positions[0] == "" {
		positions = positions[1:]
	}
	ratings := !slices.ContainsFunc(below[0].cells, func(cell string) bool { return len(cell) > 1 })
	counts := len(positions) >= 4 && !ratings || len(positions) >= 2 && r.cells[0] == "" && below[0].cells[0] == "0"
	counts = counts && lists.Every(positions, spelling.AllDigits) &&
		slices.Equal(lists.Map(positions, spelling.Integer), num.Indices(len(positions)))
	dates := r.values >= 2
	for j, cell := range r.cells {
		dates = dates && (r.kinds[j] != spelling.Value ||
			!spelling.IsNumber(cell) && spelling.IsDate(cell) && spelling.IsNumber(below[0].cell(j)))
	}
	isHeading := func(r sampleRow) bool { return headingWord.MatchString(r.cells[0]) }
	alike := func(widest int) int {
		return lists.Count(below, func(r sampleRow) bool { return r.yearsApart() > 0 && r.yearsApart() <= widest })
	}
	switch step := r.yearsApart(); {
	case counts || dates || r.values >= 2 && isHeading(r) && !slices.ContainsFunc(below, isHeading):
		return true
	case r.kinds[0] == spelling.Value:
		return step == 1 && len(below) > 2 && lists.Every(below, func(r sampleRow) bool { return !isYear(r.cells[0]) })
	default:
		return step > 0 && (alike(math.MaxInt) == 0 || (step == 1 || r.values > 2) && 3*alike(step) < len(below))
	}
}

func isYear(cell string) bool {
	return spelling.Integer(cell) >= 1800 && spelling.Integer(cell) <= 2100
}

// yearsApart is the widest step between a row's values, if they are two or more years in order, and otherwise 0.
func (r sampleRow) yearsApart() (widest int) {
	if !lists.Every(r.valueCells(), isYear) {
		return 0
	}
	years := lists.Map(r.valueCells(), spelling.Integer)
	for i := 1; i < len(years); i++ {
		step := years[i] - years[i-1]
		if step*(years[1]-years[0]) <= 0 {
			return 0
		}
		widest = max(widest, step, -step)
	}
	return widest
}

// isNumberedHeader spots "dose,1,2,3" above a first column of numbers.
func (l *layout) isNumberedHeader(r sampleRow) bool {
	return lists.Every(r.valueCells(), spelling.AllDigits) && l.fits(r.cells) &&
		r.kinds[0] == spelling.Word && l.numeric[0]
}

func (l *layout) numberedHeader(index int) header {
	r := l.sample[index]
	said := warning("header", "Line %d was read as the names of the columns, although it holds numbers.", r.line)
	return header{names: r.cells[:l.width], index: index, warnings: []models.Warning{said}}
}

// isRowNamed says whether the row at index is a header in R's manner: one name
// short, above a first column of distinct labels or rising row numbers.
func (l *layout) isRowNamed(index int) bool {
	if l.width < 3 || used(l.sample[index].cells) != l.width-1 ||
		len(l.sample[index].cells) >= l.width && !l.endsInSeparator() {
		return false
	}
	if !l.sample[index].quoted && (l.isSetApart(index) || l.endsInWords(l.width-1)) {
		return false
	}
	seen := map[string]bool{}
	for _, r := range l.sample[index+1:] {
		label := r.cells[0]
		if r.values >= 2 && used(r.cells) == l.width-1 && len(r.cells) == len(l.sample[index].cells) &&
			l.separator == ',' {
			return false
		}
		if !l.isData(r) {
			continue
		}
		if seen[label] || spelling.IsNumber(label) && !spelling.AllDigits(label) {
			return false
		}
		seen[label] = true
	}
	return !isComment(l.sample[index].cells[0])
}

// isSetApart says whether a blank line follows a row, as it does a title, and not the row after it.
func (l *layout) isSetApart(index int) bool {
	gap := func(i int) bool { return i+1 < len(l.sample) && l.sample[i+1].line > l.sample[i].line+1 }
	return gap(index) && !gap(index+1)
}

// endsInWords says whether spaced rows hold only words from the last of so many columns on.
func (l *layout) endsInWords(columns int) bool {
	return l.separator == spaces && columns < l.width && l.numeric[0] && !slices.Contains(l.numeric[columns-1:], true)
}

func (l *layout) endsInSeparator() bool { return len(l.sample[l.anchor()].cells) > l.width }

// unevenHeader decides whether the text just above the data, which has too few
// or too many cells, is a header or a title. Only where cells can shift is that a risk.
func (l *layout) unevenHeader(index int, shifts bool) (header, error) {
	r := l.sample[index]
	names := r.cells[:used(r.cells)]
	title := header{index: index + 1}
	data := l.sample[index+1:]
	switch {
	case shifts && l.isRowNamed(index):
		said := warning("header", "Line %d has one name fewer than the rows have fields, "+
			"so the first field was read as a row name.", r.line)
		return header{names: append([]string{""}, names...), index: index, warnings: []models.Warning{said}}, nil
	case len(names) < 2 || isComment(names[0]) || len(names) > maxColumns || l.isProse(r) && len(names) == l.width:
		return title, nil
	case !shifts || l.oftenHasWidth(data, len(names)):
		if shifts || len(names) > l.width {
			l.setWidth(len(names))
		}
		return header{names: names, index: index}, nil
	case l.endsInWords(len(names)):
		l.width, l.numeric = len(names), l.numeric[:len(names)]
		return header{names: names, index: index}, nil
	case l.separator.isWhite():
		return l.spacedHeader(index), nil
	case l.isSetApart(index):
		return title, nil
	case l.separator == ',' && len(names) < l.width && splitsNumbers(data):
		return header{}, invalid("Line %d names %d columns, but the rows below it have %d fields. "+
			"If commas also stand inside the numbers, save the file with semicolons or tabs.", r.line, len(names),
			l.width)
	case len(names) < l.width-1:
		return title, nil
	}
	said := warning("header", "Line %d names %d columns, but the rows below it have %d fields. "+
		"The names were matched from the left.", r.line, len(names), l.width)
	return header{names: names[:min(len(names), l.width)], index: index, warnings: []models.Warning{said}}, nil
}

// oftenHasWidth says whether enough rows bear a header out against the majority.
func (l *layout) oftenHasWidth(rows []sampleRow, width int) bool {
	return len(rows)/20 < lists.Count(rows, func(r sampleRow) bool {
		return r.values >= 2 && len(r.cells) == width &&
			(!l.separator.isWhite() || !slices.Contains(r.kinds, spelling.Word))
	})
}

// splitsNumbers says whether commas may have cut numbers apart: no row has a decimal point.
func splitsNumbers(rows []sampleRow) bool {
	return !slices.ContainsFunc(rows, func(r sampleRow) bool {
		return r.values >= 2 && (r.quoted || strings.Contains(strings.Join(r.cells, ""), "."))
	})
}

// spacedHeader tries names that hold spaces: "Time (s) Speed (m/s)", or names set apart by wider gaps.
func (l *layout) spacedHeader(index int) header {
	r := l.sample[index]
	joined := joinCells(r.cells, func(_, cell string) bool { return strings.IndexAny(cell, "([") == 0 })
	for _, names := range [][]string{joined, gaps.cellsOf(r.text)} {
		if len(names) == l.width {
			return header{names: names, index: index}
		}
	}
	return header{index: index + 1}
}

// headerAbove finds the nearest rows with one name a column, and takes the best of them.
func (l *layout) headerAbove(anchor int, asked []string) (h header, found bool) {
	prose, comments := 0, 0
	for i := anchor - 1; i >= 0; i-- {
		r := l.sample[i]
		// A comment names the columns only from just above them.
		if l.exactHeader(r) != nil && !l.isProse(r) && (comments == 0 || !isComment(r.cells[0])) {
			return l.bestHeading(i, asked), true
		}
		switch {
		case l.isData(r) && !l.separator.isWhite():
			prose = 0 // those were notes within the table
		case l.isData(r) || spelling.IsRule(r.cells):
		case isComment(r.cells[0]):
			if strings.Trim(strings.Join(r.cells, ""), "#%/-=") != "" {
				comments++
			}
		default:
			// Among spaced words, a line of the right length far above is only chance.
			if prose++; prose > 2 || r.values == 0 && l.isRowNamed(i) {
				return h, false
			}
		}
	}
	return h, false
}

// bestHeading picks the names from rows that end at lowest, and may also give units, types or groups of columns.
func (l *layout) bestHeading(lowest int, asked []string) header {
	const mostHeadings = 5
	best, bestScore := lowest, l.nameScore(lowest, asked)
	topWins := !l.separator.isWhite() // a title can have as many words as there are columns
	for i := lowest - 1; i >= 0 && i > lowest-mostHeadings; i-- {
		r := l.sample[i]
		if l.isData(r) || r.line+1 < l.sample[i+1].line && bestScore > 0.5 {
			break
		}
		if l.exactHeader(r) == nil || l.isProse(r) {
			continue
		}
		if score := l.nameScore(i, asked); score > bestScore ||
			score == bestScore && topWins && best == i+1 && !isSetting(r) {
			best, bestScore = i, score
		}
	}
	h := header{names: l.exactHeader(l.sample[best]), index: best, last: lowest}
	// A header that is repeated on every page starts at its first copy.
	if first := slices.IndexFunc(l.sample,
		func(r sampleRow) bool { return slices.Equal(r.cells, l.sample[best].cells) }); first < best {
		h.index, h.last = first, first
	}
	return h
}

var (
	unitPattern = regexp.MustCompile(`^(?:[(\[<{].*[)\]>}]|[kcmµμunM]?(?:m|g|s|V|A|W|J|N|Pa|Hz|l|L|mol|bar|Wh|` +
		`Ω)(?:[/^²³23].*)?|` +
		`[°º] ?[CF]?|[Dd]eg ?[CF]|K|%|h|hrs?|min|sec|hPa|ft|in|lbs?|oz|mph|rpm|bpm|pp[mb]|dB|[$€£]|USD|EUR|UTC|-|` +
		`years|days|hours|minutes|seconds|(?:centi|kilo|milli)?(?:met(?:er|re)s|grams)|inches|feet|miles|pounds|` +
		`dollars|degrees)$`)
	typePattern = regexp.MustCompile(`(?i)^(?:(?:int|float|double|real|num|numeric|integer|str|string|char|chr|dbl|` +
		`bool|boolean|factor|` +
		`nominal|categorical|continuous|discrete)\d*|\d+[nsd])$`)
	commentWords = regexp.MustCompile(`(?i)(?:^| )(?:the|are|is|was|were|this|these|from|by)(?: |$)`)
	spacedWords  = regexp.MustCompile(` (?:the|of|are|is|was|were|and|for|with|by|our|their) `)
	// sentence is a capital and then two or more words without, or words with a number or a preposition among them.
	sentence = regexp.MustCompile(`^\p{Lu}\p{Ll}+( \p{Ll}{2,}){2,}[.:!]?$|` +
		`(?:^| )\d+(?:$| )|^\p{Lu}.* (?:at|on|in|from) `)
)

var settingName = regexp.MustCompile(`(?i)^(?:title|author|operator|user|source|file|project|experiment|notes?)$|:$`)

// isSetting spots a line such as "Operator,Bob" above a table of two columns.
func isSetting(r sampleRow) bool { return used(r.cells) == 2 && settingName.MatchString(r.cells[0]) }

func isUnitOrType(name string) bool {
	return unitPattern.MatchString(name) || typePattern.MatchString(name)
}

func repeatsNeighbour(names []string, j int) bool {
	return j > 0 && names[j-1] == names[j] || j+1 < len(names) && names[j+1] == names[j]
}

// nameScore is the share of a row's cells that could name a column: each its own, and neither a unit nor a type.
func (l *layout) nameScore(index int, asked []string) (score float64) {
	r := l.sample[index]
	names := l.exactHeader(r)
	count := lists.Tally(names)
	for j, name := range names {
		switch {
		case spelling.KindOf(name) == spelling.Value:
		case name == "" && j == 0, name != "" && count[name] == 1 && !isUnitOrType(name):
			score++
		case name != "" && !isUnitOrType(name) && !repeatsNeighbour(names, j): // tables side by side: x, y, x, y
			score += 0.75
		case name != "":
			score += 0.25
		}
	}
	score /= float64(len(names))
	// A comment or a title yields to a true header.
	if isComment(r.cells[0]) || l.hasSpacedCommas(r) {
		score *= 0.2
	}
	if len(asked) > 0 && lists.Every(asked, func(name string) bool { return spelling.MatchName(names, name) >= 0 }) {
		score++
	}
	return score
}

// hasSpacedCommas spots a title whose commas are followed by spaces where the table's are not.
func (l *layout) hasSpacedCommas(r sampleRow) bool {
	return l.separator == ',' && strings.Contains(r.text, ", ") && !r.quoted &&
		!strings.Contains(l.sample[l.anchor()].text, ", ")
}

// isProse spots a comment or a line of spaced words that has one piece a column only by chance.
func (l *layout) isProse(r sampleRow) bool {
	comment := isComment(r.cells[0]) || strings.HasPrefix(r.cells[0], "#")
	if r.quoted || !comment && l.separator != spaces {
		return !r.quoted && r.aloof && l.hasSpacedCommas(r)
	}
	words := strings.Join(r.cells, " ")
	if l.separator == spaces && !comment &&
		(strings.Contains(words, ", ") && !strings.Contains(l.sample[l.anchor()].text, ", ") ||
			r.aloof && sentence.MatchString(words)) {
		return true
	}
	cutsBrackets := func(cell string) bool { return strings.Count(cell, "(") != strings.Count(cell, ")") }
	return slices.ContainsFunc(r.cells, cutsBrackets) || l.separator == spaces && spacedWords.MatchString(words) ||
		comment && (commentWords.MatchString(words) || strings.HasSuffix(words, ":") || strings.HasSuffix(words, "."))
}
