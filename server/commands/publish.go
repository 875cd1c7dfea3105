package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/server/internal/publish"
)

// Publish writes a live site that needs no server.
type Publish struct {
	Notebooks []string `arg:"" optional:"" name:"notebook" help:"Notebooks' .json files. Without any, the site is the whole of Marginalia."`
	Output    string   `short:"o" required:"" placeholder:"DIR" help:"A folder; or, for one notebook, an .html file."`
}

// Help follows the summary in --help.
func (Publish) Help() string {
	return `Examples:

	marginalia publish -o site
	marginalia publish week1.json week2.json -o site
	marginalia publish week1.json -o week1.html`
}

// Run does the command. What can be refused is refused before the engine is built.
func (c *Publish) Run(ctx context.Context) error {
	given, err := c.read(ctx)
	if err != nil {
		return err
	}
	if kind := extension(c.Output); kind == "html" || kind == "htm" {
		return c.writeSingle(ctx, given)
	}
	if info, err := os.Stat(c.Output); c.Output == "" || err == nil && !info.IsDir() {
		return fmt.Errorf("-o takes a folder, or a name that ends in .html, not %q", c.Output)
	}
	engine, err := publish.FindEngine(ctx, os.Stderr)
	if err != nil {
		return err
	}
	files, err := publish.Site(ctx, engine, given)
	if err != nil {
		return err
	}
	left, err := files.Write(c.Output)
	if err != nil {
		return err
	}
	for _, name := range left {
		fmt.Printf("%s is no longer part of the site. It has been edited, so it stays.\n", name)
	}
	fmt.Printf("Published in %s. Put that folder on any web host; its page embeds/ has the code for a course page.\n",
		c.Output)
	return nil
}

func (c *Publish) read(ctx context.Context) (given []publish.Notebook, err error) {
	for _, name := range c.Notebooks {
		file, err := readInput(ctx, name, notebook.MaxBytes)
		if err != nil {
			return nil, err
		}
		n, err := notebook.Decode(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		disclose(name, n)
		given = append(given, publish.Notebook{Name: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), Notebook: n})
	}
	return given, nil
}

// disclose says what goes out of the user's own tables.
func disclose(name string, n *notebook.Notebook) {
	for _, d := range n.Disclosures() {
		names := ""
		if d.NamesGo {
			names = ", with their names"
		}
		fmt.Printf("%s makes public %s of %q: %s%s.\n",
			name, notation.Plural(d.Rows, "row"), d.Name, strings.Join(d.Columns, ", "), names)
	}
}

func (c *Publish) writeSingle(ctx context.Context, given []publish.Notebook) error {
	if len(given) != 1 {
		return errors.New("an .html file holds one notebook: name exactly one, or give -o a folder")
	}
	if err := publish.CheckSingle(c.Output); err != nil {
		return err
	}
	engine, err := publish.FindEngine(ctx, os.Stderr)
	if err != nil {
		return err
	}
	page, err := publish.Single(ctx, engine, given[0])
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(c.Output), 0o777), writeOutput(c.Output, page)); err != nil {
		return err
	}
	fmt.Printf("Published as %s (%.0f MB). It opens by a double click, and needs no network.\n",
		c.Output, float64(len(page))/1e6)
	return nil
}
