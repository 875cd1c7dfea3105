package commands

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/dataset"
	"marginalia/models/flags"
	"marginalia/models/notation"
	"marginalia/models/table/reader"
	"marginalia/plots"
	"marginalia/plots/sheet"
)

// Fit fits a model to a data file.
type Fit struct {
	File            string `arg:"" help:"A CSV, text, JSON, ARFF, LIBSVM or .xlsx file, or - for standard input."`
	Model           string `default:"ols" enum:"${models}" placeholder:"NAME" help:"One of ${enum} (${default})."`
	ExcludeOutliers bool   `help:"Leave out the rows marked in a column named outlier."`
	JSON            bool   `xor:"print" help:"Print the result as /api/v1/fit returns it."`
	Predict         string `xor:"print" placeholder:"FILE" help:"Print this file as CSV with a further column, predicted. Its columns are matched by name."`
	Output          string `short:"o" placeholder:"FILE" help:"Also draw the fit, in an .svg, .png or .pdf file."`

	Reader     readerFlags  `embed:"" group:"Reading the file (a column or sheet is given by name, or by position from 1)"`
	Parameters kong.Plugins `embed:""`
}

type readerFlags struct {
	X         string   `placeholder:"COL" help:"The column of x."`
	Y         string   `placeholder:"COL" help:"The column of y."`
	Inputs    []string `placeholder:"COL,COL" sep:"none" help:"Further inputs, or all. A category becomes 0/1 inputs."`
	Where     []string `placeholder:"COL=VALUE" sep:"none" help:"Keep these rows. It may be repeated, and takes !=, < and > too."`
	Name      string   `placeholder:"COL" help:"The column that names the rows."`
	Class     string   `placeholder:"COL" help:"The column of classes."`
	Sheet     string   `placeholder:"SHEET" help:"The workbook's sheet."`
	Classes   []string `placeholder:"CLASS,CLASS" sep:"none" help:"The classes to keep."`
	Positive  string   `placeholder:"CLASS" help:"One of two classes to keep. Alone, it stands against the rest."`
	Negative  string   `placeholder:"CLASS" help:"The other class to keep."`
	Log       []string `placeholder:"AXIS" sep:"none" help:"x, y or x,y: fit the logarithm, on a log scale."`
	Decimal   string   `placeholder:"MARK" help:"point or comma, where the file leaves it open."`
	DateOrder string   `placeholder:"ORDER" help:"dmy or mdy, where the file leaves it open."`
	Encoding  string   `placeholder:"LABEL" help:"Such as windows-1252, for text that is not UTF-8."`
	Header    string   `placeholder:"LINE" help:"The line that names the columns, or none."`
	Across    bool     `help:"Read each line as a column."`
	Overrule  []string `placeholder:"CODE,CODE" sep:"none" help:"Reverse a reading. Its warning gives the code."`
	Sample    bool     `help:"Draw 25,000 rows at random from a longer table."`
	Seed      uint64   `placeholder:"N" help:"The seed of that sample (0)."`
}

// Help follows the summary in --help.
func (Fit) Help() string {
	return `Examples:

	marginalia fit cars.csv --x weight --y mpg
	marginalia fit cars.csv --model ridge --degree 3 --lambda 0.1 -o fit.svg
	marginalia fit iris.csv --model svm --kernel rbf --c 10 --positive setosa
	marginalia fit cars.csv --y mpg --inputs all --where 'year>75' --predict new.csv
	cat cars.csv | marginalia fit - --model huber --json`
}

