package reader

import (
	"cmp"
	"slices"
	"strings"

	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// allInputs stands for every column that can be an input and has no other part to play.
const allInputs = "all"

// choose settles the columns of the import, and its Choice but for the classes to keep.
func (r *job) choose() error {
	imp, asked := r.imp, items(r.Inputs, r.imp.Columns)
	all := slices.Contains(asked, allInputs) && !slices.Contains(imp.Columns, allInputs)
	if all {
		asked = nil
	}
	err := cmp.Or(r.take(&imp.X, r.X), r.take(&imp.Y, r.Y), r.take(&imp.Class, r.Class), r.take(&r.naming, r.Name))
	err = cmp.Or(err, r.takeInputs(asked), r.takeFilters())
	r.chooseAlike()
	wanted := !r.NoClass && (r.WantClass || r.picksClasses())
	unasked := r.Inputs == nil && imp.Inputs == nil || len(asked) == 0 && !all
	if imp.Class < 0 && !r.NoClass && (wanted || unasked && (r.X == "" || r.Y == "" || r.exported)) {
		imp.Class = r.likeliestClass(wanted)
	}
	r.guessAxes()
	switch {
	case err != nil:
		return err
	case imp.X < 0 || imp.Y < 0:
		return r.tooFewColumns()
	case wanted && imp.Class < 0:
		return invalid("No column looks like a class, with a few repeated values. Choose one of %s.",
			quoteList(imp.Columns))
	}
	if r.Name == "" {
		r.naming = r.likeliestNames()
	}
	choice := &imp.Choice
	r.nameChoice()
	if choice.KeepUnclassed = r.exported && imp.Class >= 0; all {
		choice.Inputs = append(choice.Inputs, r.emptyTable(num.Indices(len(r.columns))).OtherInputs(*choice)...)
		imp.Inputs = lists.Map(choice.Inputs, func(name string) int { return slices.Index(imp.Columns, name) })
	}
	choice.XLog, choice.YLog = r.isLog("x", imp.X), r.isLog("y", imp.Y)
	if len(choice.Columns()) > table.MaxColumns-3 {
		return invalid("These are %d columns, which is too many for a fit. Choose some of them.", len(choice.Columns()))
	}
	return nil
}

// nameChoice puts the chosen columns into the choice.
func (r *job) nameChoice() {
	imp, c := r.imp, &r.imp.Choice
	c.X, c.Y, c.Class, c.Inputs = r.nameOf(imp.X), r.nameOf(imp.Y), r.nameOf(imp.Class), lists.Map(imp.Inputs, r.nameOf)
}

func (r *job) labels() []string {
	return lists.Map(r.columns, func(c column) string { return c.label() })
}

func (r *job) nameOf(j int) string { return row{cells: r.imp.Columns}.cell(j) }

func (r *job) take(column *int, wanted string) error {
	if wanted == "" {
		return nil
	}
	if *column = lookUp(r.imp.Columns, wanted); *column < 0 {
		return invalid("There is no column %s. The columns are %s.", quote(wanted), quoteList(r.imp.Columns))
	}
	return nil
}

// takeInputs takes the further inputs that are asked for or, failing any choice, those that our own file marks.
func (r *job) takeInputs(asked []string) error {
	imp := r.imp
	for j := range r.columns {
		if r.Inputs == nil && r.exported && j > 1 && r.isFree(j) &&
			strings.HasSuffix(r.columns[j].title, spelling.InputMark) {
			imp.Inputs = append(imp.Inputs, j)
		}
	}
	for _, name := range asked {
		var j int
		if err := r.take(&j, name); err != nil {
			return err
		}
		if j == imp.X || j == imp.Y || j == imp.Class || slices.Contains(imp.Inputs, j) {
			return invalid("%s is already x, y, the class or an input, and cannot be a further input too.",
				quote(r.nameOf(j)))
		}
		if c := &r.columns[j]; c.kind == table.Text && len(c.classes) > 2 && len(c.classes) == c.filled() {
			return cmp.Or(c.mixedUnits(), invalid("%s has another text in every row, so it cannot be an input.",
				quote(c.name)))
		}
		imp.Inputs = append(imp.Inputs, j)
	}
	return nil
}

// takeFilters cuts each filter at the first comparison that has a column before it.
func (r *job) takeFilters() error {
	for _, text := range lists.Keep(r.Where, isFilled) {
		j, err := -1, invalid("A filter is a column, one of = != < >, and a value, as in year>2007, not %s.",
			quote(text))
		for at := 1; at < min(len(text), 1000) && j < 0; at++ {
			signs := lists.Keep(table.Comparisons(), func(sign string) bool { return strings.HasPrefix(text[at:], sign) })
			if len(signs) == 0 {
				continue
			}
			if err = r.take(&j, text[:at]); err == nil {
				value := strings.TrimSpace(strings.TrimPrefix(text[at+len(signs[0]):], "="))
				if spelling.IsMissingClass(value) && !r.columns[j].naIsClass {
					value = ""
				}
				r.imp.Choice.Where = append(r.imp.Choice.Where,
					table.Filter{Column: r.nameOf(j), Is: signs[0], Value: value})
			}
		}
		if r.filtered = append(r.filtered, j); err != nil {
			return err
		}
	}
	return nil
}

// isFree says whether a column may be chosen unasked.
func (r *job) isFree(j int) bool {
	imp := r.imp
	fixed := slices.ContainsFunc(imp.Choice.Where,
		func(f table.Filter) bool { return f.Is == "=" && f.Column == r.nameOf(j) })
	return j >= 0 && !slices.Contains([]int{imp.X, imp.Y, imp.Class, r.outlier, r.test, r.naming}, j) &&
		!r.columns[j].unwanted && !slices.Contains(imp.Inputs, j) && !fixed
}

func (r *job) isLog(axis string, j int) bool {
	c := &r.columns[j]
	if r.Log != nil {
		return slices.Contains(items(r.Log, nil), axis)
	}
	label, log := r.Like.X, r.Like.XLog
	if axis == "y" {
		label, log = r.Like.Y, r.Like.YLog
	}
	if label != "" && spelling.MatchName([]string{c.label()}, label) == 0 {
		return c.kind == table.Number && log
	}
	return c.kind == table.Number && strings.HasSuffix(c.title, spelling.LogMark)
}

// chooseAlike fills what was not asked for with the columns that are named as in Options.Like.
func (r *job) chooseAlike() {
	imp, like, labels, levels := r.imp, r.Like, r.labels(), map[int][]string{}
	find := func(label string) int {
		j := spelling.MatchName(labels, label)
		if name, level, ok := strings.Cut(label, table.LevelMark); j < 0 && ok {
			j = spelling.MatchName(labels, name)
			levels[j] = append(levels[j], level)
		} else if j >= 0 && !r.columns[j].isNumeric() {
			return -1
		}
		return j
	}
	for i, axis := range []*int{&imp.X, &imp.Y} {
		if j := find([]string{like.X, like.Y}[i]); *axis < 0 && r.isFree(j) {
			*axis = j
		}
	}
	for _, label := range like.Inputs {
		if j := find(label); r.Inputs == nil && r.isFree(j) {
			imp.Inputs = append(imp.Inputs, j)
		}
	}
	for j := range r.columns {
		c := &r.columns[j]
		others := len(c.classes) - lists.Count(like.Classes, func(class string) bool { return c.classes[class] > 0 })
		if imp.Class < 0 && r.WantClass && r.isFree(j) && len(c.classes) > 1 && others == 0 && !c.isNumeric() {
			imp.Class = j
		}
		// The labels do not name the first level, for which all the inputs are 0. One other text can be it.
		rest := lists.Keep(c.classNames(), func(class string) bool { return !slices.Contains(levels[j], class) })
		if levels[j] != nil && len(rest) <= 1 {
			if imp.Choice.Levels == nil {
				imp.Choice.Levels = map[string][]string{}
			}
			imp.Choice.Levels[c.name] = append(padded(rest, 1), levels[j]...)
		}
	}
}

func (r *job) tooFewColumns() error {
	for j := range r.columns {
		c := &r.columns[j]
		if err := c.mixedUnits(); err != nil {
			return err
		}
		if c.filled() == 0 && c.title != "" {
			return invalid("Two columns of numbers are needed, but %s has no values.", quote(c.name))
		}
		if c.unwanted && c.isNumeric() && j != r.imp.X && j != r.imp.Y {
			return invalid("Two columns of numbers are needed, but %s is hidden or marked to be ignored. "+
				"Choose it to use it.", quote(c.name))
		}
	}
	// Text that starts with a digit, such as 1m68cm, was likelier meant as a number than a name was.
	for _, digit := range []bool{true, false} {
		for j := range r.columns {
			if c := &r.columns[j]; r.isFree(j) && len(c.words) > 0 && !c.isNumeric() &&
				digit == spelling.AllDigits(c.words[0][:1]) {
				return invalid("Two columns of numbers are needed, but %s holds text such as %s. The columns are %s.",
					quote(c.name), quote(c.words[0]), quoteList(r.imp.Columns))
			}
		}
	}
	return invalid("Two columns of numbers are needed. The columns are %s.", quoteList(r.imp.Columns))
}
