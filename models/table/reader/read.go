// Package reader reads the tables that people keep in text files and workbooks. It is not offered to other programs.
//
// A file becomes a grid of text cells (grid.go, and a file for each format). Its columns are examined (column.go),
// summary rows are set aside (summary.go), columns are chosen (choose.go) and then rows (sift.go), and the cells are
// read into a table (build.go), which gives the points.
package reader

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/dataset"
	"marginalia/models/internal/num"
	"marginalia/models/internal/spelling"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
)

// mostExamined is the most rows by which a column is judged.
const mostExamined = 4 * table.MaxRows

// Read takes a table from a text, pairs in brackets, JSON, ARFF, LIBSVM or an .xlsx workbook, and chooses its points.
//
// Its error is a *models.Error, or ctx's. With an error that another choice of options might lift, it
// also returns what it has found, so that a preview can offer that choice.
func Read(ctx context.Context, file []byte, opts Options) (*Import, error) {
	// A file of millions of rows is refused by its first rows, where they are already too many.
	if head := headOf(file); head != nil && !opts.Sample {
		if imp, _ := readWhole(ctx, head, opts); imp != nil && imp.Rows > table.MaxRows {
			return imp, tooLarge("The table has at least %d usable rows, and the most is %d. "+
				"Take a random sample of them.", imp.Rows, table.MaxRows)
		}
	}
	return readWhole(ctx, file, opts)
}

// headOf returns the first rows of a long file as a file of their own, or else nil.
func headOf(file []byte) []byte {
	if len(file) > MaxFileSize {
		return nil
	}
	if isArchive(file) {
		return archiveHead(file)
	}
	lines, size := 0, 0
	for line := range bytes.Lines(file) {
		if lines, size = lines+1, size+len(line); lines > mostExamined {
			return file[:size]
		}
	}
	return nil
}

// job is one file on its way to an Import.
type job struct {
	habits
	imp     *Import
	grid    *grid
	columns []column
	// The columns of the marks and of the rows' names, or −1.
	outlier, test, naming int
	filtered              []int // the column of each filter
}

func readWhole(ctx context.Context, file []byte, opts Options) (*Import, error) {
	r, err := open(ctx, file, opts)
	if err != nil {
		return r.imp, err
	}
	if r.setSummariesAside() { // they had a say in how the columns are read
		err = r.examine(ctx, num.Indices(len(r.columns)), headCells)
	}
	r.describe()
	if err == nil {
		err = r.grid.blameEncoding(r.choose())
	}
	if err == nil {
		err = r.collect(ctx)
	}
	imp := r.imp
	if err == nil && imp.Rows <= 3 && len(imp.Columns) > 2*imp.Rows && len(imp.Columns) >= 5 && opts.Where == nil {
		imp.warn("few_rows", "The table has %d columns and only %s. Each row is one point, "+
			"unless the table is read across.", len(imp.Columns), notation.Plural(imp.Rows, "row"))
	}
	return imp, err
}

// headCells is about how many cells are examined before the columns are chosen.
const headCells = 300_000

// open finds the table in a file, and examines its first rows.
func open(ctx context.Context, file []byte, opts Options) (*job, error) {
	r := &job{habits: habits{Options: opts}, naming: -1}
	if err := opts.check(); err != nil {
		return r, err
	}
	if len(file) > MaxFileSize {
		return r, tooLarge("The file is larger than %d MB. Save only the columns or rows you need.", MaxFileSize>>20)
	}
	imp := &Import{Set: dataset.Set{Points: []models.Point{}}, X: -1, Y: -1, Class: -1,
		Columns: []string{}, Skipped: []Skipped{}, Warnings: []models.Warning{}}
	g, err := openTable(ctx, file, opts, imp)
	if err == nil || imp.Sheets != nil || len(imp.Warnings) > 0 || opts.Encoding != "" || opts.Header != "" ||
		opts.Across {
		r.imp = imp
	}
	if err != nil {
		return r, err
	}
	imp.Warnings = append(imp.Warnings, g.warnings...)
	imp.HeaderLine, imp.HeaderChoices = g.headerLine, g.headerChoices
	imp.Skipped = append(imp.Skipped, g.around...)
	if g.stopWith(ctx); !opts.Overrules(readDittos) && !g.sparse {
		g.fillDittos()
	}
	return r, r.start(ctx, g)
}