// Run does the command.
func (c *Fit) Run(ctx context.Context) error {
	if err := checkExtension(c.Output, "svg", "png", "pdf"); err != nil {
		return err
	}
	file, err := readInput(ctx, c.File, reader.MaxFileSize)
	if err != nil {
		return err
	}
	table, err := c.Reader.read(ctx, file, c.Model)
	if err != nil {
		return err
	}
	request := models.Request{
		Model:           c.Model,
		Params:          flags.Given(c.Parameters[0]),
		Points:          table.Points,
		ExcludeOutliers: c.ExcludeOutliers,
	}
	if len(table.InputLabels) > 0 {
		request.InputNames = append([]string{table.XLabel}, table.InputLabels...)
		if table.Points[0].Class != "" {
			request.InputNames = slices.Insert(request.InputNames, 1, table.YLabel)
		}
	}
	if table.Standardize && request.Params["standardize"] == nil {
		request.Params["standardize"] = true
		warnStandardized("Use --no-standardize to fit them as they are.")
	}
	if request.Params, err = edit.Suited(ctx, request); err != nil {
		return err
	}
	var unseen *reader.Unseen
	if c.Predict != "" {
		if unseen, err = c.readUnseen(ctx, table); err != nil {
			return fmt.Errorf("%s: %w", c.Predict, err)
		}
		request.Predict = unseen.Points
	}
	result, err := c.fit(ctx, request, table.Set)
	if refusal, ok := errors.AsType[*models.Error](err); ok && refusal.Code == models.CodeTooManyClasses {
		return fmt.Errorf("%w Use --classes, or --positive and --negative.", err)
	} else if err != nil {
		return err
	}
	warn(result.Warnings...)
	if unseen != nil {
		caution, err := analysis.Caution(request, result, table.Set)
		if err != nil {
			return err
		}
		if caution != "" {
			warn(models.Warning{Message: caution})
		}
		return unseen.WriteCSV(os.Stdout, result)
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	return notation.Summary(os.Stdout, request, result, notation.Columns{
		X: table.XLabel, Y: table.YLabel, Inputs: table.InputLabels,
		XScale: notation.ScaleOf(table.XDate, table.XTime, table.XLog),
		YScale: notation.ScaleOf(table.YDate, table.YTime, table.YLog),
	})
}

// read reports what the reader skipped or had to assume, even if it then refuses the file.
func (r readerFlags) read(ctx context.Context, file []byte, model string) (*reader.Import, error) {
	spec, err := models.Lookup(model)
	if err != nil {
		return nil, err
	}
	classifies := spec.Task == models.Classification
	table, err := reader.Read(ctx, file, reader.Options{
		X: r.X, Y: r.Y, Class: r.Class, Sheet: r.Sheet, Positive: r.Positive, Negative: r.Negative,
		Decimal: r.Decimal, DateOrder: r.DateOrder, Sample: r.Sample, Seed: r.Seed,
		Inputs: r.Inputs, Classes: r.Classes, Log: r.Log, Encoding: r.Encoding, Header: r.Header,
		Name: r.Name, Where: r.Where, Across: r.Across, Overrule: r.Overrule,
		WantClass: classifies, NoClass: !classifies && r.Positive == "" && r.Negative == "" && r.Classes == nil,
	})
	if table == nil {
		return nil, err
	}
	report(table)
	if err != nil && table.Rows > models.MaxPoints {
		err = fmt.Errorf("%w Use --sample.", err)
	}
	return table, err
}

func (c *Fit) readUnseen(ctx context.Context, fitted *reader.Import) (*reader.Unseen, error) {
	file, err := readInput(ctx, c.Predict, reader.MaxFileSize)
	if err != nil {
		return nil, err
	}
	r := c.Reader
	unseen, err := fitted.ReadUnseen(ctx, file,
		reader.Options{Encoding: r.Encoding, Decimal: r.Decimal, DateOrder: r.DateOrder})
	if err == nil && len(unseen.Skipped)+len(unseen.Warnings) > 0 {
		fmt.Fprintf(os.Stderr, "in %s:\n", c.Predict)
		report(unseen.Import)
	}
	return unseen, err
}

func report(table *reader.Import) {
	const mostListed = 20
	runs := table.SkippedRuns()
	for _, run := range runs[:min(len(runs), mostListed)] {
		fmt.Fprintln(os.Stderr, "skipped", run)
	}
	if len(runs) > mostListed {
		fmt.Fprintf(os.Stderr, "skipped %d lines in all\n", len(table.Skipped))
	}
	for i, warning := range table.Warnings {
		if reader.CanOverrule(warning.Code) {
			table.Warnings[i].Message += " (--overrule " + warning.Code + ")"
		}
	}
	warn(table.Warnings...)
}

// fit also draws the figure, if one is wanted.
func (c *Fit) fit(ctx context.Context, request models.Request, names dataset.Set) (*models.Result, error) {
	if c.Output == "" {
		return models.Fit(ctx, request)
	}
	e, err := analysis.EvaluateRequest(ctx, request, names)
	if err != nil {
		return nil, err
	}
	figure, err := sheet.Encode(plots.Main(e, plots.Size{}), extension(c.Output))
	if err != nil {
		return nil, err
	}
	if err := writeOutput(c.Output, figure); err != nil || request.Predict == nil {
		return e.Focus.Result, err
	}
	return models.Fit(ctx, request) // a figure predicts nothing
}

func warnStandardized(remedy string) {
	warn(models.Warning{Message: "The inputs differ greatly in scale, so they were standardized. " + remedy})
}
