package table

import (
	"cmp"
	"slices"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// Selection is what a choice gives.
type Selection struct {
	Points []models.Point
	// Rows holds the row that each point came from, and Names its name, if the table names its rows.
	Rows  []int
	Names []string

	XLabel, YLabel string
	XScale, YScale notation.Scale
	// InputLabels names each further input. A 0/1 input is called "COLUMN = LEVEL".
	InputLabels []string
	// Levels holds the levels of each column of texts that became numbers.
	Levels map[string][]string
	// Groups lists the levels of Choice.Group, and GroupOf each point's place among them, or −1.
	Groups  []string
	GroupOf []int
}

// LevelMark stands between the column and the level in the label of a 0/1 input.
const LevelMark = " = "

// variable is one number of each point.
type variable struct {
	label string
	at    func(row int) float64
}

// Choose makes the points. Its errors are *models.Error.
func (t *Table) Choose(c Choice) (*Selection, error) {
	rows, err := t.Sift(c, func(Drop) {})
	if err != nil {
		return nil, err
	}
	s := &Selection{Rows: rows, Levels: map[string][]string{}}
	variables, err := s.variables(t, c)
	if err != nil {
		return nil, err
	}
	s.Points = make([]models.Point, len(s.Rows))
	values := make([]float64, len(variables))
	for i, row := range s.Rows {
		for j, v := range variables {
			values[j] = v.at(row)
		}
		p := &s.Points[i]
		p.X, p.Y, p.Inputs = values[0], values[1], models.NewInputs(values[2:]...)
		_, p.Outlier = slices.BinarySearch(t.Outliers, row)
		_, p.Test = slices.BinarySearch(t.Tests, row)
	}
	s.classify(t.Column(c.Class), c)
	s.group(t.Column(c.Group))
	if names := t.Column(t.NamedBy); names != nil {
		s.Names = lists.Map(s.Rows, names.Text)
	}
	return s, nil
}

// variables returns x, y and the further inputs, and notes their labels.
func (s *Selection) variables(t *Table, c Choice) ([]variable, error) {
	all := []variable{{}, {at: func(int) float64 { return 0 }}}
	for i, name := range []string{c.X, c.Y} {
		column, log := t.Column(name), []bool{c.XLog, c.YLog}[i]
		if column == nil {
			continue
		}
		switch made := s.variablesOf(column, log, c.Levels[name]); {
		case len(made) == 1:
			all[i], *[]*notation.Scale{&s.XScale, &s.YScale}[i] = made[0], column.Scale(log)
		case len(s.Rows) > 0:
			return nil, invalid("%.40q holds text, which can be %c only if it has two values, and it has %d.", name,
				"xy"[i], len(s.Levels[name]))
		}
	}
	s.XLabel, s.YLabel = all[0].label, all[1].label
	most := models.MaxInputs - 1
	if c.Class != "" {
		most-- // y is an input too
	}
	for _, name := range c.Inputs {
		if all = append(all, s.variablesOf(t.Column(name), false, c.Levels[name])...); len(all)-2 > most {
			return nil, invalid("A fit takes at most %d further inputs, and %.40q makes them %d.", most, name,
				len(all)-2)
		}
	}
	s.InputLabels = lists.Map(all[2:], func(v variable) string { return v.label })
	return all, nil
}

func (s *Selection) variablesOf(c *Column, log bool, levels []string) (made []variable) {
	switch {
	case log:
		return []variable{{c.Label(), func(row int) float64 { return spelling.Log10(c.Numbers[row]) }}}
	case c.Kind.Numeric():
		return []variable{{c.Label(), func(row int) float64 { return c.Numbers[row] }}}
	case levels == nil:
		levels = c.levelsOf(s.Rows)
	}
	s.Levels[c.Name] = levels
	for _, level := range levels[min(1, len(levels)):] {
		made = append(made, variable{c.Label() + LevelMark + level, func(row int) float64 {
			if c.Texts[row] == level {
				return 1
			}
			return 0
		}})
	}
	return made
}

func (s *Selection) classify(column *Column, c Choice) {
	if column == nil {
		return
	}
	alone, rest := cmp.Or(c.Positive, c.Negative), ""
	switch {
	case alone == "" || len(column.levelsOf(s.Rows)) <= 2:
	case c.Positive != "":
		rest = "(not " + alone + ")" // sorts first, so that the chosen class is +1
	default:
		rest = "not " + alone
	}
	for i, row := range s.Rows {
		class := column.Text(row)
		if rest != "" && class != alone && class != "" {
			class = rest
		}
		s.Points[i].Class = class
	}
}

func (s *Selection) group(column *Column) {
	if column == nil {
		return
	}
	s.Groups = column.levelsOf(s.Rows)
	place := map[string]int{"": -1}
	for i, level := range s.Groups {
		place[level] = i
	}
	s.GroupOf = lists.Map(s.Rows, func(row int) int { return place[column.Text(row)] })
}
