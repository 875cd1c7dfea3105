// Package reader takes points from the tables that people keep in text files and workbooks.
// It is not offered to other programs.
//
// Read is a pipeline. A file becomes a table of text cells (open.go, and a file for each format). Its columns
// are profiled (profile.go) and chosen (choose.go), their spelling is settled (axis.go), summary rows are set
// aside (summary.go), and the points are collected (collect.go).
package reader

import (
	"bytes"
	"context"

	"marginalia/models"
	"marginalia/models/dataset"
)

// Read takes points from a text table, pairs in brackets, JSON, ARFF, LIBSVM or an .xlsx workbook.
//
// Its error is a *models.Error, or ctx's. With an error that another choice of options might lift, it
// also returns what it has found, so that a preview can offer that choice.
func Read(ctx context.Context, file []byte, opts Options) (*Import, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	if len(file) > MaxFileSize {
		return nil, tooLarge("The file is larger than %d MB. Save only the columns or rows you need.", MaxFileSize>>20)
	}
	// A file of millions of rows is refused by its first rows, where they are already too many.
	if head := headOf(file); head != nil && !opts.Sample {
		if imp, _ := readWhole(ctx, head, opts); imp != nil && imp.Rows > models.MaxPoints {
			return imp, tooLarge("The table has at least %d usable rows, and the most is %d. "+
				"Take a random sample of them.",
				imp.Rows, models.MaxPoints)
		}
	}
	return readWhole(ctx, file, opts)
}

// headOf returns the first rows of a long file as a file of their own, or else nil.
func headOf(file []byte) []byte {
	const headLines = 4 * models.MaxPoints
	if isArchive(file) {
		return archiveHead(file)
	}
	lines, size := 0, 0
	for line := range bytes.Lines(file) {
		if lines, size = lines+1, size+len(line); lines > headLines {
			return file[:size]
		}
	}
	return nil
}

func readWhole(ctx context.Context, file []byte, opts Options) (*Import, error) {
	imp := &Import{
		Set: dataset.Set{Points: []models.Point{}}, X: -1, Y: -1, Class: -1,
		Columns: []string{}, Skipped: []Skipped{}, Warnings: []models.Warning{},
	}
	t, err := openTable(ctx, file, opts, imp)
	if err != nil {
		if imp.Sheets == nil && len(imp.Warnings) == 0 && opts.Encoding == "" && opts.Header == "" && !opts.Across {
			return nil, err
		}
		return imp, err
	}
	imp.Warnings = append(imp.Warnings, t.warnings...)
	imp.Skipped = append(imp.Skipped, t.around...)
	imp.HeaderLine, imp.HeaderChoices = t.headerLine, t.headerChoices
	t.stopWith(ctx)
	if !opts.Overrules(readDittos) && !t.sparse {
		t.fillDittos()
	}
	unread := *imp
	c, err := settle(ctx, t, opts, imp)
	if err == nil && c.setSummariesAside(ctx) {
		*imp = unread // they had a say in the choice of columns and spellings
		imp.Warnings = append(imp.Warnings, c.summaryWarning)
		c, err = settle(ctx, t, opts, imp)
	}
	if err != nil {
		return imp, err
	}
	if err = c.collect(ctx); err == nil && imp.Rows <= 3 && len(imp.Columns) > 2*imp.Rows && len(imp.Columns) >= 5 {
		imp.warn("few_rows", "The table has %d columns and only %s. Each row is one point, "+
			"unless the table is read across.",
			len(imp.Columns), counted(imp.Rows, "row"))
	}
	return imp, err
}

// settle chooses the columns and how to read them.
func settle(ctx context.Context, t *table, opts Options, imp *Import) (*collector, error) {
	columns, err := profile(t, opts)
	if err != nil {
		return nil, err
	}
	imp.describe(t, columns)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	chosen, err := choose(t, columns, opts, imp)
	if err != nil {
		return nil, t.blameEncoding(err)
	}
	c := &collector{imp: imp, table: t, columns: columns, choice: chosen, opts: opts}
	return c, c.settleSpelling(ctx)
}
