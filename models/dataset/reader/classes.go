package reader

import (
	"cmp"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset/internal/spelling"
)

// classCounter counts classes in the order of their first rows.
type classCounter struct {
	counts []ClassCount
	index  map[string]int
}

func (c *classCounter) add(name string) error {
	i, ok := c.index[name]
	if !ok {
		if i = len(c.counts); i == models.MaxPoints {
			return models.Errorf(models.CodeTooManyClasses, "The class column has more than %d different values. Choose another column.", models.MaxPoints)
		}
		if c.index == nil {
			c.index = map[string]int{}
		}
		c.index[name], c.counts = i, append(c.counts, ClassCount{Name: strings.Clone(name)})
	}
	c.counts[i].Count++
	return nil
}

// pickClasses maps each class that is kept to the name that its points get.
func (imp *Import) pickClasses(opts Options) (map[string]string, error) {
	var names []string
	renamed := map[string]string{}
	for _, class := range imp.Classes {
		names, renamed[class.Name] = append(names, class.Name), class.Name
	}
	imp.warnOfLookalikes(names)
	var picked []string
	for _, wanted := range []string{opts.Positive, opts.Negative} {
		if wanted == "" || imp.Class < 0 {
			continue
		}
		i := slices.Index(names, wanted)
		if i < 0 {
			i = matchName(names, cmp.Or(spelling.ClassName(strings.TrimSpace(wanted)), wanted))
		}
		if i < 0 {
			return nil, invalid("There is no class %s. The classes are %s.", quote(wanted), quoteList(names))
		}
		picked = append(picked, names[i])
	}
	if len(picked) == 2 && picked[0] == picked[1] {
		return nil, invalid("Pick two different classes, not %s twice.", quote(picked[0]))
	}
	var others []string
	rows := 0
	for _, class := range imp.Classes {
		switch {
		case len(picked) == 0 || len(names) == 2 || slices.Contains(picked, class.Name):
		case len(picked) == 1 && opts.Positive != "":
			renamed[class.Name] = "(not " + picked[0] + ")" // sorts first, so that the picked class is +1
		case len(picked) == 1:
			renamed[class.Name] = "not " + picked[0]
		default:
			delete(renamed, class.Name)
			others, rows = append(others, class.Name), rows+class.Count
		}
	}
	if rows > 0 {
		imp.warn("classes_left_out", "Left out: %s of %s.", counted(rows, "row"), quoteList(others))
	}
	return renamed, nil
}

func (imp *Import) warnOfLookalikes(names []string) {
	seen := map[string]string{}
	for _, name := range names {
		lower := strings.ToLower(name)
		if other, ok := seen[lower]; ok {
			imp.warn("similar_classes", "%s and %s differ only in letter case, and were kept as two classes.", quote(other), quote(name))
			return
		}
		seen[lower] = name
	}
}

// readMark reads a cell of the outlier or test column.
func readMark(cell string) (marked, ok bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "1,0", "true", "t", "yes", "y", "x", "*", "✓", "outlier", "wahr", "ja", "vrai", "oui":
		return true, true
	case "0", "0.0", "0,0", "false", "f", "no", "n", "inlier", "falsch", "nein", "faux", "non":
		return false, true
	}
	return false, spelling.IsMissing(cell)
}
