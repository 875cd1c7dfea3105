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
	"marginalia/models/notation"
	"marginalia/models/table"
)

// Unseen is a file of rows to predict for. Its Points are ready for [models.Request.Predict].
type Unseen struct {
	*Import
	grid  *grid
	scale notation.Scale // of y
}

// openUnseen keeps a row that has its name and nothing else, so that what is written has every row that was read.
func openUnseen(ctx context.Context, file []byte, opts Options) (*reading, error) {
	opts.unseen = true
	r, err := open(ctx, file, opts)
	if err != nil {
		return nil, err
	}
	rows := r.grid.rows
	r.grid.rows = func(yield func(row) bool) {
		rows(func(one row) bool {
			if one.fault == notARow && len(one.cells) == len(r.columns) {
				one.fault = ""
			}
			return yield(one)
		})
	}
	r.describe()
	return r, nil
}

// ReadUnseen finds the inputs of an import in another file, by their names, and reads them in the same way.
// Of the options it takes only the encoding, the decimal mark and the date order.
func (imp *Import) ReadUnseen(ctx context.Context, file []byte, opts Options) (*Unseen, error) {
	r, err := openUnseen(ctx, file,
		Options{X: imp.Choice.X, Encoding: opts.Encoding, Decimal: opts.Decimal, DateOrder: opts.DateOrder})
	if err != nil {
		return nil, err
	}
	fitted, found, choice := []int{imp.X}, []int{}, &r.imp.Choice
	if imp.Class >= 0 {
		fitted = append(fitted, imp.Y)
	}
	choice.Levels = map[string][]string{}
	for _, i := range append(fitted, imp.Inputs...) {
		like := imp.columns[i]
		j := spelling.MatchName(r.imp.Columns, like.name)
		if j < 0 {
			return nil, r.lacks(like.name)
		}
		levels := imp.selection.Levels[like.name]
		if c := &r.columns[j]; levels != nil || c.kind != table.Number || like.kind != table.Number ||
			c.unit != like.unit {
			like.name, like.notes = c.name, nil
			*c = like
		}
		if found = append(found, j); levels != nil {
			choice.Levels[r.nameOf(j)] = levels
		}
	}
	r.imp.X, r.imp.Inputs, choice.XLog = found[0], found[len(fitted):], imp.XLog
	if imp.Class >= 0 {
		r.imp.Y, choice.YLog = found[1], imp.YLog
	}
	choice.X, choice.Y = r.nameOf(r.imp.X), r.nameOf(r.imp.Y)
	for _, j := range r.imp.Inputs {
		choice.Inputs = append(choice.Inputs, r.nameOf(j))
	}
	b, err := r.buildUnseen(ctx, r.used())
	if err == nil {
		_, err = r.sift(b)
	}
	if err == nil {
		err = r.takePoints(b.Table)
	}
	return &Unseen{r.imp, r.grid, imp.selection.YScale}, err
}

// ReadColumns reads from a file the columns that are named as these are, into the Table of the result. They take
// those names and kinds. A lone column stands for a lone one of any name.
func ReadColumns(ctx context.Context, file []byte, like []table.Column) (*Unseen, error) {
	r, err := openUnseen(ctx, file, Options{X: like[0].Name})
	if err != nil {
		return nil, err
	}
	var found []int
	for _, wanted := range like {
		j := spelling.MatchName(r.imp.Columns, wanted.Name)
		if j < 0 {
			j = slices.IndexFunc(r.columns, func(c column) bool { return spelling.Fold(c.label()) == spelling.Fold(wanted.Label()) })
		}
		if len(like) == 1 && len(r.columns) == 1 {
			j = 0
		}
		if j < 0 {
			return nil, r.lacks(wanted.Name)
		}
		c := &r.columns[j]
		switch c.category = !wanted.Kind.Numeric(); {
		case c.category:
		case c.kind != wanted.Kind && (c.kind != table.Number || wanted.Kind != table.Date): // a year may be a number
			return nil, invalid("%s holds a %s where the fit takes a %s.", quote(c.name), c.kind, wanted.Kind)
		case c.unit != "" && !strings.Contains(wanted.Label(), "("+c.unit+")") && strings.HasSuffix(wanted.Label(), ")"):
			return nil, invalid("%s is in %s, but the fit takes %s.", quote(c.name), c.unit, quote(wanted.Label()))
		}
		found = append(found, j)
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

func (r *reading) lacks(name string) error {
	return invalid("The file to predict for has no column %s. Its columns are %s.", quote(name), quoteList(r.imp.Columns))
}

func (r *reading) buildUnseen(ctx context.Context, columns []int) (built, error) {
	b, err := r.build(ctx, columns, nil)
	if err == nil && b.Len() > table.MaxRows {
		err = tooLarge("The file to predict for has %d rows, and the most is %d.", b.Len(), table.MaxRows)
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
			if !isNumber(cell) {
				record[j] = spelling.EscapeText(cell)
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
			write(row.cells, u.spell(slices.Concat(result.Predictions[i:i+1], band.Confidence[:], band.Prediction[:])...)...)
		default:
			write(row.cells, u.spell(result.Predictions[i])...)
		}
		index++
	}
	out.Flush()
	return out.Error()
}

func (u *Unseen) spell(values ...float64) (texts []string) {
	for _, y := range values {
		switch u.scale {
		case notation.Log:
			texts = append(texts, spelling.FormatNumber(math.Pow(10, y)))
		case notation.Plain:
			texts = append(texts, spelling.FormatNumber(y))
		default:
			texts = append(texts, u.scale.Typed(y))
		}
	}
	return texts
}
