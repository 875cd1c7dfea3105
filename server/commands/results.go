package commands

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"marginalia/models/analysis/handin"
	"marginalia/static"
)

// Results sets what several students have handed in into one table.
type Results struct {
	Files  []string `arg:"" name:"file" help:"Handed-in .html pages, or notebooks' .json files."`
	Output string   `short:"o" placeholder:"FILE" help:"A .csv file. Without it, the CSV is printed."`
}

// Help follows the summary in --help.
func (Results) Help() string {
	return `Example:

	marginalia results handed-in/*.html -o results.csv`
}

// Run does the command. A file that cannot be read keeps its row, and makes the command fail once all are written.
func (c *Results) Run(ctx context.Context) error {
	if err := checkExtension(c.Output, "csv"); err != nil {
		return err
	}
	var all []handin.Work
	var problems []error
	for _, name := range c.Files {
		work, err := readWork(ctx, name)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			work, problems = handin.Work{File: name, Problem: err.Error()}, append(problems, fmt.Errorf("%s: %w", name, err))
		}
		all = append(all, work)
	}
	var out bytes.Buffer
	if c.Output != "" {
		out.WriteString("\uFEFF") // without it, Excel misreads all but ASCII
	}
	if err := handin.NewTable(all).WriteCSV(&out); err != nil {
		return err
	}
	return errors.Join(append(problems, writeOutput(c.Output, out.Bytes()))...)
}

func readWork(ctx context.Context, name string) (handin.Work, error) {
	n, err := readNotebook(ctx, name)
	if err != nil {
		return handin.Work{}, err
	}
	lessons, err := static.Lessons()
	if err != nil {
		return handin.Work{}, err
	}
	return handin.Read(ctx, name, n, lessons)
}
