package reader

import (
	"regexp"
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
)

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
	count := tally(names)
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
	if len(asked) > 0 && every(asked, func(name string) bool { return spelling.MatchName(names, name) >= 0 }) {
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

// Orange's tables have a row of types and a row of flags below the names, or both in the names, as in "cD#kind".
var (
	orangeType   = regexp.MustCompile(`^(?:[cdst]|continuous|discrete|string|text|time|\S+( \S+)+|)$`)
	orangeFlag   = regexp.MustCompile(`^(?:(?:[cimw]|class|ignore|meta|weight|\S+=\S+) ?)*$`)
	orangePrefix = regexp.MustCompile(`^([cim]?)([CDST]?)#(.+)`)
)

func orangeRole(kind, flags string) role {
	flagged := func(names ...string) bool {
		return slices.ContainsFunc(strings.Fields(flags), func(f string) bool { return slices.Contains(names, f) })
	}
	return role{
		target:   flagged("c", "class"),
		category: !slices.Contains([]string{"", "c", "continuous", "t", "time"}, kind),
		unwanted: flagged("i", "ignore", "m", "meta", "w", "weight"),
	}
}

// readOrange notes the columns' roles, if the header is Orange's, and extends the header over the flags.
func (l *layout) readOrange(h *header) map[int]role {
	roles := map[int]role{}
	for j, name := range h.names {
		if m := orangePrefix.FindStringSubmatch(name); m != nil && m[1]+m[2] != "" && !strings.HasPrefix(m[3], " ") {
			h.names[j], roles[j] = m[3], orangeRole(strings.ToLower(m[2]), m[1])
		}
	}
	matches := func(i int, pattern *regexp.Regexp) bool {
		return i < len(l.sample) && l.sample[i].values == 0 && every(l.sample[i].cells, pattern.MatchString)
	}
	isContinuous := func(cell string) bool { return cell == "c" || cell == "continuous" }
	if h.names == nil || !matches(h.index+1, orangeType) ||
		!slices.ContainsFunc(l.sample[h.index+1].cells, isContinuous) {
		return roles
	}
	var flags row
	if h.last = max(h.last, h.index+1); matches(h.index+2, orangeFlag) {
		flags, h.last = l.sample[h.index+2].row, max(h.last, h.index+2)
	}
	for j := range h.names {
		roles[j] = orangeRole(l.sample[h.index+1].cell(j), flags.cell(j))
	}
	return roles
}
