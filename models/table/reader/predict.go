package reader

import (
	"context"
	"encoding/csv"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// Unseen is a file of rows to predict for. Its Points are ready for [models.Request.Predict].
type Unseen struct {
	*Import
	grid  *grid
	scale notation.Scale // of y
}

// openUnseen finds the columns that were fitted, by name or else by label. If anyLone, a lone column stands for a lone
// one of any name. A row that has its name and nothing else is kept, so that every row that is read is written.
func openUnseen(ctx context.Context, file []byte, opts Options, like []table.Column, anyLone bool) (
	r *job, found []int, err error,
) {
	opts.X, opts.unseen = like[0].Name, true
	if r, err = open(ctx, file, opts); err != nil {
		return nil, nil, err
	}
	r.grid.rows = edited(r.grid.rows, func(_ int, one *row) {
		if one.fault == notARow && len(one.cells) == len(r.columns) {
			one.fault = ""
		}
	})
	if r.describe(); anyLone && len(like) == 1 && len(r.columns) == 1 {
		return r, []int{0}, nil
	}
	for _, wanted := range like {
		j := spelling.MatchName(r.imp.Columns, wanted.Name)
		if j < 0 {
			j = slices.Index(lists.Map(r.labels(), spelling.Fold), spelling.Fold(wanted.Label()))
		}
		if found = append(found, j); j < 0 {
			return nil, nil, invalid("The file to predict for has no column %s. Its columns are %s.",
				quote(wanted.Name), quoteList(r.imp.Columns))
		}
	}
	return r, found, nil
}

// ReadUnseen finds the inputs of an import in another file, by their names, and reads them in the same way.
// Of the options it takes only the encoding, the decimal mark and the date order.
func (imp *Import) ReadUnseen(ctx context.Context, file []byte, opts Options) (*Unseen, error) {
	axes := []int{imp.X}
	if imp.Class >= 0 {
		axes = append(axes, imp.Y)
	}
	fitted := lists.Map(slices.Concat(axes, imp.Inputs), func(i int) column { return imp.columns[i] })
	named := lists.Map(fitted, func(c column) table.Column { return table.Column{Name: c.name, Title: c.label()} })
	opts = Options{Encoding: opts.Encoding, Decimal: opts.Decimal, DateOrder: opts.DateOrder}
	r, found, err := openUnseen(ctx, file, opts, named, false)
	if err != nil {
		return nil, err
	}
	choice := &r.imp.Choice
	choice.Levels = map[string][]string{}
	for i, like := range fitted {
		c, levels := &r.columns[found[i]], imp.selection.Levels[like.name]
		if levels != nil {
			choice.Levels[c.name] = levels
		}
		if levels != nil || c.kind != table.Number || like.kind != table.Number || c.unit != like.unit {
			like.name, like.notes = c.name, nil
			*c = like
		}
	}
	r.imp.X, r.imp.Inputs, choice.XLog = found[0], found[len(axes):], imp.XLog
	if imp.Class >= 0 {
		r.imp.Y, choice.YLog = found[1], imp.YLog
	}
	r.nameChoice()
	b, err := r.buildUnseen(ctx, r.used())
	if err == nil {
		_, err = r.sift(ctx)
	}
	if err == nil {
		err = r.takePoints(b.Table)
	}
	return &Unseen{r.imp, r.grid, imp.selection.YScale}, err
}

// ReadColumns reads from a file the columns that are named as these are, into the Table of the result. They take
// those names and kinds. A lone column stands for a lone one of any name.
func ReadColumns(ctx context.Context, file []byte, like []table.Column) (*Unseen, error) {
	r, found, err := openUnseen(ctx, file, Options{}, like, true)
	if err != nil {
		return nil, err
	}
	for i, wanted := range like {
		c, label := &r.columns[found[i]], wanted.Label()
		switch c.category = !wanted.Kind.Numeric(); {
		case c.category:
		case c.kind != wanted.Kind && (c.kind != table.Number || wanted.Kind != table.Date): // a year may be a number
			return nil, invalid("%s holds a %s where the fit takes a %s.", quote(c.name), c.kind, wanted.Kind)
		case c.unit != "" && !strings.Contains(label, "("+c.unit+")") && strings.HasSuffix(label, ")"):
			return nil, invalid("%s is in %s, but the fit takes %s.", quote(c.name), c.unit, quote(label))
		}
	}
	b, err := r.buildUnseen(ctx, found)
	if err != nil {
		return nil, err
	}
	for j, wanted := range like {
		b.Columns[j].Name = wanted.Name
	}
	r.imp.Table = b.Table
	return &Unseen{Import: r.imp, grid: r.grid}, nil
}

// Take gives the rows of ReadColumns their points, and says what the predictions will stand for.
func (u *Unseen) Take(points *table.Selection, scale notation.Scale) {
	u.selection, u.scale = points, scale
}

func (r *job) buildUnseen(ctx context.Context, columns []int) (block, error) {
	b, err := r.build(ctx, columns, nil)
	if err == nil && b.first > 0 {
		err = tooLarge("The file to predict for has %d rows, and the most is %d.", b.first+b.Len(), table.MaxRows)
	}
	return b, err
}

// oneColumn reads a file to predict for that has x alone: under its name or, if nothing else was found, under none.
func oneColumn(rows iter.Seq[row], opts Options, orNothing bool) *grid {
	for first := range rows {
		named := used(first.cells) == 1 && spelling.MatchName(first.cells[:1], opts.X) == 0
		if !opts.unseen || !named && !orNothing {
			break
		}
		g, header := &grid{names: []string{""}, separator: '\t'}, 0
		if named || spelling.KindOf(first.cells[0]) == spelling.Word {
			g.names[0], header = first.cells[0], first.line
		}
		g.rows = func(yield func(row) bool) { rows(func(r row) bool { return r.line == header || yield(r) }) }
		return g
	}
	return nil
}

// WriteCSV writes the file's rows with a further column, predicted, and the result's bands if it has any. They are in
// y's own units, and empty for a row with a gap.
func (u *Unseen) WriteCSV(w io.Writer, result *models.Result) error {
	out, added := csv.NewWriter(w), []string{"predicted"}
	if result.Intervals != nil {
		added = append(added, "confidence_low", "confidence_high", "prediction_low", "prediction_high")
	}
	write := func(cells []string, more ...string) {
		record := slices.Concat(padded(slices.Clone(cells), len(u.Columns))[:len(u.Columns)], padded(more, len(added)))
		for j, cell := range record {
			if !spelling.IsNumber(cell) {
				record[j] = spelling.Harmless(cell)
			}
		}
		_ = out.Write(record) // Error reports it
	}
	write(u.Columns, added...)
	index := 0
	for row := range u.grid.rows {
		if !row.holdsData() {
			continue
		}
		switch i, ok := slices.BinarySearch(u.selection.Rows, index); {
		case !ok:
			write(row.cells)
		case result.Labels != nil:
			write(row.cells, result.Labels[i])
		case result.Intervals != nil:
			band := result.Intervals[i]
			values := slices.Concat(result.Predictions[i:i+1], band.Confidence[:], band.Prediction[:])
			write(row.cells, lists.Map(values, u.spell)...)
		default:
			write(row.cells, u.spell(result.Predictions[i]))
		}
		index++
	}
	out.Flush()
	return out.Error()
}

func (u *Unseen) spell(y float64) string {
	switch u.scale {
	case notation.Log:
		return spelling.FormatNumber(math.Pow(10, y))
	case notation.Plain:
		return spelling.FormatNumber(y)
	default:
		return u.scale.Typed(y)
	}
}
