package reader

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"marginalia/models/dataset"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// mostSkipped bounds the list of skipped lines; a warning gives the full count.
const mostSkipped = 1000

// A sieve goes through all the rows, and parts those that the choice makes a point of from the others.
type sieve func(usable func(b block, row int), dropped func(block, table.Drop)) error

// survey settles what takes every row of the chosen columns to know: how their texts are spelled, and so the values of
// the filters. It returns the last block, and a sieve that reads the file again only if there were others.
func (r *job) survey(ctx context.Context) (last block, pass sieve, err error) {
	used := r.used()
	texts, levels := make([]census, len(used)), r.emptyTable(used)
	last, err = r.scan(ctx, used, nil, func(b block) {
		for i, c := range b.Columns {
			texts[i].add(c.Texts...)
		}
	})
	if err != nil {
		return last, nil, err
	}
	for i, j := range used {
		c, kind := &r.columns[j], levels.Columns[i].Kind
		if levels.Columns[i].Texts = texts[i].texts; kind == table.Category {
			c.judgeSpellings(&texts[i], r.habits)
			c.mergeSpellings(levels.Columns[i].Texts)
		}
		r.imp.Warnings = append(r.imp.Warnings, r.notesOn(j, kind)...)
	}
	return last, func(usable func(block, int), dropped func(block, table.Drop)) (err error) {
		visit := func(b block) {
			for i, j := range used {
				r.columns[j].mergeSpellings(b.Columns[i].Texts)
			}
			var rows []int
			rows, err = b.Sift(r.imp.Choice, func(d table.Drop) { dropped(b, d) })
			for _, row := range rows {
				usable(b, row)
			}
		}
		if last.first == 0 {
			visit(last)
		} else if _, stopped := r.scan(ctx, used, nil, visit); stopped != nil {
			return stopped
		}
		return err
	}, r.matchFilters(levels)
}

// sift says what became of the rows that give no point. Of a table too long to keep whole, it returns the others, or a
// uniform sample of them (Vitter's algorithm R).
func (r *job) sift(ctx context.Context) ([]int, error) {
	imp := r.imp
	b, pass, err := r.survey(ctx)
	if imp.Class >= 0 && err == nil {
		err = r.pickClasses(pass)
	}
	if err != nil {
		return nil, err
	}
	var rows []int
	var skipped []Skipped
	others, causes, random := census{}, map[table.Cause]int{}, dataset.NewRandom(r.Seed)
	count := len(imp.Skipped) + b.others
	err = pass(func(b block, row int) {
		if imp.Rows++; len(rows) < table.MaxRows {
			rows = append(rows, b.first+row)
		} else if slot := int(random.Uniform() * float64(imp.Rows)); slot < len(rows) {
			rows[slot] = b.first + row
		}
	}, func(b block, d table.Drop) {
		switch causes[d.Cause]++; d.Cause {
		case table.Filtered:
		case table.OtherClass:
			others.add(b.Column(d.Column).Text(d.Row))
		default:
			if count++; len(skipped) < mostSkipped {
				skipped = append(skipped, Skipped{b.Lines[d.Row],
					withItem(row{cells: b.items}.cell(d.Row), r.explain(b.Table, d))})
			}
		}
	})
	slices.Sort(rows)
	imp.Skipped = slices.Concat(imp.Skipped, b.skipped, skipped)
	slices.SortStableFunc(imp.Skipped, func(a, b Skipped) int { return a.Line - b.Line })
	if imp.Skipped = append([]Skipped{}, imp.Skipped[:min(len(imp.Skipped), mostSkipped)]...); count > mostSkipped {
		imp.warn("many_skipped", "%d lines were skipped; the first %d are listed.", count, mostSkipped)
	}
	if n := causes[table.OtherClass]; n > 0 {
		imp.warn("classes_left_out", "Left out: %s of %s.", notation.Plural(n, "row"), quoteList(others.texts))
	}
	if i := slices.IndexFunc(b.skipped, func(s Skipped) bool { return s.Reason == anotherTable }); i >= 0 {
		imp.warn("another_table", "Another table starts above line %d, and was not read.", b.skipped[i].Line)
	}
	switch skipped = append(skipped, b.skipped...); {
	case err != nil:
		return nil, err
	case len(rows) > 0 && b.first == 0:
		return nil, nil
	case len(rows) > 0:
		return rows, r.noteShortening(b.first + b.Len())
	case causes[table.Filtered] > 0:
		return nil, invalid("No usable row passes the filters %s.", quoteList(r.Where))
	case len(skipped) == 0:
		return nil, invalid("The table has no rows.")
	case strings.HasSuffix(skipped[0].Reason, notCalculated):
		return nil, invalid("No row could be used. On line %d, %s. %s", skipped[0].Line, skipped[0].Reason,
			formulaAdvice)
	}
	return nil, invalid("No row could be used. On line %d, %s.", skipped[0].Line, skipped[0].Reason)
}

// matchFilters spells each filter's value as the table has it.
func (r *job) matchFilters(t *table.Table) (err error) {
	for i, j := range r.filtered {
		f := &r.imp.Choice.Where[i]
		switch column := t.Column(f.Column); {
		case f.Value == "" || err != nil:
		case !column.Kind.Numeric():
			f.Value, err = findLevel(column.Levels(), f.Value, "value",
				"values of "+quote(f.Column))
		case !strings.Contains(f.Value, ".") || column.Kind != table.Number: // as the file would write it
			if v, problem := r.columns[j].value(f.Value); problem == "" {
				f.Value = column.Scale(false).Typed(v)
			}
		}
	}
	return err
}

func (r *job) explain(t *table.Table, d table.Drop) string {
	if d.Cause == table.LeftOut {
		reason, _ := table.NoteOn(t.LeftOut, d.Row)
		return reason
	}
	column := t.Column(d.Column)
	switch cell := column.Text(d.Row); {
	case d.Cause == table.NewLevel:
		return quote(cell) + " in " + quote(d.Column) + " is not among the values that were fitted"
	case d.Cause == table.NotPositive:
		return quote(cell) + " in " + quote(d.Column) + " is not positive, as a log scale needs"
	case d.Cause == table.TooLarge:
		return fmt.Sprintf("%g in %s is larger than 1e15", column.Numbers[d.Row], quote(d.Column))
	case d.Column == r.imp.Choice.Class:
		return "the class is missing"
	default:
		return r.columns[slices.Index(r.imp.Columns, d.Column)].explain(cell)
	}
}

// noteShortening says how a table of so many rows is cut down, or refuses it.
func (r *job) noteShortening(all int) error {
	switch usable := r.imp.Rows; {
	case usable > table.MaxRows && !r.Sample:
		return tooLarge("The table has %d usable rows, and the most is %d. Take a random sample of them.",
			usable, table.MaxRows)
	case usable > table.MaxRows:
		r.imp.warn("sampled", "%d of the %d usable rows were drawn at random, with seed %d.", table.MaxRows, usable, r.Seed)
	case r.Whole:
		r.imp.warn("rows_left_out", "A table holds %d rows, so of the %d only those that give a point were kept.",
			table.MaxRows, all)
	}
	return nil
}
