package reader

import (
	"context"
	"encoding/csv"
	"io"
	"iter"
	"math"
	"slices"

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

// ReadUnseen finds the inputs of an import in another file, by their names, and reads them in the same way.
// Of the options it takes only the encoding, the decimal mark and the date order.
func (imp *Import) ReadUnseen(ctx context.Context, file []byte, opts Options) (*Unseen, error) {
	opts = Options{X: imp.Choice.X, Encoding: opts.Encoding, Decimal: opts.Decimal, DateOrder: opts.DateOrder,
		unseen: true}
	r, err := open(ctx, file, opts)
	if err != nil {
		return nil, err
	}
	r.describe()
	fitted, found, choice := []int{imp.X}, []int{}, &r.imp.Choice
	if imp.Class >= 0 {
		fitted = append(fitted, imp.Y)
	}
	choice.Levels = map[string][]string{}
	for _, i := range append(fitted, imp.Inputs...) {
		like := imp.columns[i]
		j := spelling.MatchName(r.imp.Columns, like.name)
		if j < 0 {
			return nil, invalid("The file to predict for has no column %s. Its columns are %s.", quote(like.name),
				quoteList(r.imp.Columns))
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
	b, err := r.build(ctx, r.used(), nil)
	if err == nil && b.Len() > table.MaxRows {
		err = tooLarge("The file to predict for has %d rows, and the most is %d.", b.Len(), table.MaxRows)
	}
	if err == nil {
		_, err = r.sift(b)
	}
	if err == nil {
		err = r.takePoints(b.Table)
	}
	return &Unseen{r.imp, r.grid, imp.selection.YScale}, err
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

// WriteCSV writes the file's rows with a further column, predicted, in y's own units. It is empty for a row with a gap.
func (u *Unseen) WriteCSV(w io.Writer, result *models.Result) error {
	out := csv.NewWriter(w)
	write := func(cells []string, last string) {
		record := append(padded(slices.Clone(cells), len(u.Columns))[:len(u.Columns)], last)
		for j, cell := range record {
			if !isNumber(cell) {
				record[j] = spelling.EscapeText(cell)
			}
		}
		_ = out.Write(record) // Error reports it
	}
	write(u.Columns, "predicted")
	index := 0
	for row := range u.grid.rows {
		if !row.holdsData() {
			continue
		}
		switch i, ok := slices.BinarySearch(u.selection.Rows, index); {
		case !ok:
			write(row.cells, "")
		case result.Labels != nil:
			write(row.cells, result.Labels[i])
		case u.scale == notation.Log:
			write(row.cells, spelling.FormatNumber(math.Pow(10, result.Predictions[i])))
		case u.scale == notation.Plain:
			write(row.cells, spelling.FormatNumber(result.Predictions[i]))
		default:
			write(row.cells, u.scale.Typed(result.Predictions[i]))
		}
		index++
	}
	out.Flush()
	return out.Error()
}
