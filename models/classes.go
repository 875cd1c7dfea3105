package models

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// classes returns the −1 class and the +1 class of the fitted points.
func (s *sample) classes() ([]string, error) {
	var names []string
	for _, i := range s.used {
		class := s.points[i].Class
		if class == "" {
			return nil, Errorf(CodeInvalid, "An SVM needs a class for every point, and points[%d] has none. Give it one, or choose a class column.", i)
		}
		if len(names) < 3 && !slices.Contains(names, class) {
			names = append(names, class)
		}
	}
	switch {
	case len(names) > 2:
		slices.Sort(names)
		return nil, Errorf(CodeTooManyClasses, "An SVM separates two classes, but there are at least three: %s, %s and %s. Pick two, or set one against the rest.",
			quote(names[0]), quote(names[1]), quote(names[2]))
	case len(names) == 2:
		slices.SortFunc(names, compareClasses)
		return names, nil
	case slices.ContainsFunc(s.points, func(p Point) bool { return p.Class != names[0] && p.Class != "" }):
		return nil, Errorf(CodeOneClass, "Only class %s is in the fit, because every point of the other class is left out. Add a point of the other class, or put one back in.", quote(names[0]))
	}
	return nil, Errorf(CodeOneClass, "Every point is of class %s, so there is nothing to separate. Add a point of the other class.", quote(names[0]))
}

// compareClasses orders by value if both labels are numbers, and otherwise as text.
func compareClasses(a, b string) int {
	u, errA := strconv.ParseFloat(a, 64)
	v, errB := strconv.ParseFloat(b, 64)
	if errA != nil || errB != nil || !finite(u, v) {
		return strings.Compare(a, b)
	}
	return cmp.Or(cmp.Compare(u, v), strings.Compare(a, b))
}
