package reader

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/num"
	"marginalia/models/notation"
	"marginalia/models/table"
)

const (
	// mostSkipped bounds the list of skipped lines; a warning gives the full count.
	mostSkipped = 1000
	// mostStored is the most bytes of a table's JSON, which leaves a notebook room for its cells.
	mostStored = 16 << 20
	// A sample is drawn from this stream of PCG's raw output, so that a seed means the same under every version of Go.
	sampleStream = 0x9e3779b97f4a7c15
)

// collect reads the chosen columns of every row, to see which give a point, and then the table that is kept.
func (r *job) collect(ctx context.Context) error {
	imp, needed := r.imp, keep(distinct(append(r.used(), r.naming)), func(j int) bool { return j >= 0 })
	kept := needed
	if r.Whole {
		kept = distinct(slices.Concat(needed, num.Indices(len(r.columns))))
		kept = kept[:min(len(kept), max(len(needed), table.MaxColumns))]
	}
	slices.Sort(needed)
	slices.Sort(kept)
	if examined := len(r.columns[0].cells); examined*len(r.columns) > headCells && examined < mostExamined {
		if err := r.examine(ctx, kept, table.MaxRows*table.MaxColumns); err != nil {
			return err
		}
	}
	if err := cmp.Or(r.columns[imp.X].mixedUnits(), r.columns[imp.Y].mixedUnits()); err != nil {
		return err
	}
	b, err := r.build(ctx, needed, nil)
	if err != nil {
		return err
	}
	rows, err := r.sift(b)
	if err != nil {
		return err
	}
	if rows, err = r.limit(rows, b.Len()); err == nil && (rows != nil || len(kept) > len(needed)) {
		b, err = r.build(ctx, kept, rows)
	}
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
			positive := keep(r.columns[j].values, func(v float64) bool { return v > 0 })
			imp.SuitsLog[i] = 5*len(positive) >= 4*len(r.columns[j].values) &&
				extentOf(positive).high > 100*extentOf(positive).low
		}
	}
	return nil
}

// scalesDiffer says whether one input of a classifier spreads ten times as far as another.
func scalesDiffer(s *table.Selection) bool {
	spreads := []float64{stat.PopStdDev(mapped(s.Points, func(p models.Point) float64 { return p.Y }), nil)}
	for j := range 1 + len(s.InputLabels) {
		values := mapped(s.Points, func(p models.Point) float64 { return p.Input(j) })
		spreads = append(spreads, stat.PopStdDev(values, nil))
	}
	spreads = keep(spreads, func(spread float64) bool { return spread > 0 })
	return len(spreads) > 1 && slices.Max(spreads) >= 10*slices.Min(spreads)
}

// notesOn lists what was assumed in reading a column as that kind.
func (r *job) notesOn(j int, kind table.Kind) []models.Warning {
	return keep(r.columns[j].notes, func(w models.Warning) bool {
		return kind.Numeric() != (w.Code == readSimilar || w.Code == readNAClass)
	})
}

// sift lists the rows that give a point, and says what became of the others.
func (r *job) sift(b built) ([]int, error) {
	imp := r.imp
	for _, j := range r.used() {
		imp.Warnings = append(imp.Warnings, r.notesOn(j, b.Column(r.nameOf(j)).Kind)...)
	}
	err := r.matchFilters(b.Table)
	if imp.Class >= 0 && err == nil {
		err = r.pickClasses(b.Table)
	}
	if err != nil {
		return nil, err
	}
	var skipped []Skipped
	var others []string
	count, filtered := len(imp.Skipped)+b.others, 0
	rows, err := b.Sift(imp.Choice, func(d table.Drop) {
		switch d.Cause {
		case table.Filtered:
			filtered++
		case table.OtherClass:
			others = append(others, b.Column(d.Column).Text(d.Row))
		default:
			if count++; len(skipped) < mostSkipped {
				skipped = append(skipped, Skipped{b.Lines[d.Row],
					withItem(row{cells: b.items}.cell(d.Row), r.explain(b.Table, d))})
			}
		}
	})
	imp.Rows, imp.Skipped = len(rows), slices.Concat(imp.Skipped, b.skipped, skipped)
	slices.SortStableFunc(imp.Skipped, func(a, b Skipped) int { return a.Line - b.Line })
	if imp.Skipped = append([]Skipped{}, imp.Skipped[:min(len(imp.Skipped), mostSkipped)]...); count > mostSkipped {
		imp.warn("many_skipped", "%d lines were skipped; the first %d are listed.", count, mostSkipped)
	}
	if others != nil {
		imp.warn("classes_left_out", "Left out: %s of %s.", notation.Plural(len(others), "row"),
			quoteList(keep(distinct(others), isFilled)))
	}
	if i := slices.IndexFunc(b.skipped, func(s Skipped) bool { return s.Reason == anotherTable }); i >= 0 {
		imp.warn("another_table", "Another table starts above line %d, and was not read.", b.skipped[i].Line)
	}
	switch skipped = append(skipped, b.skipped...); {
	case err != nil || len(rows) > 0:
		return rows, err
	case filtered > 0:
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

// limit returns the rows to keep of a long table: the usable ones, or a uniform sample of them (Vitter's algorithm R).
// It returns nil for a table that is kept whole.
func (r *job) limit(usable []int, all int) ([]int, error) {
	switch {
	case all <= table.MaxRows:
		return nil, nil
	case len(usable) <= table.MaxRows:
		if r.Whole {
			r.imp.warn("rows_left_out", "A table holds %d rows, so of the %d only those that give a point were kept.",
				table.MaxRows, all)
		}
		return usable, nil
	case !r.Sample:
		return nil, tooLarge("The table has %d usable rows, and the most is %d. Take a random sample of them.",
			len(usable), table.MaxRows)
	}
	r.imp.warn("sampled", "%d of the %d usable rows were drawn at random, with seed %d.", table.MaxRows, len(usable),
		r.Seed)
	sample, random := slices.Clone(usable[:table.MaxRows]), rand.NewPCG(r.Seed, sampleStream)
	for i := len(sample); i < len(usable); i++ {
		if slot := int(math.Ldexp(float64(random.Uint64()>>11), -53) * float64(i+1)); slot < len(sample) {
			sample[slot] = usable[i]
		}
	}
	slices.Sort(sample)
	return sample, nil
}

// fitIn keeps the chosen columns, and from the left as many others as there is room for.
func (r *job) fitIn(t *table.Table) {
	needed, room := append(r.imp.Choice.Columns(), t.NamedBy), mostStored
	takesRoom := func(c table.Column) bool {
		text, _ := json.Marshal(c) // it holds nothing that JSON cannot
		room -= len(text)
		return room < 0
	}
	isNeeded := func(c table.Column) bool { return slices.Contains(needed, c.Name) }
	for _, c := range keep(t.Columns, isNeeded) {
		takesRoom(c)
	}
	t.Columns = keep(t.Columns, func(c table.Column) bool { return isNeeded(c) || !takesRoom(c) })
	if lost := keep(r.imp.Columns, func(name string) bool { return t.Column(name) == nil }); len(lost) > 0 {
		r.imp.warn("columns_not_kept", "A table holds %d columns and %d MB, so these were not kept: %s.",
			table.MaxColumns, mostStored>>20, quoteList(lost))
	}
}
