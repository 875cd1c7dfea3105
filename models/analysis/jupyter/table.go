package jupyter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/python"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// A table is a set of points as a DataFrame. Its columns' names are quoted already.
type table struct {
	variable string
	inputs   []string
	target   string
	// outlier and test name the columns that mark points, if any is marked.
	outlier, test string
	columns       []column
}

type column struct {
	name   string
	values []string
}

// add returns the column's name, which it makes unique. Every escape of Go's quoting means the same in Python.
func (t *table) add(name string, points []models.Point, value func(models.Point) string) string {
	c := column{name: strconv.Quote(name)}
	for n := 2; slices.ContainsFunc(t.columns, func(other column) bool { return other.name == c.name }); n++ {
		c.name = strconv.Quote(fmt.Sprintf("%s (%d)", name, n))
	}
	c.values = lists.Map(points, value)
	t.columns = append(t.columns, c)
	return c.name
}

// plainDigits makes x₁ a name that can be typed.
var plainDigits = strings.NewReplacer(strings.Fields("₀ 0 ₁ 1 ₂ 2 ₃ 3 ₄ 4 ₅ 5 ₆ 6 ₇ 7 ₈ 8 ₉ 9")...)

// scaled says in a column's name what its numbers are, where they are not those that an axis shows.
func scaled(name string, scale notation.Scale) string {
	forms := map[notation.Scale]string{
		notation.Log: "log10(%s)", notation.Dates: "%s (in years)", notation.Hours: "%s (in hours)",
	}
	return fmt.Sprintf(cmp.Or(forms[scale], "%s"), plainDigits.Replace(notation.Flat(name)))
}

func newTable(s *analysis.Sample) *table {
	t, task, scale := &table{}, models.Regression, s.Data.InputScale
	if s.Classified {
		task, scale = models.Classification, s.Data.CoordinateScale
	}
	for j, name := range s.InputNames() {
		input := func(p models.Point) string { return number(task.Inputs(p)[j]) }
		t.inputs = append(t.inputs, t.add(scaled(name, scale(j)), s.Points, input))
	}
	if s.Classified {
		name := "class"
		if s.Data.From != nil {
			name = cmp.Or(s.Data.From.Class, name)
		}
		t.target = t.add(name, s.Points, func(p models.Point) string { return strconv.Quote(p.Class) })
	} else {
		t.target = t.add(scaled(cmp.Or(s.Data.YLabel, "y"), s.Data.YScale()), s.Points,
			func(p models.Point) string { return number(p.Y) })
	}
	marks := func(name string, marked func(models.Point) bool) string {
		if !slices.ContainsFunc(s.Points, marked) {
			return ""
		}
		return t.add(name, s.Points, func(p models.Point) string { return choose(marked(p), "True", "False") })
	}
	t.outlier = marks("outlier", func(p models.Point) bool { return p.Outlier })
	t.test = marks("test", func(p models.Point) bool { return p.Test })
	return t
}

func (t *table) equals(other *table) bool {
	return t.target == other.target && slices.EqualFunc(t.columns, other.columns, func(a, b column) bool {
		return a.name == b.name && slices.Equal(a.values, b.values)
	})
}

func (t *table) code(name, credit string) string {
	var code strings.Builder
	// A comment must stay on its line.
	if about := strings.Join(strings.FieldsFunc(name+". "+credit, notPrinted), " "); name != "" {
		code.WriteString("# " + about + "\n")
	}
	code.WriteString(t.variable + " = pd.DataFrame({\n")
	for _, c := range t.columns {
		code.WriteString(python.Indent(c.name + ": " + python.List(c.values) + ",\n"))
	}
	return code.String() + "})\n" + t.variable + ".head()"
}

func notPrinted(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }

func number(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) }

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
