package commands

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/edit"
	"marginalia/models/notebook"
	"marginalia/models/study"
	"marginalia/models/table/reader"
)

// Compare scores several fits on the same folds.
type Compare struct {
	File            string   `arg:"" help:"A data file as for fit, a notebook, a request to /api/v1/compare, or - for standard input."`
	Fit             []string `placeholder:"MODEL,NAME=VALUE" sep:"none" help:"A fit of a data file. Give two to eight, or none for the usual ones."`
	Cell            string   `placeholder:"ID" help:"The notebook's cell; by default the first with two fits."`
	Folds           int      `placeholder:"N" help:"The number of folds (5)."`
	Repeats         int      `placeholder:"N" help:"How often they are dealt (5)."`
	Tune            bool     `help:"Choose each fit's λ or C, and γ, within each training set."`
	MeanRecall      bool     `help:"Score classifiers by 1 − their mean recall."`
	ExcludeOutliers bool     `help:"Leave out the rows marked in a column named outlier."`
	Format          string   `default:"text" enum:"text,csv,markdown,latex" help:"Print the scores as ${enum}."`
	JSON            bool     `help:"Print the result as /api/v1/compare returns it."`

	Reader readerFlags `embed:"" group:"Reading the file (--seed also deals the folds)"`
}

// Help follows the summary in --help.
func (Compare) Help() string {
	return `Examples:

	marginalia compare cars.csv --y mpg --inputs all --tune
	marginalia compare iris.csv --fit svm,c=1 --fit svm,kernel=rbf,c=10 --fit logistic
	marginalia compare notebook.json --cell svm --format latex`
}

// Run does the command.
func (c *Compare) Run(ctx context.Context) error {
	asked, err := c.read(ctx)
	if err != nil {
		return err
	}
	asked.Folds, asked.Repeats = cmp.Or(c.Folds, asked.Folds), cmp.Or(c.Repeats, asked.Repeats)
	asked.Seed, asked.Tune = cmp.Or(c.Reader.Seed, asked.Seed), c.Tune || asked.Tune
	if asked.ExcludeOutliers = c.ExcludeOutliers || asked.ExcludeOutliers; c.MeanRecall {
		asked.Score = study.MeanRecall
	}
	standings, err := study.Compare(ctx, asked, nil)
	if err != nil {
		return err
	}
	warn(standings.Warnings...)
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(standings)
	}
	table := standings.Table()
	text := map[string]string{"csv": table.CSV(), "markdown": table.Markdown(), "latex": table.LaTeX()}[c.Format]
	if text == "" {
		text = table.Text() + "\n" + standings.Verdict + "\n"
		for _, fit := range standings.Fits {
			if fit.Tuned != nil {
				tuned, _ := json.Marshal(fit.Tuned) // it holds finite numbers
				text += fmt.Sprintf("On all the points, tuning chooses %s for %s.\n", tuned, fit.Name)
			}
		}
	}
	return writeOutput("", []byte(text))
}

func (c *Compare) read(ctx context.Context) (asked study.Comparison, err error) {
	file, err := readInput(ctx, c.File, max(reader.MaxFileSize, notebook.MaxBytes))
	if err != nil {
		return asked, err
	}
	var has struct{ Cells, Fits json.RawMessage }
	switch isObject := json.Unmarshal(bytes.TrimPrefix(file, []byte("\ufeff")), &has) == nil; {
	case !isObject || has.Cells == nil && has.Fits == nil:
		return c.ofData(ctx, file)
	case c.Fit != nil:
		return asked, errors.New("this file has fits of its own, so leave out --fit")
	case has.Cells != nil:
		return c.ofNotebook(file)
	}
	return study.ParseComparison(file)
}

func (c *Compare) ofNotebook(file []byte) (asked study.Comparison, err error) {
	n, err := notebook.Decode(file)
	if err != nil {
		return asked, err
	}
	at := slices.IndexFunc(n.Cells, func(cell notebook.Cell) bool { return len(cell.Fits) > 1 })
	if c.Cell == "" && at < 0 {
		return asked, errors.New("no cell of this notebook has two fits to compare")
	}
	cell, err := n.Cell(cmp.Or(c.Cell, n.Cells[max(at, 0)].ID))
	if err != nil {
		return asked, err
	}
	e, err := analysis.Unfitted(cell, n.Data)
	if err != nil {
		return asked, err
	}
	return e.Comparison()
}

func (c *Compare) ofData(ctx context.Context, file []byte) (asked study.Comparison, err error) {
	if c.Cell != "" {
		return asked, errors.New("--cell is for a notebook, and this is a data file")
	}
	fits, r := c.Fit, c.Reader
	if fits == nil {
		fits = []string{"ols", "ridge", "lasso", "huber"}
		if c.MeanRecall || r.Class != "" || r.Positive != "" || r.Negative != "" || r.Classes != nil {
			fits = []string{"svm,kernel=linear", "svm,kernel=rbf", "logistic"}
		}
	}
	for _, text := range fits {
		fit, err := parseFit(text)
		if err != nil {
			return asked, err
		}
		asked.Fits = append(asked.Fits, fit)
	}
	table, err := r.read(ctx, file, asked.Fits[0].Model)
	if err != nil {
		return asked, err
	}
	if asked.Points = table.Points; table.Standardize {
		warnStandardized("Give a fit standardize=false to leave them as they are.")
	}
	for i, fit := range asked.Fits {
		request := models.Request{Model: fit.Model, Params: fit.Params, Points: asked.Points}
		request.ExcludeOutliers = c.ExcludeOutliers
		if table.Standardize && fit.Params["standardize"] == nil {
			request.Params["standardize"] = true
		}
		if asked.Fits[i].Params, err = edit.Suited(ctx, request); err != nil {
			return asked, err
		}
	}
	return asked, nil
}

// parseFit reads "svm,kernel=rbf,c=10". A colon or a space may stand for a comma.
func parseFit(text string) (study.Contender, error) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",: ", r) })
	if len(parts) == 0 {
		return study.Contender{}, errors.New("--fit starts with a model, as in --fit ridge,lambda=3")
	}
	fit := study.Contender{Model: parts[0], Params: models.Params{}}
	for _, part := range parts[1:] {
		name, written, found := strings.Cut(part, "=")
		if !found {
			return fit, fmt.Errorf("in --fit %s, %q is not NAME=VALUE", text, part)
		}
		var value any = written
		if number, err := strconv.ParseFloat(written, 64); err == nil {
			value = number
		} else if written == "true" || written == "false" {
			value = written == "true"
		}
		fit.Params[strings.ReplaceAll(name, "-", "_")] = value
	}
	return fit, nil
}
