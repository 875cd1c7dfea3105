package reader

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"marginalia/models"
	"marginalia/models/internal/spelling"
)

// settleClasses counts the classes, and maps each spelling that is kept to the name that its points get.
func (c *collector) settleClasses(ctx context.Context) (map[string]string, error) {
	imp, renamed := c.imp, map[string]string{"": ""}
	if imp.Class < 0 {
		return renamed, nil
	}
	var spellings classCounter
	unclassed, values := 0, make([]float64, len(c.axes))
	err := c.each(ctx, func(_ int, r row) error {
		if c.coordinates(r, values).reason != "" {
			return nil
		}
		class, fault := c.class(r)
		if fault.reason == noClass {
			unclassed++
		}
		if class == "" {
			return nil
		}
		return spellings.add(class)
	})
	if err != nil {
		return nil, err
	}
	if unclassed > 0 && c.guessedClass {
		imp.warn("missing_class", "%s was taken for the class, which left out %s without one.",
			quote(imp.Columns[imp.Class]), counted(unclassed, "row"))
	}
	if c.columns[imp.Class].naIsClass && !c.verbatim {
		imp.warn(readNAClass, `In %s, "NA" stands among other codes, and was read as a class.`,
			quote(imp.Columns[imp.Class]))
	}
	merged := imp.mergeSpellings(spellings.counts, c.verbatim || c.opts.Overrules(readSimilar))
	picked, err := imp.pickClasses(c.opts)
	for written, class := range merged {
		if name, ok := picked[class]; ok {
			renamed[written] = name
		}
	}
	return renamed, err
}

// classCounter counts classes in the order of their first rows.
type classCounter struct {
	counts []ClassCount
	index  map[string]int
}

func (c *classCounter) add(name string) error {
	i, ok := c.index[name]
	if !ok {
		if i = len(c.counts); i == models.MaxPoints {
			return models.Errorf(models.CodeTooManyClasses,
				"The class column has more than %d different values. Choose another column.", models.MaxPoints)
		}
		if c.index == nil {
			c.index = map[string]int{}
		}
		c.index[name], c.counts = i, append(c.counts, ClassCount{Name: strings.Clone(name)})
	}
	c.counts[i].Count++
	return nil
}

// mergeSpellings sets imp.Classes, and maps each spelling to its class: the commonest of those that differ only in
// case.
func (imp *Import) mergeSpellings(spellings []ClassCount, keepApart bool) map[string]string {
	var names []string
	for _, s := range spellings {
		names = append(names, s.Name)
	}
	keepApart = keepApart || caseMatters(names)
	groups, order := map[string][]ClassCount{}, []string{}
	for _, s := range spellings {
		key := s.Name
		if !keepApart {
			key = strings.ToLower(key)
		}
		if groups[key] = append(groups[key], s); len(groups[key]) == 1 {
			order = append(order, key)
		}
	}
	merged := map[string]string{}
	for _, key := range order {
		class := ClassCount{Name: slices.MaxFunc(groups[key],
			func(a, b ClassCount) int { return a.Count - b.Count }).Name}
		for _, s := range groups[key] {
			if merged[s.Name], class.Count = class.Name, class.Count+s.Count; s.Name != class.Name {
				imp.warnOnce(readSimilar,
					"Names that differ only in letter case, such as %s and %s, were read as one class.",
					quote(class.Name), quote(s.Name))
			}
		}
		imp.Classes = append(imp.Classes, class)
	}
	return merged
}

// oddCase is a short name that nobody types by accident, such as aB or mM.
var oddCase = regexp.MustCompile(`^\p{Ll}\p{Lu}\pL?$`)

