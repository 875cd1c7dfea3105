package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
	"marginalia/models/table"
)

// mostStored is the most bytes of a table's JSON, which leaves a notebook room for its cells.
const mostStored = 16 << 20

// collect reads the chosen columns of every row, to see which give a point, and then the table that is kept.
func (r *job) collect(ctx context.Context) error {
	imp, kept := r.imp, lists.Keep(lists.Distinct(append(r.used(), r.naming)), func(j int) bool { return j >= 0 })
	if needed := len(kept); r.Whole {
		kept = lists.Distinct(slices.Concat(kept, num.Indices(len(r.columns))))
		kept = kept[:min(len(kept), max(needed, table.MaxColumns))]
	}
	slices.Sort(kept)
	if examined := len(r.columns[0].cells); examined*len(r.columns) > headCells && examined < mostExamined {
		if err := r.examine(ctx, kept, table.MaxRows*table.MaxColumns); err != nil {
			return err
		}
	}
	if err := cmp.Or(r.columns[imp.X].mixedUnits(), r.columns[imp.Y].mixedUnits()); err != nil {
		return err
	}
	rows, err := r.sift(ctx)
	if err != nil {
		return err
	}
	b, err := r.build(ctx, kept, rows)
	if err != nil {
		return err
	}
	if r.Whole {
		r.fitIn(b.Table)
	}
	return r.takePoints(b.Table)
}

func (r *job) takePoints(t *table.Table) error {
	imp := r.imp
	chosen, err := t.Choose(imp.Choice)
	if err != nil {
		return err
	}
	imp.Set, imp.Names = dataset.SetOf(t, imp.Choice, chosen), chosen.Names
	imp.selection, imp.columns = chosen, r.columns
	imp.Standardize = imp.Class >= 0 && scalesDiffer(chosen)
	for i, j := range []int{imp.X, imp.Y} {
		if j >= 0 && r.columns[j].kind == table.Number {
			positive := lists.Keep(r.columns[j].values, func(v float64) bool { return v > 0 })
			imp.SuitsLog[i] = 5*len(positive) >= 4*len(r.columns[j].values) &&
				extentOf(positive).high > 100*extentOf(positive).low
		}
	}
	return nil
}

// scalesDiffer says whether one input of a classifier spreads ten times as far as another.
func scalesDiffer(s *table.Selection) bool {
	spreads := []float64{stat.PopStdDev(lists.Map(s.Points, func(p models.Point) float64 { return p.Y }), nil)}
	for j := range 1 + len(s.InputLabels) {
		values := lists.Map(s.Points, func(p models.Point) float64 { return p.Input(j) })
		spreads = append(spreads, stat.PopStdDev(values, nil))
	}
	spreads = lists.Keep(spreads, func(spread float64) bool { return spread > 0 })
	return len(spreads) > 1 && slices.Max(spreads) >= 10*slices.Min(spreads)
}

// notesOn lists what was assumed in reading a column as that kind.
func (r *job) notesOn(j int, kind table.Kind) []models.Warning {
	return lists.Keep(r.columns[j].notes, func(w models.Warning) bool {
		return kind.Numeric() != (w.Code == readSimilar || w.Code == readNAClass)
	})
}

// fitIn keeps the chosen columns, and from the left as many others as there is room for.
func (r *job) fitIn(t *table.Table) {
	needed, room := append(r.imp.Choice.Columns(), t.NamedBy), mostStored
	takesRoom := func(c table.Column) bool {
		text, _ := c.MarshalJSON() // it holds nothing that JSON cannot
		room -= len(text)
		return room < 0
	}
	isNeeded := func(c table.Column) bool { return slices.Contains(needed, c.Name) }
	for _, c := range lists.Keep(t.Columns, isNeeded) {
		takesRoom(c)
	}
	t.Columns = lists.Keep(t.Columns, func(c table.Column) bool { return isNeeded(c) || !takesRoom(c) })
	if lost := lists.Keep(r.imp.Columns, func(name string) bool { return t.Column(name) == nil }); len(lost) > 0 {
		r.imp.warn("columns_not_kept", "A table holds %d columns and %d MB, so these were not kept: %s.",
			table.MaxColumns, mostStored>>20, quoteList(lost))
	}
}

