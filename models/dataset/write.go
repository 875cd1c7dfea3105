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
	"marginalia/models/dataset/internal/spelling"
	"marginalia/models/notation"
)

// Column is a further column for WriteCSV, with one number or one text a point.
type Column struct {
	Name    string
	Numbers []float64 // NaN leaves a cell empty
	Texts   []string
}

// WriteCSV writes the columns x, y, class (if any point has one), outlier, test
// (if any point is held out) and then extra. The reader gives the same points back.
// Text that a spreadsheet would run as a formula is led by an apostrophe.
func WriteCSV(w io.Writer, set Set, extra []Column) error {
	columns := pointColumns(set)
	for _, column := range extra {
		column.Texts = slices.Clone(column.Texts)
		for i, text := range column.Texts {
			column.Texts[i] = spelling.EscapeText(text)
		}
		columns = append(columns, column)
	}
	out := csv.NewWriter(w)
	record := make([]string, len(columns))
	for j, column := range columns {
		record[j] = spelling.EscapeName(column.Name)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for i := range set.Points {
		for j, column := range columns {
			record[j] = column.cell(i)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func pointColumns(set Set) []Column {
	texts := func(name string, text func(models.Point) string) Column {
		column := Column{Name: name}
		for _, p := range set.Points {
			column.Texts = append(column.Texts, text(p))
		}
		return column
	}
	// A column is all dates or all numbers, and dates have years of four digits.
	xDate, yDate := set.XDate, set.YDate
	for _, p := range set.Points {
		xDate, yDate = xDate && 1000 <= p.X && p.X < 9999, yDate && 1000 <= p.Y && p.Y < 9999
	}
	columns := []Column{
		texts(cmp.Or(set.XLabel, "x"), func(p models.Point) string { return formatCoordinate(p.X, xDate) }),
		texts(cmp.Or(set.YLabel, "y"), func(p models.Point) string { return formatCoordinate(p.Y, yDate) }),
	}
	if slices.ContainsFunc(set.Points, func(p models.Point) bool { return p.Class != "" }) {
		columns = append(columns, texts("class", func(p models.Point) string { return spelling.EscapeClass(p.Class) }))
	}
	columns = append(columns, texts("outlier", func(p models.Point) string { return strconv.FormatBool(p.Outlier) }))
	if slices.ContainsFunc(set.Points, func(p models.Point) bool { return p.Test }) {
		columns = append(columns, texts("test", func(p models.Point) string { return strconv.FormatBool(p.Test) }))
	}
	return columns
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

// formatCoordinate spells a date as briefly as reads back to the same number.
func formatCoordinate(v float64, date bool) string {
	if !date {
		return spelling.FormatNumber(v)
	}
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
