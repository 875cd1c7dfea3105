package commands

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/views"
	"marginalia/views/tabview"
)

// Export turns a saved notebook into a web page or a figure.
type Export struct {
	Notebook string `arg:"" help:"A notebook's .json file, a page exported from one, or - for standard input."`
	Output   string `short:"o" placeholder:"FILE" help:"An .html file; with --cell, an .svg, .png or .pdf file. Without it, HTML or SVG is printed."`
	Cell     string `placeholder:"ID" help:"Draw this cell's figure."`
	Panel    string `placeholder:"NAME" help:"With --cell, draw a tab's figure instead, such as sweep or kernel/gram."`
}

// Help follows the summary in --help.
func (Export) Help() string {
	return `Examples:

	marginalia export notebook.json -o notebook.html
	marginalia export notebook.json --cell svm -o margin.pdf
	marginalia export notebook.json --cell svm --panel sweep -o sweep.svg`
}

// Run does the command.
func (c *Export) Run(ctx context.Context) error {
	n, err := readNotebook(ctx, c.Notebook)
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

func (c *Export) exportFigure(ctx context.Context, n *notebook.Notebook) error {
	if err := checkExtension(c.Output, "svg", "png", "pdf"); err != nil {
		return err
	}
	figure, err := tabview.CellFigure(ctx, n, c.Cell, c.Panel, plots.Size{})
	if err != nil {
		return err
	}
	return writeFigure(c.Output, figure)
}