// start gives every column a name of its own, and examines it.
func (r *job) start(ctx context.Context, g *grid) error {
	r.grid, r.separator, r.columns = g, g.separator, make([]column, len(g.names))
	taken := map[string]bool{}
	for j, written := range g.names {
		title := words.Clip(strings.Join(strings.Fields(spelling.Name(words.Clip(written, 1000))), " "), 200)
		name := cmp.Or(title, "column "+strconv.Itoa(j+1))
		for taken[name] {
			name = fmt.Sprintf("%s (column %d)", name, j+1)
		}
		taken[name], r.columns[j] = true, column{role: g.roles[j], name: name, title: title, stored: g.stored}
	}
	return r.examine(ctx, num.Indices(len(r.columns)), headCells)
}

// examine judges some columns by their first rows, of about so many cells in all.
func (r *job) examine(ctx context.Context, columns []int, mostCells int) error {
	const fewestRows, mostText = 20, 5000
	cells, rows, text := make([][]string, len(columns)), 0, 0
	for row := range r.grid.rows {
		if row.fault != "" && row.fault != anotherTable && row.fault != hiddenRow {
			if text += 1 + len(row.text)/200; text > mostText && text > 5*rows {
				return noTableDownTo(row.line)
			}
		}
		if row.fault != "" || lists.Every(row.cells, spelling.IsMissing) {
			continue
		}
		for i, j := range columns {
			cells[i] = append(cells[i], row.cell(j))
		}
		if rows++; rows == mostExamined || rows >= fewestRows && rows*len(columns) > mostCells {
			break
		}
	}
	for i, j := range columns {
		if ctx.Err() == nil {
			r.columns[j].sortCells(cells[i])
		}
	}
	r.marks = evidence{}
	for j := range r.columns {
		if c := &r.columns[j]; 2*(c.marks.only[0]+c.marks.only[1]+len(c.numbers)) >= c.filled() {
			r.marks.only[0], r.marks.only[1] = r.marks.only[0]+c.marks.only[0], r.marks.only[1]+c.marks.only[1]
		}
	}
	r.findMarks()
	for _, j := range columns {
		if ctx.Err() == nil {
			r.columns[j].settle(r.habits)
		}
	}
	return ctx.Err()
}

// findMarks trusts a column named test only where WriteCSV puts it: elsewhere it is as likely a diagnosis.
func (r *job) findMarks() {
	is := func(j int, name string) bool {
		return j < len(r.columns) && strings.EqualFold(r.columns[j].title, name)
	}
	r.test = -1
	r.outlier = slices.IndexFunc(r.columns, func(c column) bool { return spelling.Fold(c.title) == "outlier" })
	switch {
	case is(2, "class") && is(3, "outlier"):
		r.outlier = 3
	case is(2, "outlier"):
		r.outlier = 2
	default:
		return
	}
	marks := &r.columns[r.outlier]
	r.exported = !slices.ContainsFunc(r.columns[:2], func(c column) bool { return 2*len(c.words) > c.filled() })
	r.verbatim = r.exported && marks.classes["true"]+marks.classes["false"] == len(marks.cells)
	if is(r.outlier+1, "test") {
		r.test = r.outlier + 1
	}
}

// describe fills in what a preview shows of the table.
func (r *job) describe() {
	const headRows = 6
	imp := r.imp
	for j := range r.columns {
		imp.Columns, imp.Kinds = append(imp.Columns, r.columns[j].name), append(imp.Kinds, r.columns[j].kind)
	}
	for row := range r.grid.rows {
		if row.fault != "" {
			continue
		}
		cell := func(j int) string { return strings.Clone(words.Clip(row.cell(j), 200)) }
		cells := lists.Map(num.Indices(len(r.columns)), cell)
		if imp.Head = append(imp.Head, cells); len(imp.Head) == headRows {
			break
		}
	}
}