// caseMatters spots genotypes such as Aa and aa, the two alleles A and a, and gametes such as aB and Ab.
func caseMatters(names []string) bool {
	oneLetter := !slices.ContainsFunc(names,
		func(name string) bool { return len(name) > 1 || !strings.EqualFold(name, names[0]) })
	short := !slices.ContainsFunc(names, func(name string) bool { return len(name) > 2 })
	genotypes := 0
	for _, name := range names {
		if isGenotype(name) {
			genotypes++
		}
	}
	return oneLetter || 2*genotypes > len(names) || short && slices.ContainsFunc(names, oddCase.MatchString)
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
func (c *columnProfile) classCount() int {
	names := slices.Collect(maps.Keys(c.distinct))
	if len(names) > mostClasses || caseMatters(names) {
		return len(names)
	}
	lower := map[string]bool{}
	for _, name := range names {
		lower[strings.ToLower(name)] = true
	}
	return len(lower)
}

// regionCode is a code of the kind among which NA is North America or Namibia.
var regionCode = regexp.MustCompile(`^(?:[A-Z]{2}|EMEA|APAC|LATAM)$`)

func (c *columnProfile) settleNA(opts Options) {
	names := slices.Collect(maps.Keys(c.distinct))
	if c.na == 0 || len(names) == 0 || opts.Overrules(readNAClass) {
		return
	}
	// AA, AG and GG are genotypes, of which NA is none.
	letters := slices.Compact(slices.Sorted(slices.Values([]rune(strings.Join(names, "")))))
	if len(letters) <= 2 && slices.ContainsFunc(names, isGenotype) {
		return
	}
	if c.naIsClass = !slices.ContainsFunc(names,
		func(name string) bool { return !regionCode.MatchString(name) }); c.naIsClass {
		c.distinct["NA"], c.unclassed = c.na, c.unclassed-c.na
	}
}

// pickClasses maps each class that is kept to the name that its points get.
func (imp *Import) pickClasses(opts Options) (map[string]string, error) {
	var names []string
	for _, class := range imp.Classes {
		names = append(names, class.Name)
	}
	picked, err := findClasses(names,
		slices.DeleteFunc([]string{opts.Positive, opts.Negative}, func(name string) bool { return name == "" }))
	if err != nil {
		return nil, err
	}
	if len(picked) == 2 && picked[0] == picked[1] {
		return nil, invalid("Pick two different classes, not %s twice.", quote(picked[0]))
	}
	kept, err := findClasses(names, items(opts.Classes, names))
	if err != nil {
		return nil, err
	}
	if len(picked) == 2 {
		kept = picked
	}
	renamed := map[string]string{}
	var others []string
	rows := 0
	for _, class := range imp.Classes {
		switch name := class.Name; {
		case slices.Contains(picked, name):
			renamed[name] = name
		case kept != nil && !slices.Contains(kept, name):
			others, rows = append(others, name), rows+class.Count
		case len(picked) != 1 || len(names) == 2:
			renamed[name] = name
		case opts.Positive != "":
			renamed[name] = "(not " + picked[0] + ")" // sorts first, so that the picked class is +1
		default:
			renamed[name] = "not " + picked[0]
		}
	}
	if rows > 0 {
		imp.warn("classes_left_out", "Left out: %s of %s.", counted(rows, "row"), quoteList(others))
	}
	if len(picked) == 0 && len(renamed) > models.MaxClasses {
		imp.warn(models.CodeTooManyClasses,
			"%s has %d classes, and a fit takes at most %d. Choose the classes to keep, or set one against the rest.",
			quote(imp.Columns[imp.Class]), len(renamed), models.MaxClasses)
	}
	return renamed, nil
}

func findClasses(names, wanted []string) (found []string, err error) {
	for _, name := range wanted {
		i := slices.Index(names, name)
		if i < 0 {
			i = spelling.MatchName(names, cmp.Or(spelling.ClassName(strings.TrimSpace(name)), name))
		}
		if i < 0 {
			return nil, invalid("There is no class %s. The classes are %s.", quote(name), quoteList(names))
		}
		found = append(found, names[i])
	}
	return found, nil
}
