package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/table"
)

// used lists the columns that the choice reads.
func (r *job) used() []int {
	all := slices.Concat([]int{r.imp.X, r.imp.Y}, r.imp.Inputs, r.filtered, []int{r.imp.Class})
	return keep(distinct(all), func(j int) bool { return j >= 0 })
}

// outline is a column of the table without its values. Its kind also goes by the part that it was chosen for.
func (r *job) outline(j int) table.Column {
	c, imp := &r.columns[j], r.imp
	out := table.Column{Name: c.name, Kind: c.kind,
		OnRequest: c.unwanted || j == r.outlier || j == r.test || c.isNumeric() && r.rank(j) == identifier ||
			c.filled() == 0}
	if label := c.label(); label != c.name {
		out.Title = label
	}
	isInput := slices.Contains(imp.Inputs, j)
	switch isAxis := j == imp.X || j == imp.Y; {
	case isAxis && c.isNumeric():
	case isAxis && c.classCount() != 2 && imp.Choice.Levels[c.name] == nil:
		out.Kind = table.Number // so that each cell which is no number is named
	case isAxis, j == imp.Class, c.category, isInput && !c.isNumeric():
		out.Kind = table.Category
	case j == r.naming && !isInput && !slices.Contains(r.filtered, j):
		out.Kind = table.Text
	}
	return out
}

func (r *job) emptyTable(columns []int) *table.Table {
	return &table.Table{NamedBy: r.nameOf(r.naming), Columns: mapped(columns, r.outline)}
}

// built is a table, with what else a pass over the file has found.
type built struct {
	*table.Table
	items   []string  // see row.item
	skipped []Skipped // the first lines that are no rows
	others  int       // and how many there are
}

// holdsData says whether a row belongs in the table, even if it is left out.
func (r row) holdsData() bool {
	return !slices.Contains([]string{aComment, aRule, notARow, notARecord, headerAgain, anotherTable}, r.fault)
}

// build reads some columns, and these rows of the table or, given none, all of them.
func (r *job) build(ctx context.Context, columns, rows []int) (built, error) {
	b := built{Table: r.emptyTable(columns)}
	index, used := -1, append(r.used(), r.outlier)
	for row := range r.grid.rows {
		if !row.holdsData() {
			if b.others++; len(b.skipped) < mostSkipped {
				b.skipped = append(b.skipped, Skipped{row.line, withItem(row.item, row.fault)})
			}
			continue
		}
		if index++; rows != nil {
			if _, wanted := slices.BinarySearch(rows, index); !wanted {
				continue
			}
		}
		if err := r.checkDecoded(row, used); err != nil {
			return b, err
		}
		for i, j := range columns {
			r.columns[j].addCell(&b.Columns[i], row.cell(j))
		}
		r.addRow(&b, row)
	}
	for i, j := range columns {
		if b.Columns[i].Kind == table.Category {
			r.columns[j].mergeSpellings(b.Columns[i].Texts, r.habits)
		}
		notes := r.notesOn(j, b.Columns[i].Kind)
		b.Columns[i].Assumed = mapped(notes, func(w models.Warning) string { return w.Message })
	}
	return b, ctx.Err()
}

func withItem(item, reason string) string { return strings.TrimPrefix(item+": "+reason, ": ") }

func (c *column) addCell(to *table.Column, cell string) {
	switch {
	case to.Kind == table.Category:
		to.Texts = append(to.Texts, c.class(cell))
	case to.Kind == table.Text && spelling.IsMissingClass(cell):
		to.Texts = append(to.Texts, "")
	case to.Kind == table.Text:
		to.Texts = append(to.Texts, clip(cell, 1000))
	default:
		v, problem := c.value(cell)
		if problem != "" && problem != notGiven {
			to.Unread = append(to.Unread, table.Note{Row: len(to.Numbers), Text: clip(cell, 200)})
		}
		to.Numbers = append(to.Numbers, v)
	}
}

func (r *job) addRow(b *built, row row) {
	at := len(b.Lines)
	if b.Lines = append(b.Lines, row.line); row.item != "" {
		b.items = append(padded(b.items, at), row.item)
	}
	if row.fault != "" {
		b.LeftOut = append(b.LeftOut, table.Note{Row: at, Text: row.fault})
	}
	if row.dittoed {
		r.imp.warnOnce(readDittos, "Ditto marks, as on line %d, were read as the value above them.", row.line)
	}
	for i, marks := range []*[]int{&b.Outliers, &b.Tests} {
		j := []int{r.outlier, r.test}[i]
		if marked, ok := readMark(row.cell(j)); marked {
			*marks = append(*marks, at)
		} else if !ok && row.fault == "" {
			r.imp.warnOnce("unknown_mark", "On line %d, %s in %s is neither yes nor no, so the point was not marked.",
				row.line, quote(row.cell(j)), quote(r.nameOf(j)))
		}
	}
}

// readMark reads a cell of the outlier or test column.
func readMark(cell string) (marked, ok bool) {
	switch strings.ToLower(cell) {
	case "1", "1.0", "1,0", "true", "t", "yes", "y", "x", "*", "✓", "outlier", "wahr", "ja", "vrai", "oui":
		return true, true
	case "", "0", "0.0", "0,0", "false", "f", "no", "n", "inlier", "falsch", "nein", "faux", "non":
		return false, true
	}
	return false, spelling.IsMissing(cell)
}

// checkDecoded refuses a row whose values would be wrong, or would merge with others.
func (r *job) checkDecoded(row row, used []int) error {
	for _, j := range used {
		if r.grid.undecodable && row.fault == "" && strings.Contains(row.cell(j), spelling.Undecodable) {
			return invalid("On line %d, %s in %s could not be decoded as %s. %s",
				row.line, quote(row.cell(j)), quote(r.nameOf(j)), cmp.Or(r.Encoding, "UTF-8"), encodingAdvice)
		}
	}
	return nil
}
