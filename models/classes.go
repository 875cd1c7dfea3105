package models

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/internal/num"
	"marginalia/models/internal/words"
)

// classes returns the classes of the fitted points, in order.
func (s *sample) classes() ([]string, error) {
	var names []string
	for _, i := range s.used {
		class := s.points[i].Class
		if class == "" {
			return nil, Errorf(CodeInvalid, "A classifier needs a class for every point, and points[%d] has none. "+
				"Give it one, or choose a class column.", i)
		}
		if slices.Contains(names, class) {
			continue
		}
		if len(names) == MaxClasses {
			return nil, Errorf(CodeTooManyClasses, "A classifier takes up to %d classes, and class %s is one more. "+
				"Merge or leave out some, or set one against the rest.", MaxClasses, words.Quote(class))
		}
		names = append(names, class)
	}
	if len(names) > 1 {
		SortClasses(names)
		return names, nil
	}
	if _, found := s.strayClass(names); found {
		return nil, Errorf(CodeOneClass, "Only class %s is in the fit, because every point of the other class is "+
			"left out. Add a point of the other class, or put one back in.", words.Quote(names[0]))
	}
	return nil, Errorf(CodeOneClass, "Every point is of class %s, so there is nothing to separate. "+
		"Add a point of the other class.", words.Quote(names[0]))
}

// strayClass finds a class that some point has, and that is not among these.
func (s *sample) strayClass(names []string) (string, bool) {
	for _, p := range s.points {
		if p.Class != "" && !slices.Contains(names, p.Class) {
			return p.Class, true
		}
	}
	return "", false
}

// SortClasses puts classes in the order of Result.Classes: by value if all are numbers, and
// otherwise as text.
func SortClasses(names []string) {
	slices.Sort(names)
	values := make(map[string]float64, len(names))
	for _, name := range names {
		v, err := strconv.ParseFloat(name, 64)
		if err != nil || !num.Finite(v) {
			return
		}
		values[name] = v
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(values[a], values[b]), strings.Compare(a, b))
	})
}

// Recall scores one class: the share of its points that are predicted to be of it.
type Recall struct {
	Class  string  `json:"class"`
	Points int     `json:"points"`
	Recall float64 `json:"recall"`
	// TestRecall is nil if no point of the class is held out.
	TestPoints int      `json:"test_points,omitempty"`
	TestRecall *float64 `json:"test_recall,omitempty"`
}

// scoreClasses derives the accuracies and recalls from Predicted. Actual holds each input point's
// index in Classes, or −1. Such a point counts as missed, unless it belongs to another machine.
func (r *Result) scoreClasses(actual []int) {
	type tally struct{ points, right int }
	count := func(t *tally, i int) {
		t.points++
		if r.Predicted[i] == actual[i] {
			t.right++
		}
	}
	share := func(t tally) *float64 {
		if t.points == 0 {
			return nil
		}
		return new(float64(t.right) / float64(t.points))
	}
	var fitted, tested tally
	var fittedOf, testedOf [MaxClasses]tally
	for _, i := range r.sample.used {
		count(&fitted, i)
		count(&fittedOf[actual[i]], i)
	}
	for i, p := range r.sample.points {
		switch {
		case !p.Test:
		case actual[i] >= 0:
			count(&tested, i)
			count(&testedOf[actual[i]], i)
		case r.Sides == nil:
			count(&tested, i)
		}
	}
	r.Metrics.Accuracy, r.Metrics.TestAccuracy = share(fitted), share(tested)
	for c, name := range r.Classes {
		r.Recall = append(r.Recall, Recall{
			Class: name, Points: fittedOf[c].points, Recall: *share(fittedOf[c]),
			TestPoints: testedOf[c].points, TestRecall: share(testedOf[c]),
		})
	}
}
