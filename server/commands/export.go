package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"marginalia/models/analysis"
	"marginalia/models/lists"
	"marginalia/models/notebook"
	"marginalia/plots/overlays"
	"marginalia/plots/sheet"
	"marginalia/views"
	"marginalia/views/export"
)

// Export turns a saved notebook into a web page, slides, a Jupyter notebook, or a cell's figure, film or script.
type Export struct {
	Notebook string `arg:"" help:"A notebook's .json file, a page exported from one, or - for standard input."`
	Output   string `short:"o" placeholder:"FILE" help:"An .html, .pdf or .ipynb file; with --cell, an .svg, .png, .pdf, .gif or .py file. Without it, HTML or SVG is printed."`
	Cell     string `placeholder:"ID" help:"Export this cell's figure, or its script."`

	Panel    string         `group:"Figure" placeholder:"NAME" help:"Draw a tab's figure instead, such as sweep or kernel/gram."`
	Preset   string         `group:"Figure" placeholder:"NAME" help:"The sizes for a slide, a paper or a screen: slide, paper or screen."`
	Width    sheet.Length   `group:"Figure" placeholder:"SIZE" help:"In mm, in or px, such as 84mm."`
	Height   sheet.Length   `group:"Figure" placeholder:"SIZE" help:"Without it, the figure is as high as suits it."`
	FontSize sheet.FontSize `group:"Figure" placeholder:"POINTS" help:"The size of its text."`
	Title    bool           `group:"Figure" help:"Set the title above it."`
	Caption  bool           `group:"Figure" help:"State the models and their settings under it."`
	Film     string         `group:"Figure" placeholder:"NAME" help:"Make a GIF, or a PDF with a page a frame, of a parameter such as lambda, of the steps, of a tab that plays, or of a turn."`
}

// Help follows the summary in --help.
func (Export) Help() string {
	return `Examples:

	marginalia export notebook.json -o notebook.html
	marginalia export notebook.json -o slides.pdf
	marginalia export notebook.json -o notebook.ipynb
	marginalia export notebook.json --cell svm -o margin.pdf --width 84mm --font-size 9
	marginalia export notebook.json --cell svm --panel sweep -o sweep.svg
	marginalia export notebook.json --cell svm --film c -o margin.gif
	marginalia export notebook.json --cell svm --film steps -o overlays.pdf`
}

// Run does the command.
func (c *Export) Run(ctx context.Context) error {
	n, err := readNotebook(ctx, c.Notebook)
	if err != nil {
		return err
	}
	write := c.whole
	if c.Cell != "" {
		write = c.oneCell
	}
	content, err := write(ctx, n)
	if err != nil {
		return err
	}
	return writeOutput(c.Output, content)
}

func (c *Export) options() export.Options {
	return export.Options{
		Panel: c.Panel, Sheet: sheet.Sheet{Width: c.Width, Height: c.Height, FontSize: c.FontSize}, Preset: c.Preset,
		Title: c.Title, Caption: c.Caption, Film: c.Film,
	}
}

func (c *Export) whole(ctx context.Context, n *notebook.Notebook) ([]byte, error) {
	format := extension(c.Output)
	if slices.Contains([]string{"svg", "png", "gif", "py"}, format) || c.options() != (export.Options{}) {
		ids := lists.Map(lists.Keep(n.Cells, notebook.Cell.HasFigure), func(c notebook.Cell) string { return c.ID })
		return nil, fmt.Errorf("a figure needs --cell; the cells with figures are: %s",
			cmp.Or(strings.Join(ids, ", "), "none"))
	}
	if err := checkExtension(c.Output, "html", "htm", "pdf", "ipynb"); err != nil {
		return nil, err
	}
	switch format {
	case "pdf":
		return export.Slides(ctx, n, showProgress())
	case "ipynb":
		return export.Jupyter(ctx, n, showProgress())
	}
	return views.ExportHTML(ctx, n)
}

func (c *Export) oneCell(ctx context.Context, n *notebook.Notebook) ([]byte, error) {
	if err := checkExtension(c.Output, "svg", "png", "pdf", "gif", "py"); err != nil {
		return nil, err
	}
	e, err := overlays.EvaluateFigure(ctx, n, c.Cell)
	if err != nil {
		return nil, err
	}
	if format := cmp.Or(extension(c.Output), "svg"); format != "py" {
		return export.Figure(ctx, e, n.Data, format, c.options(), showProgress())
	}
	if c.options() != (export.Options{}) {
		return nil, errors.New("a script takes no flag of a figure")
	}
	script, err := e.Python()
	return []byte(script), err
}

// showProgress counts on one line of a terminal, once work has gone on for a second.
func showProgress() analysis.Progress {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return nil
	}
	began := time.Now()
	return func(done, total int) {
		switch {
		case time.Since(began) < time.Second:
		case done < total:
			fmt.Fprintf(os.Stderr, "%d%%\r", 100*done/total)
		default:
			fmt.Fprint(os.Stderr, "   \r")
		}
	}
}
