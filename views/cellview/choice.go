package cellview

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/models/table"
)

// columnsControl is the line of columns, with the axes' menus.
const columnsControl = "columns"

var (
	formulaHelp = "Use + - * / ^, pi and " + strings.Join(table.Functions(), ", ") +
		". Put a name with spaces in quotes. To name the column, write name = formula."
	comparisons = []string{">", ">=", "<", "<=", "=", "!="}
	plainName   = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
)

// choices is what the line of columns has chosen, and can choose from.
type choices struct {
	*notebook.Origin
	Cell    notebook.Cell
	e       *analysis.Evaluation
	columns []notebook.Heading
}

func choicesOf(e *analysis.Evaluation) choices {
	return choices{Origin: e.Data.From, Cell: e.Cell, e: e, columns: e.Data.Headings()}
}

func (c choices) heading(name string) notebook.Heading {
	found, _ := lists.Find(c.columns, func(h notebook.Heading) bool { return h.Name == name })
	found.Name = name
	return found
}

func (c choices) label(name string) string { return cmp.Or(c.heading(name).Title, name) }

func (c choices) forAxes() []notebook.Heading {
	return lists.Keep(c.columns, func(h notebook.Heading) bool { return h.Name != c.Class && (h.Kind.Numeric() || len(h.Levels) == 2) })
}

func (c choices) forInputs() []notebook.Heading {
	return lists.Keep(c.columns, func(h notebook.Heading) bool { return h.Name != c.X && h.Name != c.Y && h.Name != c.Class })
}

// few lists the columns that have few enough values to be classes or groups.
func (c choices) few() []notebook.Heading {
	return lists.Keep(c.columns, func(h notebook.Heading) bool {
		inUse := h.Name == c.Class || h.Name == c.Group
		return inUse || len(h.Levels) > 1 && len(h.Levels) <= notebook.FewLevels && h.Name != c.X && h.Name != c.Y
	})
}

// filterFor keeps the rows of one level. Since a classifier needs two classes, one of those is left out instead.
func (c choices) filterFor(column, level string) table.Filter {
	if column == c.Class {
		return table.Filter{Column: column, Is: "!=", Value: level}
	}
	return table.Filter{Column: column, Is: "=", Value: level}
}

func (c choices) inputsText() string {
	switch count := len(c.Inputs); {
	case count == 0:
		return ""
	case count == 1:
		return "and " + c.label(c.Inputs[0])
	case count == len(c.forInputs()) && len(c.Formulas) == 0:
		return "and all the others"
	default:
		return fmt.Sprintf("and %d more", count)
	}
}

// example is a formula that would work here.
func (c choices) example() string {
	name := c.X
	if f, computed := c.Formula(name); computed && len(f.Uses) > 0 {
		name = f.Uses[0]
	}
	if !plainName.MatchString(name) {
		name = strconv.Quote(name)
	}
	return name + "^2"
}

type axisChoice struct {
	title, column, label string
	log                  bool
	// limited says that the figure has this column along this axis, and so has limits for it.
	limited bool
	limits  [2]float64
	scale   notation.Scale
}

func (c choices) axis(name string) axisChoice {
	data, view := c.e.Data, c.e.View
	a := axisChoice{title: "The column across", column: c.X, log: c.XLog, limits: view.X, scale: data.XScale()}
	if name == "y" {
		a = axisChoice{title: "The column up", column: c.Y, log: c.YLog, limits: view.Y, scale: data.YScale()}
	}
	a.label = cmp.Or(c.label(a.column), "nothing")
	a.limited = !c.e.InThreeD() && (name == "y" || view.Input == 0) && (!c.e.Classified || len(c.Inputs) == 0)
	for i, end := range a.limits {
		switch a.scale {
		case notation.Log:
			a.limits[i] = roundedLog(end)
		case notation.Plain:
			a.limits[i] = notation.RoundWithin(a.limits, end)
		}
	}
	return a
}

func roundedLog(v float64) float64 {
	return math.Log10(notation.Round(math.Pow(10, min(max(v, -300), 300)), 4))
}

func changesText(a notebook.Account) string {
	var parts []string
	for i, count := range []int{a.Added, a.Moved, a.Reclassed, a.Erased} {
		if count > 0 {
			parts = append(parts, notation.Thousands(count)+" "+[]string{"added", "moved", "relabelled", "erased"}[i])
		}
	}
	return strings.Join(parts, ", ")
}

// absentText counts the rows that the user did not ask to leave out.
func absentText(a notebook.Account) string {
	var parts []string
	for i, cause := range []table.Cause{table.Gap, table.NotPositive, table.TooLarge, table.LeftOut} {
		if count := a.Without[cause]; count > 0 {
			why := []string{"with a gap", "with no logarithm", "too large", "left out on import"}[i]
			parts = append(parts, notation.Plural(count, "row")+" "+why)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Not shown: " + strings.Join(parts, ", ") + "."
}
