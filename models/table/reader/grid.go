package reader

import (
	"cmp"
	"context"
	"iter"

	"marginalia/models"
	"marginalia/models/internal/spelling"
)

// grid is a file as named columns of text. Its rows are split anew on each
// pass, so that memory follows the file's bytes and not its cells.
type grid struct {
	names         []string // as written; empty where a column has none
	roles         map[int]role
	rows          iter.Seq[row]
	separator     separator
	headerLine    int
	headerChoices []int
	indent        int       // the empty columns left of the table
	around        []Skipped // lines that rows does not yield
	warnings      []models.Warning

	stored      bool // a program wrote the numbers, with a decimal point
	sparse      bool // LIBSVM: the last column is the label
	across      bool // the rows are the file's columns
	undecodable bool // some bytes were not in the file's encoding
}

// role is what a file itself says of a column.
type role struct {
	target   bool // the class, or y
	category bool // no axis, though it may hold numbers
	unwanted bool // hidden, or marked to be ignored: never chosen unasked
}

// stopWith cuts every pass over the rows short once ctx ends. Whoever makes a pass must then check ctx.
func (t *grid) stopWith(ctx context.Context) {
	all := t.rows
	t.rows = func(yield func(row) bool) {
		n := 0
		all(func(r row) bool {
			n++
			return (n%256 != 1 || ctx.Err() == nil) && yield(r)
		})
	}
}

// fillDittos gives a ditto mark the value above it.
func (t *grid) fillDittos() {
	all, width := t.rows, len(t.names)
	t.rows = func(yield func(row) bool) {
		var above row
		cells := make([]string, 0, width)
		all(func(r row) bool {
			if r.fault != "" {
				return yield(r)
			}
			cells = append(cells[:0], r.cells[:min(len(r.cells), width)]...)
			for j, cell := range cells {
				if spelling.IsDitto(cell) && above.cell(j) != "" && !spelling.IsDitto(above.cell(j)) {
					cells[j], r.dittoed = above.cell(j), true
				}
			}
			r.cells, above.cells = cells, append(above.cells[:0], cells...)
			return yield(r)
		})
	}
}

// fault sets aside the rows for which why gives a reason.
func (t *grid) fault(why func(index int, r row) string) {
	all := t.rows
	t.rows = func(yield func(row) bool) {
		index := 0
		all(func(r row) bool {
			r.fault = cmp.Or(why(index, r), r.fault)
			index++
			return yield(r)
		})
	}
}
