// Marginalia is a notebook in the browser for exploring regression and SVM margins.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/labstack/gommon/bytes"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/dataset"
	"marginalia/models/dataset/reader"
	"marginalia/models/flags"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/server"
	"marginalia/views"
	"marginalia/views/tabview"
)

// version is set by .ci/release.
var version string

const description = `A notebook in the browser for exploring regression and SVM margins. Examples:

	marginalia
	marginalia --addr :8080 --data-dir shared
	marginalia fit cars.csv --x weight --y mpg -o fit.svg
	marginalia export notebook.json -o notebook.html`

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`
	Serve   serveCommand     `cmd:"" default:"withargs" help:"Serve the notebook. This is the default command."`
	Fit     fitCommand       `cmd:"" help:"Fit a model to a data file."`
	Export  exportCommand    `cmd:"" help:"Turn a saved notebook into a web page, or one of its cells into a figure."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	var cli commands
	cli.Fit.Parameters = kong.Plugins{flags.Parameters()}
	parser := kong.Must(&cli,
		kong.Name("marginalia"),
		kong.Description(description),
		kong.Vars{"version": "marginalia " + versionName(), "models": strings.Join(models.Models(), ", ")},
		kong.BindFor(ctx),
		kong.WithHyphenPrefixedParameters(true), // for --negative -1
	)
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(command.Run())
}

func versionName() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, build.Main.Version)
	}
	return version
}

type serveCommand struct {
	Addr       string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default}). Use :8080 to let other machines in."`
	DataDir    string `placeholder:"DIR" help:"The folder for shared notebooks and spares (marginalia, in your data folder)."`
	PublicURL  string `placeholder:"URL" help:"The address that shared links begin with, if the server is behind a proxy."`
	Quota      string `default:"1GiB" placeholder:"SIZE" help:"The most disk space that shared notebooks may take (${default})."`
	Spares     bool   `default:"true" negatable:"" help:"Keep an encrypted spare of each notebook that a browser saves."`
	SpareQuota string `default:"1GiB" placeholder:"SIZE" help:"The most disk space that spares may take (${default})."`
	ClassQuota string `default:"4GiB" placeholder:"SIZE" help:"The most space that live classes may take (${default})."`
	NATS       string `name:"nats" env:"MARGINALIA_NATS" placeholder:"URL" help:"Keep live classes on this NATS server or cluster, not in the data folder."`
	Verbose    bool   `help:"Log every request's route, status and time."`
}

func (serveCommand) Help() string {
	return `Examples:

	marginalia
	marginalia --addr :8080
	marginalia --data-dir /var/lib/marginalia --public-url https://example.org/stats`
}

