package reader

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// class is a cell of a category, or empty.
func (c *column) class(cell string) string {
	switch {
	case cell == "NA" && c.naIsClass:
		return cell
	case cell == spelling.Uncalculated:
		return ""
	case len(cell) > 2 && cell[0] == '\'' && cell[len(cell)-1] == '\'' && !c.verbatim:
		cell = cell[1 : len(cell)-1]
	}
	return spelling.ClassName(cell)
}

// A census counts texts as they come.
type census struct {
	texts  []string // each once and in their order, but for the empty one
	counts map[string]int
}

func (c *census) add(texts ...string) *census {
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	for _, text := range texts {
		if c.counts[text]++; c.counts[text] == 1 && text != "" {
			c.texts = append(c.texts, text)
		}
	}
	return c
}

// judgeSpellings picks the commonest of those spellings that have one plainSpelling.
// It keeps to its first verdict, so that some of the rows get the names that all of them did.
func (c *column) judgeSpellings(all *census, h habits) {
	if c.merged != nil || h.verbatim || h.Overrules(readSimilar) {
		return
	}
	spellings := slices.Clone(all.texts)
	slices.SortStableFunc(spellings, func(a, b string) int { return all.counts[b] - all.counts[a] })
	if c.merged = map[string]string{}; caseMatters(spellings) {
		return
	}
	for _, name := range spellings {
		key := plainSpelling(name)
		if c.merged[key] = cmp.Or(c.merged[key], name); c.merged[key] != name && !hasCode(c.notes, readSimilar) {
			c.note(readSimilar, "In %s, names that are spelt almost alike, such as %s and %s, were read as one.",
				quote(c.merged[key]), quote(name))
		}
	}
}

// plainSpelling drops letter case, the wide letters of East Asian keyboards, and a full stop after the last word.
func plainSpelling(name string) string {
	name = strings.ToLower(width.Fold.String(name))
	if word, stopped := strings.CutSuffix(name, "."); stopped && strings.TrimRightFunc(word, unicode.IsLetter) != word {
		return word
	}
	return name
}

// mergeSpellings respells texts as judgeSpellings has said.
func (c *column) mergeSpellings(texts []string) {
	names := map[string]string{} // many rows share a few spellings
	for i, text := range texts {
		if names[text] == "" {
			names[text] = cmp.Or(c.merged[plainSpelling(text)], text)
		}
		texts[i] = names[text]
	}
}

func (c *column) classNames() []string { return slices.Collect(maps.Keys(c.classes)) }

// oddCase is a short name that nobody types by accident, such as aB or mM.
var oddCase = regexp.MustCompile(`^\p{Ll}\p{Lu}\pL?$`)

// caseMatters spots genotypes such as Aa and aa, the two alleles A and a, and gametes such as aB and Ab.
func caseMatters(names []string) bool {
	oneLetter := lists.Every(names, func(name string) bool { return len(name) <= 1 && strings.EqualFold(name, names[0]) })
	short := lists.Every(names, func(name string) bool { return len(name) <= 2 })
	return oneLetter || 2*lists.Count(names, isGenotype) > len(names) ||
		short && slices.ContainsFunc(names, oddCase.MatchString)
}

// isGenotype is true of pairs of one letter: Aa, AaBb, R/r.
func isGenotype(name string) bool {
	letters := []rune(spelling.Fold(name))
	for pair := range slices.Chunk(letters, 2) {
		if len(pair) < 2 || pair[0] != pair[1] || unicode.IsDigit(pair[0]) {
			return false
		}
	}
	return len(letters) > 0
}

// classCount counts a column's classes as they will be after mergeSpellings.
func (c *column) classCount() int {
	if caseMatters(c.classNames()) {
		return len(c.classes)
	}
	return len(lists.Distinct(lists.Map(c.classNames(), plainSpelling)))
}

// regionCode is a code of the kind among which NA is North America or Namibia.
var regionCode = regexp.MustCompile(`^(?:[A-Z]{2}|EMEA|APAC|LATAM)$`)

func (c *column) settleNA(h habits) {
	names := c.classNames()
	if len(names) == 0 || !lists.Every(names, regionCode.MatchString) || h.Overrules(readNAClass) {
		return
	}
	// AA, AG and GG are genotypes, of which NA is none.
	letters := lists.Distinct([]rune(strings.Join(names, "")))
	count := lists.Count(c.cells, func(cell string) bool { return cell == "NA" })
	if c.naIsClass = count > 0 && (len(letters) > 2 || !slices.ContainsFunc(names, isGenotype)); c.naIsClass {
		c.classes["NA"], c.unclassed = count, c.unclassed-count
		c.note(readNAClass, `In %s, "NA" stands among other codes, and was read as a class.`)
	}
}

// pickClasses counts the classes of the usable rows, and puts those that the options pick into the choice.
func (r *job) pickClasses(pass sieve) error {
	imp, choice, opts, classes, unclassed := r.imp, &r.imp.Choice, r.Options, census{}, 0
	err := pass(func(b block, row int) { classes.add(b.Column(choice.Class).Text(row)) }, func(_ block, d table.Drop) {
		if d.Column == choice.Class && d.Cause == table.Gap {
			unclassed++
		}
	})
	if err != nil {
		return err
	}
	names := classes.texts
	if len(names) > models.MaxPoints {
		return models.Errorf(models.CodeTooManyClasses,
			"The class column has more than %d different values. Choose another column.", models.MaxPoints)
	}
	imp.Classes = lists.Map(names, func(name string) ClassCount { return ClassCount{name, classes.counts[name]} })
	if unclassed > 0 && opts.Class == "" {
		imp.warn("missing_class", "%s was taken for the class, which left out %s without one.", quote(choice.Class),
			notation.Plural(unclassed, "row"))
	}
	find := func(wanted string) (name string) {
		if wanted != "" && err == nil {
			name, err = findLevel(names, wanted, "class", "classes")
		}
		return name
	}
	choice.Positive, choice.Negative = find(opts.Positive), find(opts.Negative)
	choice.Classes = lists.Map(items(opts.Classes, names), find)
	if err == nil && choice.Positive != "" && choice.Positive == choice.Negative {
		return invalid("Pick two different classes, not %s twice.", quote(choice.Positive))
	}
	if kept := cmp.Or(len(choice.Classes), len(names)); choice.Positive+choice.Negative == "" &&
		kept > models.MaxClasses {
		imp.warn(models.CodeTooManyClasses,
			"%s has %d classes, and a fit takes at most %d. Choose the classes to keep, or set one against the rest.",
			quote(choice.Class), kept, models.MaxClasses)
	}
	return err
}

func findLevel(levels []string, wanted, noun, plural string) (string, error) {
	i := slices.Index(levels, wanted)
	if i < 0 {
		i = spelling.MatchName(levels, cmp.Or(spelling.ClassName(strings.TrimSpace(wanted)), wanted))
	}
	if i < 0 {
		return "", invalid("There is no %s %s. The %s are %s.", noun, quote(wanted), plural, quoteList(levels))
	}
	return levels[i], nil
}