// used lists the columns that the choice reads.
func (r *job) used() []int {
	all := slices.Concat([]int{r.imp.X, r.imp.Y}, r.imp.Inputs, r.filtered, []int{r.imp.Class})
	return lists.Keep(lists.Distinct(all), func(j int) bool { return j >= 0 })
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
	return &table.Table{NamedBy: r.nameOf(r.naming), Columns: lists.Map(columns, r.outline)}
}

// A block is some rows of the table, with what else a pass over the file has found down to their end.
type block struct {
	*table.Table
	first   int       // the rows above the block
	items   []string  // see row.item
	skipped []Skipped // the first lines that are no rows
	others  int       // and how many there are
}

// next empties the block for the rows that follow.
func (b *block) next() {
	for j := range b.Columns {
		c := &b.Columns[j]
		c.Numbers, c.Texts, c.Unread = c.Numbers[:0], c.Texts[:0], nil
	}
	b.first, b.items = b.first+len(b.Lines), nil
	b.Table = &table.Table{Columns: b.Columns, Lines: b.Lines[:0]}
}

// holdsData says whether a row belongs in the table, even if it is left out.
func (r row) holdsData() bool {
	return r.fault == "" ||
		!slices.Contains([]string{aComment, aRule, notARow, notARecord, headerAgain, anotherTable}, r.fault)
}

// scan reads some columns, and these rows of the table or, given none, all of them. They go to visit in blocks that
// share their memory, so that millions of rows take no more of it than a table does. It returns the last block.
func (r *job) scan(ctx context.Context, columns, rows []int, visit func(block)) (block, error) {
	b := block{Table: r.emptyTable(columns)}
	index, used := -1, append(r.used(), r.outlier)
	for row := range r.grid.rows {
		if !row.holdsData() {
			if b.others++; len(b.skipped) < mostSkipped {
				b.skipped = append(b.skipped, Skipped{row.line, withItem(row.item, row.fault)})
			}
			continue
		}
		if index++; rows != nil {
			if next := len(b.Lines); next == len(rows) || rows[next] != index {
				continue
			}
		}
		if err := r.checkDecoded(row, used); err != nil {
			return b, err
		}
		if len(b.Lines) == table.MaxRows {
			visit(b)
			b.next()
		}
		for i, j := range columns {
			r.columns[j].addCell(&b.Columns[i], row.cell(j))
		}
		r.addRow(&b, row)
	}
	visit(b)
	return b, ctx.Err()
}

// build is scan for rows that fit in one block.
func (r *job) build(ctx context.Context, columns, rows []int) (block, error) {
	b, err := r.scan(ctx, columns, rows, func(block) {})
	for i, j := range columns {
		if c := &r.columns[j]; b.Columns[i].Kind == table.Category {
			c.judgeSpellings(new(census).add(b.Columns[i].Texts...), r.habits)
			c.mergeSpellings(b.Columns[i].Texts)
		}
		notes := r.notesOn(j, b.Columns[i].Kind)
		b.Columns[i].Assumed = lists.Map(notes, func(w models.Warning) string { return w.Message })
	}
	return b, err
}

func withItem(item, reason string) string { return strings.TrimPrefix(item+": "+reason, ": ") }

func (c *column) addCell(to *table.Column, cell string) {
	switch {
	case to.Kind == table.Category:
		to.Texts = append(to.Texts, c.class(cell))
	case to.Kind == table.Text && spelling.IsMissingClass(cell):
		to.Texts = append(to.Texts, "")
	case to.Kind == table.Text:
		to.Texts = append(to.Texts, words.Clip(cell, 1000))
	default:
		v, problem := c.value(cell)
		if problem != "" && problem != notGiven {
			to.Unread = append(to.Unread, table.Note{Row: len(to.Numbers), Text: words.Clip(cell, 200)})
		}
		to.Numbers = append(to.Numbers, v)
	}
}

func (r *job) addRow(b *block, row row) {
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
