package reader

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"marginalia/models/internal/spelling"
)

// setSummariesAside gives the table's summary rows a fault, and says whether it has any.
// Of the rows that are no subtotals, it keeps only those at the edges.
func (c *collector) setSummariesAside(ctx context.Context) bool {
	if c.verbatim || c.table.sparse || c.opts.Overrules(readSummaries) {
		return false
	}
	axes := c.summaryAxes()
	subtotals := c.findSubtotals(ctx, axes)
	core := tally{columns: make([]moments, len(axes))}
	var edges []entry
	values := make([]float64, len(axes))
	err := c.each(ctx, func(index int, r row) error {
		if r.fault != "" || subtotals[index] > 0 || !readValues(axes, r, values) {
			return nil
		}
		e := entry{index: index, line: r.line, values: values, label: c.labelOf(r)}
		if len(edges) < mostAtTop+mostAtBottom {
			edges, values = append(edges, e), make([]float64, len(axes))
			return nil
		}
		values = edges[mostAtTop].values
		core.add(values)
		edges = append(slices.Delete(edges, mostAtTop, mostAtTop+1), e)
		return nil
	})
	markLabelled(edges)
	summaries := findSummaries(edges, core)
	if err != nil || summaries == nil && subtotals == nil { // the next pass reports the error
		return false
	}
	lines := slices.Collect(maps.Values(subtotals))
	for _, e := range edges {
		if summaries[e.index] != "" {
			lines = append(lines, e.line)
		}
	}
	slices.Sort(lines)
	which := lineList(lines)
	if edges[0].line == edges[1].line {
		which = counted(len(lines), "point")
	}
	c.summaryWarning = warning(readSummaries, "Left out, as a total or summary of the other rows: %s.", which)
	c.table.fault(func(index int, _ row) string {
		if name := summaries[index]; name != "" {
			return "the " + name + " of the other rows"
		}
		if subtotals[index] > 0 {
			return "a subtotal of the rows above"
		}
		return ""
	})
	return true
}

// summaryAxes are x and y, and then other columns of numbers, which bear a summary out.
func (c *collector) summaryAxes() []axis {
	axes := slices.Clone(c.axes[:2])
	fileMark, _ := c.fileMarks().verdict(c.axes[1].convention)
	for j := range c.columns {
		column := &c.columns[j]
		if j != c.imp.X && j != c.imp.Y && len(axes) < mostSummaryColumns && column.isNumeric() &&
			column.form <= unitForm {
			a := c.newAxis(j)
			a.convention, _ = column.marks.verdict(fileMark)
			axes = append(axes, a)
		}
	}
	return axes
}

func readValues(axes []axis, r row, values []float64) (some bool) {
	for i := range axes {
		v, problem := axes[i].value(r.cell(axes[i].column))
		if values[i] = v; problem != "" {
			values[i] = math.NaN()
		}
		some = some || problem == ""
	}
	return some
}

// labelOf is a row's first text that is not one of a few classes which other rows share.
func (c *collector) labelOf(r row) (label string) {
	for j, cell := range r.cells[:min(len(r.cells), len(c.columns))] {
		column := &c.columns[j]
		switch {
		case cell == "" || column.words == 0:
		case column.distinct[cell] > 1:
			label = sharedLabel
		case !column.isNumeric() || kindWithUnit(cell) == spelling.Word:
			return cell
		}
	}
	return label
}

const sharedLabel = "\x00"

// markLabelled passes over a label that is shaped like most others, as E is among A, B, C and D.
func markLabelled(edges []entry) {
	shapes := map[string]int{}
	for _, e := range edges {
		shapes[shapeOf(e.label)]++
	}
	for i, e := range edges {
		for _, s := range statistics {
			if s.labels.MatchString(clip(e.label, 40)) {
				edges[i].worded = s.name
			}
		}
		edges[i].labelled = edges[i].worded != "" ||
			e.label != sharedLabel && 3*shapes[shapeOf(e.label)] <= 2*len(edges)
	}
}

func shapeOf(label string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return -1
		case unicode.IsUpper(r):
			return 'A'
		case unicode.IsLower(r):
			return 'a'
		}
		return r
	}, clip(label, 40))
}
