package dataset

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"marginalia/models"
	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
)

// TextCell spells a text for a CSV file, so that no spreadsheet runs it as a formula.
func TextCell(text string) string { return spelling.Harmless(text) }

// Column is a further column for WriteCSV, with one number or one text a point.
type Column struct {
	Name    string
	Numbers []float64 // NaN leaves a cell empty
	Texts   []string
}

// WriteCSV writes the columns x, y, class (if any point has one), outlier, test
// (if any point is held out), the further inputs and then extra.
// The reader gives the same points back.
// Text that a spreadsheet would run as a formula is led by an apostrophe.
func WriteCSV(w io.Writer, set Set, extra []Column) error {
	columns := pointColumns(set)
	for _, column := range extra {
		columns = append(columns, Column{column.Name, column.Numbers, lists.Map(column.Texts, TextCell)})
	}
	if _, err := io.WriteString(w, "\ufeff"); err != nil { // without it, Excel does not take the file for UTF-8
		return err
	}
	out := csv.NewWriter(w)
	_ = out.Write(lists.Map(columns, func(c Column) string { return spelling.EscapeName(c.Name) })) // Error reports it
	for i := range set.Points {
		_ = out.Write(lists.Map(columns, func(c Column) string { return c.cell(i) }))
	}
	out.Flush()
	return out.Error()
}

func pointColumns(set Set) []Column {
	texts := func(name string, text func(models.Point) string) Column {
		return Column{Name: name, Texts: lists.Map(set.Points, text)}
	}
	xs := lists.Map(set.Points, func(p models.Point) float64 { return p.X })
	ys := lists.Map(set.Points, func(p models.Point) float64 { return p.Y })
	columns := []Column{
		axisColumn(cmp.Or(spelling.Unmarked(set.XLabel), "x"), xs, set.XDate, set.XTime, set.XLog),
		axisColumn(cmp.Or(spelling.Unmarked(set.YLabel), "y"), ys, set.YDate, set.YTime, set.YLog),
	}
	if slices.ContainsFunc(set.Points, func(p models.Point) bool { return p.Class != "" }) {
		columns = append(columns, texts("class", func(p models.Point) string { return spelling.EscapeClass(p.Class) }))
	}
	columns = append(columns, texts("outlier", func(p models.Point) string { return strconv.FormatBool(p.Outlier) }))
	if slices.ContainsFunc(set.Points, func(p models.Point) bool { return p.Test }) {
		columns = append(columns, texts("test", func(p models.Point) string { return strconv.FormatBool(p.Test) }))
	}
	return append(columns, inputColumns(set)...)
}

func inputColumns(set Set) (columns []Column) {
	for _, p := range set.Points {
		for j, v := range p.Inputs.Values() {
			if j == len(columns) {
				columns = append(columns, Column{Name: "x" + strconv.Itoa(j+2) + spelling.InputMark})
			}
			columns[j].Numbers = append(columns[j].Numbers, v)
		}
	}
	for j, label := range set.InputLabels[:min(len(set.InputLabels), len(columns))] {
		if label != "" {
			columns[j].Name = label + spelling.InputMark
		}
	}
	return columns
}

// axisColumn writes plain numbers unless every value can be spelled as the axis shows it.
func axisColumn(name string, values []float64, date, clock, log bool) Column {
	within := func(low, high float64) bool {
		return !slices.ContainsFunc(values, func(v float64) bool { return v < low || v >= high })
	}
	spell := spelling.FormatNumber
	switch {
	case date && within(1000, 9999):
		spell = formatDate
	case clock && within(-999_999, 999_999):
		spell = spelling.FormatClock
	case log && within(-323, 308.25):
		name, spell = name+spelling.LogMark, formatPower
	case log:
		name = "log10 " + name
	}
	return Column{Name: name, Texts: lists.Map(values, spell)}
}

// formatPower spells 10 to the power of exponent as briefly as reads back to the same exponent.
func formatPower(exponent float64) string {
	power := math.Pow(10, exponent)
	for digits := range 16 {
		if short := num.Round(power, digits+1); spelling.Log10(short) == exponent {
			power = short
			break
		}
	}
	if power > models.MaxCoordinate {
		return strconv.FormatFloat(power, 'e', -1, 64)
	}
	return spelling.FormatNumber(power)
}

func (c Column) cell(i int) string {
	switch {
	case i < len(c.Texts):
		return c.Texts[i]
	case i < len(c.Numbers) && !math.IsNaN(c.Numbers[i]):
		return spelling.FormatNumber(c.Numbers[i])
	}
	return ""
}

// formatDate spells a date as briefly as reads back to the same number.
func formatDate(v float64) string {
	t := notation.Time(v)
	switch {
	case notation.DecimalYear(t) != v:
		start := time.Date(int(v), time.January, 1, 0, 0, 0, 0, time.UTC)
		length := start.AddDate(1, 0, 0).Sub(start)
		return start.Add(time.Duration((v - math.Floor(v)) * float64(length))).Format("2006-01-02 15:04:05.999999")
	case t.Equal(t.Truncate(24 * time.Hour)):
		return t.Format(time.DateOnly)
	}
	return t.Format("2006-01-02 15:04:05.999")
}
