package reader

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
)

var totalWord = regexp.MustCompile(`(?i)\b(?:(?:sub)?totals?|sum)\b`)

// findSubtotals maps the index of each subtotal to its line. A subtotal is marked as no ordinary row, and holds the
// sums of the rows since the last one. One alone is no evidence: it is either chance, or a summary at the edge.
func (c *collector) findSubtotals(ctx context.Context, axes []axis) map[int]int {
	if !slices.ContainsFunc(c.columns, func(column columnProfile) bool { return column.words > 0 }) {
		return nil
	}
	found, longest := map[int]int{}, 0
	group, values := make([]moments, len(axes)), make([]float64, len(axes))
	var above row
	err := c.each(ctx, func(index int, r row) error {
		if r.fault != "" || !readValues(axes, r, values) {
			return nil
		}
		if holdsSums(values, group) && c.closesGroup(r, above) {
			found[index], longest = r.line, max(longest, group[1].count)
			clear(group)
			return nil
		}
		for j, v := range values {
			if !math.IsNaN(v) {
				group[j].add(v)
			}
		}
		above.cells = append(above.cells[:0], r.cells...)
		return nil
	})
	if err != nil || len(found) < 2 || longest < 2 { // the next pass reports the error
		return nil
	}
	return found
}

// holdsSums says whether two or more values are their columns' sums, to the last decimal of values that were rounded.
func holdsSums(values []float64, group []moments) bool {
	matched := 0
	for j, m := range group {
		tolerance := math.Pow10(-m.decimals) / 2
		if m.decimals > 0 {
			tolerance *= float64(m.count)
		}
		if m.sum != 0 && math.Abs(values[j]-m.sum) <= tolerance {
			matched++
		}
	}
	return matched >= 2
}

// closesGroup says whether a row's text sets it apart from the row above: it says "Total", or leaves a name out, or
// adds a word to it, as "Nord Ergebnis" does under "Nord".
func (c *collector) closesGroup(r, above row) bool {
	for j := range c.columns {
		cell, before := r.cell(j), above.cell(j)
		if c.columns[j].words == 0 || cell == before {
			continue
		}
		if cell == "" || totalWord.MatchString(cell) ||
			before != "" && (strings.HasPrefix(cell, before+" ") || strings.HasSuffix(cell, " "+before)) {
			return true
		}
	}
	return false
}