func (c *serveCommand) Run(ctx context.Context) error {
	quota, err := diskSpace("--quota", c.Quota)
	if err != nil {
		return err
	}
	spareQuota, err := diskSpace("--spare-quota", c.SpareQuota)
	if err != nil {
		return err
	}
	classQuota, err := diskSpace("--class-quota", c.ClassQuota)
	if err != nil {
		return err
	}
	level := slog.LevelInfo
	if c.Verbose {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	return server.Run(ctx, server.Config{
		Addr: c.Addr, DataDir: c.DataDir, PublicURL: c.PublicURL, NATS: c.NATS, Log: log,
		Quota: quota, SpareQuota: spareQuota, ClassQuota: classQuota, NoSpares: !c.Spares,
	}, os.Stdout)
}

func diskSpace(flag, text string) (int64, error) {
	size, err := bytes.Parse(text)
	if err != nil || size <= 0 {
		return 0, fmt.Errorf("%s takes a size above 0, such as 500MB or 2GiB, not %q", flag, text)
	}
	return size, nil
}

type fitCommand struct {
	File            string `arg:"" help:"A CSV, text, JSON, ARFF, LIBSVM or .xlsx file, or - for standard input."`
	Model           string `default:"ols" enum:"${models}" placeholder:"NAME" help:"One of ${enum} (${default})."`
	ExcludeOutliers bool   `help:"Leave out the rows marked in a column named outlier."`
	JSON            bool   `help:"Print the result as /api/v1/fit returns it."`
	Output          string `short:"o" placeholder:"FILE" help:"Also draw the fit, in an .svg, .png or .pdf file."`

	Reader     readerFlags  `embed:"" group:"Reading the file (a column or sheet is given by name, or by position from 1)"`
	Parameters kong.Plugins `embed:""`
}

type readerFlags struct {
	X         string   `placeholder:"COL" help:"The column of x."`
	Y         string   `placeholder:"COL" help:"The column of y."`
	Inputs    []string `placeholder:"COL,COL" sep:"none" help:"A regression's further inputs."`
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

func (fitCommand) Help() string {
	return `Examples:

	marginalia fit cars.csv --x weight --y mpg
	marginalia fit cars.csv --model ridge --degree 3 --lambda 0.1 -o fit.svg
	marginalia fit iris.csv --model svm --kernel rbf --c 10 --positive setosa
	cat cars.csv | marginalia fit - --model huber --json`
}

func (c *fitCommand) Run(ctx context.Context) error {
	if err := checkExtension(c.Output, "svg", "png", "pdf"); err != nil {
		return err
	}
	table, err := c.read(ctx)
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
	}
	if table.Standardize && request.Params["standardize"] == nil {
		request.Params["standardize"] = true
		fmt.Fprintln(
			os.Stderr,
			"warning: The inputs differ greatly in scale, so they were standardized. Use --no-standardize to fit them as they are.",
		)
	}
	if request.Params, err = edit.Suited(ctx, request); err != nil {
		return err
	}
	result, err := c.fit(ctx, request, table.Set)
	if refusal, ok := errors.AsType[*models.Error](err); ok && refusal.Code == models.CodeTooManyClasses {
		return fmt.Errorf("%w Use --classes, or --positive and --negative.", err)
	} else if err != nil {
		return err
	}
	warn(result.Warnings)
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
func (c *fitCommand) read(ctx context.Context) (*reader.Import, error) {
	file, err := readInput(ctx, c.File, reader.MaxFileSize)
	if err != nil {
		return nil, err
	}
	spec, err := models.Lookup(c.Model)
	if err != nil {
		return nil, err
	}
	r, classifies := c.Reader, spec.Task == models.Classification
	table, err := reader.Read(ctx, file, reader.Options{
		X: r.X, Y: r.Y, Class: r.Class, Sheet: r.Sheet, Positive: r.Positive, Negative: r.Negative,
		Decimal: r.Decimal, DateOrder: r.DateOrder, Sample: r.Sample, Seed: r.Seed,
		Inputs: r.Inputs, Classes: r.Classes, Log: r.Log, Encoding: r.Encoding, Header: r.Header,
		Across: r.Across, Overrule: r.Overrule,
		WantClass: classifies, NoClass: !classifies && r.Positive == "" && r.Negative == "" && r.Classes == nil,
	})
	if table == nil {
		return nil, err
	}
	const mostListed = 20
	runs := table.SkippedRuns()
	for _, run := range runs[:min(len(runs), mostListed)] {
		fmt.Fprintln(os.Stderr, "skipped", run)
	}
	if len(runs) > mostListed {
		fmt.Fprintf(os.Stderr, "skipped %d lines in all\n", len(table.Skipped))
	}
	for i, warning := range table.Warnings {
		if slices.ContainsFunc(reader.Overrulable(), func(r reader.Reading) bool { return r.Code == warning.Code }) {
			table.Warnings[i].Message += " (--overrule " + warning.Code + ")"
		}
	}
	warn(table.Warnings)
	if err != nil && table.Rows > models.MaxPoints {
		err = fmt.Errorf("%w Use --sample.", err)
	}
	return table, err
}

// fit also draws the figure, if one is wanted.
func (c *fitCommand) fit(ctx context.Context, request models.Request, names dataset.Set) (*models.Result, error) {
	if c.Output == "" {
		return models.Fit(ctx, request)
	}
	e, err := analysis.EvaluateRequest(ctx, request, names)
	if err != nil {
		return nil, err
	}
	return e.Focus.Result, writeFigure(c.Output, plots.Main(e, plots.Size{}))
}

func warn(warnings []models.Warning) {
	for _, warning := range warnings {
		fmt.Fprintf(os.Stderr, "warning: %s\n", warning.Message)
	}
}

type exportCommand struct {
	Notebook string `arg:"" help:"A notebook's .json file, or - for standard input."`
	Output   string `short:"o" placeholder:"FILE" help:"An .html file; with --cell, an .svg, .png or .pdf file. Without it, HTML or SVG is printed."`
	Cell     string `placeholder:"ID" help:"Draw this cell's figure."`
	Panel    string `placeholder:"NAME" help:"With --cell, draw a tab's figure instead, such as sweep or kernel/gram."`
}

func (exportCommand) Help() string {
	return `Examples:

	marginalia export notebook.json -o notebook.html
	marginalia export notebook.json --cell svm -o margin.pdf
	marginalia export notebook.json --cell svm --panel sweep -o sweep.svg`
}

func (c *exportCommand) Run(ctx context.Context) error {
	file, err := readInput(ctx, c.Notebook, notebook.MaxBytes)
	if err != nil {
		return err
	}
	n, err := notebook.Decode(file)
	if err != nil {
		return err
	}
	if c.Cell != "" {
		return c.exportFigure(ctx, n)
	}
	if _, notFigure := plots.MediaType(extension(c.Output)); notFigure == nil || c.Panel != "" {
		var ids []string
		for _, cell := range n.Cells {
			if cell.HasFigure() {
				ids = append(ids, cell.ID)
			}
		}
		return fmt.Errorf("a figure needs --cell; the cells with figures are: %s", cmp.Or(strings.Join(ids, ", "), "none"))
	}
	if err := checkExtension(c.Output, "html", "htm"); err != nil {
		return err
	}
	page, err := views.ExportHTML(ctx, n)
	if err != nil {
		return err
	}
	return writeOutput(c.Output, page)
}

func (c *exportCommand) exportFigure(ctx context.Context, n *notebook.Notebook) error {
	if err := checkExtension(c.Output, "svg", "png", "pdf"); err != nil {
		return err
	}
	figure, err := tabview.CellFigure(ctx, n, c.Cell, c.Panel, plots.Size{})
	if err != nil {
		return err
	}
	return writeFigure(c.Output, figure)
}

// readInput stops one byte past the limit, which is enough for the reader to refuse the file.
func readInput(ctx context.Context, name string, limit int64) ([]byte, error) {
	// A read from a terminal or a pipe cannot be cancelled.
	defer context.AfterFunc(ctx, func() { os.Exit(130) })()
	if name == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, limit+1))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

func extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// checkExtension also keeps a slip of -o from overwriting the data or the notebook.
func checkExtension(name string, allowed ...string) error {
	if name == "" || slices.Contains(allowed, extension(name)) {
		return nil
	}
	return fmt.Errorf("-o takes a name that ends in .%s, not %q", strings.Join(allowed, " or ."), name)
}

func writeFigure(name string, figure plots.Figure) error {
	content, err := figure.Encode(cmp.Or(extension(name), "svg"))
	if err != nil {
		return err
	}
	return writeOutput(name, content)
}

func writeOutput(name string, content []byte) error {
	if name == "" {
		_, err := os.Stdout.Write(content)
		return err
	}
	return os.WriteFile(name, content, 0o666)
}
